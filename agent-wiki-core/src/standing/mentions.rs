//! Finds "supersedes ADR 3" and "replaced by [[Note]]" in an entry, for the project to resolve.

use crate::model::path::{is_note_name, note_name};
use crate::model::{Entry, Inline, Kind, Style};
use crate::note::{Block, BlockKind, Note};
use crate::statements::Extent;
use crate::statements::ident::{self, Ident};
use crate::text::dates::find_date;
use crate::text::head;
use crate::vocabulary::{Certainty, Class, Vocabulary, is_number};
use jiff::civil::Date;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Replaces,
    ReplacedBy,
}

/// How one entry points at another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pointer {
    Ident(Ident),
    /// An index into the note's links.
    Link(u32),
    /// The decision of that day.
    Date(Date),
    /// Its title, in quotation marks.
    Title(String),
    /// The name of its file.
    File(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub(crate) direction: Direction,
    pub(crate) pointer: Pointer,
}

const VERBS: Class = Class::all(&[Class::SUPERSEDES, Class::REPLACED_BY]);
/// How far after the verb its objects may stand.
const REACH: usize = 240;

fn direction(class: Class) -> Option<Direction> {
    if class.has(Class::REPLACED_BY) {
        Some(Direction::ReplacedBy)
    } else {
        class.has(Class::SUPERSEDES).then_some(Direction::Replaces)
    }
}

/// What a decision says that it replaces, or is replaced by.
pub(crate) fn in_entry(
    entry: &Entry,
    note: &Note,
    extent: Extent,
    vocabulary: &Vocabulary,
) -> Vec<Mention> {
    const MOST_BLOCKS: usize = 400;
    if entry.kind != Kind::Decision {
        return Vec::new();
    }
    let blocks = (entry.place.block..note.blocks().len() as u32).map(|id| note.block(id));
    let own = blocks.take_while(|it| it.line() <= entry.place.end_line).take(MOST_BLOCKS);
    let prose = own.filter(|it| it.kind() != BlockKind::Fence);
    let mut all: Vec<_> = prose.flat_map(|block| in_block(block, vocabulary)).collect();
    if extent == Extent::Note {
        all.extend(in_properties(note, vocabulary));
    }
    all
}

fn in_block(block: Block<'_>, vocabulary: &Vocabulary) -> Vec<Mention> {
    if block.kind() == BlockKind::Row {
        return in_row(block, vocabulary);
    }
    let Some(direction) = direction(vocabulary.whole(block.text())) else {
        return in_text(block.inline(), vocabulary);
    };
    // A heading or bullet that is only the verb has its objects below it.
    let pointers = block.children().take(16).flat_map(|it| objects(it.inline(), vocabulary));
    pointers.map(|pointer| Mention { direction, pointer }).collect()
}

/// A column called "Supersedes", or those words in any cell.
fn in_row(row: Block<'_>, vocabulary: &Vocabulary) -> Vec<Mention> {
    let mut found = in_text(row.inline(), vocabulary);
    for (name, cell) in row.parent().into_iter().flat_map(Block::cells).zip(row.cells()) {
        if let Some(direction) = direction(vocabulary.whole(name.as_str())) {
            found.extend(
                objects(cell, vocabulary).into_iter().map(|pointer| Mention { direction, pointer }),
            );
        }
    }
    found
}

/// `supersedes: ADR-3`, `superseded_by: "[[0007-sqlite]]"`, `status: superseded by ADR 7`.
fn in_properties(note: &Note, vocabulary: &Vocabulary) -> Vec<Mention> {
    let mut found = Vec::new();
    for (index, property) in note.properties.iter().enumerate() {
        let class = vocabulary.whole(&property.key);
        let values = property.values.iter().take(16).map(|it| Inline::plain(head(it, REACH)));
        if let Some(direction) = direction(class) {
            let first = note.blocks().next().map_or(u32::MAX, Block::line);
            let end = note.properties.get(index + 1).map_or(first, |next| next.line);
            let links =
                (0..).zip(&note.links).filter(|(_, it)| (property.line..end).contains(&it.line));
            let pointers = values.flat_map(|value| objects(value, vocabulary));
            let pointers = pointers.chain(links.map(|(link, _)| Pointer::Link(link)));
            found.extend(pointers.map(|pointer| Mention { direction, pointer }));
        } else if class.has(Class::STATUS) {
            found.extend(values.flat_map(|value| in_text(value, vocabulary)));
        }
    }
    found
}

fn in_text(text: Inline<'_>, vocabulary: &Vocabulary) -> Vec<Mention> {
    let mut found = Vec::new();
    for (verb, certainty) in vocabulary.claims(text.as_str(), VERBS).take(16) {
        let (Some(direction), Certainty::Asserted) = (direction(verb.class), certainty) else {
            continue;
        };
        let sentence =
            text.as_str()[..verb.range.start].rsplit(['.', '\n', ';']).next().unwrap_or_default();
        if vocabulary.opening(sentence, Class::CONDITION).is_some() {
            continue;
        }
        let mut pointers = objects(text.after(verb.range.end), vocabulary);
        if pointers.is_empty() && verb.class.has(Class::FOLLOWS_OBJECT) {
            let before = &text.as_str()[..verb.range.start];
            pointers.extend(last_ident(before, vocabulary).map(Pointer::Ident));
        }
        // Chinese has one verb, and marks the passive before the object: `被 ADR-7 取代`.
        let clause = text.as_str()[..verb.range.start].rsplit(['。', '，']).next();
        let is_passive = clause
            .is_some_and(|it| it.len() < REACH && vocabulary.find(it, Class::PASSIVE).is_some());
        let direction = if is_passive { Direction::ReplacedBy } else { direction };
        found.extend(pointers.into_iter().map(|pointer| Mention { direction, pointer }));
    }
    found
}

