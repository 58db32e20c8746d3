//! Entries as bullets, with one citation for each run that shares it.

use crate::markdown::{PageContext, fence};
use crate::model::{Entry, EntryId, Kind, Origin, Status};
use crate::note::{Block, BlockKind};
use crate::project::Project;
use crate::text::dates::first_date;
use std::cmp::Reverse;

/// How many other places, and how many replaced entries, one line names.
const MOST_REFERENCES: usize = 3;
/// In bytes. Longer diagrams and prompts are cut at a line.
const LONGEST_VERBATIM: usize = 16_000;

/// Handwritten before captured, dated before undated, and otherwise as they stand in the notes.
pub(crate) fn newest_first(project: &Project, ids: &mut [EntryId]) {
    let entries = project.entries();
    ids.sort_by_key(|&id| (entries[id].origin, Reverse(entries[id].date), id));
}

/// The entries in the order given. Each group of them opens with a blank line.
pub(crate) fn entry_list(page: PageContext<'_>, ids: &[EntryId]) -> String {
    list(page, ids, |_| None)
}

/// [`entry_list`], with each diagram and pasted prompt whole.
pub(super) fn full_entry_list(page: PageContext<'_>, ids: &[EntryId]) -> String {
    list(page, ids, |entry| Some(page.project.notes[entry.place.note].block(entry.verbatim?)))
}

fn list<'a>(
    page: PageContext<'a>,
    ids: &[EntryId],
    verbatim: impl Fn(&Entry) -> Option<Block<'a>>,
) -> String {
    let (mut out, mut last_citation) = (String::new(), String::new());
    for entry in ids.iter().map(|&id| &page.project.entries()[id]) {
        let (mut citation, mut line) = (page.cite_entry(entry), entry_line(page, entry));
        // Where the date goes depends on this entry alone, so that a new one moves no other line.
        if let Some(date) = entry.date {
            let block = page.block(&entry.place);
            if block.heading().is_none() || first_date(block.text()) != Some(date) {
                let date = date.to_string();
                if !citation.contains(&date) {
                    citation = format!("{citation}, {date}");
                }
            } else if first_date(entry.text()) != Some(date) {
                line = format!("{line} ({date})");
            }
        }
        if citation != last_citation {
            out.extend(["\n", &citation, "\n"]);
            last_citation = citation;
        }
        out.extend(["- ", &line, "\n"]);
        if let Some(block) = verbatim(entry) {
            out.extend(
                whole(block)
                    .lines()
                    .flat_map(|it| [if it.is_empty() { "" } else { "  " }, it, "\n"]),
            );
        }
    }
    out
}

/// What follows the bullet: the status, the text, what it replaces and where else it stands.
pub(crate) fn entry_line(page: PageContext<'_>, entry: &Entry) -> String {
    let text = page.quote(entry.place.note, entry.text.inline());
    let mut line = match status_words(page, entry) {
        Some(words) => format!("*{words}:* {text}"),
        None => text,
    };
    let entries = page.project.entries();
    let verb = if entry.kind == Kind::Decision { "Replaces" } else { "Settles" };
    let retired =
        entry.retires.iter().map(|&id| &entries[id]).filter(|it| it.origin <= entry.origin);
    push_references(&mut line, verb, retired.map(|it| page.refer_to(it)));

    let others = entry.also.iter().filter(|place| {
        place.note != entry.place.note && page.project.notes[place.note].origin == Origin::Stated
    });
    let mut notes: Vec<_> = others.map(|place| place.note).collect();
    notes.dedup();
    push_references(&mut line, "Also in", notes.into_iter().map(|note| page.cite_note(note)));
    line
}

/// `None` for what simply holds.
pub(super) fn status_words(page: PageContext<'_>, entry: &Entry) -> Option<String> {
    let by = entry.retired_by.map(|id| page.refer_to(&page.project.entries()[id]));
    let status = match (entry.status, by) {
        (Some(Status::Superseded), Some(by)) => Some(format!("Superseded by {by}")),
        (Some(Status::Superseded), None) => Some("Superseded".to_owned()),
        (Some(Status::Proposed), _) => Some("Proposed".to_owned()),
        (Some(Status::Rejected), _) => Some("Rejected".to_owned()),
        (Some(Status::Resolved), by) => {
            let word = if entry.kind == Kind::Question { "Answered" } else { "Resolved" };
            Some(by.map_or(word.to_owned(), |by| format!("{word} in {by}")))
        }
        _ => None,
    };
    match (entry.origin, status) {
        (Origin::Captured, Some(status)) => Some(format!("{status}, captured")),
        (Origin::Captured, None) => Some("Captured".to_owned()),
        (_, status) => status,
    }
}

fn push_references(line: &mut String, words: &str, mut links: impl Iterator<Item = String>) {
    let mut named: Vec<_> = links.by_ref().take(MOST_REFERENCES).collect();
    named.dedup();
    if !named.is_empty() {
        let more = if links.next().is_some() { " and more" } else { "" };
        line.extend([" *", words, " ", &named.join(", "), more, ".*"]);
    }
}

fn whole(block: Block<'_>) -> String {
    let (language, text) = if block.kind() == BlockKind::Fence {
        (block.label(), block.text().to_owned())
    } else {
        let lines = block.note().lines(block.line()..=block.end_line());
        ("text", lines.to_owned())
    };
    if text.len() <= LONGEST_VERBATIM {
        return fence(language, &text);
    }
    let head = &text[..text.floor_char_boundary(LONGEST_VERBATIM)];
    fence("text", head.rsplit_once('\n').map_or(head, |(lines, _)| lines))
        + "The rest is in the note."
}
