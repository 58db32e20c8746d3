//! Each generation of Claude Code's and Codex's transcripts, and each trap in them.

use crate::support::seeded;
use agent_wiki_core::Config;
use agent_wiki_core::internal::{Agent, Prompt, Session, TranscriptReader, capture};
use proptest::prelude::*;
use serde_json::{Value, json};

pub(super) fn read(bytes: &[u8]) -> Session {
    let mut reader = TranscriptReader::default();
    reader.feed(bytes);
    reader.finish()
}

pub(super) fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

/// Fills in the fields that every record of Claude Code has, a minute apart.
fn claude_lines(records: &[Value]) -> String {
    let complete = |(minute, record): (usize, &Value)| {
        let time = format!("2026-06-15T{:02}:{:02}:00.000Z", 9 + minute / 60 % 12, minute % 60);
        let usual = json!({"uuid": format!("u{minute}"), "timestamp": time, "sessionId": "s1",
            "cwd": "/srv/harbour", "gitBranch": "tides"});
        with(usual, record.clone())
    };
    lines(&records.iter().enumerate().map(complete).collect::<Vec<_>>())
}

pub(super) fn claude(records: &[Value]) -> Session {
    read(claude_lines(records).as_bytes())
}

pub(super) fn with(mut record: Value, more: Value) -> Value {
    if let (Value::Object(record), Value::Object(more)) = (&mut record, more) {
        record.extend(more);
    }
    record
}

pub(super) fn user(content: impl Into<Value>) -> Value {
    json!({"type": "user", "message": {"role": "user", "content": content.into()}})
}

pub(super) fn assistant(block: Value) -> Value {
    json!({"type": "assistant", "message": {"id": "m1", "role": "assistant", "content": [block]}})
}

pub(super) fn reply(text: &str) -> Value {
    assistant(json!({"type": "text", "text": text}))
}

pub(super) fn call(id: &str, name: &str, input: Value) -> Value {
    assistant(json!({"type": "tool_use", "id": id, "name": name, "input": input}))
}

pub(super) fn edit(path: &str) -> Value {
    call(path, "Edit", json!({"file_path": path}))
}

pub(super) fn done(id: &str) -> Value {
    user(json!([{"type": "tool_result", "tool_use_id": id, "content": "TOOL OUTPUT"}]))
}

pub(super) fn attachment(fields: Value) -> Value {
    json!({"type": "attachment", "attachment": fields})
}

pub(super) fn line(kind: &str, payload: Value) -> Value {
    json!({"timestamp": "2026-06-15T09:00:00.000Z", "type": kind, "payload": payload})
}

pub(super) fn codex(header: Value, records: &[Value]) -> Session {
    let header = line("session_meta", with(json!({"id": "c1", "cwd": "/srv/harbour"}), header));
    read((lines(&[header]) + &lines(records)).as_bytes())
}

pub(super) fn typed(text: &str) -> Value {
    line("event_msg", json!({"type": "user_message", "message": text}))
}

pub(super) fn item(item: Value) -> Value {
    line("event_msg", json!({"type": "item_completed", "item": item}))
}

fn message(role: &str, text: &str) -> Value {
    json!({"type": "message", "role": role, "content": [{"type": "input_text", "text": text}]})
}

fn tool(id: &str, name: &str, input: &str) -> Value {
    let call = json!({"type": "custom_tool_call", "call_id": id, "name": name, "input": input});
    line("response_item", call)
}

fn output(id: &str, output: impl Into<Value>) -> Value {
    let result = json!({"type": "custom_tool_call_output", "call_id": id, "output": output.into()});
    line("response_item", result)
}

const SUCCESS: &str = "Success. Updated the following files:\n";

pub(super) fn prompts(session: &Session) -> Vec<Value> {
    Prompt::all(session).iter().map(|prompt| json!(prompt)["text"].clone()).collect()
}

pub(super) fn files(session: &Session) -> Vec<&str> {
    session.files.iter().map(String::as_str).collect()
}

pub(super) fn note(session: &Session) -> String {
    capture(session, &Config::default()).draft.map(|draft| draft.text()).unwrap_or_default()
}

