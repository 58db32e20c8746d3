//! Gemini CLI's transcripts.

use super::transcripts::{files, lines, note, prompts, read, with};
use agent_wiki_core::internal::{Agent, Session};
use serde_json::{Value, json};

fn gemini(records: &[Value]) -> Session {
    let header =
        json!({"sessionId": "g1", "projectHash": "0d", "startTime": "2026-06-15T09:00:00.000Z"});
    let context =
        "<session_context>\n- **Workspace Directories:**\n  - /srv/harbour\n</session_context>";
    read((lines(&[header, user("context", context)]) + &lines(records)).as_bytes())
}

fn message(id: &str, kind: &str, content: Value) -> Value {
    json!({"id": id, "timestamp": "2026-06-15T09:05:00.000Z", "type": kind, "content": content})
}

fn user(id: &str, text: &str) -> Value {
    message(id, "user", json!([{"text": text}]))
}

fn reply(id: &str, text: &str) -> Value {
    message(id, "gemini", json!(text))
}

fn call(id: &str, name: &str, arguments: Value, status: &str, output: &str) -> Value {
    let result = json!([{"functionResponse": {"response": {"output": output}}}]);
    let call =
        json!({"id": id, "name": name, "args": arguments, "status": status, "result": result});
    with(reply(id, ""), json!({"toolCalls": [call]}))
}

#[test]
fn a_message_counts_once_and_as_it_was_last_written() {
    let write =
        |id, status| call(id, "write_file", json!({"file_path": id}), status, "TOOL OUTPUT");
    let todos = json!({"todos": [{"description": "Test it", "status": "pending"}]});
    let session = gemini(&[
        user("1", "Plot the tides."),
        write("chart.rs", "scheduled"),
        write("chart.rs", "success"),
        message(
            "2",
            "user",
            json!([{"functionResponse": {"response": {"output": "TOOL OUTPUT"}}}]),
        ),
        write("failed.rs", "error"),
        call("3", "write_todos", todos, "success", ""),
        reply("4", "Decision: draw"),
        json!({"$set": {"lastUpdated": "2026-06-15T09:05:00.000Z"}}),
        with(
            reply("4", "Decision: draw it as SVG."),
            json!({"thoughts": [{"description": "HIDDEN"}]}),
        ),
        json!({"$patch": {"removeIds": ["1"]}}),
        json!({"$set": {"summary": "Tide chart"}}),
    ]);
    assert_eq!((session.agent, session.id.as_deref()), (Some(Agent::Gemini), Some("g1")));
    assert_eq!(prompts(&session), ["Plot the tides."]);
    assert_eq!(files(&session), ["/srv/harbour/chart.rs"]);
    let text = note(&session);
    for part in ["# Tide chart\n", "15\n\n- draw it as SVG.\n\n", "- Test it\n", "09:00 to 09:05"] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    assert!(!text.contains("HIDDEN") && !text.contains("TOOL OUTPUT"), "{text}");
}

#[test]
fn what_the_host_adds_to_a_prompt_is_left_out() {
    let briefing = "<hook_context>## Decisions\n- Cache tide tables for six hours.</hook_context>";
    let files = ["See @a.rs", "\n--- Content from referenced files ---", "fn main() {}"];
    let session = gemini(&[
        user("1", &format!("{briefing}\n\nWhat was decided?")),
        reply("2", "## Decisions\n- Cache tide tables for six hours."),
        message("3", "user", json!(files.map(|text| json!({"text": text})))),
        with(user("4", "A long expansion"), json!({"displayContent": [{"text": "/review it"}]})),
        user("5", "/quit"),
        message("6", "info", json!("An update is available.")),
    ]);
    assert_eq!(prompts(&session), ["What was decided?", "See @a.rs", "/review it"]);
    assert!(!note(&session).contains("\n## Decisions"));
}

#[test]
fn a_rewind_takes_back_and_a_compression_repeats_nothing() {
    let session = gemini(&[
        user("1", "One."),
        reply("2", "Yes."),
        user("3", "Two."),
        call("4", "replace", json!({"file_path": "a.rs"}), "success", ""),
        json!({"$rewindTo": "3"}),
        user("5", "<state_snapshot>So far.</state_snapshot>"),
        user("6", "One."),
        json!({"$patch": {"removeIds": ["1", "2"]}}),
        json!({"$set": {"messages": [user("1", "One."), reply("2", "Yes.")]}}),
        user("7", "Three."),
    ]);
    assert_eq!(prompts(&session), ["One.", "Three."]);
    assert!(session.files.is_empty());
}

#[test]
fn answers_and_feedback_on_a_plan_are_prompts() {
    let questions = json!({"questions": [{"question": "Which store?"}]});
    let feedback = "Plan rejected. User feedback: Keep the books.\n\nThe plan is stored at: /p.md";
    let session = gemini(&[
        user("1", "Plan it."),
        call("2", "ask_user", questions, "success", r#"{"answers": {"0": "DuckDB"}}"#),
        call("3", "exit_plan_mode", json!({}), "success", feedback),
    ]);
    assert_eq!(prompts(&session), ["Plan it.", "DuckDB", "Keep the books."]);
}
