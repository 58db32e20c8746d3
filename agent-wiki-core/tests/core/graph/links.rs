//! Where links lead.

use super::{IN_VAULT, graph};
use crate::support::seeded;
use proptest::prelude::*;

const FILES: &[(&str, &str)] = &[
    ("Plan.md", "Text"),
    ("Café v1.2.md", "Text"),
    ("ops/Plan.md", "Text"),
    ("ops/README.md", "Text"),
    ("ops/night/Rota.md", "Text"),
    ("ops/night/chart.png", ""),
    ("a/Rota.md", "Text"),
    ("old/Tides.markdown", "Text"),
    ("src/pump.rs", ""),
    ("dist/", ""),
];

/// The path that a link in `from` leads to, `unresolved`, or `not judged`.
fn follow(vault_path: Option<&str>, from: &str, link: &str) -> String {
    let graph = graph(vault_path, &[FILES, &[(from, link)]].concat());
    assert_eq!(graph["links"].as_array().unwrap().len(), 1, "{link}");
    let miss = if graph["measures"]["unresolved"] == 1 { "unresolved" } else { "not judged" };
    graph["links"][0]["to"].as_str().unwrap_or(miss).to_owned()
}

#[test]
fn links_lead_to_the_same_place_in_and_outside_a_vault() {
    for (from, link, to) in [
        ("x.md", "[[plan]]", "Plan.md"),
        ("x.md", "[[Plan.md#Nowhere|shown]]", "Plan.md"),
        ("x.md", "[[#Top]]", "x.md"),
        ("x.md", "[[cafe\u{301}\u{a0}v1.2]]", "Café v1.2.md"),
        ("x.md", "[[Tides]]", "old/Tides.markdown"),
        ("x.md", "[[night/Rota]]", "ops/night/Rota.md"),
        ("x.md", "[[ight/Rota]]", "unresolved"),
        ("x.md", "[[Rota]]", "a/Rota.md"),
        ("ops/x.md", "[[Rota]]", "ops/night/Rota.md"),
        ("ops/x.md", "[[../Plan]]", "Plan.md"),
        ("ops/x.md", "[[./Rota]]", "unresolved"),
        ("x.md", "![[chart.png|100]]", "ops/night/chart.png"),
        ("x.md", "[[chart]]", "unresolved"),
        ("ops/x.md", "[a](Plan.md)", "ops/Plan.md"),
        ("ops/x.md", "[a](/Plan.md)", "Plan.md"),
        ("ops/x.md", "[a](/docs/a/Rota.md)", "a/Rota.md"),
        ("ops/x.md", "![a](night/chart.png?raw=true)", "ops/night/chart.png"),
        ("ops/x.md", "[a](src/pump.rs:12)", "src/pump.rs"),
        ("x.md", "[a](ops/)", "ops/README.md"),
        ("x.md", "[a](ops/Plan.html)", "ops/Plan.md"),
        ("x.md", "[a](src)", "not judged"),
        ("x.md", "[a](../src/main.rs)", "not judged"),
        ("x.md", "[a](/etc/hosts)", "not judged"),
        ("x.md", "[a](dist/app.js)", "not judged"),
        ("x.md", "[a](.github/ci.yml)", "not judged"),
        ("x.md", "[[AGENT_CONTEXT]]", "not judged"),
        ("x.md", "[a](Agent%20Wiki/TIMELINE.md)", "not judged"),
    ] {
        assert_eq!(follow(None, from, link), to, "{link} in {from}");
        assert_eq!(follow(IN_VAULT, from, link), to, "{link} in {from}, in a vault");
    }
}

#[test]
fn a_name_at_the_top_wins_only_where_that_is_the_top_of_the_vault() {
    assert_eq!(follow(None, "ops/x.md", "[[Plan]]"), "Plan.md");
    assert_eq!(follow(IN_VAULT, "ops/x.md", "[[Plan]]"), "ops/Plan.md");
}

