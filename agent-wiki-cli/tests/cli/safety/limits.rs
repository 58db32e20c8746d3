//! Rule 14: what is too large is skipped or refused before it is read.

use std::fs::File;

use crate::support::{PROJECT, Sandbox, WIKI};

/// A file that takes no room on disk.
fn sparse(sandbox: &Sandbox, name: &str, size: u64) {
    File::create(sandbox.path(&format!("{PROJECT}/{name}"))).unwrap().set_len(size).unwrap();
}

#[test]
fn a_huge_or_binary_note_is_skipped_and_costs_the_others_nothing() {
    let sandbox = Sandbox::with_project();
    sparse(&sandbox, "Huge.md", (16 << 20) + 1);
    sandbox.note("Image.md", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0");
    let report = sandbox.run_on_project(&["compile", "--yes", "--json"]).exits(0).json();
    assert_eq!(report["notes"], 2);
    let skipped = serde_json::json!([
        { "path": "Huge.md", "reason": "larger than 16 MiB" },
        { "path": "Image.md", "reason": "binary file" },
    ]);
    assert_eq!(report["skipped"], skipped);
}

#[test]
fn more_than_two_gibibytes_of_notes_are_refused() {
    let sandbox = Sandbox::with_project();
    (0..128).for_each(|number| sparse(&sandbox, &format!("{number}.md"), 16 << 20));
    // A snapshot would read them all, so sizes and times stand for the bytes.
    let listing = || {
        let entries = sandbox.path(PROJECT).read_dir().unwrap().map(Result::unwrap);
        let facts = entries.map(|entry| (entry.file_name(), entry.metadata().unwrap()));
        facts.map(|(name, it)| (name, it.len(), it.modified().unwrap())).collect::<Vec<_>>()
    };
    let before = listing();
    for command in [&["compile", "--yes"][..], &["list"], &["search", "tide"]] {
        assert!(sandbox.run_on_project(command).exits(3).stderr.contains("more than 2 GiB"));
    }
    assert_eq!(listing(), before);
}

#[test]
fn huge_properties_and_deep_nesting_are_survived_by_every_command() {
    let sandbox = Sandbox::with_project();
    let filler = "x".repeat(70_000);
    sandbox.note(
        "Wide.md",
        format!("---\ntitle: Lost\nsee: '[[Decisions]]'\nfiller: {filler}\n---\nWords.\n"),
    );
    sandbox.note("Hidden.md", format!("---\nfiller: {filler}\nprivate: true\n---\nA zeppelin.\n"));
    sandbox.note("Deep.md", format!("# Bugs\n\n{}The keel leaks.\n", "> - ".repeat(20_000)));
    for command in super::EVERY_COMMAND.iter().filter(|command| **command != ["mcp"]) {
        let run = sandbox.run_on_project(command);
        assert!((0..2).contains(&run.code), "{command:?}: {}", run.stderr);
    }
    let report = sandbox.run_on_project(&["compile", "--json"]).json();
    let warnings = report["warnings"].as_array().unwrap();
    assert!(warnings.iter().any(|warning| warning["path"] == "Wide.md"), "{warnings:?}");
    assert_eq!(sandbox.run_on_project(&["graph", "--json"]).json()["measures"]["links"], 0);
    let wiki = sandbox.files(WIKI);
    assert!(wiki.values().all(|page| !page.contains("Lost") && !page.contains("zeppelin")));
}

#[cfg(unix)]
#[test]
fn a_socket_named_like_a_note_is_skipped() {
    let sandbox = Sandbox::new();
    sandbox.write("n/Plan.md", "# Plan\n");
    let _socket = std::os::unix::net::UnixListener::bind(sandbox.path("n/s.md")).unwrap();
    let report = sandbox.run(&["compile", "--yes", "--json", "--source", "n"]).exits(0).json();
    assert_eq!(report["skipped"][0]["reason"], "not a regular file");
}
