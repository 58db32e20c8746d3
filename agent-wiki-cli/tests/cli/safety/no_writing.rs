//! Rules 1 and 4: nothing is written without `--yes`, and with it nothing outside the wiki.

use super::EVERY_COMMAND;
use crate::support::{PROJECT, Sandbox, WIKI};

/// A project, and a session that `capture` would file.
fn project_with_a_session() -> Sandbox {
    let sandbox = Sandbox::with_project();
    let record = |(role, content)| {
        let record = serde_json::json!({
            "type": role, "message": { "role": role, "content": content }, "sessionId": "a1",
            "cwd": sandbox.path("home"), "timestamp": "2026-06-15T09:00:00Z",
        });
        format!("{record}\n")
    };
    let talk = [("user", "Plot the tides."), ("assistant", "Decision: draw it with SVG.")];
    sandbox.write("home/.claude/projects/home/a1.jsonl", talk.map(record).concat());
    sandbox
}

#[test]
fn no_command_writes_without_yes() {
    let sandbox = project_with_a_session();
    for has_wiki in [false, true] {
        if has_wiki {
            sandbox.compile();
            sandbox.note("Bugs.md", "# Bugs\n\n- The clock drifts by an hour.\n");
        }
        let before = sandbox.snapshot();
        for command in EVERY_COMMAND {
            let arguments: Vec<_> = command.iter().copied().filter(|&it| it != "--yes").collect();
            let run = sandbox.run_on_project(&arguments);
            assert!(run.code < 2 || command == ["mcp"], "{arguments:?}: {run:?}");
            assert_eq!(sandbox.snapshot(), before, "{arguments:?}");
        }
    }
}

#[test]
fn dry_run_and_check_win_over_yes() {
    let sandbox = project_with_a_session();
    let before = sandbox.snapshot();
    for command in EVERY_COMMAND.iter().filter(|command| command.contains(&"--yes")) {
        sandbox.run_on_project(&[command, &["--dry-run"][..]].concat()).exits(0);
    }
    let run = sandbox.run_on_project(&["compile", "--yes", "--dry-run"]).exits(0);
    assert!(run.stdout.contains("create AGENT_CONTEXT.md"), "{}", run.stdout);
    sandbox.run_on_project(&["compile", "--dry-run", "--yes", "--output", "new/preview"]).exits(0);
    sandbox.run_on_project(&["compile", "--yes", "--check"]).exits(1);
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn writing_commands_change_nothing_outside_the_wiki() {
    let sandbox = project_with_a_session();
    let outside = || {
        let mut all = sandbox.snapshot();
        // The project's folder gains an entry, and so a new time.
        all.retain(|path, _| path != PROJECT && !path.starts_with(WIKI));
        all
    };
    let before = outside();
    for command in EVERY_COMMAND.iter().filter(|command| command.contains(&"--yes")) {
        sandbox.run_on_project(command).exits(0);
    }
    assert!(sandbox.files(WIKI).contains_key("AGENT_CONTEXT.md"));
    assert_eq!(sandbox.files(&format!("{WIKI}/INBOX")).len(), 2);
    assert_eq!(outside(), before);
}

#[cfg(unix)]
#[test]
fn a_symlink_that_leads_out_is_skipped_and_reported() {
    let sandbox = Sandbox::with_project();
    sandbox.link(&format!("{PROJECT}/Monday.md"), "vault/Diary/Monday.md");
    sandbox.link(&format!("{PROJECT}/diary"), "vault/Diary");
    sandbox.link(&format!("{PROJECT}/loop"), &format!("{PROJECT}/loop"));
    sandbox.link(&format!("{WIKI}/INBOX"), "vault/Diary");

    let report = sandbox.run_on_project(&["compile", "--yes", "--json"]).exits(0).json();
    let skipped = report["skipped"].as_array().unwrap();
    let paths: Vec<_> = skipped.iter().map(|it| it["path"].as_str().unwrap()).collect();
    assert_eq!(paths, ["Agent Wiki/INBOX/", "Monday.md", "diary/", "loop"]);
    assert!(skipped.iter().all(|it| it["reason"] == "symlink that leads out of the source"));
    assert!(sandbox.files(WIKI).values().all(|page| !page.contains("zeppelin")));
    let list = sandbox.run_on_project(&["list"]).exits(0);
    assert!(!list.stdout.contains("zeppelin") && list.stderr.contains("skipped Monday.md"));
}

#[cfg(unix)]
#[test]
fn a_page_that_is_hard_linked_elsewhere_is_replaced_and_not_written_through() {
    let sandbox = Sandbox::with_project();
    sandbox.compile();
    let page = format!("{WIKI}/DECISIONS_INDEX.md");
    std::fs::hard_link(sandbox.path(&page), sandbox.path("vault/Diary/Kept.md")).unwrap();
    let old = sandbox.read(&page);
    sandbox.note("Decisions.md", "# Decisions\n\n- Cache tide tables for one hour.\n");
    sandbox.compile();
    assert_ne!(sandbox.read(&page), old);
    assert_eq!(sandbox.read("vault/Diary/Kept.md"), old);
}

#[cfg(unix)]
#[test]
fn settings_are_not_read_through_a_symlink() {
    let sandbox = Sandbox::with_project();
    sandbox.link(&format!("{PROJECT}/agent-wiki.toml"), "vault/Diary/Monday.md");
    super::assert_every_command_refuses(&sandbox, &["--source", PROJECT], "is a symlink");
}