#[test]
fn most_user_records_are_not_the_human() {
    let session = claude(&[
        with(user("Plot the tides."), json!({"origin": {"kind": "human"}})),
        with(user("expanded command"), json!({"isMeta": true})),
        with(user("for a subagent"), json!({"isSidechain": true})),
        with(user("what happened so far"), json!({"isCompactSummary": true})),
        with(user("from another agent"), json!({"origin": {"kind": "peer"}})),
        user("<task-notification>\n<status>completed</status>\n</task-notification>"),
        user("<local-command-stdout>\u{1b}[2mCompacted</local-command-stdout>"),
        user("<bash-input>ls</bash-input>"),
        user("<system-reminder>Be brief.</system-reminder>"),
        user(json!([{"type": "text", "text": "[Request interrupted by user for tool use]"}])),
        user(json!([{"type": "tool_result", "tool_use_id": "t"}, {"type": "text", "text": "x"}])),
        json!({"type": "queue-operation", "content": "Plot the tides."}),
        json!({"type": "last-prompt", "lastPrompt": "Plot the tides."}),
    ]);
    assert_eq!(prompts(&session), ["Plot the tides."]);
    assert!(note(&session).contains("The user interrupted the agent."));
}

#[test]
fn typed_words_are_freed_from_the_hosts_wrappers() {
    let session = claude(&[
        user("<system-reminder>Be brief.</system-reminder>\nFix the chart."),
        user(json!([{"type": "text", "text": "<ide_opened_file>a.rs</ide_opened_file>"},
            {"type": "text", "text": "Why is this slow?"}])),
        user("<div>pasted</div> is off centre"),
        user("<command-name>/review</command-name><command-args>the chart</command-args>"),
        user(
            "<command-message>go</command-message><command-name>/go</command-name><command-args>on</command-args>",
        ),
        user("<command-name>/compact</command-name>\n<command-args></command-args>"),
        user(json!([{"type": "image", "source": {"data": "AAAA"}}])),
    ]);
    let expected = [
        "Fix the chart.",
        "Why is this slow?",
        "<div>pasted</div> is off centre",
        "/review the chart",
        "/go on",
        "[image]",
    ];
    assert_eq!(prompts(&session), expected);
}

#[test]
fn a_prompt_typed_mid_turn_counts_once() {
    let queued = |fields| {
        attachment(with(json!({"type": "queued_command", "commandMode": "prompt"}), fields))
    };
    let session = claude(&[
        user("yes"),
        user("yes"),
        queued(json!({"prompt": "Use metres."})),
        queued(json!({"prompt": [{"type": "text", "text": "And UTC."}]})),
        user("And UTC."),
        queued(json!({"prompt": "finished", "commandMode": "task-notification"})),
        queued(json!({"prompt": "hello", "origin": {"kind": "peer"}})),
    ]);
    assert_eq!(prompts(&session), ["yes", "yes", "Use metres.", "And UTC."]);
}

#[test]
fn records_are_duplicates_by_uuid_and_not_by_message_id() {
    let twice = with(user("Plot the tides."), json!({"uuid": "same"}));
    let session = claude(&[twice.clone(), twice, edit("/a"), edit("/b"), done("/a"), done("/b")]);
    assert_eq!(prompts(&session), ["Plot the tides."]);
    assert_eq!(files(&session), ["/a", "/b"]);
}

#[test]
fn only_edits_that_worked_count() {
    let failed = user(json!([{"type": "tool_result", "tool_use_id": "/failed", "is_error": true}]));
    assert!(claude(&[user("Go."), edit("/failed"), failed, edit("/unanswered")]).files.is_empty());

    let inline = |record| with(record, json!({"isSidechain": true}));
    let session = claude(&[
        user("Go."),
        call("n", "NotebookEdit", json!({"notebook_path": "/srv/harbour/n.ipynb"})),
        done("n"),
        call("r", "Read", json!({"file_path": "/srv/harbour/read.rs"})),
        done("r"),
        inline(edit("/by/subagent")),
        inline(done("/by/subagent")),
    ]);
    assert_eq!(files(&session), ["/by/subagent", "/srv/harbour/n.ipynb"]);
}

