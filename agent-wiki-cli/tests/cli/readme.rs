//! Runs the README's commands on a copy of the example vault.

use crate::support::{Run, Sandbox};
use std::fs;
use std::path::{Path, PathBuf};

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn copy(from: &Path, sandbox: &Sandbox, to: &str) {
    for path in fs::read_dir(from).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        if path.is_file() {
            sandbox.write(&format!("{to}/{name}"), fs::read(&path).unwrap());
        } else if name != "Agent Wiki" {
            copy(&path, sandbox, &format!("{to}/{name}"));
        }
    }
}

/// The lines of the README's fences in this language.
fn fenced_lines(language: &str) -> Vec<String> {
    let readme = fs::read_to_string(repository().join("README.md")).unwrap();
    let fences = readme.split("```").filter_map(|part| part.strip_prefix(language));
    fences.flat_map(str::lines).filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

#[test]
fn the_readmes_commands_run_and_give_what_it_shows() {
    let sandbox = Sandbox::new();
    copy(&repository().join("fixtures/vault"), &sandbox, "fixtures/vault");
    let untouched = sandbox.snapshot();
    let (mut folder, mut printed) = (String::new(), Vec::new());
    for line in fenced_lines("sh\n") {
        let words = shlex::split(&line).unwrap();
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        match words[..] {
            ["cargo", "run", "--", ref arguments @ ..] => {
                let briefing = sandbox.run(arguments).exits(0).stdout;
                for line in fenced_lines("markdown\n") {
                    assert!(briefing.lines().any(|it| it == line), "{line} in {briefing}");
                }
                assert_eq!(sandbox.snapshot(), untouched);
            }
            ["agent-wiki", ref arguments @ ..] => {
                let run = Run::of(sandbox.command(arguments).current_dir(sandbox.path(&folder)));
                printed.push(run.exits(0).stdout);
            }
            ["cd", to] => folder = to.to_owned(),
            ["cargo", "test"] | ["cargo", "install", ..] => {}
            _ => panic!("cannot run {line}"),
        }
    }
    assert!(printed.len() >= 5 && printed.iter().all(|text| !text.is_empty()));

    let wiki = sandbox.files(&format!("{folder}/Agent Wiki"));
    assert!(wiki.contains_key("AGENT_CONTEXT.md"));
    for text in printed.iter().chain(wiki.values()) {
        for private in ["allotment", "01 Journal", "lantern", "confidential", "would pay"] {
            assert!(!text.contains(private), "{private} in {text}");
        }
    }
}
