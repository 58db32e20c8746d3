//! Fragments, steps and the fields of a schema mean little apart. Their list or table is one
//! entry, which opens with the line that introduces it.

use super::{agent_rule, evidence, noise};
use crate::extract::draft::Draft;
use crate::extract::reading::lead::{self, Lead};
use crate::extract::scope::{Scope, Topic};
use crate::extract::section::Prose;
use crate::extract::verdict::Rule;
use crate::extract::wording::{self, Line};
use crate::model::Kind;
use crate::note::{Block, BlockKind};
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary};

/// A longer list is no phrase any more.
const MOST: usize = 32;
/// In Latin letters, the mean length up to which bullets are fragments.
const FRAGMENT: usize = 48;

/// `block` is a paragraph that leads into the series, its first item, or a table.
pub(crate) fn take<'a>(
    block: Block<'a>,
    scope: &Scope<'a>,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    let lead_in = Some(block).filter(|it| introduces(*it));
    let kind = kind(lead_in, scope, vocabulary)?;
    let first = lead_in.map_or(Some(block), Block::next_sibling)?;
    let members: Vec<_> = match first.kind() {
        BlockKind::Table if kind == Kind::Architecture && is_schema(first, vocabulary) => {
            first.children().collect()
        }
        BlockKind::Item { .. } if !first.previous_sibling().is_some_and(Block::is_item) => {
            let items = std::iter::successors(Some(first), |it| it.next_sibling());
            let items: Vec<_> = items.take_while(|it| it.is_item()).take(MOST + 1).collect();
            Some(items).filter(|it| is_series(it, lead_in, scope, vocabulary))?
        }
        _ => return None,
    };
    let mut all = lead_in.into_iter().chain(members.iter().copied());
    let is_meant = if kind == Kind::Prompt {
        all.any(|it| agent_rule::is_rule(&Prose::read(it, vocabulary), scope, vocabulary))
    } else {
        all.any(|it| evidence::suffices(it, scope, vocabulary))
    };
    let end_line = members.last().filter(|_| is_meant)?.end_line();
    let subject =
        scope.negation.or(scope.subject).or(block.heading().map(Block::inline)).unwrap_or_default();
    let mut line = Line::titled(lead::without_ornament(subject));
    line.add(": ", lead_in.map(Block::inline).unwrap_or_default(), wording::STATEMENT);
    line.add_series(&members);
    let start = block.parent().filter(|it| it.is_heading() && it.id() + 1 == block.id());
    let start = start.filter(|_| lead_in.is_none()).unwrap_or(block);
    Some(Draft { end_line, ..Draft::new(kind, Rule::Series, start, line.finish()) })
}

fn kind(lead_in: Option<Block<'_>>, scope: &Scope<'_>, vocabulary: &Vocabulary) -> Option<Kind> {
    let text = lead_in.map_or("", |it| head(it.text(), 400));
    // "The poller handles:"
    let says_what_it_does = || {
        let last = vocabulary.closing(text, Class::STRUCTURE | Class::ACTION);
        last.is_some_and(|it| it.class.has(Class::STRUCTURE)) && !instructs(text, vocabulary)
    };
    match scope.kind() {
        _ if scope.is_forced() => None,
        _ if (scope.topic == Topic::Unknown || scope.holds_rules()) && says_what_it_does() => {
            Some(Kind::Architecture)
        }
        Some(Kind::Prompt) if scope.holds_rules() => Some(Kind::Prompt),
        Some(Kind::Decision) if scope.classes.has(Class::NON_GOALS) => Some(Kind::Decision),
        kind => kind.filter(|&kind| kind == Kind::Architecture),
    }
}

fn instructs(text: &str, vocabulary: &Vocabulary) -> bool {
    vocabulary.opening(text, Class::COMMAND | Class::STEP).is_some()
}

fn introduces(block: Block<'_>) -> bool {
    block.kind() == BlockKind::Paragraph && lead::ends_in_colon(block.text())
}

fn is_series(
    items: &[Block<'_>],
    lead_in: Option<Block<'_>>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> bool {
    let is_plain = |it: &Block<'_>| {
        matches!(it.kind(), BlockKind::Item { task: None, .. })
            && noise::reason(*it, vocabulary).is_none()
    };
    // Right under its keyword, each bullet was written as an entry.
    let is_introduced = lead_in.is_some() || scope.subject.is_some();
    if !(2..=MOST).contains(&items.len()) || !is_introduced || !items.iter().all(is_plain) {
        return false;
    }
    let stands_alone = |it: &&Block<'_>| {
        Lead::of(it.inline(), vocabulary).is_some_and(|it| it.rest.len() > FRAGMENT / 2)
            || it.children().next().is_some()
            || (scope.holds_rules() && agent_rule::is_strict(**it, vocabulary))
    };
    let are_named = 2 * items.iter().filter(stands_alone).count() >= items.len();
    let length: usize = items.iter().map(|it| wording::length(it.text())).sum();
    let are_steps = items[0].is_numbered();
    let most = if are_steps { 2 * FRAGMENT } else { FRAGMENT };
    // One line would cut the last rules off.
    let is_rule = |it: &&Block<'_>| {
        agent_rule::is_rule(&Prose::read(**it, vocabulary), scope, vocabulary)
            && !it.text().starts_with('`')
    };
    let is_cut = scope.holds_rules()
        && length > wording::LINE
        && 2 * items.iter().filter(is_rule).count() > items.len();
    !are_named && !is_cut && length <= most * items.len()
}

/// A table of fields and their types, or one without a header that lists a thing's facts.
fn is_schema(table: Block<'_>, vocabulary: &Vocabulary) -> bool {
    let mut names = table.cells().take(3).map(|it| vocabulary.whole(it.as_str()));
    names.any(|class| class.has(Class::SCHEMA_COLUMN)) || table.cells().all(|it| it.is_empty())
}
