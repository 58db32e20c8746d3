//! Finds the lines that each part of the context could show, and puts the most wanted first.

use super::line::{Line, Part, Quote};
use super::medium::Medium;
use super::stated;
use crate::model::{Entry, Kind, NoteId, Origin, Place, Rich, Status};
use crate::note::Block;
use crate::project::Project;
use crate::project::inbox::{recent_entries, shown_entries};
use crate::views::pages::{is_dead_note, overview};
use crate::vocabulary::has_rule_word;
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
        match part_of(entry) {
            Some(Part::Rules) if has_key_rules => wanted[Part::Prompts as usize].push(entry),
            Some(part) => wanted[part as usize].push(entry),
            None => {}
        }
    }
    let mut lines = Part::ALL.map(|part| {
        let entries = &mut wanted[part as usize];
        put_in_order(project, part, entries);
        quotes(entries.iter().take(most).copied().map(Quote::of_entry))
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
        (_, Kind::Prompt) => Some(if entry.is_agent_rule { Part::Rules } else { Part::Prompts }),
        (_, Kind::Question) => Some(Part::Questions),
        (_, Kind::Decision) => Some(Part::Decisions),
        (_, Kind::Bug) => Some(Part::Bugs),
        // A diagram's line is only its caption.
        (_, Kind::Architecture) => entry.verbatim.is_none().then_some(Part::Architecture),
    }
}

/// Puts the most wanted first. `entries` come in order of path and line.
fn put_in_order(project: &Project, part: Part, entries: &mut [&Entry]) {
    let links = |entry: &Entry| project.links().backlinks(entry.place.note).len();
    let newest_and_most_linked = |entry: &Entry| {
        let is_proposed = entry.status == Some(Status::Proposed);
        // A captured repeat must not lift one handwritten entry over another.
        let repeats = entry.also.iter().filter(|it| project.notes[it.note].origin == entry.origin);
        (is_proposed, Reverse(entry.date), Reverse(links(entry) + repeats.take(3).count()))
    };
    match part {
        Part::Rules => {
            entries.sort_by_cached_key(|it| (!has_rule_word(it.text()), Reverse(links(it))))
        }
        // A log without dates still grows at its end, and records are numbered upwards.
        Part::Decisions | Part::Captured => {
            entries.reverse();
            entries.sort_by_cached_key(|entry| newest_and_most_linked(entry));
        }
        // In brief means broadly: the first few of each section, from the note that is about it.
        Part::Architecture => {
            const FEW: usize = 4;
            let section = |place: &Place| {
                (place.note, project.notes[place.note].block(place.block).heading().map(Block::id))
            };
            let sections = entries.chunk_by(|a, b| section(&a.place) == section(&b.place));
            let mut ranked: Vec<_> =
                sections.flat_map(|it| it.iter().copied().enumerate()).collect();
            ranked.sort_by_cached_key(|&(position, entry)| {
                let note = &project.notes[entry.place.note];
                let depth = note.path().matches('/').count();
                let is_detail = !stated::describes_the_whole(note);
                (is_detail, position / FEW, Reverse(links(entry)), depth)
            });
            entries.iter_mut().zip(ranked).for_each(|(slot, (_, entry))| *slot = entry);
        }
        _ => entries.sort_by_cached_key(|entry| newest_and_most_linked(entry)),
    }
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
        if !is_dead_note(project, id) {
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
