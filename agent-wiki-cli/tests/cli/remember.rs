//! `remember`.

use serde_json::json;

use crate::support::{PROJECT, Run, Sandbox, WIKI};

const FACT: [&str; 4] = ["remember", "--kind", "decision", "Label the axis in metres."];

fn file(sandbox: &Sandbox) -> String {
    let run = sandbox.run_on_project(&[&FACT[..], &["--yes", "--json"]].concat()).exits(0);
    format!("{PROJECT}/{}", run.json()["path"].as_str().unwrap())
}

#[test]
fn a_fact_is_filed_only_with_yes_and_is_then_a_captured_entry() {
    let sandbox = Sandbox::with_project();
    let before = sandbox.snapshot();
    let preview = sandbox.run_on_project(&FACT).exits(0).stdout;
    assert_eq!(sandbox.snapshot(), before);

    assert_eq!(sandbox.read(&file(&sandbox)), preview);
    let entry = &sandbox.run_on_project(&["list", "--json"]).json()["entries"][0];
    let fields = ["kind", "text", "origin", "date"].map(|field| entry[field].clone());
    assert_eq!(json!(fields), json!(["decision", FACT[3], "captured", "2026-06-15"]));
}

#[test]
fn a_note_is_never_overwritten_and_never_filed_twice() {
    let sandbox = Sandbox::with_project();
    let first = file(&sandbox);
    assert_eq!(file(&sandbox), first);

    sandbox.write(&first, "My own words.\n");
    assert_ne!(file(&sandbox), first);
    assert_eq!(sandbox.read(&first), "My own words.\n");
}

#[test]
fn an_answer_comes_from_standard_input_and_a_title_cannot_leave_the_inbox() {
    let sandbox = Sandbox::with_project();
    let mut command =
        sandbox.command(&["remember", "--title", "../../Why?", "--source", PROJECT, "--yes"]);
    let run = Run::with_input(&mut command, "The provider throttles us.\r\n").exits(0);
    assert!(run.stderr.contains("only search finds it"));
    let (name, note) = sandbox.files(WIKI).pop_first().unwrap();
    assert!(name.starts_with("INBOX/2026-06-15-remembered-why-"), "{name}");
    assert!(note.contains("> The provider throttles us.\n"));
}