#[test]
fn the_title_is_the_best_one_that_describes_this_session() {
    let summary = |text, leaf| json!({"type": "summary", "summary": text, "leafUuid": leaf});
    let mut records = vec![user("Plot the tides."), summary("Elsewhere", "other")];
    for (record, title) in [
        (reply("Done."), "Plot the tides"),
        (summary("Old style", "u0"), "Old style"),
        (json!({"type": "ai-title", "aiTitle": "First guess"}), "First guess"),
        (json!({"type": "custom-title", "customTitle": "Chosen"}), "Chosen"),
        (json!({"type": "ai-title", "aiTitle": "Second guess"}), "Chosen"),
    ] {
        records.push(record);
        assert_eq!(note(&claude(&records)).lines().nth(1), Some(&*format!("# {title}")));
    }
}

#[test]
fn times_are_the_least_and_greatest_of_any_record() {
    let session = claude(&[
        user("Go."),
        json!({"type": "new-kind", "message": 7, "timestamp": "2026-06-15T08:00:00.000Z"}),
        json!({"type": "new-kind", "timestamp": "2026-06-16T08:00:00.000Z"}),
        json!({"type": "new-kind", "timestamp": 17}),
    ]);
    assert_eq!(session.started.as_deref(), Some("2026-06-15T08:00:00.000Z"));
    assert_eq!(session.ended.as_deref(), Some("2026-06-16T08:00:00.000Z"));
}

#[test]
fn damaged_lines_cost_nothing_else() {
    let clean = claude_lines(&[user("Plot the tides."), edit("/a"), done("/a"), reply("Plotted.")]);
    let noise = "not json\n[1]\n{\"type\":[]}\n{\"type\":\"user\",\"message\":{\"content\":5}}\n\n";
    let mut damaged =
        format!("\u{feff}{}", clean.replace('\n', &format!("\r\n{noise}"))).into_bytes();
    damaged.extend(b"{\"type\":\"user\",\"message\":{\"content\":\"cut in a letter \xe6\x9c");
    assert_eq!(note(&read(&damaged)), note(&read(clean.as_bytes())));
}

#[test]
fn half_an_emoji_does_not_lose_the_prompt() {
    let text =
        claude_lines(&[user("Plot HALF"), user(json!([{"type": "text", "text": "Now HALF"}]))]);
    let found = prompts(&read(text.replace("HALF", r"\ud83d it").as_bytes()));
    assert_eq!(found.len(), 2);
    assert!(
        found.iter().all(|text| text.as_str().is_some_and(|text| text.ends_with("\u{fffd} it")))
    );
}

#[test]
fn an_edit_on_a_huge_line_still_counts() {
    let write = call("w", "Write", json!({"content": "x".repeat(3 << 20), "file_path": "/big"}));
    assert_eq!(files(&claude(&[user("Go."), write, done("w")])), ["/big"]);
}

#[test]
fn a_subagents_transcript_is_no_session() {
    let sessions = [
        claude(&[with(user("Search the code."), json!({"isSidechain": true}))]),
        codex(json!({"thread_source": "subagent"}), &[typed("Search the code.")]),
        codex(json!({"source": {"subagent": "review"}}), &[typed("Search the code.")]),
    ];
    for session in sessions {
        assert!(prompts(&session).is_empty());
        assert!(capture(&session, &Config::default()).skipped.unwrap().contains("subagent"));
    }
}

#[test]
fn codex_prompts_come_from_events_alone() {
    let history = json!({"message": "so far", "replacement_history": [message("user", "yes")]});
    let session = codex(
        json!({"git": {"branch": "tides"}}),
        &[
            line("response_item", message("developer", "<permissions>all</permissions>")),
            line("response_item", message("user", "# AGENTS.md instructions for /srv")),
            line("response_item", message("user", "yes")),
            typed("yes"),
            typed("yes"),
            line("compacted", history),
            typed("<environment_context>\n<cwd>/srv</cwd>\n</environment_context>"),
            typed(
                "# Context from my IDE setup:\n\n## Open tabs:\n- a.rs\n\n## My request for Codex:\nRename it.",
            ),
        ],
    );
    assert_eq!(prompts(&session), ["yes", "yes", "Rename it."]);
    assert!(note(&session).contains("on branch `tides`"));
}

#[test]
fn a_fork_keeps_its_own_header() {
    let parent = line("session_meta", json!({"id": "parent", "cwd": "/elsewhere"}));
    let session = codex(json!({"forked_from_id": "parent", "session_id": "parent"}), &[parent]);
    assert_eq!((session.id.as_deref(), session.cwd.as_deref()), (Some("c1"), Some("/srv/harbour")));
}

