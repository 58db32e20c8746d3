//! `capture`: named files, hooks and back-fills, in a temporary home.

use std::collections::BTreeMap;
use std::process::Stdio;

use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};

use crate::support::{PROJECT, Run, Sandbox, WIKI};

const REPO: &str = "code/harbour";
const STORE: &str = "home/.claude/projects";

fn id(number: usize) -> String {
    format!("00000000-0000-4000-8000-{number:012}")
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with_project();
    sandbox.write(&format!("{REPO}/.git/HEAD"), "ref: refs/heads/main\n");
    sandbox
}

fn lines(common: &Value, records: &[Value]) -> String {
    let line = |record: &Value| {
        let mut fields = common.as_object().unwrap().clone();
        fields.insert("timestamp".into(), "2026-06-15T09:00:00.000Z".into());
        fields.extend(record.as_object().unwrap().clone());
        format!("{}\n", Value::Object(fields))
    };
    records.iter().map(line).collect()
}

fn message(role: &str, content: impl Into<Value>) -> Value {
    json!({"type": role, "message": {"role": role, "content": content.into()}})
}

/// One turn of session `number`, which decides on `choice`.
fn claude(sandbox: &Sandbox, number: usize, cwd: &str, choice: &str) -> String {
    let turn = [
        message("user", "Plot the tides."),
        message("assistant", format!("Decision: draw it with {choice}.")),
    ];
    lines(&json!({"sessionId": id(number), "cwd": sandbox.path(cwd)}), &turn)
}

fn codex(sandbox: &Sandbox, number: usize, cwd: &str, choice: &str) -> String {
    let event =
        |kind, text| json!({"type": "event_msg", "payload": {"type": kind, "message": text}});
    let header =
        json!({"type": "session_meta", "payload": {"id": id(number), "cwd": sandbox.path(cwd)}});
    let reply = format!("Decision: draw it with {choice}.");
    lines(
        &json!({}),
        &[header, event("user_message", "Plot the tides."), event("agent_message", &reply)],
    )
}

/// Stores a session where Claude Code would, and returns its path.
fn store(sandbox: &Sandbox, number: usize, cwd: &str, choice: &str) -> String {
    let folder =
        sandbox.path(cwd).to_string_lossy().replace(|it: char| !it.is_ascii_alphanumeric(), "-");
    let path = format!("{STORE}/{folder}/{}.jsonl", id(number));
    sandbox.write(&path, claude(sandbox, number, cwd, choice));
    path
}

fn rollout(number: usize) -> String {
    format!("home/.codex/sessions/2026/06/15/rollout-2026-06-15T09-00-00-{}.jsonl", id(number))
}

fn inbox(sandbox: &Sandbox) -> BTreeMap<String, String> {
    let folder = format!("{WIKI}/INBOX");
    if sandbox.path(&folder).exists() { sandbox.files(&folder) } else { BTreeMap::new() }
}

/// What the filed sessions chose, in order.
fn choices(sandbox: &Sandbox) -> Vec<String> {
    let choice = |note: &String| {
        note.rsplit_once("it with ").unwrap().1.split('.').next().unwrap().to_owned()
    };
    let mut choices: Vec<_> = inbox(sandbox).values().map(choice).collect();
    choices.sort();
    choices
}

/// A hook that is set up once for all projects, and finds its own in the vault.
fn hook(sandbox: &Sandbox, event: &Value) -> Run {
    let vault = sandbox.path("vault");
    let mut command =
        sandbox.command(&["capture", "--hook", "--yes", "--vault", vault.to_str().unwrap()]);
    Run::with_input(&mut command, &event.to_string())
}

