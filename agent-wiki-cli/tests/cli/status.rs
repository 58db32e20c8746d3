//! `agent-wiki status`.

use serde_json::json;

use crate::support::{PROJECT, Run, Sandbox, WIKI};

#[test]
fn it_follows_the_wiki_from_missing_to_fresh_to_stale_and_writes_nothing() {
    let sandbox = Sandbox::with_project();
    sandbox.write("harbour/.git/HEAD", "");
    let status = || {
        let before = sandbox.snapshot();
        let mut command = sandbox.command(&["status", "--json", "--vault", "../vault"]);
        let json = Run::of(command.current_dir(sandbox.path("harbour"))).exits(0).json();
        assert_eq!(sandbox.snapshot(), before);
        assert_eq!(json["source"], sandbox.path(PROJECT).to_str().unwrap());
        json!([json["found"], json["served"], json["wiki"]["state"]])
    };
    assert_eq!(status(), json!(["named-like-repository", false, "missing"]));
    sandbox.compile();
    assert_eq!(status(), json!(["named-like-repository", true, "fresh"]));
    sandbox.note("agent-wiki.toml", "repos = ['harbour']");
    assert_eq!(status(), json!(["lists-repository", true, "stale"]));
    sandbox.write(&format!("{WIKI}/BUGS_INDEX.md"), "Mine.");
    assert_eq!(status(), json!(["lists-repository", true, "blocked"]));
}

#[test]
fn it_counts_what_is_private_without_naming_it_and_what_waits_in_the_inbox() {
    let sandbox = Sandbox::with_project();
    sandbox.note("Therapy.md", "---\nprivate: true\n---\nDreams.\n");
    sandbox.run_on_project(&["remember", "--kind", "bug", "The pump stalls.", "--yes"]).exits(0);
    let run = sandbox.run_on_project(&["status"]).exits(0);
    assert!(run.stdout.contains("marked private (1)"), "{run:?}");
    assert!(run.stdout.contains("1 note with 1 entry"), "{run:?}");
    assert!(!format!("{run:?}").contains("Therapy"));
}

#[test]
fn it_names_the_notes_that_a_briefing_passes_over() {
    let sandbox = Sandbox::with_project();
    sandbox.note("agent-wiki.toml", "[notes]\nreading = ['Book.md']\nhistorical = ['Q1.md']");
    sandbox.note("Book.md", "# Book\n\nThe moon draws the sea.\n");
    sandbox.note("Q1.md", "# Spring\n\nThe map is not drawn yet.\n");
    let status = sandbox.run_on_project(&["status", "--json"]).exits(0).json();
    assert_eq!(status["set_aside"], json!({"reading": ["Book.md"], "historical": ["Q1.md"]}));
}
