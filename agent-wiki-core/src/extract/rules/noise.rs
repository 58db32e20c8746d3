//! What is no entry under any heading: filler, links, and steps to try.

use crate::extract::reading::lead;
use crate::extract::verdict::Reason;
use crate::model::{Kind, Style, path};
use crate::note::Block;
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary, is_filler};

/// Why a block is no entry under any heading.
pub(super) fn reason(block: Block<'_>, vocabulary: &Vocabulary) -> Option<Reason> {
    /// In bytes: a paragraph with a link that is longer says something of its own.
    const LONGEST_POINTER: usize = 160;
    let text = block.text();
    let is_empty_field =
        block.is_item() && lead::ends_in_colon(text) && block.descendants().len() == 0;
    if is_filler(text) || is_empty_field {
        return Some(Reason::Filler);
    }
    let linked = lead::linked_letters(block.inline());
    // A bullet that is a link to another note may be all that an index says of an entry.
    let is_only_links = linked > 0
        && linked + 8 >= lead::letters(text)
        && (!block.is_item() || leads_within_note(block));
    let is_short = text.len() < LONGEST_POINTER || text.starts_with("For ");
    let is_pointer = (linked > 0 || text.contains(".md")) && is_short;
    let pointing = Class::ABOUT_THE_NOTE | if is_pointer { Class::SEE } else { Class::NONE };
    let points = if is_pointer && !block.is_item() {
        vocabulary.find(text, pointing)
    } else {
        vocabulary.opening(text, pointing)
    };
    // "Protocol: search this file before you debug."
    let is_about_itself = || {
        !block.is_item() && vocabulary.find(head(text, LONGEST_POINTER), Class::THIS_NOTE).is_some()
    };
    (is_only_links || points.is_some() || is_about_itself()).then_some(Reason::Navigation)
}

/// Whether a bullet or row is a line in a map of notes: a link, and at most what that note holds.
pub(super) fn maps_note(block: Block<'_>, kind: Kind, vocabulary: &Vocabulary) -> bool {
    let (text, note) = (block.text(), block.note());
    let opening = block.inline().marks().find_map(|(style, range)| match style {
        Style::Link(link) if range.start == 0 => Some((note.links.get(link as usize)?, range)),
        _ => None,
    });
    let Some((_, range)) = opening.filter(|(link, _)| names_note(&link.target)) else {
        return false;
    };
    let (name, rest) = text.split_at(range.end);
    let lists = Class::DECISION | Class::BUG | Class::QUESTION | Class::ARCHITECTURE | Class::ASIDE;
    let describes =
        || rest.contains('`') || vocabulary.find(rest, Class::STRUCTURE | Class::ACTION).is_some();
    vocabulary.whole(name).has(lists)
        || (matches!(kind, Kind::Architecture | Kind::Prompt) && !describes())
}

/// Whether a bullet tells the reader to check or try something.
pub(super) fn is_step(item: Block<'_>, vocabulary: &Vocabulary) -> bool {
    vocabulary.opening(item.text(), Class::STEP).is_some()
}

fn names_note(target: &str) -> bool {
    path::is_note_name(target) || !target.contains(['.', ':'])
}

fn leads_within_note(block: Block<'_>) -> bool {
    let link = |index: u32| block.note().links.get(index as usize);
    let is_within = |index| link(index).is_some_and(|it| it.target.is_empty());
    block.inline().marks().any(|(style, _)| matches!(style, Style::Link(index) if is_within(index)))
}