#[test]
fn without_yes_the_note_is_printed_and_nothing_is_written() {
    let sandbox = sandbox();
    let path = store(&sandbox, 1, REPO, "SVG");
    let before = sandbox.snapshot();
    let preview = sandbox.run_on_project(&["capture", &path]).exits(0);
    sandbox.run_on_project(&["capture", &path, "--yes", "--dry-run"]).exits(0);
    sandbox.run_on_project(&["capture", "--all", "--repo", REPO]).exits(0);
    assert_eq!(sandbox.snapshot(), before);

    sandbox.run_on_project(&["capture", &path, "--yes"]).exits(0);
    assert_eq!(inbox(&sandbox).into_values().collect::<Vec<_>>(), [preview.stdout]);
}

#[test]
fn json_has_the_fields_of_a_skipped_session_too() {
    let sandbox = sandbox();
    sandbox.write(
        "t.jsonl",
        lines(&json!({"sessionId": "s", "cwd": "/srv"}), &[message("user", "hi")]),
    );
    let run = sandbox.run_on_project(&["capture", "t.jsonl", "--json", "--yes"]).exits(0);
    let mut session = run.json()["sessions"][0].take();
    assert!(session["note"].take().as_str().unwrap().contains("> hi"));
    assert!(session["skipped"].take().as_str().unwrap().starts_with("trivial"));
    assert!(session["path"].take().as_str().unwrap().starts_with("Agent Wiki/INBOX/2026-06-15-"));
    let time = "2026-06-15T09:00:00.000Z";
    let expected = json!({"agent": "claude-code", "session_id": "s", "cwd": "/srv", "started": time,
        "ended": time, "prompts": [{"time": time, "text": "hi"}], "files": [], "note": null,
        "skipped": null, "transcript": "t.jsonl", "path": null, "action": null});
    assert_eq!(session, expected);
    assert!(!sandbox.path(WIKI).exists());
}

#[test]
fn a_note_grows_with_its_transcript_until_someone_edits_it() {
    let sandbox = sandbox();
    let capture = |choices: &[&str]| {
        let turns = choices.iter().map(|choice| claude(&sandbox, 1, REPO, choice));
        sandbox.write("t.jsonl", turns.collect::<String>());
        sandbox.run_on_project(&["capture", "t.jsonl", "--yes"]).exits(0).stdout
    };
    assert!(capture(&["SVG"]).starts_with("Created"));
    assert!(capture(&["SVG", "canvas"]).starts_with("Updated"));
    assert!(capture(&["SVG"]).contains("holds more"));
    let (name, note) = inbox(&sandbox).pop_first().unwrap();
    assert!(note.contains("with SVG") && note.contains("with canvas"));

    let edited = note + "\nMy own remark.\n";
    sandbox.write(&format!("{WIKI}/INBOX/{name}"), &edited);
    assert!(capture(&["SVG", "canvas", "WebGL"]).contains("was edited"));
    sandbox.run_on_project(&["compile", "--yes"]).exits(0);
    assert_eq!(inbox(&sandbox), BTreeMap::from([(name, edited)]));
}

#[test]
fn a_note_that_was_renamed_and_made_private_does_not_come_back() {
    for new_name in ["Plotting.md", "2026-06-15 plotting.md", "Old/SAME"] {
        let sandbox = sandbox();
        let path = store(&sandbox, 1, REPO, "SVG");
        sandbox.run_on_project(&["capture", &path, "--yes"]).exits(0);
        let (name, note) = inbox(&sandbox).pop_first().unwrap();
        sandbox.remove(&format!("{WIKI}/INBOX/{name}"));
        let renamed = format!("{WIKI}/INBOX/{}", new_name.replace("SAME", &name));
        sandbox.write(&renamed, format!("---\nprivate: true\n---\n{note}"));
        let before = inbox(&sandbox);
        let again = sandbox.run_on_project(&["capture", &path, "--yes"]).exits(0);
        assert!(again.stdout.contains("was renamed"));
        assert_eq!(inbox(&sandbox), before);
    }
}

