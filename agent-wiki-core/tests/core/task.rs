//! The context for a file, for a task that the notes know little of, and before an edit.

use crate::support::project;
use agent_wiki_core::{Context, ContextOptions, Project};

fn places(context: &Context) -> Vec<String> {
    assert!(context.items.iter().all(|it| context.text.contains(&it.text)));
    context.items.iter().map(|it| format!("{} {}:{}", it.section, it.path, it.line)).collect()
}

fn recalled(project: &Project, file: &str) -> Vec<String> {
    places(&project.context(&ContextOptions::new().recall([file])))
}

#[test]
fn the_one_open_task_comes_before_all_finished_ones() {
    let task = |status: &str, text: &str| {
        format!("---\nstatus: {status}\nagent-wiki: plan\n---\n{text}\n")
    };
    let mut notes: Vec<_> = (0..9)
        .map(|n| {
            (
                format!("tasks/{n}.md"),
                task(
                    "Done",
                    &format!("Moved part{n} of `src/ui/board.ts` into `src/ui/board.ts`."),
                ),
            )
        })
        .collect();
    notes.push((
        "tasks/z.md".to_owned(),
        task("To Do", "Dragging a card is slow, see board.ts:40."),
    ));
    let notes: Vec<_> = notes.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    let context =
        project(&notes).context(&ContextOptions::new().task("./src/ui/board.ts").budget(150));
    assert_eq!(places(&context)[0], "tasks tasks/z.md:5");
}

#[test]
fn a_file_is_named_in_many_ways_and_another_file_is_not_it() {
    for (written, is_meant) in [
        ("`src/upload/queue.rs`", true),
        ("upload/queue.rs:12", true),
        ("queue.rs", true),
        ("[the queue](../src/upload/queue.rs#L4)", true),
        ("https://x.test/blob/main/src/upload/queue.rs", true),
        ("`src/upload/`", true),
        ("`src/upload/*.rs`", true),
        ("`src/mail/queue.rs`", false),
        ("`src/upload/queue.rs.bak`", false),
        ("`src/upload/old_queue.rs`", false),
        ("`src/`", false),
        ("`*.rs`", false),
        ("the upload queue", false),
    ] {
        let project =
            project(&[("Log.md", &format!("# Decisions\n\n- Keep retries out of {written}.\n"))]);
        assert_eq!(
            recalled(&project, "src/upload/queue.rs").len(),
            usize::from(is_meant),
            "{written}"
        );
    }
    let common = project(&[("Log.md", "# Decisions\n\n- Keep logic out of `mod.rs`.\n")]);
    assert_eq!(recalled(&common, "src/upload/mod.rs"), [""; 0]);
}

#[test]
fn a_note_covers_files_by_its_properties() {
    for property in
        ["paths:\n  - src/api/**", "globs: docs/*, src/api/**/*.{ts,tsx}", "applyTo: 'src/api/'"]
    {
        let project = project(&[(
            "Api.md",
            &format!("---\n{property}\n---\nHandlers validate their input.\n"),
        )]);
        let context = project.context(&ContextOptions::new().task("src/api/v2/users.ts"));
        assert_eq!(context.items[0].text, "Handlers validate their input.", "{property}");
        assert_eq!(recalled(&project, "src/api/v2/users.ts").len(), 1, "{property}");
        assert_eq!(recalled(&project, "src/web/users.ts").len(), 0, "{property}");
    }
}

#[test]
fn a_recall_is_short_and_holds_only_rules_decisions_and_open_bugs() {
    let many: String =
        (0..40).map(|n| format!("- Keep valve{n} beside pump{n} in `src/pump.rs`.\n")).collect();
    let project = project(&[
        ("AGENTS.md", "# Rules for agents\n\n- Never edit `src/gauge.rs` by hand.\n"),
        (
            "Bugs.md",
            "# Bugs\n\n## The gauge drifts in frost\n\n- Status: open\n- File: `src/gauge.rs`\n",
        ),
        (
            "Log.md",
            &format!("# Decisions\n\n{many}\n# Open questions\n\n- Who wrote `src/horn.rs`?\n"),
        ),
    ]);
    let recall = |options: ContextOptions, file| project.context(&options.recall([file]));
    let gauge = recall(ContextOptions::new(), "src/gauge.rs");
    assert_eq!(places(&gauge), ["bugs Bugs.md:3", "rules AGENTS.md:3"]);
    assert!(gauge.text.contains("drifts in frost"));
    assert_eq!(recall(ContextOptions::new().loaded(["AGENTS.md"]), "src/gauge.rs").items.len(), 1);
    assert!((250..=300).contains(&recall(ContextOptions::new(), "src/pump.rs").tokens));
    assert_eq!(recall(ContextOptions::new(), "src/horn.rs").text, "");
}

#[test]
fn a_task_stops_at_weak_matches_and_names_the_words_that_no_note_has() {
    let charts: String = (0..20)
        .map(|n| format!("## Panel {n}\n\nThe dashboard chart shows gauge{n}.\n\n"))
        .collect();
    let project = project(&[("Charts.md", &charts)]);
    let context = project.context(&ContextOptions::new().task("Add a kubernetes helm chart"));
    assert!(context.items.is_empty(), "{}", context.text);
    assert!(
        context.text.contains("These words occur in no note: kubernetes, helm."),
        "{}",
        context.text
    );
    assert_eq!(
        project.context(&ContextOptions::new().task("add a dashboard chart")).items.len(),
        20
    );
}
