//! Rule 10: writing runs take turns, and each tidies up after one that was killed.

use std::process::Stdio;

use crate::support::{PROJECT, Run, Sandbox, WIKI};

const COMPILE: [&str; 4] = ["compile", "--yes", "--source", PROJECT];

#[cfg(unix)]
#[test]
fn a_writing_run_reads_the_notes_only_once_it_has_the_lock() {
    for locked in [PROJECT, WIKI] {
        let sandbox = Sandbox::with_project();
        std::fs::create_dir(sandbox.path(WIKI)).unwrap();
        let lock = std::fs::File::open(sandbox.path(locked)).unwrap();
        lock.lock().unwrap();
        let mut waiting = sandbox.command(&COMPILE).stdout(Stdio::null()).spawn().unwrap();
        // Dry runs need no lock, and three take long enough for an unlocked run to have ended.
        (0..3).for_each(|_| drop(sandbox.run_on_project(&["compile"]).exits(0)));
        assert!(sandbox.files(WIKI).is_empty(), "{locked}");
        sandbox.note("Decisions.md", "# Decisions\n\n- Moor at dawn.\n");
        drop(lock);
        assert!(waiting.wait().unwrap().success());
        assert!(sandbox.files(WIKI)["DECISIONS_INDEX.md"].contains("Moor at dawn."));
    }
}

#[test]
fn eight_compiles_at_once_give_what_one_gives() {
    let (sandbox, alone) = (Sandbox::with_project(), Sandbox::with_project());
    let start = |_| {
        sandbox.command(&COMPILE).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let children: Vec<_> = (0..8).map(start).collect();
    let runs =
        children.into_iter().map(|child| Run::from(child.wait_with_output().unwrap()).exits(0));
    assert_eq!(runs.filter(|run| run.stdout.contains("created")).count(), 1);
    alone.compile();
    assert_eq!(sandbox.files(WIKI), alone.files(WIKI));
}

#[test]
fn what_a_killed_run_left_is_tidied_up() {
    let sandbox = Sandbox::with_project();
    sandbox.compile();
    let clean = sandbox.files(WIKI);
    for folder in ["", "SOURCE_SUMMARIES/", "INBOX/", ".~agent-wiki-41-8.tmp/"] {
        sandbox.write(&format!("{WIKI}/{folder}.~agent-wiki-41-7.tmp"), "<!-- GENERA");
    }
    sandbox.compile();
    assert_eq!(sandbox.files(WIKI), clean);
}
