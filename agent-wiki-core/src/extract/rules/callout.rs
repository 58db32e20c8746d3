//! A callout's type may name a kind, as in `> [!bug]`, and its title is a heading for its body.

use super::{heading, tag};
use crate::extract::draft::Draft;
use crate::extract::reading::lead;
use crate::extract::reading::title::Title;
use crate::extract::scope::{Scope, Topic};
use crate::extract::section::Prose;
use crate::extract::verdict::Rule;
use crate::model::Kind;
use crate::note::{Block, BlockKind};
use crate::vocabulary::Vocabulary;

/// The callout as one entry.
pub(crate) fn take<'a>(
    block: Block<'a>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    let kind = kind(block, scope, vocabulary).filter(|_| !holds_list(block, vocabulary))?;
    let is_answered = lead::asks(block.text()) && block.children().any(|it| !lead::asks(it.text()));
    let is_faq = kind == Kind::Question && is_answered && scope.kind() != Some(kind);
    let prose = Prose::read(block, vocabulary);
    (!is_faq)
        .then(|| Draft::of_prose((kind, Rule::Callout), &prose, prose.words, scope, vocabulary))
}

/// The scope of the body of a callout or quotation that is not one entry.
pub(crate) fn enter<'a>(block: Block<'a>, outer: Scope<'a>, vocabulary: &Vocabulary) -> Scope<'a> {
    if block.kind() != BlockKind::Callout {
        return outer;
    }
    let inner =
        heading::enter(&Title::read(block.inline(), vocabulary), Rule::Heading, outer, vocabulary);
    match kind(block, &outer, vocabulary).filter(|_| holds_list(block, vocabulary)) {
        Some(kind) if inner.kind() != Some(kind) => inner.with(Topic::Kind(kind, Rule::Callout)),
        _ => inner,
    }
}

fn kind(block: Block<'_>, scope: &Scope<'_>, vocabulary: &Vocabulary) -> Option<Kind> {
    let is_free = !scope.is_forced() && !matches!(scope.topic, Topic::Closed(_));
    tag::kind_named(block.label(), vocabulary).filter(|_| is_free)
}

fn holds_list(block: Block<'_>, vocabulary: &Vocabulary) -> bool {
    block.children().next().is_some_and(Block::is_item)
        && Title::read(block.inline(), vocabulary).weight == 0
}
