//! `context --for`: the decisions, bugs and passages that bear on one task or file.

use super::medium::{Medium, Writer, flat};
use super::{Reader, TERSE_BELOW};
use crate::model::{Entry, Inline, Kind, Origin};
use crate::project::Project;
use crate::select::{Length, Passage, Query, rank};
use crate::text::sentences::shorten;
use crate::views::search::SearchResult;

/// A passage that scores less than this share of the best one only shares a word with the task.
const LEAST_SHARE: f32 = 0.35;
/// About the shortest line, in bytes, which bounds how many passages are worth ranking.
const SHORT_LINE: usize = 60;
/// How many places of dead entries are pointed to.
const MOST_POINTERS: usize = 5;
/// In bytes, for a heading or the task that a line repeats.
const LONGEST_LABEL: usize = 80;

const HEADINGS: [&str; 6] = [
    "\n## Rules and prompts\n",
    "\n## Decisions\n",
    "\n## Open bugs\n",
    "\n## Open questions\n",
    "\n## Passages\n",
    "\n## No longer current, so not quoted\n",
];
const DEAD: usize = HEADINGS.len() - 1;

/// The best passages in at most `bytes`, where those hold at least the opening and closing lines.
pub(super) fn text(
    project: &Project,
    task: &str,
    folder: &str,
    reader: Reader,
    bytes: usize,
) -> String {
    let medium = Medium::Text { folder, reader };
    let writer = Writer { project, medium, is_terse: bytes < TERSE_BELOW };
    let mut text = writer.text_opening(&format!("context for \"{}\"", label(task)), folder);

    let mut passages = rank(project, &Query::parse(task), None, bytes / SHORT_LINE + 1).passages;
    let least = passages.first().map_or(0.0, |best| best.score * LEAST_SHARE);
    passages.retain(|passage| passage.score >= least);
    passages.sort_by_key(|passage| project.notes[passage.note].origin == Origin::Captured);
    let found = passages.len();

    let mut room = bytes.saturating_sub(text.len() + closing(found, found, reader).len());
    let mut parts: [Vec<String>; HEADINGS.len()] = Default::default();
    for passage in passages {
        let entry = passage.entry.map(|id| &project.entries()[id]);
        let (part, line) = (part_of(entry), line(project, passage, entry));
        let cost = line.len() + if parts[part].is_empty() { HEADINGS[part].len() } else { 0 };
        let is_one_too_many = part == DEAD && parts[part].len() == MOST_POINTERS;
        if cost <= room && !is_one_too_many {
            room -= cost;
            parts[part].push(line);
        }
    }
    for (heading, lines) in HEADINGS.iter().zip(&parts).filter(|(_, lines)| !lines.is_empty()) {
        text.extend([*heading, &lines.concat()]);
    }
    let shown: usize = parts.iter().map(Vec::len).sum();
    text + &closing(found, found - shown, reader)
}

fn part_of(entry: Option<&Entry>) -> usize {
    match entry {
        Some(entry) if entry.is_dead() => DEAD,
        // Only the author gives agents their rules.
        Some(entry) if entry.kind == Kind::Prompt && entry.origin == Origin::Stated => 0,
        Some(entry) if entry.kind == Kind::Decision => 1,
        Some(entry) if entry.kind == Kind::Bug => 2,
        Some(entry) if entry.kind == Kind::Question => 3,
        _ => 4,
    }
}

fn line(project: &Project, passage: Passage, entry: Option<&Entry>) -> String {
    let is_inside = |entry: &&Entry| {
        entry.place.note == passage.note
            && entry.place.block < passage.block
            && entry.status.is_some()
    };
    // A passage from the middle of a decision says little without the decision.
    let subject = entry.filter(is_inside).map(|entry| Length::Clause.cut(entry.text.inline()));
    let opens_entry = entry.is_some_and(|entry| entry.status.is_some()) && subject.is_none();
    let result = SearchResult::new(project, passage);
    let citation = flat(&result.citation());
    if entry.is_some_and(Entry::is_dead) {
        return format!("- {} ({citation})\n", flat(&result.label().unwrap_or_default()));
    }
    let subject = subject.map(|subject| flat(subject.as_str()));
    let heading = result.heading.as_deref().filter(|_| !opens_entry).map(label).filter(|heading| {
        let start = heading.trim_end_matches('…');
        !subject
            .as_ref()
            .is_some_and(|it| it.contains(start) || start.contains(it.trim_end_matches(['…', '.'])))
    });
    let place = subject.into_iter().chain(heading).collect::<Vec<_>>().join(" › ");
    let place = if place.is_empty() { place } else { format!("[{place}] ") };
    let standing = match (result.origin, entry.and_then(Entry::status)) {
        (Origin::Captured, _) => "Captured: ",
        (Origin::Sourced, _) => "Sourced: ",
        (_, Some(crate::model::Status::Proposed)) => "Proposed: ",
        _ => "",
    };
    format!("- {standing}{place}{} ({citation})\n", flat(&result.text))
}

fn label(text: &str) -> String {
    flat(shorten(Inline::plain(text), LONGEST_LABEL).as_str())
}

fn closing(found: usize, left_out: usize, reader: Reader) -> String {
    let (search, context) = match reader {
        Reader::Shell => ("`agent-wiki search`", "`agent-wiki context`"),
        Reader::Mcp => ("the `search` tool", "`context` without `for`"),
    };
    match (found, left_out) {
        (0, _) => {
            format!("\nNothing in the notes matches. For what holds in general: {context}.\n")
        }
        (_, 0) => format!("\nMore: {search}.\n"),
        (_, 1) => format!("\nLeft out: 1 other match. More: {search}.\n"),
        _ => format!("\nLeft out: {left_out} other matches. More: {search}.\n"),
    }
}
