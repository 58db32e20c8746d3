//! The one briefing behind `AGENT_CONTEXT.md` and `context`, put together from its parts.

use super::choice::{Choice, Outcome, choose};
use super::medium::{Medium, Writer};
use super::quotation::{Quotation, quotation};
use super::section::Section;
use super::{BYTES_PER_TOKEN, ContextItem, Reader, TERSE_BELOW, closing, further};
use crate::model::{BlockId, NoteId, Origin};
use crate::project::Project;
use crate::project::inbox::{recent_entries, shown_entries};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// The list of notes takes at most this part of the budget.
const NOTES_PART: usize = 18;
const INBOX_WARNING: &str = "`INBOX/` cannot be rebuilt.\n";

pub(super) struct Briefing {
    pub(super) text: String,
    pub(super) items: Vec<ContextItem>,
    outcomes: FxHashMap<(NoteId, BlockId), Outcome>,
}

/// The briefing in at most `bytes`, where those hold at least its opening and closing lines.
pub(super) fn briefing(
    project: &Project,
    medium: Medium<'_>,
    bytes: usize,
    loaded: &[NoteId],
) -> Briefing {
    let writer = Writer { project, medium, is_terse: bytes < TERSE_BELOW };
    let is_page = matches!(medium, Medium::Page { .. });
    let mut captured = if is_page { shown_entries(project) } else { recent_entries(project) };
    captured.retain(|&id| project.entries()[id].origin == Origin::Captured);
    // Its bytes are kept free with or without an inbox, so that an inbox displaces no line.
    let warning = if is_page { INBOX_WARNING } else { "" };

    let mut text = writer.opening();
    let notes = further::notes(writer, bytes / NOTES_PART);
    let room = bytes.saturating_sub(
        text.len() + notes.len() + closing::text(writer, &[], true).len() + warning.len(),
    );
    let Choice { mut lines, outcomes, .. } = choose(writer, room, loaded, &captured);
    let shown = lines.iter().filter(|it| it.section == Section::Captured).count();
    let closing = closing::text(writer, &lines, shown < captured.len());

    // A note's lines stand together, so that it is cited once.
    let mut first_of = FxHashMap::default();
    lines
        .iter()
        .enumerate()
        .for_each(|(at, it)| _ = first_of.entry((it.section, it.note)).or_insert(at));
    let introduction =
        lines.first().filter(|it| it.section == Section::Purpose).map(|it| (it.note, it.block));
    lines.sort_by_key(|it| {
        (
            it.section,
            first_of[&(it.section, it.note)],
            Some((it.note, it.block)) != introduction,
            Reverse(it.date),
            it.line,
        )
    });
    lines.dedup_by(|next, line| line.absorb(project, next));
    let mut items = Vec::new();
    for section in lines.chunk_by(|a, b| a.section == b.section) {
        text += section[0].section.heading();
        for (at, line) in section.iter().enumerate() {
            text += &writer.line(line, at == 0 || section[at - 1].note != line.note);
            items.push(ContextItem::of(project, line));
        }
    }
    text.extend([notes, closing]);
    if project.config.inbox_in_pages
        && project.notes.iter().any(|note| note.origin == Origin::Captured)
    {
        text += warning;
    }
    Briefing { text, items, outcomes }
}

impl ContextItem {
    fn of(project: &Project, line: &Quotation) -> Self {
        let (section, path) = (line.section.name(), project.notes[line.note].path().to_owned());
        Self {
            section,
            text: super::medium::plain(line),
            path,
            line: line.line,
            end_line: line.end_line,
        }
    }
}

/// What the briefing makes of each statement, at the configured budget.
pub(crate) struct Briefed(Briefing);

pub(crate) fn briefed(project: &Project) -> Briefed {
    let medium = Medium::Text { folder: "", reader: Reader::Shell };
    Briefed(briefing(project, medium, project.config.budget.saturating_mul(BYTES_PER_TOKEN), &[]))
}

impl Briefed {
    /// Whether a line quotes the block, and why or why not.
    pub(crate) fn verdict(
        &self,
        project: &Project,
        note: NoteId,
        block: BlockId,
    ) -> (bool, &'static str) {
        let (path, line) = (project.notes[note].path(), project.notes[note].block(block).line());
        let is_covered = self
            .0
            .items
            .iter()
            .any(|it| it.path == path && (it.line..=it.end_line).contains(&line));
        match self.0.outcomes.get(&(note, block)) {
            Some(Outcome::Pinned) => (true, "it is pinned"),
            Some(Outcome::Introduces) => (true, "it says what the project is"),
            Some(Outcome::Salient) => (true, "it is among the most salient statements"),
            _ if is_covered => (false, "it is part of a statement that has a line"),
            Some(Outcome::Repeats) => (false, "another line says the same"),
            Some(Outcome::NoRoom) => (false, "more salient statements fill the budget"),
            None if project.profile(note).role.is_set_aside() => (false, "its note is set aside"),
            None if !project.validity(note, block).is_current() => (false, "it is not current"),
            None if quotation(project, note, block).is_none() => {
                (false, "it says nothing alone, or is listed in another place")
            }
            None => (false, "its salience is too low"),
        }
    }
}
