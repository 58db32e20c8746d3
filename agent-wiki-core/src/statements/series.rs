//! Fragments, steps and the fields of a schema mean little apart, so their list is one statement.

use super::label::Label;
use super::{Frame, Source, fields, list_after};
use crate::note::{Block, BlockKind};
use crate::roles::signals::{is_links, task};
use crate::text::fold::width;
use crate::vocabulary::Class;

/// A longer list is no phrase any more.
const MOST: usize = 32;
/// In Latin letters: the mean length up to which bullets are fragments, and all that a line holds.
const FRAGMENT: usize = 48;
const WHOLE_LINE: usize = 400;

/// The items of the series that a lead-in, a first bullet or a table opens.
pub(super) fn opened_by<'a>(
    block: Block<'a>,
    frame: &Frame<'_>,
    source: Source<'_>,
) -> Option<Vec<Block<'a>>> {
    let vocabulary = source.vocabulary;
    if frame.is_forced() || (frame.lists_cases() && !frame.classes.has(Class::NON_GOALS)) {
        return None;
    }
    let items: Vec<_> = match block.kind() {
        BlockKind::Table => {
            let is_schema = fields::columns(block, vocabulary)
                .iter()
                .take(3)
                .any(|it| it.1.has(Class::SCHEMA_COLUMN));
            return (is_schema || block.cells().all(|it| it.is_empty()))
                .then(|| block.children().collect());
        }
        BlockKind::Paragraph => list_after(block).collect(),
        // Right under its keyword, each bullet was written as an entry.
        BlockKind::Item { .. }
            if frame.subject.is_some() && block.parent().is_some_and(Block::is_heading) =>
        {
            let is_first = block
                .previous_sibling()
                .is_none_or(|it| !it.is_item() && list_after(it).next().is_none());
            let later = block.later_siblings().take_while(|it| is_first && it.is_item());
            std::iter::once(block).chain(later).take(MOST + 1).collect()
        }
        _ => return None,
    };
    if !(2..=MOST).contains(&items.len())
        || items.iter().any(|it| task(*it).is_some() || is_links(*it))
    {
        return None;
    }
    let length: usize = items.iter().map(|it| width(it.text())).sum();
    let stands_alone = |it: &&Block<'_>| {
        it.children().next().is_some()
            || Label::of(it.inline(), vocabulary).is_some_and(|it| it.rest.len() > FRAGMENT / 2)
            || vocabulary.opening(it.text(), Class::RULE_WORD).is_some()
    };
    let most = if items[0].is_numbered() { 2 * FRAGMENT } else { FRAGMENT };
    // One line would cut the last rules off.
    let is_short = length <= most * items.len() && (length <= WHOLE_LINE || !frame.holds_rules());
    (is_short && 2 * items.iter().filter(stands_alone).count() < items.len()).then_some(items)
}
