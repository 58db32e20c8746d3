//! The rules of `SAFETY.md`, end to end. Every refusal must leave the whole tree as it was.

mod document;
mod half_present;
mod limits;
mod locking;
mod no_writing;
mod output;
mod ownership;
mod source;

use crate::support::{Run, Sandbox};

/// Each command that reads notes, in a form that writes where it can.
const EVERY_COMMAND: [&[&str]; 11] = [
    &["compile", "--yes"],
    &["list"],
    &["explain", "Decisions.md"],
    &["context"],
    &["search", "tide"],
    &["lint"],
    &["graph"],
    &["capture", "--all", "--repo", "home", "--yes"],
    &["remember", "We decided to moor at dawn.", "--yes"],
    &["setup", "claude"],
    &["mcp"],
];

/// Asserts exit code 3, a message that holds `words`, and that nothing at all has changed.
#[track_caller]
fn assert_refused(sandbox: &Sandbox, arguments: &[&str], words: &str) -> Run {
    let before = sandbox.snapshot();
    let run = sandbox.run(arguments);
    assert_eq!(run.code, 3, "{arguments:?}: {run:?}");
    assert!(run.stderr.contains(words), "{arguments:?}: {}", run.stderr);
    assert_eq!(sandbox.snapshot(), before, "{arguments:?}");
    run
}

#[track_caller]
fn assert_every_command_refuses(sandbox: &Sandbox, flags: &[&str], words: &str) {
    for command in EVERY_COMMAND {
        assert_refused(sandbox, &[command, flags].concat(), words);
    }
}
