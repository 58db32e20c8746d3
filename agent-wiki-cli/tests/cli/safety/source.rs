//! Rule 2: the source is one project.

use super::{assert_every_command_refuses, assert_refused};
use crate::support::{PROJECT, Run, Sandbox};

#[test]
fn every_command_refuses_what_is_not_one_project() {
    let sandbox = Sandbox::with_project();
    sandbox.note("adr/0001.md", "# Use SQLite\n");
    sandbox.write("home/Notes.md", "# Notes\n");
    for (source, words) in [
        ("vault", "whole vault"),
        ("vault/02 Projects", "projects folder"),
        ("vault/Diary", "not one of its projects"),
        ("vault/02 Projects/Harbour/adr", "only a part of the project"),
        ("vault/02 Projects/Harbour/../../Diary", "not one of its projects"),
        ("home", "home folder"),
        ("~", "home folder"),
    ] {
        assert_every_command_refuses(&sandbox, &["--source", source], words);
    }
}

#[test]
fn either_sign_or_the_flag_makes_a_vault() {
    let sandbox = Sandbox::new();
    sandbox.write("a/.obsidian/app.json", "{}");
    sandbox.write("c/Index.md", "# Index\n");
    sandbox.write("b/02 Projects/P/Plan.md", "# Plan\n");
    for vault in ["a", "b", "c"] {
        sandbox.write(&format!("{vault}/Diary/Monday.md"), "# Monday\n");
        for source in [vault.to_owned(), format!("{vault}/Diary")] {
            assert_refused(
                &sandbox,
                &["compile", "--yes", "--vault", "c", "--source", &source],
                "vault",
            );
        }
    }
    sandbox.run(&["compile", "--source", "c/Diary"]).exits(0);
}

#[test]
fn no_flag_allows_a_whole_vault_or_its_projects_folder() {
    let sandbox = Sandbox::with_project();
    let root = sandbox.path("").display().to_string();
    for (source, flags) in [
        ("vault", ["--projects-dir", "."]),
        ("vault", ["--projects-dir", ".."]),
        ("vault", ["--projects-dir", &root]),
        ("vault", ["--vault", "."]),
        ("vault/02 Projects", ["--projects-dir", "."]),
        ("vault/.obsidian", ["--projects-dir", "."]),
        ("vault/Diary", ["--projects-dir", "02 Projects/.."]),
    ] {
        let arguments = [&["list", "--source", source][..], &flags].concat();
        assert_refused(&sandbox, &arguments, "hint:");
    }
}

#[test]
fn the_hint_names_the_projects_folder_that_would_work() {
    let sandbox = Sandbox::with_project();
    sandbox.write("vault/Work/Clients/Mill/Plan.md", "# Plan\n");
    let compile = ["compile", "--yes", "--source", "vault/Work/Clients/Mill"];
    assert_refused(&sandbox, &compile, "--projects-dir \"Work/Clients\"");
    sandbox.run(&[&compile[..], &["--projects-dir", "Work/Clients"]].concat()).exits(0);
    let deeper = sandbox.path("vault/Work/Clients/Mill/Agent Wiki");
    Run::of(sandbox.command(&["compile", "--check"]).current_dir(deeper)).exits(0);

    assert_refused(&sandbox, &["list", "--source", "vault/Work"], "--projects-dir \"Work\"");
    sandbox.run(&["list", "--source", "vault/Work", "--projects-dir", "."]).exits(0);
    assert_refused(&sandbox, &["list", "--source", PROJECT, "--projects-dir", "Work"], "projects");
}

#[test]
fn a_vault_below_the_source_is_refused_until_it_is_excluded() {
    let sandbox = Sandbox::new();
    sandbox.write("repo/Decisions.md", "# Decisions\n\n- Moor at dawn.\n");
    sandbox.write("repo/old/life/.obsidian/app.json", "{}");
    sandbox.write("repo/old/life/Monday.md", "# Decisions\n\n- Buy a zeppelin.\n");
    assert_every_command_refuses(&sandbox, &["--source", "repo"], "\"old/life\"");
    sandbox.write("repo/agent-wiki.toml", "include = ['*.md']");
    assert_refused(&sandbox, &["list", "--source", "repo"], "\"old/life\"");
    for settings in ["exclude = ['/old/life/']", "exclude = ['old/**']", "include = ['/*.md']"] {
        sandbox.write("repo/agent-wiki.toml", settings);
        let run = sandbox.run(&["list", "--source", "repo"]).exits(0);
        assert!(run.stdout.contains("dawn") && !run.stdout.contains("zeppelin"), "{settings}");
    }
}

#[test]
fn a_named_vault_below_the_source_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("documents/life/Monday.md", "# Monday\n");
    let arguments = ["compile", "--yes", "--source", "documents", "--vault", "documents/life"];
    assert_refused(&sandbox, &arguments, "has a vault below it");
}

#[cfg(unix)]
#[test]
fn a_source_is_judged_by_where_its_links_lead() {
    let sandbox = Sandbox::with_project();
    sandbox.link("vault/02 Projects/Sly", "vault/Diary");
    sandbox.link("shortcut", "vault");
    sandbox.write("disk/projects/A/Plan.md", "# Plan\n");
    sandbox.link("other/02 Projects", "disk/projects");
    for source in ["vault/02 Projects/Sly", "shortcut", "other/02 Projects"] {
        assert_refused(&sandbox, &["compile", "--yes", "--source", source], "the source");
    }
    sandbox.run(&["list", "--source", "shortcut/02 Projects/Harbour"]).exits(0);
    sandbox.run(&["list", "--source", "other/02 Projects/A"]).exits(0);
}
