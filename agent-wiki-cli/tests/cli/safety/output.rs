//! Rule 3: the output is the project's wiki folder, or a preview folder away from all notes.

use super::assert_refused;
use crate::support::{PROJECT, Sandbox, WIKI};

#[track_caller]
fn assert_output_refused(sandbox: &Sandbox, source: &str, output: &str, words: &str) {
    for mode in ["--yes", "--dry-run"] {
        assert_refused(sandbox, &["compile", mode, "--source", source, "--output", output], words);
    }
}

#[test]
fn an_output_in_or_around_the_source_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("work/notes/Plan.md", "# Plan\n");
    sandbox.write("file", "");
    for (output, words) in [
        ("work/notes", "is the source itself"),
        ("work/NOTES/wiki", "inside the source"),
        ("work/notes/wiki", "inside the source"),
        ("work/notes/Agent Wiki/deeper", "inside the source"),
        ("missing/../work/notes/wiki", "inside the source"),
        ("work", "holds the source"),
        ("home", "home folder"),
        ("file", "is a file"),
    ] {
        assert_output_refused(&sandbox, "work/notes", output, words);
    }
}

#[test]
fn an_output_elsewhere_in_any_vault_is_refused() {
    let sandbox = Sandbox::with_project();
    sandbox.write("second/.obsidian/app.json", "{}");
    for output in ["vault/Diary", "vault/02 Projects/Other/Agent Wiki", "second", "second/new/wiki"]
    {
        assert_output_refused(&sandbox, PROJECT, output, "in the vault");
    }
}

#[test]
fn the_wiki_of_another_project_is_refused() {
    let sandbox = Sandbox::new();
    for source in ["a/docs", "b/docs/deep", "c/docs", "mill"] {
        sandbox.write(&format!("{source}/Plan.md"), "# Plan\n");
    }
    sandbox.run(&["compile", "--yes", "--source", "b/docs"]).exits(0);
    sandbox.run(&["compile", "--yes", "--source", "mill", "--output", "preview"]).exits(0);
    for output in ["b/docs/Agent Wiki", "b/docs/Agent Wiki/INBOX", "c/docs/Agent Wiki", "preview"] {
        assert_output_refused(&sandbox, "a/docs", output, "another project");
    }
}

#[test]
fn a_preview_gets_the_same_bytes_and_can_be_refreshed() {
    let sandbox = Sandbox::with_project();
    for preview in ["new/preview", "previews/Harbour/Agent Wiki"].repeat(2) {
        sandbox.run_on_project(&["compile", "--yes", "--output", preview]).exits(0);
    }
    assert!(!sandbox.path(WIKI).exists());
    sandbox.run_on_project(&["compile", "--yes", "--output", &format!("{WIKI}/")]).exits(0);
    assert_eq!(sandbox.files("new/preview"), sandbox.files(WIKI));
}

#[cfg(unix)]
#[test]
fn a_link_in_place_of_the_wiki_folder_is_refused() {
    let sandbox = Sandbox::with_project();
    sandbox.write("elsewhere/keep.txt", "");
    sandbox.link(WIKI, "elsewhere");
    assert_output_refused(&sandbox, PROJECT, WIKI, "is a symlink");
    assert_refused(&sandbox, &["compile", "--yes", "--source", PROJECT], "is a symlink");
    assert_refused(
        &sandbox,
        &["remember", "Moor at dawn.", "--yes", "--source", PROJECT],
        "symlink",
    );
}

#[cfg(unix)]
#[test]
fn an_output_is_judged_by_where_its_links_lead() {
    let sandbox = Sandbox::with_project();
    sandbox.link("shortcut", "vault/Diary");
    sandbox.link("dangling", "vault/Diary/not yet");
    sandbox.link("loop", "loop");
    for output in ["shortcut", "shortcut/new/wiki", "shortcut/../new", "dangling", "dangling/wiki"]
    {
        assert_output_refused(&sandbox, PROJECT, output, "in the vault");
    }
    assert_output_refused(&sandbox, PROJECT, "loop/wiki", "loop of symlinks");
}
