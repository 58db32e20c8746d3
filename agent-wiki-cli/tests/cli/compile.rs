//! What `compile` reports, and that a refresh is a clean diff.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{PROJECT, Run, Sandbox, WIKI};

fn paths_with_action(report: &Value, action: &str) -> Vec<String> {
    let changes = report["changes"].as_array().unwrap().iter();
    let chosen = changes.filter(|change| change["action"] == action);
    chosen.map(|change| change["path"].as_str().unwrap().to_owned()).collect()
}

/// Enough notes to be read on several threads, with links and repeats between them.
fn add_many_notes(sandbox: &Sandbox, project: &str, numbers: impl Iterator<Item = usize>) {
    for number in numbers {
        let text = format!(
            "# Buoy {number}\n\nBuoy {number} lies near [[Buoy {}]].\n\n## Bugs\n\n\
             - The `lamp_driver` of buoy {number} flickers.\n- The Istanbul feed is late.\n",
            number / 2
        );
        sandbox.write(&format!("{project}/bay {}/Buoy {number}.md", number % 7), text);
    }
}

#[test]
fn the_report_names_the_mode_the_folders_the_skips_the_entries_and_the_files() {
    let sandbox = Sandbox::with_project();
    sandbox.note("Private.md", "---\nprivate: true\n---\n");
    sandbox.note("node_modules/left-pad/README.md", "# left-pad\n");
    let report = sandbox.run_on_project(&["compile"]).exits(0).stdout;
    for line in [
        "Mode     dry run (nothing is written)",
        &format!("Source   {}", sandbox.path(PROJECT).display()),
        &format!("Output   {}", sandbox.path(WIKI).display()),
        "Notes    3 Markdown files found, 2 compiled",
        "Skipped  marked private: Private.md",
        "         build, dependency or backup folder: node_modules/",
        "Entries  1 decision, 0 bugs, 0 on architecture, 0 prompts, 0 questions",
        "  create DECISIONS_INDEX.md",
    ] {
        assert!(report.lines().any(|it| it == line), "no {line:?} in\n{report}");
    }
    assert!(report.ends_with("Use --yes to write them.\n"));
    assert_eq!(sandbox.run_on_project(&["compile", "--quiet"]).stdout.lines().count(), 1);
}

#[test]
fn the_report_stays_a_screen_long() {
    let sandbox = Sandbox::with_project();
    add_many_notes(&sandbox, PROJECT, 0..100);
    for number in 0..50 {
        sandbox.note(&format!("Broken {number}.md"), "---\ntitle: a: b\n---\nWords.\n");
        sandbox.note(&format!(".hidden {number}.md"), "");
    }
    let Run { stdout, stderr, .. } = sandbox.compile();
    assert!(stdout.lines().count() + stderr.lines().count() <= 32, "{stdout}{stderr}");
    assert!(stdout.contains("create SOURCE_SUMMARIES/ (153 pages)"), "{stdout}");
}

#[test]
fn with_no_notes_or_no_entries_it_says_what_it_looked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("notes/plan.txt", "Words.");
    let said = |command| {
        let run = sandbox.run(&[command, "--source", "notes"]).exits(0);
        run.stdout + &run.stderr
    };
    assert!(said("compile").contains("Looked for .md") && said("list").contains("Looked for .md"));
    sandbox.write("notes/Plan.md", "Words.");
    assert!(said("compile").contains("Looked for headings"));
    assert!(said("list").contains("Looked for headings"));
}

#[test]
fn the_dry_run_plans_exactly_what_yes_writes() {
    let sandbox = Sandbox::with_project();
    let planned = sandbox.run_on_project(&["compile", "--json"]).exits(0).json();
    let written = sandbox.run_on_project(&["compile", "--json", "--yes"]).exits(0).json();
    assert_eq!((&planned["mode"], &written["mode"]), (&json!("dry-run"), &json!("write")));
    assert_eq!((&planned["notes"], &planned["output"]), (&json!(2), &json!(sandbox.path(WIKI))));
    assert_eq!(planned["changes"], written["changes"]);
    assert!(sandbox.files(WIKI).into_keys().eq(paths_with_action(&planned, "create")));
}

#[test]
fn a_second_run_touches_nothing_even_later_and_with_other_line_ends() {
    let sandbox = Sandbox::with_project();
    sandbox.compile();
    let compile_later = || {
        let before = sandbox.snapshot();
        let mut command = sandbox.command(&["compile", "--yes", "--source", PROJECT]);
        let run = Run::of(command.env("SOURCE_DATE_EPOCH", "1800000000")).exits(0);
        assert!(run.stdout.ends_with("the wiki is up to date.\n"), "{}", run.stdout);
        assert_eq!(sandbox.snapshot(), before);
    };
    compile_later();
    for (path, text) in sandbox.files(PROJECT) {
        sandbox.note(&path, text.replace('\n', "\r\n"));
    }
    compile_later();
}