fn last_ident(text: &str, vocabulary: &Vocabulary) -> Option<Ident> {
    let tail = &text[text.ceil_char_boundary(text.len().saturating_sub(32))..];
    ident::idents_in(tail, vocabulary).last()
}

/// What `text` opens with, after articles: names, links, a date or a quoted title.
/// "The cache part of ADR 3" and "ADR 3's cache" name less than a whole decision, and give none.
fn objects(text: Inline<'_>, vocabulary: &Vocabulary) -> Vec<Pointer> {
    let all = head(text.as_str(), REACH);
    let text = text.before(all.len());
    let passable = Class::QUALIFIER | Class::DECISION_LABEL | Class::DECISION | Class::THROUGH;
    let (mut pointers, mut resume, mut is_range) = (Vec::new(), 0, false);
    for term in vocabulary.terms(all, passable) {
        let start = term.range.start;
        if start < resume {
            continue;
        }
        let gap = &all[resume..start];
        if gap.contains(". ")
            || gap.contains([';', '。'])
            || (gap.contains('\n') && !pointers.is_empty())
        {
            break;
        }
        let link = text.marks().find_map(|(style, range)| match style {
            Style::Link(link) if range.contains(&start) => Some((link, range.end)),
            _ => None,
        });
        let from = if all[..start].ends_with('#') { start - 1 } else { start };
        let named = ident::opening(&all[from..], vocabulary);
        let date = find_date(&all[start..]).filter(|(_, range)| range.start == 0);
        let known = pointers.len();
        let by_date = link.is_none() && named.is_none() && date.is_some();
        resume = term.range.end;
        let file = all[start..]
            .split([' ', ',', '\n'])
            .next()
            .unwrap_or_default()
            .trim_matches(['`', '.', ')', '"']);
        if link.is_none()
            && !by_date
            && (is_note_name(file)
                || (file.starts_with(char::is_numeric) && file.contains(char::is_alphabetic)))
        {
            pointers.push(Pointer::File(note_name(file).to_owned()));
        }
        if let Some((link, end)) = link {
            pointers.push(Pointer::Link(link));
            pointers.extend(named.map(|it| Pointer::Ident(it.ident)));
            resume = end.clamp(resume, all.len());
        } else if let Some(named) = named {
            pointers.push(Pointer::Ident(named.ident));
            resume = from + named.end;
        } else if let Some((date, range)) = date {
            pointers.extend(pointers.is_empty().then_some(Pointer::Date(date)));
            resume = start + range.end;
        } else if gap.ends_with(['"', '“', '«', '„']) {
            let title = all[start..].split(['"', '”', '»', '“']).next().unwrap_or_default();
            pointers.push(Pointer::Title(title.to_owned()));
            resume = start + title.len();
        } else if let Some(number) = bare_number(all, term.range.clone(), vocabulary) {
            pointers.push(Pointer::Ident(Ident::bare(number)));
        } else if !term.class.has(passable) || term.class.has(Class::CONDITION | Class::COUNTED) {
            break;
        }
        // "ADR 9 through 11" and "9–11" name those between as well.
        is_range |= matches!(gap.trim(), "-" | "–" | "..") && known > 0;
        if let [.., Pointer::Ident(first), Pointer::Ident(last)] = &pointers[..]
            && is_range
            && pointers.len() > known
        {
            let (series, between) = (
                first.series.clone(),
                (first.number.saturating_add(1)..last.number.saturating_add(1)).take(64),
            );
            pointers.extend(
                between.map(|number| Pointer::Ident(Ident { series: series.clone(), number })),
            );
        }
        is_range = term.class.has(Class::THROUGH) || (is_range && pointers.len() == known);
        if names_a_part(&all[resume..], vocabulary)
            || (by_date && is_modifier(&all[resume..], vocabulary))
        {
            pointers.truncate(known);
            break;
        }
    }
    pointers
}

/// The `3` of "supersedes 0003" or "ADRs 2 and 3", but not of "replaces 3 scripts".
fn bare_number(text: &str, word: std::ops::Range<usize>, vocabulary: &Vocabulary) -> Option<u32> {
    let (digits, after) = (&text[word.clone()], text[word.end..].trim_start());
    let counts = after.starts_with(char::is_alphabetic)
        && vocabulary.opening(after, Class::THROUGH | Class::SILENT).is_none();
    digits.parse().ok().filter(|_| is_number(digits) && (digits.starts_with('0') || !counts))
}

/// In "the 2026-01-11 version" the date only says which version.
fn is_modifier(after: &str, vocabulary: &Vocabulary) -> bool {
    let decision = Class::DECISION_LABEL | Class::CHOICE | Class::QUALIFIER | Class::COUNTED;
    let next = vocabulary.terms(after, decision).next().filter(|it| !it.follows_break);
    next.is_some_and(|it| !it.class.has(decision) || it.class.has(Class::COUNTED))
}

fn names_a_part(after: &str, vocabulary: &Vocabulary) -> bool {
    after.starts_with("'s")
        || after.starts_with("’s")
        || after.trim_start().starts_with('§')
        || vocabulary
            .opening(after, Class::CONDITION | Class::IN_PART)
            .is_some_and(|term| !after[..term.range.start].contains(['.', '\n']))
}
