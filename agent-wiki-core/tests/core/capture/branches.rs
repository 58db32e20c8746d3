//! What really happened: rewinds, answers to the agent's questions, refusals and to-dos.

use super::notes::{draft, read_back};
use super::transcripts::{
    attachment, call, claude, codex, done, edit, files, item, line, note, prompts, reply, typed,
    user, with,
};
use agent_wiki_core::internal::Filing;
use serde_json::{Value, json};

/// Makes each record the child of the one before, unless it names its parent: `u0` is the first.
fn chained(records: &[Value]) -> Vec<Value> {
    let parent = |index: usize| index.checked_sub(1).map(|before| format!("u{before}"));
    let link = |(index, record): (usize, &Value)| {
        with(json!({"parentUuid": parent(index)}), record.clone())
    };
    records.iter().enumerate().map(link).collect()
}

fn after(parent: impl Into<Value>, record: Value) -> Value {
    with(record, json!({"parentUuid": parent.into()}))
}

fn result(id: &str, output: &str, kept: Value) -> Value {
    let block = json!([{"type": "tool_result", "tool_use_id": id, "content": output}]);
    with(user(block), json!({"toolUseResult": kept}))
}

fn error(output: impl Into<Value>) -> Value {
    user(
        json!([{"type": "tool_result", "tool_use_id": "/a", "is_error": true, "content": output.into()}]),
    )
}

fn todos(text: &str) -> Value {
    call("t", "TodoWrite", json!({"todos": [{"content": text, "status": "pending"}]}))
}

#[test]
fn a_rewound_branch_leaves_nothing_behind() {
    let records = chained(&[
        user("Pick a store."),
        todos("Ask about backups"),
        reply("Which one?"),
        user("Go with MongoDB."),
        edit("/MongoDB.rs"),
        done("/MongoDB.rs"),
        todos("Install MongoDB"),
        call("p", "ExitPlanMode", json!({"plan": "Move to MongoDB."})),
        attachment(json!({"type": "queued_command", "prompt": "And shard MongoDB."})),
        reply("Decision: keep receipts in MongoDB."),
        after("u2", json!({"type": "system", "subtype": "stop_hook_summary"})),
        user("Go with SQLite."),
        reply("Decision: keep receipts in SQLite."),
    ]);
    let (session, late) = (claude(&records), draft(&records));
    assert_eq!(prompts(&session), ["Pick a store.", "Go with SQLite."]);
    assert_eq!(read_back(&late), ["decision active: keep receipts in SQLite."]);
    let text = late.text();
    assert!(!text.contains("MongoDB") && session.files.is_empty(), "{text}");
    assert!(
        text.contains("- Ask about backups") && text.contains("took back 2 requests"),
        "{text}"
    );

    let filed_before = draft(&records[..10]).text();
    assert_eq!(late.filing(Some(filed_before.as_bytes())), Filing::Update(text));
}

#[test]
fn the_first_prompt_can_be_taken_back_and_a_branch_taken_up_again() {
    let mut records =
        vec![user("One."), reply("Yes."), after(Value::Null, user("Two.")), reply("Yes.")];
    assert_eq!(prompts(&claude(&chained(&records))), ["Two."]);
    let (early, late) = (draft(&chained(&records[..2])), draft(&chained(&records)));
    assert!(matches!(late.filing(Some(early.text().as_bytes())), Filing::Update(_)));

    records.push(after("u1", user("Three.")));
    assert_eq!(prompts(&claude(&chained(&records))), ["One.", "Three."]);
}

#[test]
fn a_broken_chain_a_compaction_and_parallel_calls_take_nothing_back() {
    let session = claude(&chained(&[
        user("One."),
        edit("/a"),
        edit("/b"),
        after("u1", done("/a")),
        after("u2", done("/b")),
        reply("Done."),
        after("lost", user("Two.")),
        after(Value::Null, json!({"type": "system", "subtype": "compact_boundary"})),
        user("Three."),
        after(Value::Null, user("Four.")),
    ]));
    assert_eq!(prompts(&session), ["One.", "Two.", "Three.", "Four."]);
    assert_eq!(files(&session), ["/a", "/b"]);
}

