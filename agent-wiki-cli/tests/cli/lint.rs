//! `agent-wiki lint`.

use crate::support::{Run, Sandbox, WIKI};

fn lint(sandbox: &Sandbox, arguments: &[&str]) -> Run {
    sandbox.run(&[&["lint", "--source", "docs"], arguments].concat())
}

fn rules_and_paths(run: &Run) -> Vec<String> {
    let name = |it: &serde_json::Value| {
        format!("{} {}", it["rule"].as_str().unwrap(), it["path"].as_str().unwrap())
    };
    run.json()["findings"].as_array().unwrap().iter().map(name).collect()
}

#[test]
fn a_finding_has_its_line_and_a_hint_but_no_private_text_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write("docs/README.md", "# Docs\n\nSee [[Tide Tabels]].\u{7}%%zeppelin%%\n");
    sandbox.write("docs/Tide Tables.md", "Tables.\n");
    let before = sandbox.snapshot();
    let expected = "\
README.md:3: error[broken-link] \"Tide Tabels\" is no note or file
     3 | See [[Tide Tabels]].
       = hint: did you mean Tide Tables.md?

docs: 1 error, 0 warnings and 0 info in 2 notes
";
    assert_eq!(lint(&sandbox, &[]).exits(1).stdout, expected);
    assert_eq!(lint(&sandbox, &["--quiet"]).exits(1).stdout.lines().count(), 1);
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn the_configuration_sets_severities_and_strict_fails_on_warnings() {
    let sandbox = Sandbox::new();
    sandbox.write("docs/README.md", "[[Gone]]\n");
    for (level, plain, strict) in [("error", 1, 1), ("warning", 0, 1), ("info", 0, 0)] {
        sandbox.write("docs/agent-wiki.toml", format!("[lint]\nbroken-link = \"{level}\"\n"));
        let found = lint(&sandbox, &["--json"]).exits(plain).json();
        assert_eq!(found["findings"][0]["severity"], level);
        lint(&sandbox, &["--strict"]).exits(strict);
    }
    sandbox.write("docs/agent-wiki.toml", "[lint]\nbroken-link = \"off\"\n");
    assert_eq!(lint(&sandbox, &["--strict"]).exits(0).stdout, "docs: no findings in 1 note\n");
}

#[test]
fn thousands_of_findings_stay_short_until_all_are_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("docs/a.md", (0..2000).map(|n| format!("[[Gone {n}]]\n\n")).collect::<String>());
    let short = lint(&sandbox, &[]).exits(1).stdout;
    assert!(short.lines().count() < 100 && short.contains("… and 1980 more"), "{short}");
    for arguments in [&["--all"][..], &["--rule", "broken-link"]] {
        assert_eq!(lint(&sandbox, arguments).stdout.matches("error[").count(), 2000);
    }
    lint(&sandbox, &["--rule", "secret"]).exits(0);
}

#[test]
fn links_to_private_excluded_and_ignored_files_are_no_findings() {
    let sandbox = Sandbox::new();
    sandbox
        .write("docs/README.md", "[[Diary#Gone]] [[Pay]] ![[map.png]] [a](node_modules/x/a.md)\n");
    sandbox.write("docs/Diary.md", "---\nprivate: true\n---\n[[Gone]]\n");
    sandbox.write("docs/agent-wiki.toml", "exclude = [\"hr\"]\n");
    sandbox.write("docs/.gitignore", "*.png\n");
    for file in ["hr/2026/Pay.md", "map.png", "node_modules/x/a.md"] {
        sandbox.write(&format!("docs/{file}"), "Text");
    }
    assert_eq!(rules_and_paths(&lint(&sandbox, &["--json"]).exits(0)), [""; 0]);
}

#[test]
fn a_wiki_is_reported_when_it_is_edited_or_out_of_date() {
    let sandbox = Sandbox::with_project();
    let found = || rules_and_paths(&sandbox.run_on_project(&["lint", "--json"]).exits(0));
    assert_eq!(found(), [""; 0]);
    sandbox.compile();
    assert_eq!(found(), [""; 0]);

    let page = format!("{WIKI}/BUGS_INDEX.md");
    sandbox.write(&page, sandbox.read(&page) + "- A bug of mine.\n");
    assert_eq!(found(), ["edited-page Agent Wiki/BUGS_INDEX.md"]);
    sandbox.compile();
    sandbox.note("Decisions.md", "# Decisions\n\n- Keep the logo.\n");
    assert_eq!(found(), ["stale-wiki Agent Wiki"]);
}

#[test]
fn repo_names_are_checked_and_no_vault_is_listed() {
    let sandbox = Sandbox::with_project();
    sandbox.note("Decisions.md", "# Decisions\n\n- Keep tables in `src/cache.rs`.\n");
    sandbox.write("code/src/tides/cache.rs", "");
    sandbox.write("code/diary/.obsidian/app.json", "{}");
    sandbox.write("code/diary/src/cache.rs", "");
    let run = sandbox.run_on_project(&["lint", "--repo", "code"]).exits(0);
    assert!(run.stdout.contains("it may have moved to src/tides/cache.rs"), "{}", run.stdout);
    sandbox.run_on_project(&["lint", "--repo", "nowhere"]).exits(2);
    sandbox.run_on_project(&["lint", "--repo", "vault"]).exits(3);
    sandbox.run_on_project(&["lint", "--repo", "vault/Diary"]).exits(3);
}

#[test]
fn a_merge_in_the_wiki_is_not_called_an_edit() {
    let (sandbox, path) = (Sandbox::with_project(), format!("{WIKI}/BUGS_INDEX.md"));
    sandbox.compile().exits(0);
    let page = sandbox.read(&path);
    let (marker, body) = page.split_once('\n').unwrap();
    let theirs = format!("{}00000000 -->", &marker[..marker.len() - 12]);
    for (merged, is_conflict) in [
        (format!("<<<<<<< HEAD\n{marker}\n=======\n{theirs}\n>>>>>>> b\n{body}"), true),
        (format!("{page}<<<<<<< HEAD\n- One\n=======\n- Two\n>>>>>>> b\n"), true),
        (format!("{marker}\n{theirs}\n{body}"), true),
        (format!("{theirs}\n{body}"), false),
    ] {
        sandbox.write(&path, merged);
        let lint = sandbox.run_on_project(&["lint"]).stdout;
        let compile = sandbox.compile().exits(0);
        for said in [lint, compile.stdout + &compile.stderr] {
            assert!(!said.contains("edited"), "{said}");
            assert_eq!(said.contains("merge conflict"), is_conflict, "{said}");
        }
        assert_eq!(sandbox.read(&path), page);
    }
}
