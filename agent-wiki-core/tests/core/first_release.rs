//! A program written against the first release. It uses all that the crate's root exported then,
//! and must compile and pass for good: never edit it to fit a change.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use agent_wiki_core::{
    Config, Entry, Finding, Kind, Note, Origin, Page, Place, Project, Severity, Skip, Status,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

fn is_shared<T: Debug + Send + Sync + Unpin + 'static>() {}
fn is_value<T: Clone + Debug + Send + Sync + 'static>() {}
fn is_comparable<T: Clone + Eq>() {}
fn is_name<T: Copy + Ord + Hash + Serialize>() {}
fn is_written<T: Serialize>() {}
fn is_read<T: DeserializeOwned>() {}
fn is_shown<T: Display>() {}
fn is_error<T: Copy + Eq + std::error::Error>() {}

const _: &[fn()] = &[
    is_shared::<Project>,
    is_value::<(Config, Entry, Finding, Kind, Note, Origin, Page, Place, Severity, Skip, Status)>,
    is_comparable::<(Finding, Page, Place)>,
    is_name::<(Kind, Origin, Severity, Status)>,
    is_written::<(Entry, Finding, Place)>,
    is_read::<(Kind, Severity, Status)>,
    is_shown::<Kind>,
    is_shown::<Status>,
    is_error::<Skip>,
];

fn project() -> Project {
    let read: fn(&str, &[u8]) -> Result<Note, Skip> = Note::read;
    let new: fn(&str, Config, Vec<Note>) -> Project = Project::new;
    let decisions = "# Decisions\n\n## 2026-06-15\n\n- Cache tide tables for six hours.\n";
    let older = decisions.replace("06-15", "05-01") + "\n```\n";
    let notes = [read("b.md", older.as_bytes()), read("a.md", decisions.as_bytes())];
    new("Harbour", Config::default(), notes.into_iter().flatten().collect())
}

#[test]
fn notes_and_their_warnings() {
    let project = project();
    let (name, notes): (&str, &[Note]) = (project.name(), project.notes());
    assert_eq!((name, notes[0].path(), notes[0].title()), ("Harbour", "a.md", "Decisions"));
    let warnings: &[Finding] = notes[1].warnings();
    let Finding { rule, severity, path, line, message, hint, .. } = warnings[0].clone();
    let fields: (&'static str, Severity, String, Option<u32>) = (rule, severity, path, line);
    assert_eq!(fields, ("unclosed-fence", Severity::Warning, "b.md".to_owned(), Some(7)));
    let _: (String, Option<String>) = (message, hint);
    assert_eq!(Finding::warning("a-rule", "a.md", "Words").severity, Severity::Warning);
    assert_eq!(Note::read("a.md", b"---\nprivate: true\n---\n").err(), Some(Skip::Private));
}

#[test]
fn entries_and_pages() {
    let project = project();
    let entries: &[Entry] = project.entries();
    let entry = &entries[0];
    let what: (Kind, Option<Status>, Origin, &str) =
        (entry.kind(), entry.status(), entry.origin(), entry.text());
    let text = "Cache tide tables for six hours.";
    assert_eq!(what, (Kind::Decision, Some(Status::Active), Origin::Stated, text));
    let place: (&str, usize, usize, Option<String>) =
        (entry.path(), entry.line(), entry.end_line(), entry.date());
    assert_eq!(place, ("a.md", 5, 5, Some("2026-06-15".to_owned())));
    let (rule, also): (&str, &[Place]) = (entry.rule(), entry.also());
    assert!(!rule.is_empty());
    assert_eq!((also[0].path(), also[0].line(), also[0].end_line()), ("b.md", 5_usize, 5_usize));

    let pages: Vec<Page> = project.pages();
    let Page { text: index, .. } =
        pages.into_iter().find(|page| page.path == "DECISIONS_INDEX.md").unwrap();
    assert!(index.contains(text));
}

#[test]
fn the_names_of_the_enums() {
    use {Kind::*, Status::*};
    let (kinds, statuses): (&[Kind], &[Status]) = (Kind::ALL, Status::ALL);
    assert!([Decision, Bug, Architecture, Prompt, Question].iter().all(|it| kinds.contains(it)));
    let known = [Active, Proposed, Rejected, Superseded, Open, Resolved];
    assert!(known.iter().all(|it| statuses.contains(it)));
    let names: [&'static str; 2] = [Bug.name(), Open.name()];
    assert_eq!((names, Superseded.is_dead(), Open.is_dead()), (["bug", "open"], true, false));
    assert!([Severity::Error, Severity::Warning, Severity::Info].is_sorted());
    assert!([Origin::Stated, Origin::Sourced, Origin::Captured].is_sorted());
    let _ = [Skip::Private, Skip::Generated, Skip::Binary, Skip::TooLarge, Skip::Drawing];
}
