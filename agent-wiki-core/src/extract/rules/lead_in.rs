//! A line such as `Key decisions:`, and a bullet that only groups, are headings for their lists.

use super::{file_map, heading};
use crate::extract::reading::fields::{FIELDS, Field};
use crate::extract::reading::lead;
use crate::extract::reading::title::{Title, WORD};
use crate::extract::scope::{Scope, Topic};
use crate::extract::verdict::{Reason, Rule};
use crate::model::Kind;
use crate::note::{Block, BlockKind};
use crate::text::sentences::sentence_ends;
use crate::vocabulary::{Class, Vocabulary};

/// In bytes: of a line that is only a label, and of a sentence that may lead into a list.
const LONGEST_LABEL: usize = 60;
const LONGEST_SENTENCE: usize = 120;

/// The scope of the list, table or fence that a paragraph leads into, if it changes anything.
pub(crate) fn of_paragraph<'a>(
    block: Block<'a>,
    outer: Scope<'a>,
    vocabulary: &Vocabulary,
) -> Option<Scope<'a>> {
    let next = block.next_sibling()?;
    if next.is_heading() || matches!(next.kind(), BlockKind::Paragraph | BlockKind::Rule) {
        return None;
    }
    let line = block.inline().after(block.text().rfind('\n').map_or(0, |at| at + 1));
    let has_colon = lead::ends_in_colon(line.as_str());
    if line.len() > LONGEST_SENTENCE || !(has_colon || says_nothing_else(block)) {
        return None;
    }
    if has_colon
        && vocabulary
            .opening(line.as_str(), Class::TEMPLATE)
            .is_some_and(|it| it.class.has(Class::ABOUT_THE_NOTE))
    {
        return Some(outer.with(Topic::Closed(Reason::Template)))
            .filter(|_| outer.lists_cases() && !outer.is_forced());
    }
    let title = Title::read(line, vocabulary);
    let inner = heading::enter(&title, Rule::LeadIn, outer, vocabulary);
    let leads_in = title.only_groups() || (has_colon && inner.topic != outer.topic);
    (leads_in && title.label.is_empty()).then_some(Scope { subject: outer.subject, ..inner })
}

/// "The poller must not:" turns each bullet after it around, so each has to carry those words.
pub(crate) fn negating<'a>(
    block: Block<'a>,
    scope: Scope<'a>,
    vocabulary: &Vocabulary,
) -> Option<Scope<'a>> {
    let text = Some(block.text()).filter(|it| scope.kind().is_some() && lead::ends_in_colon(it))?;
    let sentence = block.inline().after(sentence_ends(text).last().unwrap_or(0)).trim();
    (sentence.len() <= LONGEST_SENTENCE && heading::forbids(sentence.as_str(), vocabulary))
        .then_some(Scope { negation: Some(sentence), ..scope })
}

/// Whether a lead-in is too short to be an entry as well.
pub(crate) fn says_nothing_else(block: Block<'_>) -> bool {
    block.line() == block.last_line() && block.text().len() < LONGEST_LABEL
}

/// The scope of a bullet's children, if the bullet only groups them.
pub(crate) fn of_item<'a>(
    item: Block<'a>,
    outer: Scope<'a>,
    vocabulary: &Vocabulary,
) -> Option<Scope<'a>> {
    if item.text().len() > LONGEST_SENTENCE || !item.children().any(Block::is_item) {
        return None;
    }
    let title = Title::read(item.inline(), vocabulary);
    let is_field = title.phrase.has(FIELDS) && title.keyword.is_none();
    let is_keyword = title.keyword.is_some_and(|it| {
        let is_sure = it.is_strong && it.kind != Kind::Architecture;
        title.weight == 0 || (is_sure && title.weight <= WORD)
    });
    let is_lane = title.only_groups()
        && (title.date.is_some() || title.exactly.has(Class::STATUSES | Class::QUALIFIER));
    let holds_questions = || {
        let mut questions = item.children().filter(|child| lead::asks(child.text()));
        outer.kind() == Some(Kind::Question)
            && !lead::asks(item.text())
            && questions.nth(1).is_some()
    };
    // "Parser:" above bullets that each name themselves.
    let holds_entries = || {
        let is_entry = |it: &Block<'_>| match outer.kind() {
            Some(Kind::Architecture) => file_map::is_in_file_map(*it),
            _ => it.inline().bold_lead().is_some() && Field::opening(*it, vocabulary).is_none(),
        };
        let is_area = outer.kind() == Some(Kind::Architecture)
            || (outer.kind() == Some(Kind::Bug) && lead::ends_in_colon(item.text()));
        is_area && title.weight <= 3 * WORD && item.children().filter(is_entry).nth(2).is_some()
    };
    if holds_entries() {
        return Some(outer);
    }
    let groups = is_keyword || is_lane || item.text().is_empty() || holds_questions();
    if !groups || is_field || !title.label.is_empty() {
        return None;
    }
    let inner = heading::enter(&title, Rule::LeadIn, outer, vocabulary);
    // In the architecture, "Storage" with its bullets is one part.
    let is_part = outer.kind() == Some(Kind::Architecture)
        && inner.kind().is_none_or(|it| it == Kind::Architecture);
    (!is_part).then_some(inner)
}
