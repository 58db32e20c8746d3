//! From one part of a record to the part that completes it.
//!
//! A question shares most of its words with a record's problem and options, while its answer stands
//! under "Decision" or "Fix". And the reason for a decision seldom names the thing decided.

use crate::note::Block;
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary};

const SETTLES: Class = Class::all(&[Class::CHOICE, Class::FIX]);
const EXPLAINS: Class = Class::all(&[Class::REASON, Class::CAUSE]);
const IS_A_PART: Class =
    Class::all(&[SETTLES, EXPLAINS, Class::CONTEXT, Class::OPTIONS, Class::SYMPTOM]);
/// A record has no more parts than this.
const MOST_PARTS: usize = 12;
/// In bytes, for a part's name.
const LONGEST_NAME: usize = 48;

/// The block that opens the decision or fix, if `block` is in another part of a record.
pub(super) fn outcome_of(block: Block<'_>) -> Option<Block<'_>> {
    beside(part_around(block).filter(|&part| !role(part).has(SETTLES))?, SETTLES)
}

/// The block that opens the reason or cause, if `block` is in a record's decision or fix.
pub(super) fn reason_for(block: Block<'_>) -> Option<Block<'_>> {
    let part = part_around(block).filter(|&part| role(part).has(SETTLES))?;
    beside(part, EXPLAINS).or_else(|| beside(part, Class::CONTEXT))
}

/// Whether `block` is in the cause or the fix of a record.
pub(crate) fn tells_cause_or_fix(block: Block<'_>) -> bool {
    part_around(block).is_some_and(|part| role(part).has(Class::CAUSE | Class::FIX))
}

fn part_around(block: Block<'_>) -> Option<Block<'_>> {
    [block].into_iter().chain(block.ancestors()).find(|&part| role(part).has(IS_A_PART))
}

/// The first words of the nearest `wanted` part of the same record.
fn beside(part: Block<'_>, wanted: Class) -> Option<Block<'_>> {
    let later = part.later_siblings();
    let earlier = std::iter::successors(part.previous_sibling(), |it| it.previous_sibling());
    // Where records follow one another under one heading, a part of the same name is another's.
    let own_role = role(part);
    let is_same_record = |it: &Block<'_>| role(*it) != own_role;
    let found = [later.take(MOST_PARTS).collect::<Vec<_>>(), earlier.take(MOST_PARTS).collect()]
        .into_iter()
        .filter_map(|side| {
            side.into_iter()
                .take_while(is_same_record)
                .enumerate()
                .find(|it| role(it.1).has(wanted))
        })
        .min_by_key(|&(distance, _)| distance)?
        .1;
    let is_only_a_name = found.is_heading() || found.text().ends_with(':');
    if is_only_a_name { found.children().next() } else { Some(found) }
}

/// What a heading, or the label before a colon, calls its part.
fn role(block: Block<'_>) -> Class {
    let text = block.text();
    let head = head(text, LONGEST_NAME);
    match head.split_once([':', '：']) {
        Some((label, _)) => Vocabulary::built_in().whole(label),
        None if block.is_heading() => Vocabulary::built_in().whole(head),
        None => Class::NONE,
    }
}
