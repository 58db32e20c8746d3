//! `setup`. `scripts/check_setup.py` parses each snippet and runs its commands.

use serde_json::Value;

use crate::support::{PROJECT, Run, Sandbox};

fn snippet(run: &Run, name: &str) -> (String, String) {
    let report = run.json();
    let found =
        report["snippets"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
    let text = |key: &str| found[key].as_str().unwrap().to_owned();
    (text("path"), text("text"))
}

#[test]
fn it_says_which_project_it_matched_and_edits_nothing() {
    let sandbox = Sandbox::with_project();
    sandbox.write("harbour/.git/HEAD", "");
    let before = sandbox.snapshot();
    for subject in ["claude", "codex", "cursor", "gemini", "schedule"] {
        let mut command = sandbox.command(&["setup", subject, "--vault", "../vault"]);
        let run = Run::of(command.current_dir(sandbox.path("harbour"))).exits(0);
        assert!(
            run.stdout.contains("Project: Harbour, in `") && run.stdout.contains(PROJECT),
            "{run:?}"
        );
    }
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn the_hooks_that_write_are_an_opt_in() {
    let sandbox = Sandbox::with_project();
    let events = |flags: &[&str]| {
        let run = sandbox.run_on_project(&[&["setup", "codex", "--json"], flags].concat()).exits(0);
        let hooks: Value = serde_json::from_str(&snippet(&run, "hooks").1).unwrap();
        hooks["hooks"].as_object().unwrap().keys().cloned().collect::<Vec<_>>()
    };
    assert_eq!(events(&[]), ["PreToolUse", "SessionStart"]);
    assert_eq!(events(&["--capture"]), ["PreCompact", "PreToolUse", "SessionEnd", "SessionStart"]);
    sandbox.run_on_project(&["setup", "cursor", "--capture"]).exits(2);
}

#[test]
fn a_vault_given_by_variables_is_spelled_out_for_hosts_that_lack_them() {
    let sandbox = Sandbox::new();
    sandbox.write("notes/Work/Harbour/Decisions.md", "# Decisions\n");
    sandbox.write("harbour/.git/HEAD", "");
    let hooks = |host: &str| {
        let mut command = sandbox.command(&["setup", host, "--json"]);
        command
            .env("AGENT_WIKI_VAULT", sandbox.path("notes"))
            .env("AGENT_WIKI_PROJECTS_DIR", "Work");
        snippet(&Run::of(command.current_dir(sandbox.path("harbour"))).exits(0), "hooks")
    };
    let (path, text) = hooks("claude");
    assert_eq!(path, "~/.claude/settings.json");
    assert!(text.contains("notes --projects-dir Work") && !text.contains("--source"), "{text}");
    let (path, text) = hooks("cursor");
    assert_eq!(path, ".cursor/hooks.json");
    assert!(text.contains("Work/Harbour --vault"), "{text}");
}

#[test]
fn the_contract_for_notes_in_the_repository_can_be_committed() {
    let sandbox = Sandbox::new();
    sandbox.write(".git/HEAD", "");
    sandbox.write("docs/Decisions.md", "# Decisions\n");
    let run = sandbox.run(&["setup", "codex", "--source", "docs", "--json"]).exits(0);
    let (path, text) = snippet(&run, "contract");
    assert_eq!(path, "AGENTS.md");
    insta::assert_snapshot!(text, @r"
    ## Project memory

    - If this conversation did not open with the project's briefing, run `agent-wiki context --source docs` first.
    - The handwritten notes in `docs` are the truth. `Agent Wiki` is derived from them: never edit it by hand. Where the wiki and a note differ, the note wins.
    - Compile only when asked, and only this project, never the whole vault. Run `agent-wiki compile --source docs --dry-run` first and show the plan, then run it with `--yes` in place of `--dry-run`.
    - Do not commit or push the notes or their vault unless asked.
    ");
}

#[test]
fn a_schedule_outside_a_repository_files_no_transcripts() {
    let sandbox = Sandbox::with_project();
    let cron = |flags: &[&str]| {
        snippet(
            &sandbox.run_on_project(&[&["setup", "schedule", "--json"], flags].concat()).exits(0),
            "cron",
        )
        .1
    };
    assert!(!cron(&[]).contains("capture") && cron(&[]).contains("home/agent-wiki.log"));
    sandbox.write("harbour/.git/HEAD", "");
    assert!(cron(&["--repo", "harbour"]).contains("capture --all --repo"));
    sandbox.run_on_project(&["setup", "schedule", "--log", "absent/runs.log"]).exits(2);
    sandbox.run_on_project(&["setup", "schedule", "--log", "a\nb.log"]).exits(2);
}

#[test]
fn the_schedules_of_two_repositories_docs_do_not_collide() {
    let sandbox = Sandbox::new();
    let [one, other] = ["a/mill", "b/mill"].map(|repository| {
        sandbox.write(&format!("{repository}/.git/HEAD"), "");
        sandbox.write(&format!("{repository}/docs/Plan.md"), "# Plan\n");
        let source = format!("{repository}/docs");
        snippet(
            &sandbox.run(&["setup", "schedule", "--json", "--source", &source]),
            "launchd-daily",
        )
    });
    assert_ne!(one.0, other.0);
    assert!(one.1.contains("mill/docs compile:"), "{}", one.1);
}

#[test]
fn it_leads_with_the_command_that_installs_the_plugin() {
    let sandbox = Sandbox::with_project();
    for host in ["claude", "codex", "gemini"] {
        let install = |flags: &[&str]| {
            let run = sandbox.run_on_project(&[&["setup", host, "--json"], flags].concat());
            run.exits(0).json()["install"].take()
        };
        assert!(!install(&[]).to_string().contains("capture"));
        assert!(install(&["--capture"]).to_string().contains("-capture"));
        let text = sandbox.run_on_project(&["setup", host]).exits(0).stdout;
        let first = text.split("```").nth(1).unwrap();
        assert!(first.starts_with(&format!("sh\n{}", install(&[])[0].as_str().unwrap())), "{text}");
        assert!(text.contains("config.toml`. If"), "{text}");
    }
}

#[test]
fn where_no_project_can_be_the_refusal_still_gives_that_command() {
    let sandbox = Sandbox::new();
    let run = Run::of(sandbox.command(&["setup", "claude"]).current_dir(sandbox.path("home")));
    assert!(run.exits(3).stderr.contains("claude plugin install agent-wiki --marketplace"));
}