#[test]
fn paginated_files_are_read_from_their_items() {
    let change =
        |status, changes| item(json!({"type": "FileChange", "status": status, "changes": changes}));
    let session = codex(
        json!({"history_mode": "paginated"}),
        &[
            item(json!({"type": "UserMessage", "content": [{"type": "text", "text": "Move it."}]})),
            change(
                "completed",
                json!({"/srv/harbour/a": {"type": "update", "move_path": "/srv/harbour/b"}}),
            ),
            change("failed", json!({"/srv/harbour/failed": {"type": "add"}})),
            change("declined", json!({"/srv/harbour/declined": {"type": "add"}})),
            tool(
                "j",
                "exec",
                r#"await tools.apply_patch("*** Begin Patch\n*** Add File: c\n+x\n*** End Patch")"#,
            ),
            output("j", json!([{"type": "input_text", "text": SUCCESS}])),
            item(json!({"type": "AgentMessage", "content": [{"type": "Text", "text": "Moved."}]})),
        ],
    );
    assert_eq!(prompts(&session), ["Move it."]);
    assert_eq!(files(&session), ["/srv/harbour/a", "/srv/harbour/b", "/srv/harbour/c"]);
    assert!(note(&session).contains("> Moved."));
}

#[test]
fn a_patch_counts_only_if_it_applied() {
    let patch = |lines| format!("*** Begin Patch\n{lines}\n*** End Patch");
    let ended = json!({"type": "patch_apply_end", "success": false, "changes": {"/refused": {}}});
    let failing = [
        tool("1", "apply_patch", &patch("*** Update File: failed")),
        output("1", "apply_patch verification failed"),
        line("event_msg", ended),
    ];
    assert!(codex(json!({}), &failing).files.is_empty());

    let working = [
        line("turn_context", json!({"cwd": "/srv/harbour/web"})),
        tool(
            "2",
            "apply_patch",
            &patch("*** Update File: a\n*** Move to: ../b\n+*** Add File: no\n*** Delete File: /c"),
        ),
        output("2", SUCCESS),
    ];
    assert_eq!(files(&codex(json!({}), &working)), ["/c", "/srv/harbour/b", "/srv/harbour/web/a"]);
}

#[test]
fn the_oldest_codex_format_is_read() {
    let script = "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.py\n+x\n*** End Patch\nEOF";
    let arguments = json!({"command": ["bash", "-lc", script], "workdir": "/srv/harbour/web"});
    let session = read(
        lines(&[
            json!({"id": "old", "timestamp": "2025-08-20T10:00:00.000Z", "instructions": null}),
            json!({"record_type": "state"}),
            message("user", "<environment_context>\n<cwd>/srv/harbour</cwd>\n</environment_context>"),
            message("user", "<user_instructions>Be brief.</user_instructions>"),
            message("user", "Add a script."),
            json!({"type": "function_call", "name": "shell", "call_id": "1", "arguments": arguments.to_string()}),
            json!({"type": "function_call_output", "call_id": "1", "output": SUCCESS}),
            message("assistant", "Added."),
        ])
        .as_bytes(),
    );
    assert_eq!((session.agent, session.id.as_deref()), (Some(Agent::Codex), Some("old")));
    assert_eq!(session.cwd.as_deref(), Some("/srv/harbour"));
    assert_eq!(prompts(&session), ["Add a script."]);
    assert_eq!(files(&session), ["/srv/harbour/web/a.py"]);
    assert!(note(&session).contains("> Added."));
}

#[test]
fn other_files_are_no_transcripts() {
    let events = lines(&[json!({"type": "thread.started"}), json!({"type": "item.completed"})]);
    let cursor = lines(&[json!({"role": "user", "message": {"content": []}})]);
    for text in ["", "# A note\n", &events, &cursor] {
        assert!(capture(&read(text.as_bytes()), &Config::default()).draft.is_none());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_damage_panics(damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..12)) {
        let records = [user("Plot 潮 <system-reminder>x</system-reminder>"), edit("/a"), done("/a"), reply("Decision: use é.")];
        let mut bytes = claude_lines(&records).into_bytes();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        prop_assert!(note(&read(&bytes)).len() < 4000);
    }
}
