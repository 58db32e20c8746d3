//! The one selection behind `AGENT_CONTEXT.md` and `context`: which lines, and how long each is.

use super::TERSE_BELOW;
use super::closing::LeftOut;
use super::gather::{Gathered, gather};
use super::line::{Line, Part};
use super::medium::{Medium, Writer};
use crate::model::NoteId;
use crate::project::Project;
use crate::select::{Budget, Length, Share};
use rustc_hash::FxHashMap;

/// No line takes fewer bytes, which bounds how many are worth gathering.
const SHORTEST_LINE: usize = 8;

// The most that a part may take, in hundredths of the budget.
const OVERVIEW_SHARE: usize = 20;
const FOCUS_SHARE: usize = 15;
const RULES_SHARE: usize = 40;
const CAPTURED_SHARE: usize = 20;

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
    let room = bytes.saturating_sub(text.len() + longest_closing);
    let mut budget = Budget::new(room, Part::ALL.len(), cost);
    choose(&mut budget, &gathered, bytes);
    let lengths = budget.into_lengths();

    for part in Part::ALL {
        let at = part as usize;
        write_part(&mut text, writer, part, &gathered.lines[at], &lengths[at], &groups[at]);
    }
    let shown: Vec<&[Line]> =
        gathered.lines.iter().zip(&lengths).map(|(lines, shown)| &lines[..shown.len()]).collect();
    let left_out = LeftOut::handwritten(project, &gathered, &shown);
    // Not even the mention of captured entries may cost a handwritten one its place.
    let full = left_out.with_captured(&gathered, &shown).text(writer);
    let closing = if text.len() + full.len() <= bytes { full } else { left_out.text(writer) };
    text + &closing
}

/// The order in which the budget is spent.
fn choose(
    budget: &mut Budget<impl Fn(usize, usize, Length) -> usize>,
    gathered: &Gathered<'_>,
    bytes: usize,
) {
    use Part::*;
    let first = |part: Part, most: usize| {
        let hundredths = match part {
            Overview => OVERVIEW_SHARE,
            Focus => FOCUS_SHARE,
            Rules => RULES_SHARE,
            Captured => CAPTURED_SHARE,
            _ => 100,
        };
        let most_lines = most.min(gathered.lines[part as usize].len());
        Share { list: part as usize, most_lines, most_bytes: bytes / 100 * hundredths }
    };
    let all = |part: Part| first(part, usize::MAX);
    let is_folder = |line: &&Line| matches!(line, Line::Folder { .. });
    let folders = gathered.lines[Notes as usize].iter().filter(is_folder).count();
    let more = |architecture: usize, notes: usize| {
        [first(Architecture, architecture), first(Notes, notes.saturating_add(folders))]
    };

    budget.admit(&[all(Overview)], Length::Clause);
    if bytes >= TERSE_BELOW {
        budget.lengthen(&[all(Overview)], Length::Medium);
    }
    budget.admit(&[first(Focus, 1)], Length::Clause);
    // Half a rule can be the opposite rule, so they start as sentences.
    budget.admit(&[all(Rules)], Length::Sentence);
    if gathered.has_key_rules {
        budget.lengthen(&[all(Rules)], Length::Whole);
    }

    let core = [all(Questions), all(Decisions), all(Bugs)];
    let brief = [first(Focus, 3), first(Architecture, 3), first(Notes, 3)];
    if !budget.admit(&[core, brief].concat(), Length::Clause) {
        return;
    }
    let handwritten: Vec<Share> =
        Part::ALL.into_iter().filter(|&it| it != Captured).map(all).collect();
    let quoted: Vec<Share> = Part::ALL.into_iter().filter(|&it| it != Notes).map(all).collect();
    budget.admit(&more(6, 12), Length::Clause);
    budget.lengthen(&handwritten, Length::Sentence);
    budget.admit(&[all(Captured)], Length::Sentence);
    budget.lengthen(&[core[1], core[2], core[0], all(Rules), all(Focus)], Length::Medium);
    budget.admit(&more(12, 24), Length::Sentence);
    budget.admit(&[first(Focus, 5)], Length::Sentence);
    budget.lengthen(&quoted, Length::Medium);
    budget.lengthen(&[all(Notes)], Length::Medium);
    budget.lengthen(&quoted, Length::Long);
    budget.admit(&more(usize::MAX, usize::MAX), Length::Medium);
    budget.lengthen(&quoted, Length::Whole);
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
fn write_part(
    out: &mut String,
    writer: Writer<'_>,
    part: Part,
    lines: &[Line],
    lengths: &[Length],
    groups: &FxHashMap<NoteId, Vec<usize>>,
) {
    let shown = &lines[..lengths.len()];
    let mut body = String::new();
    if part == Part::Notes {
        body = writer.notes(shown, lengths);
    }
    for (index, quote) in shown.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_quote()?)))
    {
        let group = &groups[&quote.note];
        if group[0] != index {
            continue;
        }
        let mut members: Vec<usize> =
            group.iter().copied().filter(|&at| at < shown.len()).collect();
        let keeps_order = matches!(part, Part::Rules | Part::Architecture);
        if part != Part::Focus {
            let date =
                |at: usize| lines[at].as_quote().and_then(|it| it.date).filter(|_| !keeps_order);
            let line = |at: usize| lines[at].as_quote().map(|it| it.line);
            members.sort_by_key(|&at| (std::cmp::Reverse(date(at)), line(at)));
        }
        let mut opened: Vec<_> = group.iter().filter_map(|&at| lines[at].as_quote()).collect();
        for at in members {
            body.push_str(&writer.line(part, &lines[at], lengths[at], &opened));
            opened.clear();
        }
    }
    if !body.is_empty() {
        out.extend([part.heading(), &body]);
    }
}