#[test]
fn codex_rolls_back_as_many_turns_as_it_says() {
    let roll_back =
        |turns: u64| line("event_msg", json!({"type": "thread_rolled_back", "num_turns": turns}));
    let paginated = |text| item(json!({"type": "UserMessage", "content": text}));
    let mut records = vec![typed("One."), typed("Two."), paginated("Two."), typed("Three.")];
    for (more, expected) in [
        (vec![roll_back(0)], &["One.", "Two.", "Three."][..]),
        (vec![roll_back(2), paginated("Four.")], &["One.", "Four."]),
        (vec![roll_back(1)], &["One."]),
        (vec![roll_back(9)], &[]),
    ] {
        records.extend(more);
        assert_eq!(prompts(&codex(json!({}), &records)), expected);
    }
}

#[test]
fn answers_are_filed_with_their_questions() {
    let questions = json!({"questions": [{"question": "Which store?"}, {"question": "Backups?"}]});
    let answered = |output: &str, kept| {
        claude(&[
            user("Ask."),
            call("q", "AskUserQuestion", questions.clone()),
            result("q", output, kept),
        ])
    };
    let answers = json!({"Backups?": "Nightly", "Which store?": "DuckDB"});
    let session = answered("", json!({"answers": answers}));
    assert!(note(&session).contains("Request 2, in answer to “Which store?”:\n\n> DuckDB\n"));
    assert_eq!(prompts(&session), ["Ask.", "DuckDB", "Nightly"]);

    let printed = r#"User has answered your questions: "Which store?"="DuckDB", "Backups?"="Nightly". Go on."#;
    assert_eq!(prompts(&answered(printed, Value::Null)), prompts(&session));
    let remarks =
        json!({"Which store?": {"notes": "It is fast."}, "Backups?": {"unanswered": "skipped"}});
    let remarked = answered("", json!({"answers": answers, "annotations": remarks}));
    assert_eq!(prompts(&remarked), ["Ask.", "DuckDB\nIt is fast."]);
    let away = answered("", json!({"answers": answers, "afkTimeoutMs": 60_000}));
    assert_eq!(prompts(&away), ["Ask."]);
}

#[test]
fn codex_answers_are_no_turns_of_their_own() {
    let arguments = json!({"questions": [{"id": "store", "question": "Which store?"}]}).to_string();
    let output = json!({"answers": {"store": {"answers": ["DuckDB", "user_note: It is fast."]}}});
    let mut records = vec![
        typed("Ask."),
        line(
            "response_item",
            json!({"type": "function_call", "name": "request_user_input", "call_id": "q", "arguments": arguments}),
        ),
        line(
            "response_item",
            json!({"type": "function_call_output", "call_id": "q", "output": output.to_string()}),
        ),
    ];
    assert_eq!(prompts(&codex(json!({}), &records)), ["Ask.", "DuckDB\nIt is fast."]);
    records.push(line("event_msg", json!({"type": "thread_rolled_back", "num_turns": 1})));
    assert!(prompts(&codex(json!({}), &records)).is_empty());
}

#[test]
fn words_typed_with_a_refusal_are_a_prompt_and_other_errors_are_not() {
    let refusal = "The user doesn't want to proceed with this tool use. It was rejected.";
    let said = |words| format!("{refusal} To tell you how to proceed, the user said:\n{words}");
    let session = claude(&[
        user("Add refunds."),
        edit("/a"),
        error(said("Leave the books alone.")),
        error(json!([{"type": "text", "text": said("Use a new package.")}])),
        error(format!("{refusal} STOP what you are doing.")),
        error("grep found: the user said: hello"),
        with(error(said("To a subagent.")), json!({"isSidechain": true})),
    ]);
    assert_eq!(prompts(&session), ["Add refunds.", "Leave the books alone.", "Use a new package."]);
    assert!(session.files.is_empty());
}

#[test]
fn tasks_are_followed_from_their_creation_to_their_end() {
    let create =
        |subject| call("c", "TaskCreate", json!({"subject": subject, "description": "More"}));
    let update = |input| [call("u", "TaskUpdate", input), done("u")];
    let mut records = vec![
        user("Go."),
        create("Draw it"),
        result("c", "", json!({"task": {"id": "7"}})),
        create("Test it"),
        result("c", "Task #8 created successfully: Test it", Value::Null),
        create("Ship it"),
        result("c", "", json!({"task": {"id": "9"}})),
        create("Never created"),
        user("Go on."),
    ];
    records.extend(update(json!({"taskId": "7", "status": "completed"})));
    records.extend(update(json!({"taskId": "8", "subject": "Test it on a phone"})));
    records.extend(update(json!({"taskId": "9", "status": "deleted"})));
    let text = note(&claude(&records));
    assert!(text.contains("to-do list:\n\n- Test it on a phone\n\n"), "{text}");
}
