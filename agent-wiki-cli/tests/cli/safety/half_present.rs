//! Rule 11: a source that is only half there never empties the wiki.

use super::{assert_every_command_refuses, assert_refused};
#[cfg(unix)]
use crate::support::Run;
use crate::support::{PROJECT, Sandbox, WIKI};

const COMPILE: [&str; 4] = ["compile", "--yes", "--source", PROJECT];

#[test]
fn a_cloud_placeholder_stops_writing_until_it_is_excluded() {
    let sandbox = Sandbox::with_project();
    sandbox.compile();
    sandbox.remove(&format!("{PROJECT}/Decisions.md"));
    sandbox.note(".Decisions.md.icloud", "stub");
    assert_refused(&sandbox, &COMPILE, "Decisions.md: a cloud placeholder");

    let preview = sandbox.run_on_project(&["compile"]).exits(0);
    assert!(preview.stderr.contains("--yes would be refused"), "{}", preview.stderr);
    assert!(sandbox.run_on_project(&["list"]).exits(0).stderr.contains("skipped Decisions.md"));

    sandbox.note("agent-wiki.toml", "exclude = ['Decisions.md']");
    sandbox.compile();
}

#[cfg(unix)]
#[test]
fn a_note_or_folder_without_permissions_stops_writing_but_not_reading() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    use std::process::Command;
    const NOBODY: u32 = 65534;

    // Root reads everything, so it runs a copy of the binary that any user can reach.
    let outside = Sandbox::new();
    let binary = outside.path("agent-wiki");
    Run::of(Command::new("cp").arg(env!("CARGO_BIN_EXE_agent-wiki")).arg(&binary)).exits(0);
    let sandbox = Sandbox::with_project();
    let run = |arguments: &[&str]| {
        let mut command = Command::new(&binary);
        if binary.metadata().unwrap().uid() == 0 {
            command.uid(NOBODY);
        }
        Run::of(command.args(arguments).env_clear().current_dir(sandbox.path("")))
    };
    sandbox.note("ops/Bugs.md", "# Bugs\n\n- The clock drifts by an hour.\n");
    sandbox.compile();
    let before = sandbox.snapshot();
    for locked in ["ops/Bugs.md", "ops/"] {
        let path = sandbox.path(&format!("{PROJECT}/{locked}"));
        let permissions = path.metadata().unwrap().permissions();
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o000)).unwrap();
        let (compile, list) = (run(&COMPILE), run(&["list", "--source", PROJECT]));
        std::fs::set_permissions(&path, permissions).unwrap();
        assert!(compile.exits(3).stderr.contains(&format!("{locked}: Permission denied")));
        assert!(list.stderr.contains(locked) && list.exits(0).stdout.contains("tide tables"));
        assert_eq!(sandbox.snapshot(), before);
    }
}

#[test]
fn a_source_without_notes_is_not_compiled() {
    let sandbox = Sandbox::with_project();
    sandbox.compile();
    sandbox.remove(&format!("{PROJECT}/Decisions.md"));
    sandbox.remove(&format!("{PROJECT}/Project Overview.md"));
    assert_refused(&sandbox, &COMPILE, "no notes");

    // The inbox lies in the wiki, so it says nothing of whether the notes are there.
    sandbox.write(&format!("{WIKI}/INBOX/Fact.md"), "# Fact\n");
    assert_refused(&sandbox, &COMPILE, "no notes");
}

#[test]
fn a_project_that_only_ever_had_an_inbox_is_compiled() {
    let sandbox = Sandbox::new();
    sandbox.write(&format!("{WIKI}/INBOX/Fact.md"), "# Fact\n");
    sandbox.compile();
    sandbox.compile();
    assert!(sandbox.files(WIKI).contains_key("AGENT_CONTEXT.md"));
}

#[test]
fn every_command_refuses_while_the_last_settings_are_gone() {
    let (sandbox, settings) = (Sandbox::with_project(), format!("{PROJECT}/agent-wiki.toml"));
    sandbox.write(&settings, "exclude = ['Decisions.md']");
    sandbox.compile();
    sandbox.run_on_project(&["compile", "--yes", "--output", "preview"]).exits(0);
    sandbox.remove(&settings);
    assert_every_command_refuses(&sandbox, &["--source", PROJECT], "agent-wiki.toml\" is gone");

    sandbox.remove(WIKI);
    assert_refused(&sandbox, &[&COMPILE[..], &["--output", "preview"]].concat(), "is gone");

    sandbox.write(&settings, "");
    sandbox.run_on_project(&["compile", "--yes", "--output", "preview"]).exits(0);
}

#[test]
fn settings_that_are_only_a_placeholder_are_not_taken_for_none() {
    let sandbox = Sandbox::with_project();
    sandbox.note(".agent-wiki.toml.icloud", "stub");
    assert_every_command_refuses(&sandbox, &["--source", PROJECT], "cloud placeholder");
}
