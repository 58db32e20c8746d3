//! The one selection behind `AGENT_CONTEXT.md` and `context`: which lines, and how long each is.

use super::TERSE_BELOW;
use super::closing::LeftOut;
use super::gather::gather;
use super::line::{Line, Part, Quote};
use super::medium::{Medium, Quoted, Writer};
use super::spending::spend;
use crate::model::{NoteId, Origin};
use crate::project::Project;
use crate::select::{Budget, Length};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// No line takes fewer bytes, which bounds how many are worth gathering.
const SHORTEST_LINE: usize = 8;
const INBOX_WARNING: &str = "`INBOX/` cannot be rebuilt.\n";

/// The context in at most `bytes`, where those hold at least its opening and closing lines.
pub(super) fn text(project: &Project, medium: Medium<'_>, bytes: usize) -> String {
    let gathered = gather(project, medium, bytes / SHORTEST_LINE);
    let writer = Writer { project, medium, is_terse: bytes < TERSE_BELOW };
    let groups = gathered.lines.each_ref().map(|lines| by_note(lines));
    let cost = |part: usize, index: usize, length: Length| {
        let (lines, part_of) = (&gathered.lines[part], Part::ALL[part]);
        let heading = if index == 0 { part_of.heading().len() } else { 0 };
        let group = lines[index].as_quote().map(|quote| &groups[part][&quote.note]);
        let opened = group.filter(|group| group[0] == index);
        let quotes = opened.into_iter().flatten().filter_map(|&at| lines[at].as_quote());
        heading + writer.line(part_of, &lines[index], length, &quotes.collect::<Vec<_>>()).len()
    };

    let mut text = writer.opening();
    let longest_closing = LeftOut::handwritten(project, &gathered, &[]).text(writer).len();
    // Its bytes are kept free with or without an inbox, so that an inbox displaces no line.
    let warning = if matches!(medium, Medium::Page { .. }) { INBOX_WARNING } else { "" };
    let bytes_before_warning = bytes.saturating_sub(warning.len());
    let room = bytes_before_warning.saturating_sub(text.len() + longest_closing);
    let mut budget = Budget::new(room, Part::ALL.len(), cost);
    spend(&mut budget, &gathered, bytes);
    let lengths = budget.into_lengths();

    let mut quoted = Quoted::default();
    for part in Part::ALL {
        let at = part as usize;
        let (lines, lengths) = (&gathered.lines[at], &lengths[at]);
        let body = match part {
            Part::Notes => writer.notes(&lines[..lengths.len()], lengths, &quoted),
            _ => write_quotes(&mut quoted, writer, part, lines, lengths, &groups[at]),
        };
        if !body.is_empty() {
            text.extend([part.heading(), &body]);
        }
    }
    let shown: Vec<&[Line]> =
        gathered.lines.iter().zip(&lengths).map(|(lines, shown)| &lines[..shown.len()]).collect();
    let left_out = LeftOut::handwritten(project, &gathered, &shown);
    // Not even the mention of captured entries may cost a handwritten one its place.
    let full = left_out.with_captured(&gathered, &shown).text(writer);
    let fits = text.len() + full.len() <= bytes_before_warning;
    text += &if fits { full } else { left_out.text(writer) };
    let has_inbox = project.notes.iter().any(|note| note.origin == Origin::Captured);
    if has_inbox && project.config.inbox_in_pages {
        text += warning;
    }
    text
}

/// The positions of each note's quotes among the lines.
fn by_note(lines: &[Line]) -> FxHashMap<NoteId, Vec<usize>> {
    let mut groups: FxHashMap<NoteId, Vec<usize>> = FxHashMap::default();
    for (index, quote) in lines.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_quote()?)))
    {
        groups.entry(quote.note).or_default().push(index);
    }
    groups
}

/// Writes the chosen lines. A note's quotes stand together, so that it is cited once.
fn write_quotes(
    quoted: &mut Quoted,
    writer: Writer<'_>,
    part: Part,
    lines: &[Line],
    lengths: &[Length],
    groups: &FxHashMap<NoteId, Vec<usize>>,
) -> String {
    let shown = &lines[..lengths.len()];
    let mut body = String::new();
    for (index, quote) in shown.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_quote()?)))
    {
        let group = &groups[&quote.note];
        if group[0] != index {
            continue;
        }
        let mut members: Vec<usize> =
            group.iter().copied().filter(|&at| at < shown.len()).collect();
        // The focus is in the order in which it was gathered.
        if part != Part::Focus {
            let is_log = matches!(part, Part::Decisions | Part::Captured);
            let order = |quote: &Quote| (Reverse(quote.date.filter(|_| is_log)), quote.line);
            members.sort_by_key(|&at| lines[at].as_quote().map(order));
        }
        let mut opened: Vec<_> = group.iter().filter_map(|&at| lines[at].as_quote()).collect();
        for at in members {
            let line = writer.line(part, &lines[at], lengths[at], &opened);
            quoted.entry(quote.note).or_default().push_str(&line);
            body.push_str(&line);
            opened.clear();
        }
    }
    body
}
