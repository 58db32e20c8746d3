//! `TOPICS/`.

use super::{IN_VAULT, project_at};
use agent_wiki_core::{Config, Page};

fn topic_pages(vault_path: Option<&str>, files: &[(&str, &str)]) -> Vec<Page> {
    let mut pages = project_at(vault_path, Config::default(), files).pages();
    pages.retain(|page| page.path.starts_with("TOPICS/") && page.path != "TOPICS/index.md");
    pages
}

fn titles(files: &[(&str, &str)]) -> Vec<String> {
    let title = |page: &Page| page.text.lines().nth(1).unwrap()[2..].to_owned();
    topic_pages(None, files).iter().map(title).collect()
}

/// The topics of a decision, a bug and a remark that name a subject in these ways.
fn titles_for([first, second, third]: [&str; 3], more: &[(&str, &str)]) -> Vec<String> {
    let decisions = format!("# Decisions\n\n- Refresh {first} at midnight.\n");
    let bugs = format!("# Bugs\n\n- A restart empties {second} completely.\n");
    let remark = format!("# Ops\n\nThe night shift watches {third} closely.\n");
    titles(
        &[&[("Decisions.md", &*decisions), ("Bugs.md", &bugs), ("Ops.md", &remark)], more].concat(),
    )
}

#[test]
fn links_tags_aliases_identifiers_and_paths_are_subjects() {
    assert_eq!(titles_for(["[[Tide Cache]]"; 3], &[]), ["Tide Cache"]);
    assert_eq!(titles_for(["#tides"; 3], &[]), ["tides"]);
    assert_eq!(titles_for(["`fetch_tides()`"; 3], &[]), ["`fetch_tides`"]);
    assert_eq!(
        titles_for(["`src/tides.rs`", "`tides.rs:12`", "`./src/tides.rs`"], &[]),
        ["`tides.rs`"]
    );
    let own = [("Store.md", "---\naliases: [tide cache]\n---\nHolds tables.\n")];
    assert_eq!(titles_for(["the tide cache"; 3], &own), ["Store"]);
}

#[test]
fn spellings_of_one_subject_share_a_page() {
    assert_eq!(
        titles_for(["#tide-cache", "`tide_cache.rs`", "[[Tide Cache]]"], &[]),
        ["Tide Cache"]
    );
    assert_eq!(titles_for(["`tide_tables`", "`TideTable`", "`tide_table.rs`"], &[]).len(), 1);
}

#[test]
fn a_template_is_no_subject() {
    assert_eq!(titles_for(["[[Tide Form]]"; 3], &[("Tide Form.md", "A")]), ["Tide Form"]);
    assert_eq!(titles_for(["[[Tide Form]]"; 3], &[("Templates/Tide Form.md", "A")]), [""; 0]);
}

#[test]
fn common_words_and_labels_are_no_subjects() {
    for word in
        ["the cache", "`cache`", "`true`", "`index.ts`", "`TypeError`", "#todo", "#status/live"]
    {
        assert_eq!(titles_for([word; 3], &[]), [""; 0], "{word}");
    }
    for name in ["[[Decisions]]", "[[Harbour]]", "#project/harbour", "[[2026-06-15]]"] {
        assert_eq!(titles_for([name; 3], &[]), [""; 0], "{name}");
    }
}

#[test]
fn private_notes_are_no_subjects() {
    for name in ["[[Pay Rise]]", "`Pay Rise.md`", "#pay-rise"] {
        assert_eq!(titles_for([name; 3], &[("!hr/Pay Rise.md", "")]), [""; 0], "{name}");
    }
}

#[test]
fn two_notes_get_no_topics() {
    let decisions = "# Decisions\n\n- Warm `TideCache` at dawn.\n- Keep `TideCache` in memory.\n";
    let bugs = "# Bugs\n\n- `TideCache` leaks.\n- `TideCache` is slow to fill.\n";
    assert_eq!(titles(&[("Decisions.md", decisions), ("Bugs.md", bugs)]), [""; 0]);
}

