//! What becomes an entry. In these notes `⇒ kind status rule` ends each line on which one must
//! start (status and rule may be left out). Every other line is a near miss, and must give none.

mod cases;
mod dates;
mod directives;
mod kinds;
mod languages;
mod noise;
mod repeats;
mod replacement;
mod status;
mod units;
mod wording;

use crate::support::project;
use agent_wiki_core::{Entry, Project};

#[track_caller]
fn check(note: &str) -> Project {
    check_all(&[("Harbour.md", note)])
}

#[track_caller]
fn check_file(path: &str, note: &str) -> Project {
    check_all(&[(path, note)])
}

#[track_caller]
fn check_all(notes: &[(&str, &str)]) -> Project {
    let (mut wanted, mut plain) = (Vec::new(), Vec::new());
    for (path, note) in notes {
        let mut text = String::new();
        for (line, number) in note.lines().zip(1..) {
            let mut parts = line.split(" ⇒ ");
            text += parts.next().unwrap_or_default();
            text += "\n";
            wanted.extend(parts.map(|words| (*path, number, words)));
        }
        plain.push((*path, text));
    }
    wanted.sort_by_key(|&(path, line, _)| (path, line));
    let plain: Vec<_> = plain.iter().map(|(path, text)| (*path, text.as_str())).collect();
    let project = project(&plain);
    let entries = project.entries();
    let fits = |(entry, &(path, line, words)): (&Entry, &(&str, usize, &str))| {
        let facts = facts(entry);
        (entry.path(), entry.line()) == (path, line)
            && words.split(' ').all(|word| facts.split(' ').any(|fact| fact == word))
    };
    let found: Vec<_> =
        entries.iter().map(|it| format!("{}:{} {}", it.path(), it.line(), facts(it))).collect();
    assert!(
        entries.len() == wanted.len() && entries.iter().zip(&wanted).all(fits),
        "wanted {wanted:?}\n found {found:?}\n in {plain:?}"
    );
    project
}

fn facts(entry: &Entry) -> String {
    let status = entry.status().map_or("-".to_owned(), |it| it.to_string());
    let date = entry.date().unwrap_or("undated".to_owned());
    format!("{} {status} {} {date}", entry.kind(), entry.rule())
}

fn texts(project: &Project) -> Vec<&str> {
    project.entries().iter().map(Entry::text).collect()
}
