//! What the first release stored still opens, whole: `fixtures/first-release`.

use serde_json::Value;

use crate::support::{Run, Sandbox};

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/first-release");
const INBOX: &str = "notes/Agent Wiki/INBOX";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for (path, text) in sandbox.files(FIXTURE) {
        sandbox.write(&path, text);
    }
    sandbox
}

#[track_caller]
fn run(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    Run::of(sandbox.command(arguments).args(["--source", "notes", "--json"])).exits(0).json()
}

fn all<'a>(list: &'a Value, field: &'a str) -> impl Iterator<Item = &'a Value> {
    list.as_array().unwrap().iter().map(move |item| &item[field])
}

fn captured_entries(sandbox: &Sandbox) -> Vec<String> {
    let listed = run(sandbox, &["list"]);
    let entries = listed["entries"].as_array().unwrap().iter();
    let line = |entry: &Value| {
        ["date", "kind", "status", "text"].map(|it| entry[it].as_str().unwrap_or("-")).join(" ")
    };
    entries.filter(|entry| entry["origin"] == "captured").map(line).collect()
}

#[test]
fn its_pages_are_ours_and_unedited() {
    let sandbox = sandbox();
    let (wiki, inbox) = (sandbox.files("notes/Agent Wiki"), sandbox.files(INBOX));
    // With another name and a note less, pages are replaced and removed however they are worded.
    let settings = sandbox.read("notes/agent-wiki.toml");
    sandbox.write("notes/agent-wiki.toml", settings.replace("\"Kiosk\"", "\"Booth\""));
    sandbox.remove("notes/adr");

    let changes = run(&sandbox, &["compile", "--yes"])["changes"].take();
    for page in wiki.keys().filter(|path| !path.starts_with("INBOX/")) {
        assert!(all(&changes, "path").any(|path| path == page), "{page} is not known as ours");
    }
    for action in ["update", "remove"] {
        assert!(all(&changes, "action").any(|it| it == action), "{changes}");
    }
    assert!(!sandbox.path("notes/Agent Wiki/.replaced").exists(), "{changes}");
    assert_eq!(sandbox.files(INBOX), inbox);
}

#[test]
fn its_settings_hold() {
    let sandbox = sandbox();
    let entries = run(&sandbox, &["list"])["entries"].take();
    let blank_slip = entries.as_array().unwrap().iter().find(|it| it["path"] == "Printer.md");
    assert_eq!(blank_slip.unwrap()["kind"], "bug");
    assert!(!entries.to_string().contains("Raise the fare"));
    let context = run(&sandbox, &["context"]);
    assert_eq!(context["budget"], 1500);
    assert!(context["text"].as_str().unwrap().contains("Kiosk"));

    sandbox.remove("notes/agent-wiki.toml");
    sandbox.run(&["list", "--source", "notes"]).exits(3);
}

#[test]
fn every_entry_of_its_inbox_is_listed() {
    let sandbox = sandbox();
    let expected = [
        "2026-06-12 decision active a refund needs the original slip.",
        "2026-06-12 decision active Book a refund as a negative sale.",
        "2026-06-12 bug open A refund at midnight lands on the wrong day.",
        "2026-06-12 bug resolved The total is printed twice.",
        "2026-06-12 question open Should refunds need a second key?",
        "2026-06-13 bug resolved The screen dims during a payment.",
        "2026-06-13 bug open The clock shows winter time all year.",
        "2026-06-14 decision active retry the upload five times, a minute apart.",
        "2026-06-15 bug open Card reader: It hangs on a `0x6A82` reply.",
        "2026-06-15 question open Does the office keep the journals?",
        "2026-06-15 prompt - Never edit a journal by hand.",
        "2026-06-15 decision rejected sell season tickets at the kiosk.",
        "2026-06-15 decision active Round fares to ten cents.",
        "2026-06-15 architecture - The screen talks to the till over a socket.",
        "2026-06-15 decision active wake the modem before each upload.",
    ];
    assert_eq!(captured_entries(&sandbox), expected);
    let found = run(&sandbox, &["search", "spare key"]);
    assert!(found["results"][0]["path"].as_str().unwrap().contains("remembered-the-spare-key"));
}

#[test]
fn its_transcripts_and_facts_are_not_filed_a_second_time() {
    let sandbox = sandbox();
    let (before, entries) = (sandbox.files(INBOX), captured_entries(&sandbox));
    let files = ["claude", "claude-edited", "codex"].map(|it| format!("transcripts/{it}.jsonl"));
    run(&sandbox, &["capture", &files[0], &files[1], &files[2], "--yes"]);
    run(&sandbox, &["remember", "--kind", "decision", "Round fares to ten cents.", "--yes"]);
    assert!(sandbox.files(INBOX).keys().eq(before.keys()));
    assert_eq!(captured_entries(&sandbox), entries);
}

#[test]
fn its_notes_still_grow_with_their_transcripts() {
    let sandbox = sandbox();
    let more = r#"{"type": "event_msg", "payload": {"type": "user_message", "message": "Go on."}}"#;
    sandbox.write("longer.jsonl", sandbox.read("transcripts/codex.jsonl") + more);
    let captured = run(&sandbox, &["capture", "longer.jsonl", "--yes"]);
    assert_eq!(captured["sessions"][0]["action"], "update");
}
