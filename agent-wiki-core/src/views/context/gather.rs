//! Finds the lines that each part of the context could show, and puts the most wanted first.

use super::line::{Line, Part, Quote};
use super::medium::Medium;
use super::stated;
use crate::model::{Entry, Kind, NoteId, Origin, Rich, Status};
use crate::project::Project;
use crate::project::inbox::{shown_entries as recent_entries, shown_entries};
use crate::views::pages::overview;
use jiff::civil::Date;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The largest folders have a line each. The others' notes are only counted.
const MOST_FOLDERS: usize = 8;

pub(super) struct Gathered<'a> {
    /// By [`Part`].
    pub(super) lines: [Vec<Line>; Part::ALL.len()],
    /// Every entry that an index lists, the dead ones too.
    pub(super) entries: Vec<&'a Entry>,
    /// Whether the rules are the author's own choice, and not picked from the prompt entries.
    pub(super) has_key_rules: bool,
    /// How many handwritten notes there are.
    pub(super) notes: usize,
}

/// No part gets more than `most` lines.
pub(super) fn gather<'a>(project: &'a Project, medium: Medium<'_>, most: usize) -> Gathered<'a> {
    let ids = match medium {
        Medium::Page { .. } => shown_entries(project),
        Medium::Text { .. } => recent_entries(project),
    };
    let entries: Vec<&Entry> = ids.into_iter().map(|id| &project.entries()[id]).collect();
    let key_rules = stated::key_rules(project);
    let has_key_rules = !key_rules.is_empty();

    let mut wanted: [Vec<&Entry>; Part::ALL.len()] = Default::default();
    for entry in entries.iter().filter(|entry| !entry.is_dead() && !is_key_rule(project, entry)) {
        if let Some(part) = part_of(entry).filter(|&it| it != Part::Rules || !has_key_rules) {
            wanted[part as usize].push(entry);
        }
    }
    let mut lines = wanted.map(|mut entries| {
        entries.sort_by_cached_key(|entry| priority(project, entry));
        quotes(entries.into_iter().take(most).map(Quote::of_entry))
    });
    if has_key_rules {
        lines[Part::Rules as usize] = quotes(key_rules.into_iter().take(most));
    }
    let mut focus = stated::focus(project);
    let parts = lines.iter().flatten().filter_map(Line::as_quote);
    let elsewhere: FxHashSet<_> = parts.map(|quote| (quote.note, quote.line)).collect();
    focus.retain(|quote| !elsewhere.contains(&(quote.note, quote.line)));
    lines[Part::Focus as usize] = quotes(focus.into_iter().take(most));
    lines[Part::Overview as usize] = quotes(overview(project).map(|it| introduction(project, it)));
    lines[Part::Notes as usize] = notes(project, &entries, most);

    let notes = project.notes.iter().filter(|note| note.origin == Origin::Stated).count();
    Gathered { lines, entries, has_key_rules, notes }
}

fn quotes(quotes: impl IntoIterator<Item = Quote>) -> Vec<Line> {
    quotes.into_iter().map(Line::Quote).collect()
}

pub(super) fn is_key_rule(project: &Project, entry: &Entry) -> bool {
    let lines = project.notes[entry.place.note].key_rules.as_ref();
    entry.origin == Origin::Stated && lines.is_some_and(|lines| lines.contains(&entry.place.line))
}

fn part_of(entry: &Entry) -> Option<Part> {
    match (entry.origin, entry.kind) {
        // Only the author gives agents their rules.
        (Origin::Captured, Kind::Prompt) | (Origin::Sourced, _) => None,
        (Origin::Captured, _) => Some(Part::Captured),
        (_, Kind::Prompt) => entry.is_agent_rule.then_some(Part::Rules),
        (_, Kind::Question) => Some(Part::Questions),
        (_, Kind::Decision) => Some(Part::Decisions),
        (_, Kind::Bug) => Some(Part::Bugs),
        // A diagram's line is only its caption.
        (_, Kind::Architecture) => entry.verbatim.is_none().then_some(Part::Architecture),
    }
}

/// Sorts the newest first, then those of the most linked notes.
fn priority(project: &Project, entry: &Entry) -> impl Ord + use<> {
    let (note, line) = (entry.place.note, entry.place.line);
    let links = project.links().backlinks(note).len() + entry.also.len().min(3);
    let is_log = entry.kind == Kind::Decision || entry.origin == Origin::Captured;
    // A log without dates still grows at its end, and records are numbered upwards.
    let latest = is_log.then_some(Reverse((note, line)));
    // How a system is built is told from the top down, in the note that is about it.
    let is_architecture = entry.kind == Kind::Architecture;
    let is_aside = is_architecture && !stated::is_about_architecture(&project.notes[note]);
    let date = entry.date.filter(|_| !is_architecture);
    let links = if is_architecture { project.links().backlinks(note).len() } else { links };
    let is_proposed = entry.status == Some(Status::Proposed);
    (is_proposed, is_aside, Reverse(date), Reverse(links), latest, note, line)
}

/// The overview's paragraphs as one, cited where the first of them starts.
fn introduction(project: &Project, (note, paragraphs): (NoteId, Vec<Rich>)) -> Quote {
    let mut text = Rich::default();
    for paragraph in &paragraphs {
        text.push_str(if text.as_str().is_empty() { "" } else { " " });
        text.push(paragraph.inline());
    }
    let opening = text.as_str().split(' ').take(3).collect::<Vec<_>>().join(" ");
    let mut blocks = project.notes[note].blocks().filter(|block| !block.is_heading());
    let start = blocks.find(|block| block.text().replace('\n', " ").contains(&opening));
    let (block, line) = start.map_or((0, 1), |block| (block.id(), block.line()));
    Quote { note, block, line, text, label: None, date: None, kind: None }
}

/// The folders, then the notes: those at the top, the most linked and the newest first.
fn notes(project: &Project, entries: &[&Entry], most: usize) -> Vec<Line> {
    let mut newest: FxHashMap<NoteId, Option<Date>> = FxHashMap::default();
    for entry in entries {
        let date = newest.entry(entry.place.note).or_default();
        *date = entry.date.max(*date);
    }
    let mut folders: BTreeMap<&str, usize> = BTreeMap::new();
    let mut ids = Vec::new();
    for (id, note) in project.notes.iter().enumerate().filter(|it| it.1.origin == Origin::Stated) {
        if let Some((folder, _)) = note.path().split_once('/') {
            *folders.entry(folder).or_default() += 1;
        }
        // Its very name would tell of a decision that no longer holds.
        if !project.entries_of(id).first().is_some_and(|it| it.is_dead() && it.place.block == 0) {
            ids.push(id);
        }
    }
    ids.sort_by_cached_key(|&id| {
        let is_nested = project.notes[id].path().contains('/');
        let date = newest.get(&id).copied().flatten();
        (is_nested, Reverse(project.links().backlinks(id).len()), Reverse(date), id)
    });
    let mut folders: Vec<_> = folders.into_iter().collect();
    folders.sort_by_key(|&(_, notes)| Reverse(notes));
    let folders = folders.into_iter().take(MOST_FOLDERS);
    let folders = folders.map(|(path, notes)| Line::Folder { path: format!("{path}/"), notes });
    folders.chain(ids.into_iter().take(most).map(Line::Note)).collect()
}