#[test]
fn gemini_sessions_are_found_by_the_folder_that_is_named_beside_them() {
    let sandbox = sandbox();
    sandbox.compile();
    let store = |project: &str, number: usize, choice: &str| {
        let id = format!("{number:08}-0000");
        let reply = format!("Decision: draw it with {choice}.");
        let records = [
            json!({"sessionId": id, "startTime": "2026-06-15T09:00:00.000Z"}),
            json!({"id": "1", "type": "user", "content": "Plot the tides."}),
            json!({"id": "2", "type": "gemini", "content": reply}),
        ];
        let (top, cwd) =
            (format!("home/.gemini/tmp/{project}"), sandbox.path("code").join(project));
        sandbox.write(&format!("{top}/.project_root"), cwd.to_str().unwrap());
        let name = format!("session-2026-06-15T09-00-{number:08}.jsonl");
        sandbox.write(&format!("{top}/chats/{name}"), lines(&json!({}), &records));
        id
    };
    let id = store("harbour", 1, "hook");
    store("harbour", 2, "search");
    store("other", 3, "ink");
    hook(&sandbox, &json!({"session_id": id, "cwd": sandbox.path(REPO)})).exits(0);
    assert_eq!(choices(&sandbox), ["hook"]);
    sandbox.run_on_project(&["capture", "--all", "--repo", REPO, "--yes"]).exits(0);
    assert_eq!(choices(&sandbox), ["hook", "search"]);
}

#[test]
fn the_edits_of_subagents_count_for_their_session() {
    let sandbox = sandbox();
    let subagent = |number, file: &str| {
        let edit =
            json!([{"type": "tool_use", "id": "1", "name": "Write", "input": {"file_path": file}}]);
        let result = json!([{"type": "tool_result", "tool_use_id": "1"}]);
        let common =
            json!({"sessionId": id(number), "cwd": sandbox.path(REPO), "isSidechain": true});
        lines(
            &common,
            &[message("user", "Do it."), message("assistant", edit), message("user", result)],
        )
    };
    let path = store(&sandbox, 1, REPO, "SVG");
    let folder = path.rsplit_once('/').unwrap().0;
    sandbox.write(&format!("{folder}/agent-a.jsonl"), subagent(1, "/beside"));
    sandbox.write(&format!("{folder}/agent-b.jsonl"), subagent(2, "/of-another-session"));
    sandbox.write(&format!("{folder}/{}/subagents/agent-c.jsonl", id(1)), subagent(1, "/below"));
    let found = sandbox.run_on_project(&["capture", "--all", "--repo", REPO, "--json"]).json();
    assert_eq!(found["sessions"].as_array().unwrap().len(), 1);
    assert_eq!(found["sessions"][0]["files"], json!(["/below", "/beside"]));
}

#[test]
fn a_compressed_transcript_gives_the_same_note() {
    let sandbox = sandbox();
    let text = codex(&sandbox, 1, REPO, "SVG");
    let frames = text
        .as_bytes()
        .chunks(200)
        .flat_map(|part| compress_to_vec(part, CompressionLevel::Fastest));
    sandbox.write("t.jsonl.zst", frames.collect::<Vec<_>>());
    sandbox.write("t.jsonl", &text);
    let note = |path| sandbox.run_on_project(&["capture", path]).exits(0).stdout;
    assert_eq!(note("t.jsonl.zst"), note("t.jsonl"));
    sandbox.run_on_project(&["capture", "t.jsonl", "t.jsonl.zst", "--yes"]).exits(0);
    assert_eq!(choices(&sandbox), ["SVG"]);
}

#[test]
fn an_unreadable_transcript_is_named_and_costs_no_other() {
    let sandbox = sandbox();
    sandbox.write("cut.jsonl.zst", [0x28, 0xb5, 0x2f, 0xfd, 0]);
    let good = store(&sandbox, 1, REPO, "SVG");
    let run = sandbox
        .run_on_project(&["capture", "cut.jsonl.zst", "absent.jsonl", &good, "--yes"])
        .exits(4);
    assert!(
        run.stderr.contains("\"cut.jsonl.zst\": damaged") && run.stderr.contains("absent.jsonl")
    );
    assert_eq!(choices(&sandbox), ["SVG"]);
}

