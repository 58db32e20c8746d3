//! What becomes an entry. In these notes `⇒ kind status rule` ends each line on which one must
//! start (status and rule may be left out). Every other line is a near miss, and must give none.

mod cases;
mod directives;
mod languages;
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
    compare(notes).unwrap_or_else(|difference| panic!("{difference}"))
}

#[test]
fn every_promise_is_kept() {
    let cases = include_str!("../../../../fixtures/promises.txt").split("\n=== ").skip(1);
    let broken = cases.filter_map(|case| {
        let mut parts = case.split("\n@");
        let name = parts.next()?;
        let notes: Vec<_> = parts.map(|note| note.split_once('\n').unwrap()).collect();
        compare(&notes).err().map(|difference| format!("{name}: {difference}\n"))
    });
    let broken: String = broken.collect();
    assert!(broken.is_empty(), "{broken}");
}

fn compare(notes: &[(&str, &str)]) -> Result<Project, String> {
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
    let missed = wanted.iter().filter(|it| !entries.iter().any(|entry| fits((entry, it))));
    let wrong = entries.iter().filter(|entry| !wanted.iter().any(|it| fits((entry, it))));
    let wrong = wrong.map(|it| format!("{}:{} {}: {}", it.path(), it.line(), facts(it), it.text()));
    let difference =
        format!("missed {:?}, wrong {:?}", missed.collect::<Vec<_>>(), wrong.collect::<Vec<_>>());
    let is_same = entries.len() == wanted.len() && entries.iter().zip(&wanted).all(fits);
    if is_same { Ok(project) } else { Err(difference) }
}

fn facts(entry: &Entry) -> String {
    let status = entry.status().map_or("-".to_owned(), |it| it.to_string());
    let date = entry.date().unwrap_or("undated".to_owned());
    format!("{} {status} {} {date} {}", entry.kind(), entry.rule(), entry.standing())
}

fn texts(project: &Project) -> Vec<&str> {
    project.entries().iter().map(Entry::text).collect()
}
