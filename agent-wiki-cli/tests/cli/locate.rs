//! Which project a command works on when no source is given.

use std::fs;

use crate::support::{PROJECT, Run, Sandbox};

fn compile_in(sandbox: &Sandbox, folder: &str, variables: &[(&str, &str)]) -> Run {
    fs::create_dir_all(sandbox.path(folder)).unwrap();
    let mut command = sandbox.command(&["compile", "--json"]);
    Run::of(command.current_dir(sandbox.path(folder)).envs(variables.iter().copied()))
}

/// Asserts the source of a run in `folder`, with the sandbox's vault named.
#[track_caller]
fn assert_source(sandbox: &Sandbox, folder: &str, expected: &str) {
    let vault = sandbox.path("vault");
    let run = compile_in(sandbox, folder, &[("AGENT_WIKI_VAULT", vault.to_str().unwrap())]);
    assert_eq!(run.exits(0).json()["source"], sandbox.path(expected).to_str().unwrap(), "{folder}");
}

#[test]
fn the_project_that_the_current_folder_is_in_comes_first() {
    let sandbox = Sandbox::with_project();
    assert_source(&sandbox, &format!("{PROJECT}/adr/old"), PROJECT);
    sandbox.write("harbour/.git/HEAD", "");
    sandbox.write("harbour/docs/agent-wiki.toml", "");
    assert_source(&sandbox, "harbour/docs/adr", "harbour/docs");
    sandbox.write("mill/Plan.md", "# Plan\n");
    sandbox.run(&["compile", "--yes", "--source", "mill"]).exits(0);
    assert_source(&sandbox, "mill/Agent Wiki", "mill");
}

#[test]
fn a_repository_finds_the_project_of_its_name_and_else_itself() {
    let sandbox = Sandbox::with_project();
    sandbox.write("vault/02 Projects/Tide Tables/Plan.md", "# Plan\n");
    sandbox.write("code/tide_tables/.git/HEAD", "");
    assert_source(&sandbox, "code/tide_tables/src", "vault/02 Projects/Tide Tables");
    sandbox.write("code/tide/.git/HEAD", "");
    assert_source(&sandbox, "code/tide", "code/tide");
}

#[test]
fn a_worktree_counts_as_its_repository() {
    let sandbox = Sandbox::with_project();
    sandbox.write("code/harbour/.git/worktrees/fix/HEAD", "");
    sandbox.write("trees/fix/.git", "gitdir: ../../code/harbour/.git/worktrees/fix\n");
    assert_source(&sandbox, "trees/fix/src", PROJECT);
    sandbox.write("code/harbour/agent-wiki.toml", "");
    assert_source(&sandbox, "trees/fix/src", "code/harbour");
}

#[test]
fn repos_lists_a_repository_by_name_or_path_and_two_claims_are_an_error() {
    let sandbox = Sandbox::with_project();
    sandbox.note("agent-wiki.toml", "repos = ['Tide-API', '~/code/web']");
    sandbox.write("vault/02 Projects/Web/Plan.md", "# Plan\n");
    for repository in ["tide_api", "home/code/web", "other/web"] {
        sandbox.write(&format!("{repository}/.git/HEAD"), "");
    }
    assert_source(&sandbox, "tide_api", PROJECT);
    assert_source(&sandbox, "home/code/web", PROJECT);
    assert_source(&sandbox, "other/web", "vault/02 Projects/Web");

    sandbox.write("vault/02 Projects/Web/agent-wiki.toml", "repos = ['tide-api']");
    let run = compile_in(&sandbox, "tide_api", &[("AGENT_WIKI_VAULT", "../vault")]).exits(2);
    assert!(run.stderr.contains("fits several projects"), "{}", run.stderr);
}

#[test]
fn the_fallback_is_checked_like_any_source_and_empty_variables_mean_nothing() {
    let sandbox = Sandbox::with_project();
    for folder in ["home", "vault", "vault/Diary"] {
        compile_in(&sandbox, folder, &[]).exits(3);
    }
    let empty =
        ["AGENT_WIKI_SOURCE", "AGENT_WIKI_VAULT", "AGENT_WIKI_PROJECTS_DIR"].map(|it| (it, ""));
    compile_in(&sandbox, PROJECT, &empty).exits(0);
}

#[test]
fn a_mistyped_source_gets_the_nearest_name() {
    let run =
        Sandbox::with_project().run(&["list", "--source", "vault/02 Projects/harbor"]).exits(2);
    assert!(run.stderr.contains("does not exist") && run.stderr.contains("Harbour\"?"), "{run:?}");
}