#[test]
fn a_large_wiki_is_written_whole_and_then_left_untouched() {
    let sandbox = Sandbox::with_project();
    add_many_notes(&sandbox, PROJECT, 0..450);
    let report = sandbox.run_on_project(&["compile", "--yes", "--json"]).exits(0).json();
    assert!(sandbox.files(WIKI).into_keys().eq(paths_with_action(&report, "create")));
    let before = sandbox.snapshot();
    assert!(sandbox.compile().stdout.ends_with("the wiki is up to date.\n"));
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn the_time_moves_only_with_a_change() {
    let sandbox = Sandbox::with_project();
    sandbox.compile();
    assert!(sandbox.files(WIKI)["manifest.json"].contains("\"2026-06-15T00:00:00Z\""));
    sandbox.note("Bugs.md", "# Bugs\n");
    let mut command = sandbox.command(&["compile", "--yes", "--source", PROJECT]);
    Run::of(command.env("SOURCE_DATE_EPOCH", "yesterday")).exits(2);
    Run::of(command.env("SOURCE_DATE_EPOCH", "1800000000")).exits(0);
    assert!(sandbox.files(WIKI)["manifest.json"].contains("\"2027-01-15T08:00:00Z\""));
}

#[test]
fn one_more_bullet_changes_only_the_lines_that_concern_it() {
    let sandbox = Sandbox::with_project();
    let note = |more: &str| {
        format!(
            "---\nagent-wiki: record\n---\n# Log\n\nWhat happened on board.\n\n## Decisions\n\n{more}- Sail on Mondays only.\n\n\
             ## Bugs\n\n- The bilge pump stalls when cold.\n"
        )
    };
    sandbox.note("Log.md", note(""));
    sandbox.compile();
    sandbox.note("Log.md", note("- Moor at dawn, before the ferries.\n"));
    let check = sandbox.run_on_project(&["compile", "--check", "--diff"]).exits(1);
    let is_change = |line: &&str| {
        line.starts_with(['+', '-']) && !line.starts_with("+++ ") && !line.starts_with("--- ")
    };
    let changed: Vec<_> = check.stdout.lines().filter(is_change).collect();
    assert!(changed.contains(&"+- Moor at dawn, before the ferries."), "{}", check.stdout);
    let concerns = ["Moor at dawn", "GENERATED BY", "\"Log.md\"", " decisions"];
    for line in changed {
        assert!(concerns.iter().any(|it| line.contains(it)), "{line}\n{}", check.stdout);
    }
    assert!(!check.stdout.contains("b/BUGS_INDEX.md"));
    sandbox.compile();
    sandbox.run_on_project(&["compile", "--check"]).exits(0);
}

#[test]
fn renaming_a_note_replaces_its_summary() {
    let sandbox = Sandbox::with_project();
    sandbox.compile();
    let path = |name| sandbox.path(&format!("{PROJECT}/{name}"));
    std::fs::rename(path("Decisions.md"), path("Choices.md")).unwrap();
    let report = sandbox.run_on_project(&["compile", "--yes", "--json"]).exits(0).json();
    let (created, removed) =
        (paths_with_action(&report, "create"), paths_with_action(&report, "remove"));
    assert!(matches!(&created[..], [page] if page.starts_with("SOURCE_SUMMARIES/choices-")));
    assert!(matches!(&removed[..], [page] if page.starts_with("SOURCE_SUMMARIES/decisions-")));
    sandbox.run_on_project(&["compile", "--yes", "--output", "fresh"]).exits(0);
    assert_eq!(sandbox.files(WIKI), sandbox.files("fresh"));
}

#[test]
fn a_page_folder_goes_with_its_last_page() {
    let sandbox = Sandbox::with_project();
    add_many_notes(&sandbox, PROJECT, 0..7);
    sandbox.compile();
    assert!(sandbox.path(&format!("{WIKI}/TOPICS")).exists());
    (0..7).for_each(|bay| sandbox.remove(&format!("{PROJECT}/bay {bay}")));
    sandbox.compile();
    assert!(!sandbox.path(&format!("{WIKI}/TOPICS")).exists());
}

#[test]
fn another_path_locale_time_zone_thread_count_and_name_encoding_give_the_same_bytes() {
    let sandbox = Sandbox::new();
    add_many_notes(&sandbox, "a/Harbour", 0..60);
    add_many_notes(&sandbox, "b/deep er/Harbour", (0..60).rev());
    sandbox.write("a/Harbour/Caf\u{e9}.md", "# Decisions\n\n- Open on 2026-06-15.\n");
    sandbox.write("b/deep er/Harbour/Cafe\u{301}.md", "# Decisions\n\n- Open on 2026-06-15.\n");
    let wiki = |source: &str, variables: [(&str, &str); 3]| {
        Run::of(sandbox.command(&["compile", "--yes", "--source", source]).envs(variables))
            .exits(0);
        sandbox.files(&format!("{source}/Agent Wiki"))
    };
    assert_eq!(
        wiki("a/Harbour", [("LC_ALL", "C"), ("TZ", "UTC"), ("RAYON_NUM_THREADS", "1")]),
        wiki(
            "b/deep er/Harbour",
            [("LC_ALL", "tr_TR.UTF-8"), ("TZ", "Pacific/Apia"), ("RAYON_NUM_THREADS", "7")]
        ),
    );
}

#[test]
fn a_closed_pipe_cuts_nothing_short() {
    let sandbox = Sandbox::with_project();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = sandbox.command(&["compile", "--yes", "--diff", "--source", PROJECT]);
    assert_eq!(Run::of(command.stdout(Stdio::from(writer))).exits(0).stderr, "");
    sandbox.run_on_project(&["compile", "--check"]).exits(0);
}

#[test]
fn the_report_counts_the_roles_and_says_what_was_set_aside() {
    let sandbox = Sandbox::with_project();
    for number in 1..=5 {
        sandbox.note(&format!("course/{number}.md"), "---\nagent-wiki: reading\n---\nTides.\n");
    }
    let text = sandbox.run_on_project(&["compile"]).exits(0).stdout;
    assert!(text.contains("5 reading") && text.contains("reading: 5 notes in course/"), "{text}");
    assert!(text.contains("[notes] in agent-wiki.toml"), "{text}");
    let json = sandbox.run_on_project(&["compile", "--json"]).exits(0).json();
    assert_eq!(json["roles"]["reading"], 5);
    assert_eq!(json["set_aside"]["reading"][4], "course/5.md");
}
