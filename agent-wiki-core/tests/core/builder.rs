//! What a builder makes of a folder's names, with no disk.

use agent_wiki_core::{Access, Config, Disk, Note, Project, ProjectBuilder, SkipReason};

/// Walks `paths`, in which a folder ends in `/`. Every note says `text`.
fn built(mut builder: ProjectBuilder, paths: &[&str], text: &str) -> Project {
    for path in paths {
        match path.strip_suffix('/') {
            Some(folder) => drop(builder.add_folder(folder)),
            None => builder.add_file(path, || Ok(1)).unwrap(),
        }
    }
    builder.build(|path| Ok(Note::read_document(path, text.as_bytes(), |_| Ok(Vec::new()))?))
}

fn builder(settings: &str) -> ProjectBuilder {
    ProjectBuilder::new("Harbour", Config::from_toml(settings).unwrap())
}

fn notes(project: &Project) -> Vec<&str> {
    project.notes().iter().map(Note::path).collect()
}

fn skipped(project: &Project) -> Vec<String> {
    project.skipped().iter().map(|it| format!("{}: {}", it.path, it.reason)).collect()
}

#[test]
fn an_excluded_folder_is_reported_once_and_its_names_are_withheld() {
    let paths = ["a.md", "Diary/", "Diary/2026/", "Diary/2026/Quarrel.md"];
    let project =
        built(builder("exclude = ['Diary']"), &paths, "# Bugs\n\n- See [[Quarrel]] on the pump.");
    assert_eq!(skipped(&project), ["Diary/: excluded by agent-wiki.toml"]);
    assert_eq!(notes(&project), ["a.md"]);
    assert!(project.pages().iter().all(|page| !page.text.contains("Quarrel")));
}

#[test]
fn of_the_wiki_only_the_inbox_is_read_and_nothing_is_reported() {
    let mut builder = builder("");
    assert_eq!(builder.add_folder("Agent Wiki"), Access::Read);
    assert_ne!(builder.add_folder("Agent Wiki/TOPICS"), Access::Read);
    let project = built(
        builder,
        &["Agent Wiki/BUGS_INDEX.md", "Agent Wiki/INBOX/", "Agent Wiki/INBOX/a.md"],
        "A.",
    );
    assert_eq!(notes(&project), ["Agent Wiki/INBOX/a.md"]);
    assert!(project.skipped().is_empty());
}

#[test]
fn documents_are_read_only_under_raw_and_when_asked_for() {
    let paths = ["raw/call.txt", "call.txt", "raw/chart.png"];
    assert!(built(builder(""), &paths, "A.").notes().is_empty());
    let project = built(builder("").with_documents(), &paths, "A.");
    assert_eq!(notes(&project), ["raw/call.txt"]);
    assert_eq!(skipped(&project), ["call.txt: not Markdown"]);
}

#[test]
fn a_note_that_cannot_be_read_is_an_objection_to_the_plan_unless_it_is_excluded() {
    let objection = |settings| {
        let project = built(builder(settings), &["a.md", ".Plan.md.icloud"], "A.");
        project.plan(Disk::new(), "now").unwrap().objection().map(ToString::to_string)
    };
    assert!(objection("").unwrap().ends_with("Plan.md: a cloud placeholder"));
    assert_eq!(objection("exclude = ['Plan.md']"), None);
}

#[test]
fn sizes_are_judged_before_anything_is_read() {
    let mut builder = builder("");
    builder.add_file("Huge.md", || Ok(17 << 20)).unwrap();
    builder.add_file("chart.png", || unreachable!("it is not read")).unwrap();
    builder.skip(".cache/", SkipReason::LinkLeadingOut);
    assert!(builder.wanted().is_empty());
    let project = builder.build(|_| unreachable!("nothing is wanted"));
    assert_eq!(
        skipped(&project),
        [".cache/: name starts with a dot", "Huge.md: larger than 16 MiB"]
    );
}

#[test]
fn a_note_is_found_by_its_path_or_by_the_end_of_it() {
    let project = built(builder(""), &["README.md", "api/README.md", "api/Plan.md"], "A.");
    let found = |name| project.notes_named(name).into_iter().map(Note::path).collect::<Vec<_>>();
    assert_eq!(found("./README.md"), ["README.md"]);
    assert_eq!(found("readme"), ["README.md", "api/README.md"]);
    assert_eq!(found("API\\plan"), ["api/Plan.md"]);
    assert!(found("lan.md").is_empty());
}
