//! `agent-wiki context`, and its hook.

use crate::support::{PROJECT, Run, Sandbox, WIKI};

fn with_many_decisions() -> Sandbox {
    let sandbox = Sandbox::with_project();
    let bullets =
        (0..400).map(|n| format!("- Name \"buoy{n}\" after \"pier{n}\" in `C:\\log{n}`.\n"));
    sandbox.note("Log.md", format!("# Decisions\n\n{}", bullets.collect::<String>()));
    sandbox
}

#[test]
fn names_its_folder_and_writes_nothing() {
    let sandbox = Sandbox::with_project();
    let before = sandbox.snapshot();
    let text = sandbox.run_on_project(&["context"]).exits(0).stdout;
    assert!(text.contains(sandbox.path(PROJECT).to_str().unwrap()));
    assert!(text.contains("- Cache tide tables for six hours. (Decisions.md:3)"), "{text}");
    let json = sandbox.run_on_project(&["context", "--json"]).exits(0).json();
    assert_eq!(json["text"], text);
    assert_eq!((&json["budget"], &json["tokens"]), (&2000.into(), &text.len().div_ceil(4).into()));
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn the_configured_budget_holds_for_the_command_and_the_page() {
    let sandbox = with_many_decisions();
    sandbox.note("agent-wiki.toml", "budget = 300\n");
    sandbox.run_on_project(&["compile", "--yes"]).exits(0);
    let page = sandbox.read(&format!("{WIKI}/AGENT_CONTEXT.md"));
    for text in [page, sandbox.run_on_project(&["context"]).exits(0).stdout] {
        assert!((1000..=1200).contains(&text.len()), "{text}");
    }
    assert!(sandbox.run_on_project(&["context", "--budget", "600"]).stdout.len() > 2000);
}

#[test]
fn a_hook_prints_its_hosts_json_under_the_limit_whatever_the_budget() {
    let sandbox = with_many_decisions();
    sandbox.note("agent-wiki.toml", "budget = 50000\n");
    for flags in [&[][..], &["--budget", "100000"], &["--for", "buoy pier"]] {
        let run = sandbox.run_on_project(&[&["context", "--hook"], flags].concat()).exits(0);
        assert!((8500..9500).contains(&run.stdout.len()), "{}", run.stdout.len());
        let mut json = run.json();
        assert!(json["hookSpecificOutput"]["additionalContext"].take().is_string());
        let rest =
            serde_json::json!({ "hookEventName": "SessionStart", "additionalContext": null });
        assert_eq!(json, serde_json::json!({ "hookSpecificOutput": rest }));
    }
    let cursor = sandbox.run_on_project(&["context", "--hook", "--host", "cursor"]).exits(0).json();
    assert_eq!(cursor.as_object().unwrap().keys().collect::<Vec<_>>(), ["additional_context"]);
}

#[test]
fn a_hook_is_silent_without_a_project_and_never_exits_2() {
    let sandbox = Sandbox::with_project();
    sandbox.write("code/other/.git/HEAD", "");
    sandbox.write("code/other/README.md", "# Decisions\n\n- Use tabs everywhere.\n");
    let mut command = sandbox.command(&["context", "--hook"]);
    command.current_dir(sandbox.path("code/other")).env("AGENT_WIKI_VAULT", sandbox.path("vault"));
    let run = Run::of(&mut command).exits(0);
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("", ""));
    sandbox.run(&["context", "--hook", "--budget", "many"]).exits(1);
    sandbox.run(&["context", "--hook", "--source", "vault"]).exits(1);
}

#[test]
fn a_hook_in_a_worktree_serves_its_repositorys_project() {
    let sandbox = Sandbox::with_project();
    sandbox.run_on_project(&["compile", "--yes"]).exits(0);
    let admin = "code/harbour/.git/worktrees/fix";
    sandbox.write(&format!("{admin}/commondir"), "../..\n");
    sandbox.write("code/fix/.git", format!("gitdir: {}\n", sandbox.path(admin).display()));
    let mut command = sandbox.command(&["context", "--hook"]);
    command.current_dir(sandbox.path("code/fix")).env("AGENT_WIKI_VAULT", sandbox.path("vault"));
    assert!(Run::of(&mut command).exits(0).stdout.contains("Cache tide tables"));
}

#[test]
fn a_file_may_be_given_by_its_whole_path() {
    let sandbox = Sandbox::with_project();
    sandbox.note("Code.md", "Readings wait in [a list](../src/upload/queue.rs).\n");
    let file = sandbox.path("src/upload/queue.rs");
    let run = sandbox.run_on_project(&["context", "--for", file.to_str().unwrap()]).exits(0);
    assert!(run.stdout.contains("- Readings wait in a list. (Code.md:1)"), "{run:?}");
}