#[test]
fn in_a_vault_a_link_may_go_through_the_projects_own_path() {
    for link in ["[[02 Projects/Harbour/Plan]]", "[[Harbour/Plan]]", "[a](../../Harbour/Plan.md)"] {
        assert_eq!(follow(IN_VAULT, "ops/x.md", link), "Plan.md", "{link}");
    }
    assert_eq!(follow(IN_VAULT, "x.md", "[[02 Projects/Quay/Plan]]"), "unresolved");
    assert_eq!(follow(IN_VAULT, "x.md", "[a](../Harbour2/Plan.md)"), "not judged");
}

#[test]
fn an_alias_resolves_no_link() {
    let graph = graph(None, &[("a.md", "[[TC]]"), ("Tide Cache.md", "---\naliases: [TC]\n---\n")]);
    assert!(graph["links"][0]["to"].is_null());
}

#[test]
fn links_to_excluded_notes_are_not_in_the_graph() {
    let files = [("a.md", "[[Diary]] [x](hr/pay.md)"), ("!hr/", ""), ("!hr/Diary.md", "")];
    let graph = graph(None, &files).to_string();
    assert!(!graph.contains("Diary") && !graph.contains("pay"), "{graph}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn among_namesakes_the_nearest_and_then_the_shortest_wins(
        folders in prop::collection::btree_set("([ab]{1,2}/){1,3}", 1..12),
        own in "([ab]{1,2}/){0,2}",
    ) {
        let paths: Vec<_> = folders.iter().map(|folder| format!("{folder}n.md")).collect();
        let from = format!("{own}x.md");
        let notes = paths.iter().map(|path| (&**path, "Text"));
        let files: Vec<_> = notes.chain([(&*from, "[[n]]")]).collect();
        let best = paths.iter().min_by_key(|path| (!path.starts_with(&own), path.len(), *path));
        prop_assert_eq!(&graph(IN_VAULT, &files)["links"][0]["to"], best.unwrap().as_str());
    }
}

#[test]
fn a_wikilink_leads_where_its_definition_says() {
    for (text, to) in [
        ("[[duty]]\n\n[duty]: ops/night/Rota.md \"The rota\"", "ops/night/Rota.md"),
        ("[[Duty|who]]\n\n[//begin]: # \"Links\"\n[duty]: <a/Rota> \"Rota\"", "a/Rota.md"),
        ("[[duty#Top]]\n\n[duty#Top]: Plan \"Plan\"", "Plan.md"),
        ("[[Plan]]\n\n[Plan]: ops/Plan.md", "ops/Plan.md"),
        ("[[Plan]]\n\n[Plan]: moved.md", "Plan.md"),
        ("[[Plan]]\n\n[Plan]: https://example.com", "Plan.md"),
        ("[[duty]]\n\n[duty]: gone.md", "unresolved"),
    ] {
        assert_eq!(follow(None, "b.md", text), to, "{text}");
    }
}

#[test]
fn a_site_may_serve_each_note_as_a_folder() {
    assert_eq!(follow(None, "ops/a.md", "[a](../night/Rota/)"), "ops/night/Rota.md");
    assert_eq!(follow(None, "ops/a.md", "[a](../night/Rota.md)"), "unresolved");
}

#[test]
fn logseq_finds_a_page_by_its_own_names() {
    let links = "[[Kiosk/printer]] [[a/b?]] [[x/y]] [[Till]] [[POS]] [[Jun 3rd, 2026]]";
    let pages =
        ["kiosk___printer", "a%2Fb%3F", "x.y", "x.y", "x.y"].map(|it| format!("pages/{it}.md"));
    let files = [
        ("logseq/config.edn", ""),
        ("pages/Home.md", links),
        (&pages[0], "- A"),
        (&pages[1], "- A"),
        (&pages[2], "title:: x/y\nalias:: Till, [[POS]]\n"),
        ("journals/2026_06_03.md", "- A"),
    ];
    let graph = graph(None, &files);
    let from_home = graph["links"].as_array().unwrap().iter().filter(|it| it["from"] == files[1].0);
    let found: Vec<_> = from_home.map(|it| it["to"].as_str().unwrap_or("none")).collect();
    assert_eq!(found[..5], pages);
    assert_eq!(found[5], "journals/2026_06_03.md");
}