#[cfg(unix)]
#[test]
fn a_link_in_place_of_the_inbox_or_the_note_is_refused() {
    for link in ["INBOX", "INBOX/NOTE"] {
        let sandbox = sandbox();
        let path = store(&sandbox, 1, REPO, "SVG");
        let found = sandbox.run_on_project(&["capture", &path, "--json"]).json();
        let name = found["sessions"][0]["path"].as_str().unwrap().rsplit('/').next().unwrap();
        let link = sandbox.path(&format!("{WIKI}/{}", link.replace("NOTE", name)));
        std::fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(sandbox.path("vault/Diary"), link).unwrap();
        let before = sandbox.snapshot();
        sandbox.run_on_project(&["capture", &path, "--yes"]).exits(3);
        assert_eq!(sandbox.snapshot(), before);
    }
}

#[test]
fn a_hook_finds_its_transcript_by_path_by_folder_or_by_id() {
    let sandbox = sandbox();
    sandbox.run_on_project(&["compile", "--yes"]).exits(0);
    sandbox.write("anywhere.jsonl", claude(&sandbox, 1, REPO, "path"));
    store(&sandbox, 2, REPO, "folder");
    store(&sandbox, 3, REPO, "id");
    store(&sandbox, 4, REPO, "nothing asked for");
    sandbox.write(&rollout(5), codex(&sandbox, 5, REPO, "rollout"));
    let (repo, moved) = (sandbox.path(REPO), sandbox.path("code/harbour/src"));
    for event in [
        json!({"hook_event_name": "SessionEnd", "session_id": id(1), "cwd": repo, "transcript_path": sandbox.path("anywhere.jsonl")}),
        json!({"hook_event_name": "PreCompact", "session_id": id(2), "cwd": repo, "transcript_path": "/gone", "custom_instructions": null}),
        json!({"session_id": id(3), "cwd": moved}),
        json!({"session_id": id(5), "cwd": repo, "transcript_path": null}),
        json!({"session_id": id(6), "cwd": repo}),
    ] {
        assert_eq!(hook(&sandbox, &event).exits(0).stdout, "");
    }
    assert_eq!(choices(&sandbox), ["folder", "id", "path", "rollout"]);
}

