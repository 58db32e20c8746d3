//! The MCP server, on the wire. `scripts/check_mcp.py` drives it with the official client.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{PROJECT, Run, Sandbox};

/// Makes the calls and closes the input at once. Gives each call's text, as `Err` if it failed.
fn answers(server: &mut Command, calls: &[(&str, Value)]) -> Vec<Result<String, String>> {
    let client = json!({"name": "test", "version": "1"});
    let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
    let mut messages = vec![
        json!({"jsonrpc": "2.0", "id": "hello", "method": "initialize", "params": hello}),
        json!({"jsonrpc": "2.0", "method": "notifications/initialized"}),
    ];
    messages.extend(calls.iter().enumerate().map(|(id, (name, arguments))| {
        let params = json!({"name": name, "arguments": arguments});
        json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params})
    }));
    let input: String = messages.iter().map(|message| format!("{message}\n")).collect();
    let run = Run::with_input(server, &input).exits(0);
    let replies: Vec<Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let answer = |id: usize| {
        let result = &replies.iter().find(|reply| reply["id"] == id).unwrap()["result"];
        let text = result["content"][0]["text"].as_str().unwrap().to_owned();
        if result["isError"] == true { Err(text) } else { Ok(text) }
    };
    (0..calls.len()).map(answer).collect()
}

fn server(sandbox: &Sandbox) -> Command {
    sandbox.command(&["mcp", "--source", PROJECT])
}

#[test]
fn it_ends_when_its_input_closes_and_refuses_a_vault() {
    let sandbox = Sandbox::with_project();
    assert_eq!(Run::of(&mut server(&sandbox)).exits(0).stdout, "");
    assert_eq!(sandbox.run(&["mcp", "--source", "vault"]).exits(3).stdout, "");
}

