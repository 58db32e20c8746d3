//! `context --hook`, given the events that hosts send. `scripts/hosts/` runs the hosts themselves.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Run, Sandbox};

const RULE: &str = "Never log a token in `src/upload/queue.rs`.";

/// The repository `mill` with a compiled `docs`, and its worktree `fix`.
fn mill() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mill/.git/worktrees/fix/HEAD", "");
    sandbox.write("fix/.git", "gitdir: ../mill/.git/worktrees/fix\n");
    sandbox.write("mill/src/upload/queue.rs", "");
    sandbox.write("mill/docs/Decisions.md", format!("# Decisions\n\n- {RULE}\n"));
    sandbox.run(&["compile", "-y", "--source", "mill/docs"]).exits(0);
    sandbox
}

/// The hook's answer, or null. It runs outside the repository, so only the event says where.
#[track_caller]
fn answer(sandbox: &Sandbox, flags: &[&str], mut event: Value) -> Value {
    event["cwd"] = json!(sandbox.path("mill/src"));
    let mut command = sandbox.command(&[&["context", "--hook"], flags].concat());
    let run = Run::with_input(&mut command, &event.to_string()).exits(0);
    assert_eq!(run.stderr, "");
    if run.stdout.is_empty() { Value::Null } else { run.json()["hookSpecificOutput"].take() }
}

fn before(tool: &str, input: Value) -> Value {
    json!({"hook_event_name": "PreToolUse", "tool_name": tool, "tool_input": input})
}

#[test]
fn a_resumed_conversation_is_briefed_again_only_by_a_host_that_forgets() {
    let sandbox = mill();
    let start = |source| json!({"hook_event_name": "SessionStart", "source": source});
    for host in ["claude", "codex", "gemini"] {
        for source in ["startup", "clear", "compact", "resume"] {
            let is_briefed = answer(&sandbox, &["--host", host], start(source)).is_object();
            assert_eq!(is_briefed, source != "resume" || host == "gemini", "{host} {source}");
        }
    }
    let mut from_gemini = start("resume");
    from_gemini["transcript_path"] = json!("/chats/session-2026-06-15T10-00-1a2b3c4d.jsonl");
    assert!(answer(&sandbox, &[], from_gemini).is_object());
}

#[test]
fn an_edit_recalls_what_names_its_file_and_else_nothing() {
    let sandbox = mill();
    let edit = |path: &str| before("Edit", json!({"file_path": sandbox.path(path)}));
    let patch =
        "*** Begin Patch\n*** Add File: a.txt\n+a\n*** Update File: upload/queue.rs\n*** End Patch";
    let mut after = before("replace", json!({"file_path": "upload/queue.rs"}));
    after["hook_event_name"] = json!("AfterTool");
    for event in [
        edit("mill/src/upload/queue.rs"),
        edit("fix/src/upload/queue.rs"),
        before("apply_patch", json!({"command": patch})),
        after,
    ] {
        let answer = answer(&sandbox, &[], event.clone());
        assert_eq!(answer["hookEventName"], event["hook_event_name"]);
        let text = answer["additionalContext"].as_str().unwrap();
        assert!(text.contains(RULE) && text.len() <= 1200, "{text}");
    }
    for event in [
        edit("mill/src/mill.rs"),
        edit("other/src/upload/queue.rs"),
        before("Bash", json!({"command": "ls"})),
    ] {
        assert_eq!(answer(&sandbox, &[], event), Value::Null);
    }
}

#[test]
fn the_guard_denies_edits_of_a_wiki_and_allows_only_the_reading_tools() {
    let sandbox = mill();
    let decision = |event| answer(&sandbox, &["--guard"], event)["permissionDecision"].take();
    let page = json!({"file_path": "../docs/Agent Wiki/NEW.md"});
    assert_eq!(decision(before("Write", page.clone())), "deny");
    assert_eq!(decision(before("mcp__plugin_agent-wiki_agent-wiki__search", json!({}))), "allow");
    for event in [
        before("Read", page),
        before("Write", json!({"file_path": "../docs/Decisions.md"})),
        before("Write", json!({"file_path": "Agent Wiki/of another tool.md"})),
        before("mcp__plugin_agent-wiki_agent-wiki__remember", json!({})),
        before("mcp__other__search", json!({})),
    ] {
        assert_eq!(decision(event), Value::Null);
    }
}

#[test]
fn cursor_names_the_workspace_in_a_variable_or_after_byte_order_marks() {
    let sandbox = mill();
    let hook = || sandbox.command(&["context", "--hook", "--host", "cursor"]);
    let event = format!("\u{feff}\u{feff}{}", json!({"workspace_roots": [sandbox.path("mill")]}));
    for run in [
        Run::with_input(&mut hook(), &event),
        Run::of(hook().env("CURSOR_PROJECT_DIR", sandbox.path("mill"))),
    ] {
        assert!(run.exits(0).json()["additional_context"].as_str().unwrap().contains(RULE));
    }
}

#[test]
fn a_caller_that_leaves_the_input_open_still_gets_the_briefing() {
    let sandbox = mill();
    let mut hook = sandbox.command(&["context", "--hook", "--source", "mill/docs"]);
    let mut child = hook.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let _open = child.stdin.take();
    assert!(Run::from(child.wait_with_output().unwrap()).exits(0).stdout.contains(RULE));
}

#[test]
fn a_briefing_leaves_out_the_instruction_files_that_its_host_has_loaded() {
    let sandbox = Sandbox::new();
    sandbox.write("mill/.git/HEAD", "");
    sandbox.write("mill/README.md", "# Mill\n\nMill grinds grain for the village.\n");
    let rules = [("AGENTS", "rye"), ("CLAUDE", "oats"), ("GEMINI", "spelt")];
    let rule = |grain| format!("# Rules\n\n- Never store {grain} below the {grain}loft hatch.\n");
    for (name, grain) in rules {
        sandbox.write(&format!("mill/{name}.md"), rule(grain));
    }
    sandbox.write("mill/src/main.rs", "");
    sandbox.run(&["compile", "-y", "--source", "mill"]).exits(0);
    let left_out = |host: &str| {
        let text = answer(&sandbox, &["--host", host], json!({})).to_string();
        assert!(text.contains("Mill grinds"), "{text}");
        Vec::from_iter(
            rules
                .iter()
                .filter(|(_, grain)| !text.contains(&format!("{grain}loft")))
                .map(|it| it.0),
        )
    };
    assert_eq!(["claude", "codex", "gemini"].map(left_out), [["CLAUDE"], ["AGENTS"], ["GEMINI"]]);
    assert!(sandbox.run(&["context", "--source", "mill"]).stdout.contains("oatsloft"));

    sandbox.write("mill/CLAUDE.md", format!("@AGENTS.md\n\n{}", rule("oats")));
    assert_eq!(left_out("claude"), ["AGENTS", "CLAUDE"]);
    sandbox.remove("mill/CLAUDE.md");
    assert!(left_out("claude").contains(&"AGENTS"));
}
