//! Errors, exit codes, completions and the manual page.

use crate::support::{PROJECT, Sandbox};

#[test]
fn with_json_every_failure_is_one_object_with_a_hint() {
    let sandbox = Sandbox::with_project();
    for (arguments, code) in [
        (&["list", "--json", "--knid", "bug"][..], 2),
        (&["list", "--json", "--source", "missing"], 2),
        (&["compile", "--json", "--source", "vault"], 3),
        (&["graph", "--format", "json", "--source", "vault"], 3),
    ] {
        let run = sandbox.run(arguments).exits(code);
        let error = &run.json()["error"];
        assert!(
            run.stderr.contains(error["message"].as_str().unwrap()) && error["hint"].is_string()
        );
    }
}

#[test]
fn a_hook_never_exits_with_two_or_more() {
    let sandbox = Sandbox::with_project();
    for arguments in [
        &["context", "--hook", "--no-such-flag"][..],
        &["context", "--budget", "many", "--hook"],
        &["context", "--hook", "--source", "vault"],
        &["capture", "--hook", "--source", "missing"],
        &["no-such-command", "--hook"],
    ] {
        assert_eq!(sandbox.run(arguments).exits(1).stdout, "");
    }
}

#[test]
fn a_fault_in_the_settings_names_its_file_and_line() {
    let sandbox = Sandbox::with_project();
    sandbox.note("agent-wiki.toml", "name = 'Port'\nexlude = ['Diary']\n");
    let run = sandbox.run_on_project(&["compile", "--yes"]).exits(2);
    let file = sandbox.path(&format!("{PROJECT}/agent-wiki.toml"));
    let expected = format!(
        "error: {}:2: unknown key `exlude`\nhint: did you mean `exclude`?\n",
        file.display()
    );
    assert_eq!(run.stderr, expected);

    sandbox.note("agent-wiki.toml", "name = 'Port'\n");
    assert!(sandbox.run_on_project(&["compile", "--quiet"]).exits(0).stdout.starts_with("Port: "));
}

#[test]
fn completions_and_the_manual_page_cover_the_commands_that_are_not_hidden() {
    let sandbox = Sandbox::new();
    let shells =
        ["bash", "zsh", "fish", "elvish", "powershell"].map(|shell| vec!["completions", shell]);
    for arguments in shells.into_iter().chain([vec!["man"]]) {
        let text = sandbox.run(&arguments).exits(0).stdout.replace("\\-", "-");
        assert!(text.contains("remember") && text.contains("projects-dir"), "{arguments:?}");
        assert!(!text.contains("convert-pdf"), "{arguments:?}");
    }
    assert!(sandbox.run(&["man"]).stdout.contains("AGENT_WIKI_VAULT"));
}

#[test]
fn the_manuals_example_of_settings_is_valid() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/configuration.md");
    let page = std::fs::read_to_string(page).unwrap();
    let sandbox = Sandbox::with_project();
    let example = page.split("```").find_map(|part| part.strip_prefix("toml")).unwrap();
    sandbox.note("agent-wiki.toml", example);
    sandbox.note("docs/Log.md", "# Log\n\n## Snags\n\n- The pump stalls when it is cold.\n");
    let listed = sandbox.run_on_project(&["list"]).exits(0).stdout;
    assert_eq!(listed, "docs/Log.md:5 [bug, open] The pump stalls when it is cold.\n");
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_commands_flags_and_values() {
    let sandbox = Sandbox::new();
    let script = sandbox.run(&["completions", "bash"]).exits(0).stdout;
    let ask = r#"
        COMP_WORDS=(agent-wiki "$@") COMP_CWORD=$#
        [[ $(complete -p agent-wiki) =~ -F\ ([^ ]+) ]]
        "${BASH_REMATCH[1]}" agent-wiki "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        printf %s "${COMPREPLY[*]}"
    "#;
    for (typed, offered) in
        [("rem", "remember"), ("compile --dr", "--dry-run"), ("list --kind q", "question")]
    {
        let mut bash = std::process::Command::new("bash");
        bash.args(["-s", "--"]).args(typed.split(' '));
        let run = crate::support::Run::with_input(&mut bash, &(script.clone() + ask));
        assert_eq!(run.stdout, offered, "{}", run.stderr);
    }
}
