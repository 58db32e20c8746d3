//! `agent-wiki search`.

use crate::support::{PROJECT, Run, Sandbox};

#[test]
fn prints_the_place_the_heading_and_the_passage() {
    let sandbox = Sandbox::with_project();
    let before = sandbox.snapshot();
    let run = sandbox.run_on_project(&["search", "--limit", "1", "how", "long", "is", "caching"]);
    let expected =
        "Decisions.md:3 › Decisions [active decision]\n  Cache tide tables for six hours.\n";
    assert_eq!(run.exits(0).stdout, expected);
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn highlights_the_matches_where_colour_is_wanted() {
    let sandbox = Sandbox::with_project();
    sandbox.note("Horn.md", "The \u{1b}[2Jfoghorn and the foghorn.\n");
    let mut command = sandbox.command(&["search", "--source", PROJECT, "foghorn"]);
    let run = Run::of(command.env("CLICOLOR_FORCE", "1")).exits(0);
    assert!(run.stdout.contains("\u{1b}[4mfoghorn\u{1b}[0m."), "{run:?}");
    assert!(!run.stdout.contains("\u{1b}[2J"));
}

#[test]
fn json_has_the_promised_fields() {
    let run = Sandbox::with_project().run_on_project(&["search", "--json", "sailors"]).exits(0);
    let mut result = run.json()["results"][0].clone();
    assert!(result["score"].take().as_f64().unwrap() > 0.0);
    let expected = serde_json::json!({
        "path": "Project Overview.md", "line": 3, "end_line": 3, "heading": "Harbour",
        "text": "Harbour shows tide tables to sailors.",
        "kind": null, "status": null,
            "standing": "current", "reason": null, "date": null, "replaced_by": null, "reported": null, "origin": "stated", "score": null,
    });
    assert_eq!(result, expected);
}

#[test]
fn no_hit_is_no_failure_but_an_empty_query_is() {
    let sandbox = Sandbox::with_project();
    let run = sandbox.run_on_project(&["search", "sialors"]).exits(0);
    assert!(run.stdout.is_empty() && run.stderr.contains("sailors"), "{run:?}");
    let outside = sandbox.run_on_project(&["search", "--json", "zeppelin"]).exits(0);
    assert_eq!(outside.json(), serde_json::json!({ "results": [], "suggestions": [] }));
    sandbox.run_on_project(&["search", " "]).exits(2);
    sandbox.run_on_project(&["search", "--limit", "0", "tide"]).exits(2);
}