#[test]
fn empty_binary_and_huge_texts_are_refused() {
    let sandbox = Sandbox::with_project();
    let before = sandbox.snapshot();
    for (input, code) in [(" \n", 2), ("\0\u{1}\0\0\u{2}", 2), (&"word ".repeat(300_000), 3)] {
        let mut command = sandbox.command(&["remember", "--source", PROJECT, "--yes"]);
        Run::with_input(&mut command, input).exits(code);
    }
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn no_second_inbox_is_begun_beside_the_project_that_has_a_wiki() {
    let sandbox = Sandbox::new();
    sandbox.write("code/docs/Decisions.md", "- Cache tide tables.\n");
    sandbox.run(&["compile", "--source", "code/docs", "--yes"]).exits(0);
    let before = sandbox.snapshot();
    let remember = |arguments: &[&str]| {
        let mut command = sandbox.command(&["remember", "Decision: use tabs.", "--yes"]);
        Run::of(command.args(arguments).current_dir(sandbox.path("code")))
    };
    assert!(remember(&[]).exits(2).stderr.contains("has no wiki"));
    assert_eq!(sandbox.snapshot(), before);
    remember(&["--source", "."]).exits(0);
}

#[test]
fn with_a_vault_and_no_project_nothing_is_filed_in_the_code() {
    let sandbox = Sandbox::with_project();
    sandbox.write("lighthouse/.git/HEAD", "");
    let transcript = sandbox.read(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../fixtures/first-release/transcripts/codex.jsonl"
    ));
    sandbox.write("t.jsonl", transcript);
    let before = sandbox.snapshot();
    for arguments in [&FACT[..], &["capture", "../t.jsonl"]] {
        let mut command = sandbox.command(arguments);
        command.args(["--vault", "../vault", "--yes"]).current_dir(sandbox.path("lighthouse"));
        assert!(Run::of(&mut command).exits(3).stderr.contains("no project"));
    }
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn a_fact_is_found_whatever_is_excluded_or_the_run_says_why_not() {
    for (pattern, is_found) in [
        ("Inbox", true),
        ("inbox/", true),
        ("**/Inbox/**", true),
        ("*axis*", true),
        ("/inbox", true),
        ("Agent Wiki", false),
        ("inbox", false),
    ] {
        let sandbox = Sandbox::with_project();
        sandbox.note("agent-wiki.toml", format!("exclude = ['{pattern}']"));
        if is_found {
            sandbox.note("Inbox/Unsorted.md", "# Unsorted\n");
        }
        let filed = sandbox.run_on_project(&[&FACT[..], &["--yes"]].concat()).exits(0);
        let listed = sandbox.run_on_project(&["list"]).exits(0).stdout;
        assert_eq!(listed.contains(FACT[3]), is_found, "{pattern}");
        assert_eq!(filed.stderr.contains("no command will show"), !is_found, "{pattern}");
    }
}

#[test]
fn a_fact_in_a_sync_copy_of_the_inbox_is_still_found() {
    let sandbox = Sandbox::with_project();
    file(&sandbox);
    let inbox = sandbox.path(WIKI).join("INBOX");
    std::fs::rename(&inbox, inbox.with_file_name("INBOX 2")).unwrap();
    let entry = &sandbox.run_on_project(&["list", "--json"]).json()["entries"][0];
    assert_eq!((&entry["text"], &entry["origin"]), (&json!(FACT[3]), &json!("captured")));
}

#[test]
fn leaving_out_a_comment_is_never_silent() {
    let sandbox = Sandbox::with_project();
    let remember = |text| sandbox.run_on_project(&["remember", "--kind", "decision", text]);
    assert!(
        remember("Add <!-- prettier-ignore --> above tables.").exits(0).stderr.contains("left out")
    );
    assert!(
        !remember("Add `<!-- prettier-ignore -->` above tables.")
            .exits(0)
            .stderr
            .contains("left out")
    );
    assert!(remember("Write %% for a percent sign.").exits(2).stderr.contains("backticks"));
}

#[test]
fn every_view_shows_the_report_on_a_handwritten_entry() {
    let sandbox = Sandbox::with_project();
    sandbox.note(
        "Bugs.md",
        "# Known issues\n\n## 2026-06-01\n\n- The legend overlaps on small phones.\n",
    );
    sandbox
        .run_on_project(&["remember", "Fixed: The legend overlaps on small phones.", "--yes"])
        .exits(0);
    let cited = format!("{}:3", sandbox.path(PROJECT).join("Decisions.md").display());
    sandbox
        .run_on_project(&["remember", "--replaces", &cited, "Keep them a day.", "--yes"])
        .exits(0);
    sandbox.compile();

    for (note, word, index, report) in [
        ("Bugs.md", "legend", "BUGS_INDEX.md", "reported fixed 2026-06-15"),
        ("Decisions.md", "cache", "DECISIONS_INDEX.md", "reported replaced 2026-06-15"),
    ] {
        for view in [
            &["list"][..],
            &["context"],
            &["context", "--for", word],
            &["search", word],
            &["explain", note],
            &["lint"],
        ] {
            let shown = sandbox.run_on_project(view).exits(0).stdout;
            assert!(shown.contains(report), "{view:?}: {shown}");
        }
        for page in [index, "AGENT_CONTEXT.md"] {
            assert!(sandbox.read(&format!("{WIKI}/{page}")).contains(report), "{page}");
        }
    }
    assert!(sandbox.read(&format!("{WIKI}/TIMELINE.md")).contains("reported fixed"));
    let lint = sandbox.run_on_project(&["lint"]).stdout;
    assert!(lint.contains("reported-correction") && !lint.contains("open-and-fixed"), "{lint}");
    let listed = sandbox.run_on_project(&["list", "--kind", "bug", "--json"]).json();
    let reported = &listed["entries"][0]["reported"];
    assert_eq!((&reported["claim"], &reported["date"]), (&json!("fixed"), &json!("2026-06-15")));
}