#[test]
fn a_hook_files_nothing_without_a_wiki_or_for_another_project() {
    let sandbox = sandbox();
    sandbox.write("code/other/.git/HEAD", "");
    let (ours, theirs) = (store(&sandbox, 1, REPO, "SVG"), store(&sandbox, 2, "code/other", "ink"));
    let event = |number, cwd, path: &str| json!({"session_id": id(number), "cwd": sandbox.path(cwd), "transcript_path": sandbox.path(path)});
    let before = sandbox.snapshot();
    hook(&sandbox, &event(1, REPO, &ours)).exits(0);
    assert_eq!(sandbox.snapshot(), before);

    sandbox.run_on_project(&["compile", "--yes"]).exits(0);
    let before = sandbox.snapshot();
    for event in [event(2, "code/other", &theirs), event(2, REPO, &theirs), event(2, REPO, "gone")]
    {
        hook(&sandbox, &event).exits(0);
    }
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn a_hook_never_exits_with_the_code_that_blocks_its_host() {
    let sandbox = sandbox();
    let run = Run::with_input(&mut sandbox.command(&["capture", "--hook"]), "not JSON").exits(1);
    assert!(run.stderr.contains("the host's JSON"));
    sandbox.run(&["capture", "--hook", "--no-such-flag"]).exits(1);
}

#[test]
fn a_back_fill_takes_the_repository_and_its_worktrees_and_nothing_else() {
    let sandbox = sandbox();
    let git = sandbox.path("code/harbour/.git");
    sandbox.write("trees/live/.git", format!("gitdir: {}/worktrees/live\n", git.display()));
    sandbox.write(
        "code/harbour/.git/worktrees/gone/gitdir",
        sandbox.path("trees/gone/.git").to_str().unwrap(),
    );
    sandbox.write("code/harbour/vendor/.git/HEAD", "");
    for (number, (cwd, choice)) in [
        (REPO, "main"),
        ("code/harbour/web", "subfolder"),
        ("trees/live", "worktree"),
        ("trees/gone", "deleted worktree"),
        ("code/harbour/vendor", "nested repository"),
        ("code/harbour-web", "same folder name"),
        ("code", "parent"),
    ]
    .into_iter()
    .enumerate()
    {
        store(&sandbox, number, cwd, choice);
    }
    sandbox.write(&rollout(10), codex(&sandbox, 10, REPO, "rollout"));
    sandbox.write(&rollout(11), codex(&sandbox, 11, "code/other", "other rollout"));
    sandbox.write("home/.codex/archived_sessions/a.jsonl", codex(&sandbox, 12, REPO, "archive"));

    let arguments = ["capture", "--all", "--repo", REPO, "--vault", "vault", "--yes", "--quiet"];
    let summary = sandbox.run(&arguments).exits(0).stdout;
    assert_eq!(summary, "Captured 6 transcripts: 6 new, 0 updated, 0 unchanged, 0 skipped.\n");
    let expected = ["archive", "deleted worktree", "main", "rollout", "subfolder", "worktree"];
    assert_eq!(choices(&sandbox), expected);

    let mut from_here = sandbox.command(&["capture", "--all", "--repo", "vendor", "--yes"]);
    from_here.current_dir(sandbox.path(REPO)).env("AGENT_WIKI_VAULT", sandbox.path("vault"));
    Run::of(&mut from_here).exits(2);
    assert_eq!(choices(&sandbox), expected);
}

#[test]
fn a_large_back_fill_shows_progress_and_writes_nothing_the_second_time() {
    let sandbox = sandbox();
    for number in 0..210 {
        sandbox.write(
            &format!("config/projects/p/{}.jsonl", id(number)),
            claude(&sandbox, number, REPO, "SVG"),
        );
    }
    let back_fill = || {
        let mut command =
            sandbox.command(&["capture", "--all", "--repo", REPO, "--source", PROJECT, "--yes"]);
        Run::of(command.env("CLAUDE_CONFIG_DIR", sandbox.path("config"))).exits(0)
    };
    assert!(back_fill().stderr.contains("200 of 210"));
    let before = sandbox.snapshot();
    assert_eq!(
        back_fill().stdout,
        "Captured 210 transcripts: 0 new, 0 updated, 210 unchanged, 0 skipped.\n"
    );
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn eight_captures_and_a_compile_at_once_lose_nothing() {
    let sandbox = sandbox();
    let tools = ["Cairo", "Canvas", "D3", "Metal", "SVG", "Skia", "Vega", "WebGL"];
    let paths: Vec<_> = tools
        .iter()
        .enumerate()
        .map(|(number, tool)| store(&sandbox, number, REPO, tool))
        .collect();
    let mut runs: Vec<_> = paths.iter().map(|path| vec!["capture", path]).collect();
    runs.insert(4, vec!["compile"]);
    let start = |run: &Vec<&str>| {
        sandbox
            .command(run)
            .args(["--source", PROJECT, "--yes"])
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut child in runs.iter().map(start).collect::<Vec<_>>() {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(choices(&sandbox), tools);
    sandbox.run_on_project(&["compile", "--yes"]).exits(0);
    let index = sandbox.read(&format!("{WIKI}/DECISIONS_INDEX.md"));
    assert!(tools.iter().all(|tool| index.contains(&format!("with {tool}."))), "{index}");
}