#[test]
fn topics_are_capped() {
    let text = |note: usize| {
        let line = |topic| format!("- Give `pump_{topic}` valve {note}{topic}.\n");
        format!("# Decisions\n\n{}", (note..note + 3).map(line).collect::<String>())
    };
    let notes: Vec<_> = (0..50).map(|note| (format!("n{note}.md"), text(note))).collect();
    let files: Vec<_> = notes.iter().map(|(path, text)| (&**path, &**text)).collect();
    assert_eq!(titles(&files).len(), 30);
}

const HARBOUR: &[(&str, &str)] = &[
    ("Agent Wiki/INBOX/2026-06-15-a.md", "# Decisions\n\n- Compress the [[Tide Cache]] weekly.\n"),
    (
        "Bugs.md",
        "# Bugs\n\n- A restart empties the [[Tide Cache]] and `PumpLog`.\n- [x] The tide cache leaked.\n",
    ),
    (
        "Decisions.md",
        "# Decisions\n\n- Refresh the [[Tide Cache]] from `PumpLog`.\n- Keep the logo.\n",
    ),
    (
        "Ops.md",
        "# Ops\n\nWe rest by day. The night shift watches the [[Tide Cache]] and `PumpLog`.\n",
    ),
    ("Tide Cache.md", "Holds the tables.\n"),
    (
        "adr/0001-disk.md",
        "# 1. Use a disk\n\nStatus: superseded\n\n## Decision\n\nBuy a disk.\n\n## Consequences\n\nThe [[Tide Cache]] lives on that disk now.\n",
    ),
];

#[test]
fn a_page_gathers_entries_and_mentions_and_quotes_nothing_dead_as_current() {
    let pages = topic_pages(None, HARBOUR);
    let page = pages.iter().find(|page| page.path.starts_with("TOPICS/tide-cache-")).unwrap();
    let mut rest = page.text.as_str();
    for words in [
        "Its note: [Tide Cache](../../Tide%20Cache.md)",
        "## Decisions",
        "- Refresh the",
        "- *Captured:* Compress the",
        "## Open bugs",
        "- A restart empties",
        "## Resolved or no longer current",
        "- *Resolved:* The tide cache leaked.",
        "## Mentions",
        "- [Ops](../../Ops.md): The night shift watches",
    ] {
        rest = rest.split_once(words).unwrap_or_else(|| panic!("no {words} in {}", page.text)).1;
    }
    assert!(!page.text.contains("logo") && !page.text.contains("lives on"), "{}", page.text);
}

#[test]
fn topics_that_share_entries_are_related() {
    let more = [("Questions.md", "# Open questions\n\n- Who rotates `PumpLog`?\n")];
    let pages = topic_pages(None, &[HARBOUR, &more].concat());
    let related = |page: &Page| page.text.split_once("## Related topics").unwrap().1.to_owned();
    assert!(related(&pages[0]).contains(&pages[1].path["TOPICS/".len()..]));
    assert!(related(&pages[1]).contains(&pages[0].path["TOPICS/".len()..]));
}

#[test]
fn a_vault_changes_no_topic() {
    assert_eq!(topic_pages(None, HARBOUR), topic_pages(IN_VAULT, HARBOUR));
}

#[test]
fn a_mention_with_a_sentence_is_not_crowded_out_by_bare_ones() {
    let names: Vec<_> = (0..30).map(|number| format!("a{number:02}.md")).collect();
    let text = |number| if number < 12 { "[[Tide Cache]]" } else { "Calm." };
    let mut files: Vec<_> = names.iter().zip(0..).map(|(name, at)| (&**name, text(at))).collect();
    files.push(("Bugs.md", "# Bugs\n\n- A restart empties [[Tide Cache]] completely.\n"));
    files.push(("z.md", "The night shift watches [[Tide Cache]] closely.\n"));
    let page = &topic_pages(None, &files)[0].text;
    assert!(page.contains("## Mentions\n\n- [z](../../z.md): The night shift watches"), "{page}");
    assert!(page.contains("- … and 3 more\n"), "{page}");
}