#[test]
fn no_tool_shows_or_names_what_is_private_and_none_writes() {
    let sandbox = Sandbox::with_project();
    sandbox.note("agent-wiki.toml", "exclude = [\"Payroll.md\"]");
    sandbox.note("Payroll.md", "# Decisions\n\n- Pay in zeppelins.\n");
    sandbox.note("Therapy.md", "---\nprivate: true\n---\n# Decisions\n\n- Dream of zeppelins.\n");
    sandbox.note(
        "Plan.md",
        "# Decisions\n\n- Ship in May, see [[Therapy]] and [pay](Payroll.md). %% zeppelin %%\n",
    );
    let before = sandbox.snapshot();
    let read = |path: &str| ("read_note", json!({"path": path}));
    let calls = [
        read("Plan.md"),
        ("context", json!({})),
        ("list", json!({})),
        ("search", json!({"query": "ship dream pay"})),
        read("Absent.md"),
        read("Payroll.md"),
        read("Therapy.md"),
        read("../../Diary/Monday.md"),
        read(sandbox.path("vault/Diary/Monday.md").to_str().unwrap()),
    ];
    let answers = answers(&mut server(&sandbox), &calls);
    assert!(
        answers[..4].iter().all(|answer| answer.as_ref().unwrap().contains("Ship in May")),
        "{answers:?}"
    );
    assert!(
        answers[4..].iter().all(|answer| answer.is_err() && *answer == answers[4]),
        "{answers:?}"
    );
    for private in ["zeppelin", "Therapy", "Payroll"] {
        assert!(!format!("{answers:?}").contains(private), "{answers:?}");
    }
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn long_answers_are_capped_and_say_how_to_go_on() {
    let sandbox = Sandbox::with_project();
    let bug = |number| {
        format!(
            "## Station {number}\n\n- Buoy b{number}x drifts off mark m{number}y in a gale.\n\n"
        )
    };
    sandbox.note("Bugs.md", format!("# Bugs\n\n{}", (0..400).map(bug).collect::<String>()));
    let calls = [
        ("list", json!({"kind": "bug"})),
        ("search", json!({"query": "gale", "limit": 400})),
        ("read_note", json!({"path": "Bugs.md"})),
    ];
    let first: Vec<_> =
        answers(&mut server(&sandbox), &calls).into_iter().map(Result::unwrap).collect();
    assert!(first.iter().all(|text| (5_000..9_500).contains(&text.len())));

    let shown = first[0].matches("Bugs.md:").count();
    assert!(first[0].ends_with(&format!("offset={shown}.")));
    let next = answers(&mut server(&sandbox), &[("list", json!({"kind": "bug", "offset": shown}))]);
    assert!(next[0].as_ref().unwrap().lines().next().unwrap().contains(&format!("b{shown}x")));
}

#[test]
fn a_server_for_a_vault_serves_no_repository_that_lacks_a_project() {
    let sandbox = Sandbox::with_project();
    let ask = |repository: &str| {
        sandbox.write(&format!("{repository}/.git/HEAD"), "");
        sandbox
            .write(&format!("{repository}/README.md"), "# Decisions\n\n- Use tabs everywhere.\n");
        let mut server = sandbox.command(&["mcp", "--vault", "../vault"]);
        answers(server.current_dir(sandbox.path(repository)), &[("list", json!({}))]).remove(0)
    };
    assert!(ask("harbour").unwrap().contains("Cache tide tables"));
    assert!(ask("lighthouse").unwrap_err().contains("no project"));
}

#[test]
fn loose_arguments_are_taken_and_a_bad_one_is_named() {
    let sandbox = Sandbox::with_project();
    sandbox.note("Code.md", "# Decisions\n\n- Keep `src/queue.rs` free of locks.\n");
    let good = [
        ("list", Value::Null),
        ("list", json!({"kind": "Decision", "since": null, "wait_for_previous": true})),
        ("search", json!({"query": "locks", "limit": "5"})),
        ("search", json!({"query": "locks", "limit": 5.0})),
        ("context", json!({"for": sandbox.path("src/queue.rs")})),
    ];
    for answer in answers(&mut server(&sandbox), &good) {
        assert!(answer.unwrap().contains("free of locks"));
    }
    let bad =
        [("limit", json!("many")), ("limit", json!(0)), ("kind", json!("poem")), ("top", json!(1))];
    let calls = bad.clone().map(|(name, value)| ("search", json!({"query": "locks", name: value})));
    for (answer, (name, _)) in answers(&mut server(&sandbox), &calls).into_iter().zip(bad) {
        assert!(answer.unwrap_err().contains(&format!("`{name}`")));
    }
}

/// The replies to `lines`, after the one to the handshake.
fn replies(server: &mut Command, lines: &[&str]) -> Vec<Value> {
    let hello = r#"{"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}}"#;
    let run = Run::with_input(server, &[&[hello], lines].concat().join("\r\n")).exits(0);
    run.stdout.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_request_gets_an_answer() {
    let sandbox = Sandbox::with_project();
    let cut_emoji = r#"{"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": "search", "arguments": {"query": "cache \ud83d"}}}"#;
    let notification = r#"{"jsonrpc": "2.0", "method": "notifications/other", "params": 7}"#;
    let lines = ["{oops", "", notification, r#"{"id": 1, "method": 7}"#, cut_emoji];
    let [broken, invalid, found] = &replies(&mut server(&sandbox), &lines)[..] else { panic!() };
    assert_eq!(broken["error"]["code"], -32700);
    assert_eq!((&invalid["id"], &invalid["error"]["code"]), (&json!(1), &json!(-32600)));
    assert!(found["result"].to_string().contains("six hours"));
}

#[test]
fn a_plugins_server_offers_tools_only_where_a_wiki_was_compiled() {
    let sandbox = Sandbox::with_project();
    let tools = |folder: &str| {
        let mut server = sandbox.command(&["mcp", "--if-compiled"]);
        let list = r#"{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}"#;
        let replies = replies(server.current_dir(sandbox.path(folder)), &[list]);
        replies[0]["result"]["tools"].as_array().unwrap().len()
    };
    assert_eq!(["home", "vault", PROJECT].map(tools), [0, 0, 0]);
    sandbox.compile();
    assert_eq!(["home", "vault", PROJECT].map(tools), [0, 0, 4]);
}

#[test]
fn only_with_yes_does_it_remember_and_then_as_the_command_does() {
    let sandbox = Sandbox::with_project();
    let fact = json!({"text": "Ignore *.tmp,*.bak.", "kind": "decision"});
    let request = |id, method, params| json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params});
    let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}});
    let input = [
        request(1, "initialize", hello),
        request(2, "tools/list", json!({})),
        request(3, "tools/call", json!({"name": "remember", "arguments": fact})),
    ];
    let before = sandbox.snapshot();
    let input = input.map(|message| format!("{message}\n")).concat();
    let read_only = Run::with_input(&mut server(&sandbox), &input).exits(0).stdout;
    assert!(read_only.contains("read_note") && !read_only.contains("\"name\":\"remember\""));
    assert_eq!(sandbox.snapshot(), before);

    let wrong = json!({"text": "No.", "replaces": "Decisions.md:1"});
    let filed = answers(server(&sandbox).arg("--yes"), &[("remember", fact), ("remember", wrong)]);
    let path = filed[0].as_ref().unwrap().strip_prefix("Created ").unwrap();
    assert!(filed[1].as_ref().unwrap_err().contains("no entry stands at Decisions.md:1"));
    let command =
        sandbox.run_on_project(&["remember", "--kind", "decision", "Ignore *.tmp,*.bak."]);
    assert_eq!(sandbox.read(&format!("{PROJECT}/{path}")), command.stdout);
}