#[test]
fn falling_back_on_the_current_folder_names_what_was_more_likely_meant() {
    let sandbox = Sandbox::with_project();
    sandbox.write("mill/.git/HEAD", "");
    sandbox.write("mill/README.md", "# Mill\n");
    sandbox.write("mill/docs/Plan.md", "# Plan\n");
    assert_eq!(compile_in(&sandbox, "mill", &[]).exits(0).stderr, "");
    let run = compile_in(&sandbox, "mill", &[("AGENT_WIKI_VAULT", "../vault")]).exits(0);
    assert!(run.stderr.contains("vault\" is named like \"mill\""), "{}", run.stderr);

    sandbox.run(&["compile", "-y", "--source", "mill/docs"]).exits(0);
    sandbox.write("mill/notes/Plan.md", "# Plan\n");
    sandbox.run(&["compile", "-y", "--source", "mill/notes"]).exits(0);
    let advice = format!("use --source \"{}\"", sandbox.path("mill/docs").display());
    for folder in ["mill", "mill/src"] {
        assert!(compile_in(&sandbox, folder, &[]).exits(0).stderr.contains(&advice), "{folder}");
    }
}

fn run_in(sandbox: &Sandbox, folder: &str, arguments: &[&str]) -> Run {
    Run::of(sandbox.command(arguments).current_dir(sandbox.path(folder)))
}

/// The repository `mill`, with a compiled `docs`.
fn with_docs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mill/.git/worktrees/fix/HEAD", "");
    sandbox.write("mill/docs/Plan.md", "# Decisions\n\n- Grind the rye at dawn.\n");
    sandbox.run(&["compile", "-y", "--source", "mill/docs"]).exits(0);
    sandbox
}

#[test]
fn opening_a_compiled_folder_in_obsidian_changes_nothing() {
    for opened in ["mill/docs", "mill"] {
        let sandbox = with_docs();
        sandbox.write(&format!("{opened}/.obsidian/app.json"), "{}");
        run_in(&sandbox, "mill", &["compile", "--check"]).exits(0);
        assert!(run_in(&sandbox, "mill", &["context", "--hook"]).stdout.contains("rye"));
    }
}

#[test]
fn a_vault_that_is_one_project_can_say_so() {
    let sandbox = Sandbox::new();
    sandbox.write("notes/.obsidian/app.json", "{}");
    sandbox.write("notes/Plan.md", "# Plan\n");
    assert!(run_in(&sandbox, "notes", &["list"]).exits(3).stderr.contains("vault_is_project"));
    sandbox.write("notes/agent-wiki.toml", "vault_is_project = true");
    run_in(&sandbox, "notes", &["compile", "--yes"]).exits(0);
    sandbox.write("notes/1 Projects/Mill/Plan.md", "# Plan\n");
    run_in(&sandbox, "notes", &["list"]).exits(3);
}

#[test]
fn a_worktree_has_its_own_notes_and_the_main_checkouts_settings_and_inbox() {
    let sandbox = with_docs();
    sandbox.write("mill/docs/agent-wiki.toml", "exclude = ['Pay.md']");
    sandbox.write("fix/.git", "gitdir: ../mill/.git/worktrees/fix\n");
    sandbox.write("fix/docs/Plan.md", "# Decisions\n\n- Grind the barley at dusk.\n");
    sandbox.write("fix/docs/Pay.md", "# Decisions\n\n- Pay in zeppelins.\n");
    let briefing = run_in(&sandbox, "fix", &["context", "--hook"]).exits(0).stdout;
    assert!(briefing.contains("barley") && !briefing.contains("zeppelin"), "{briefing}");
    run_in(&sandbox, "fix", &["remember", "Oil the wheel weekly.", "--yes"]).exits(0);
    assert_eq!(sandbox.files("mill/docs/Agent Wiki/INBOX").len(), 1);
    assert!(!sandbox.path("fix/docs/Agent Wiki").exists());
}

#[test]
fn the_users_settings_name_the_vault_once() {
    let sandbox = Sandbox::new();
    sandbox.write("home/Notes/Work/Mill/Plan.md", "# Decisions\n\n- Grind the rye at dawn.\n");
    sandbox.write("mill/.git/HEAD", "");
    let settings = "home/.config/agent-wiki/config.toml";
    sandbox.write(settings, "\u{feff}vault = '~/Notes'\r\nprojects_dirs = ['Work']\r\n");
    assert!(run_in(&sandbox, "mill", &["list"]).exits(0).stdout.contains("rye"));

    sandbox.write("other/README.md", "# Other\n");
    let before = sandbox.snapshot();
    for writing in [&["compile", "--yes"][..], &["remember", "Oil the wheel.", "--yes"]] {
        assert!(run_in(&sandbox, "other", writing).exits(3).stderr.contains("has no project"));
    }
    assert_eq!(sandbox.snapshot(), before);

    sandbox.write(settings, "vault = '/unplugged/Notes'");
    assert!(run_in(&sandbox, "mill", &["list"]).exits(2).stderr.contains("config.toml"));
    sandbox.run(&["list", "--source", "other"]).exits(0);
    sandbox.write(settings, "\nvalut = '~/Notes'");
    assert!(run_in(&sandbox, "mill", &["list"]).exits(2).stderr.contains("config.toml:2"));
}

#[test]
fn a_folder_given_without_its_flag_gets_the_flag() {
    let run = Sandbox::with_project().run(&["compile", PROJECT]).exits(2);
    assert!(run.stderr.ends_with(&format!("hint: use --source \"{PROJECT}\"\n")), "{run:?}");
}
