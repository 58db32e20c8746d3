//! What the author wrote for a reader who has just arrived: the key rules and the current focus.

use super::line::Quote;
use crate::extract::{is_marked_done, is_retired};
use crate::model::{Inline, NoteId, Origin, Style};
use crate::note::{Block, BlockKind, Note};
use crate::parallel;
use crate::project::Project;
use crate::text::dates::first_date;
use crate::text::fold::{fold, words};
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary, is_current_focus, is_filler};
use jiff::civil::Date;
use std::cmp::Reverse;

/// Notes in which the author keeps the state of the work.
const STATUS_NOTES: &[&str] = &["activecontext", "active", "status", "now", "focus", "current"];
/// Folders whose notes tell of another time, or of no project at all.
const PAST_FOLDERS: &[&str] = &["archive", "archived", "archives", "old", "template", "templates"];

/// What stands between the `KEY-RULES` comments of the handwritten notes.
pub(super) fn key_rules(project: &Project) -> Vec<Quote> {
    let mut rules = Vec::new();
    for (id, note) in project.notes.iter().enumerate() {
        let Some(lines) =
            note.key_rules.as_ref().filter(|_| note.origin == Origin::Stated && !is_retired(note))
        else {
            continue;
        };
        let holds = still_holds(project, id);
        let blocks = note.blocks().filter(|block| lines.contains(&block.line()));
        let said = blocks.filter(|&block| !block.is_heading() && holds(block));
        rules.extend(said.map(|block| Quote::of_block(id, block, block.inline())));
    }
    rules
}

/// The statements under the likeliest "Current focus" of the project, the newest first.
pub(super) fn focus(project: &Project) -> Vec<Quote> {
    let found = parallel::map(&project.notes, |_, note| {
        let is_past = || {
            let folders = crate::model::path::folder(note.path());
            words(&fold(folders)).any(|folder| PAST_FOLDERS.contains(&folder)) || is_retired(note)
        };
        let markers: Vec<_> = note.blocks().filter_map(focus_marker).collect();
        if markers.is_empty() || note.origin != Origin::Stated || is_past() {
            return Vec::new();
        }
        markers
    });
    let mut markers: Vec<(NoteId, Block<'_>, Inline<'_>)> = found
        .into_iter()
        .enumerate()
        .flat_map(|(id, markers)| markers.into_iter().map(move |(block, rest)| (id, block, rest)))
        .collect();
    markers.sort_by_cached_key(|&(id, block, _)| likelihood(&project.notes[id], block));
    // A few more are tried, in case the likeliest is an empty section of a template.
    let stated = markers.into_iter().take(8).map(|(id, block, rest)| {
        let holds = still_holds(project, id);
        // What follows a title such as "Completed: offline charts" tells of that.
        let below = statements(block).take_while(|&it| it.is_item() || !is_done(it));
        let below = below.map(|block| (block, block.inline()));
        let mut quotes: Vec<Quote> = [(block, rest)]
            .into_iter()
            .chain(below)
            .filter(|&(block, text)| holds(block) && !text.is_empty() && !is_done(block))
            .filter(|(_, text)| !is_filler(text.as_str()) && !text.as_str().ends_with(':'))
            .map(|(block, text)| Quote::of_block(id, block, text))
            .collect();
        if quotes.iter().all(|quote| opening_date(quote).is_some()) {
            quotes.sort_by_key(|quote| Reverse((opening_date(quote), quote.line)));
        }
        quotes
    });
    stated.into_iter().find(|quotes| !quotes.is_empty()).unwrap_or_default()
}

/// A heading that announces the focus, or a line that opens `Current focus:`, with what follows.
fn focus_marker(block: Block<'_>) -> Option<(Block<'_>, Inline<'_>)> {
    const LONGEST_LABEL: usize = 48;
    let text = block.text();
    if block.is_heading() {
        // A note that is itself called "Focus" or "Now" is the project's only near the top.
        let note = block.note();
        let is_far_title = || text == note.name() && note.path().matches('/').count() > 1;
        let announces = text.len() <= LONGEST_LABEL && is_current_focus(text) && !is_far_title();
        return announces.then(|| (block, Inline::default()));
    }
    let colon = memchr::memchr(b':', &text.as_bytes()[..text.len().min(LONGEST_LABEL)])?;
    // `Now:` and `Focus:` open all sorts of lines, so it takes more than one word.
    let announces = block.kind() != BlockKind::Fence
        && text[..colon].trim().contains(' ')
        && is_current_focus(&text[..colon]);
    announces.then(|| (block, block.inline().after(colon + 1).trim()))
}

/// Sorts the likeliest first: a standing note before a dated one, of which the newest counts.
fn likelihood(note: &Note, marker: Block<'_>) -> impl Ord + use<> {
    let is_status_note = words(&fold(note.name())).any(|word| STATUS_NOTES.contains(&word));
    let above = || marker.ancestors().find_map(|block| first_date(block.text()));
    let date = first_date(note.name()).or_else(above);
    (!is_status_note, date.is_some(), Reverse(date), note.path().matches('/').count())
}

/// The paragraphs and outermost bullets below a marker. A subheading speaks for its section.
fn statements(marker: Block<'_>) -> impl Iterator<Item = Block<'_>> {
    marker
        .children()
        .flat_map(|child| {
            let only_introduces = child.text().is_empty() || child.text().ends_with(':');
            let inner = child.children().filter(move |_| only_introduces);
            [child].into_iter().chain(inner)
        })
        .filter(|block| !matches!(block.kind(), BlockKind::Fence | BlockKind::Table))
}

fn is_done(block: Block<'_>) -> bool {
    let label = block.text().split_once([':', '：']).map_or("", |(label, _)| label);
    matches!(block.kind(), BlockKind::Item { task: Some('x' | 'X' | '-'), .. })
        || Vocabulary::built_in().whole(label).has(Class::RESOLVED)
        || is_marked_done(block.inline())
}

/// The date that opens a line of a log.
fn opening_date(quote: &Quote) -> Option<Date> {
    let text = quote.text.as_str();
    first_date(head(text, 24))
}

/// Whether a note's name says that it describes the system, and not one part of it.
pub(super) fn describes_the_whole(note: &Note) -> bool {
    Vocabulary::built_in().whole(note.name()).has(Class::ARCHITECTURE)
        || words(&fold(note.name())).any(|word| word == "overview")
}

/// Tells whether a block of the note says something that is neither dead nor struck through.
fn still_holds(project: &Project, note: NoteId) -> impl Fn(Block<'_>) -> bool {
    // The lines of the dead entries, each range reaching as far as any before it.
    let mut reach = 0;
    let dead = project.entries_of(note).iter().filter(|entry| entry.is_dead()).map(|entry| {
        reach = entry.place.end_line.max(reach);
        (entry.place.line, reach)
    });
    let dead: Vec<(u32, u32)> = dead.collect();
    move |block| {
        let begun = &dead[..dead.partition_point(|&(line, _)| line <= block.last_line())];
        begun.last().is_none_or(|&(_, reach)| reach < block.line())
            && !project.dead_repeats().covers(note, block.line())
            && !block.text().is_empty()
            && !block.inline().has_style_at(Style::Strike, 0)
    }
}
