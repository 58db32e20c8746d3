//! The rules about stale memory, sources, secrets and notes that give nothing.

use super::{check, findings, places};
use agent_wiki_core::LintOptions;

/// The hints about one decision, given a small repository.
fn missing_files(decision: &str) -> Vec<String> {
    let code = [
        "src/main.rs",
        "src/tides/cache.rs",
        "web/chart.tsx",
        "web/app.json",
        "ios/A.swift",
        "src/a.rs",
        "src/b.rs",
    ];
    let options = LintOptions::default().repo_files(code);
    let text = format!("# Decisions\n\n- {decision}\n");
    let found = findings("missing-file", None, &options, &[("a.md", &text)]);
    assert!(places(&found).iter().all(|place| place == "a.md:3"));
    found.into_iter().filter_map(|it| it.hint).collect()
}

#[test]
fn missing_file() {
    assert_eq!(
        missing_files("Keep tables in `src/cache.rs`."),
        ["it may have moved to src/tides/cache.rs"]
    );
    assert_eq!(missing_files("Draw in web/chart.ts."), ["it may have moved to web/chart.tsx"]);
    for decision in
        ["Pumps live in `src/pumps.rs:12`.", "Pumps live in `pumps.rs`.", "Read `src/app.json`."]
    {
        assert_eq!(missing_files(decision).len(), 1, "{decision}");
    }
}

#[test]
fn missing_file_passes_near_misses() {
    for decision in [
        "Keep tables in `tides/cache.rs`, called from `main.rs` and `harbour/src/main.rs`.",
        "~~Pumps live in `src/pumps.rs`.~~",
        "We removed `src/pumps.rs` for good.",
        "There is no `src/pumps.rs`.",
        "Tokens go in `web/tokens.json`, bundles in `dist/app.tsx`.",
        "Follow `tokio/runtime/task.rs`, `Camera.swift` and `Node.js`.",
    ] {
        assert_eq!(missing_files(decision), [""; 0], "{decision}");
    }
    check("missing-file", &[("a.md", "# Decisions\n\n- Pumps live in `src/pumps.rs`.\n")], &[]);
}

#[test]
fn long_open() {
    let text = "# Bugs\n\n## 2025-11-01\n\n- The chart flickers.\n- [x] The pump stalls.\n\n\
        ## 2026-05-01\n\n- The horn sticks.\n\n## 2026-06-15\n\n- The map is blank.\n";
    check("long-open", &[("a.md", text)], &["a.md:5"]);
}

#[test]
fn missing_source() {
    let text = "---\nsources:\n  - raw/call (1).txt\n  - raw/gone.pdf\n  - https://example.com/a.pdf\n  - The Pilot\n---\n\
        Berths: 40 (src: raw/call (1).txt §2; raw/lost.md, p. 3).\n\
        Cite as `(src: raw/file.md)`. See (src: example.com/a.html) and (src: ../../other/a.md).\n";
    check(
        "missing-source",
        &[("wiki/a.md", text), ("raw/call (1).txt", "")],
        &["wiki/a.md:4", "wiki/a.md:8"],
    );
    let elsewhere = "---\nsources: [raw/a.md, raw/b.md, raw/c.md, raw/d.md, raw/e.md]\n---\n";
    check("missing-source", &[("x.md", elsewhere)], &[]);
}

#[test]
fn secret() {
    let token = ["ghp", &"aB3".repeat(12)].join("_");
    let url = |host| format!("postgres://pilot:{}@{host}/tides", "x7Kq2vLp9");
    let text = format!(
        "Token {token}\n\n{}\n\n{}\n\nCommit 3f9a1c7e",
        url("db.harbour.io"),
        url("localhost")
    );
    let found = findings("secret", None, &LintOptions::default(), &[("a.md", &text)]);
    assert_eq!(places(&found), ["a.md:1", "a.md:3"]);
    assert!(!format!("{found:?}").contains(&token));
    let passcode = "a1b2".repeat(5);
    let meeting = format!("Join at https://calls.example.org/meeting/42?password={passcode}");
    check("secret", &[("a.md", &meeting)], &[]);
    check("secret", &[("a.md", &meeting.replace("meeting/42", "login"))], &["a.md:1"]);
    check("secret", &[("a.md", "token: 123e4567-e89b-12d3-a456-426614174000")], &[]);
}

#[test]
fn nothing_understood() {
    let prose = "The sea was calm all day.\n\n".repeat(100);
    let with_entry = format!("{prose}## Decisions\n\n- Keep the logo.\n");
    let files =
        [("a.md", &*prose), ("b.md", &with_entry), ("c.md", "Short."), ("README.md", &prose)];
    check("nothing-understood", &files, &["a.md"]);
}

#[test]
fn merge_conflict() {
    let text = "# A\n<<<<<<< HEAD\n- a\n=======\n- b\n>>>>>>> main\n";
    check("merge-conflict", &[("a.md", text), ("b.md", &format!("```\n{text}```\n"))], &["a.md:2"]);
}

#[test]
fn encoding() {
    use agent_wiki_core::{Config, Note, Project};
    let files = [("a.md", &b"Caf\xe9 au lait"[..]), ("b.md", "Café".as_bytes())];
    let notes = files.map(|(path, bytes)| Note::read(path, bytes).unwrap());
    let project = Project::new("Harbour", Config::default(), notes.into());
    assert_eq!(places(&project.lint(&LintOptions::default().rule("encoding").unwrap())), ["a.md"]);
}
