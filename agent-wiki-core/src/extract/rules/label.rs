//! A single block that names its own kind: by a label, a tag, or the fields of a record.

use super::{noise, record, tag};
use crate::extract::draft::Draft;
use crate::extract::reading::fields::{Field, Fields};
use crate::extract::reading::lead::{self, Lead};
use crate::extract::reading::title::PRECEDENCE;
use crate::extract::reading::{ident, status};
use crate::extract::scope::{Scope, Topic};
use crate::extract::section::Prose;
use crate::extract::verdict::Rule;
use crate::extract::wording;
use crate::model::{Inline, Kind, Style};
use crate::vocabulary::{Class, Vocabulary, is_filler};

pub(super) fn take<'a>(
    prose: &Prose<'a>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    if scope.is_forced() {
        return None;
    }
    let with = |rule| move |(kind, words)| (kind, rule, words);
    let (kind, rule, words) = by_label(prose, scope, vocabulary)
        .map(with(Rule::Label))
        .or_else(|| Some((tag::kind(prose, vocabulary)?, Rule::Tag, prose.words)))
        .or_else(|| by_fields(prose, scope, vocabulary).map(with(Rule::Record)))?;
    if scope.topic == Topic::Inside(kind) {
        return None;
    }
    let draft = Draft::of_prose((kind, rule), prose, words, scope, vocabulary);
    let is_fix =
        kind == Kind::Bug && prose.lead.is_some_and(|it| it.name.as_str().ends_with("fix"));
    let label = if is_fix { Class::RESOLVED } else { prose.label() };
    let said = status::meaning(label, kind).filter(|_| rule == Rule::Label);
    Some(Draft { status: draft.status.or(said), ..draft })
}

/// The kind, and the words that the index shows.
fn by_label<'a>(
    prose: &Prose<'a>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<(Kind, Inline<'a>)> {
    let lead = prose.lead.filter(|it| !is_part_of_link(prose.words, it.name.len()))?;
    let named =
        ident::opening(lead.name.as_str(), vocabulary).filter(|it| it.end == lead.name.len());
    let class = named.as_ref().map_or(lead.class, |it| it.class);
    let kind = PRECEDENCE.into_iter().find(|&kind| class.has(Class::label(kind)));
    let is_bare = kind.is_some();
    let kind = kind.or_else(|| by_longer_label(lead, scope, vocabulary))?;
    let goes_on_below = lead.rest.is_empty() && prose.block.children().next().is_some();
    let fits = match kind {
        _ if is_filler(lead.rest.as_str()) && !goes_on_below => false,
        _ if noise::maps_note(prose.block, kind, vocabulary) => false,
        Kind::Question => scope.kind() == Some(kind) || is_unanswered(prose, lead, vocabulary),
        // `Architecture: arm64` tells of a processor.
        Kind::Architecture => {
            lead.rest.as_str().contains(' ')
                && (scope.topic == Topic::Unknown || scope.holds_rules())
        }
        // `Prompt: $` tells of a shell.
        Kind::Prompt => lead.rest.len() > 20,
        // In a list of questions, "Decided:" answers one.
        Kind::Decision => scope.kind() != Some(Kind::Question),
        Kind::Bug => true,
    };
    let is_part_of_words = !is_bare
        || kind == Kind::Architecture
        || named.is_some_and(|it| !it.ident.series.is_empty())
        || lead.rest.as_str().starts_with("to ");
    fits.then_some((kind, if is_part_of_words { prose.words } else { lead.rest }))
}

/// The `ADR` of a link called "ADR Tools" labels nothing.
fn is_part_of_link(words: Inline<'_>, label: usize) -> bool {
    let mut links = words.marks().filter(|(style, _)| matches!(style, Style::Link(_)));
    words.as_str().get(label..).is_some_and(|it| it.starts_with(' '))
        && links.any(|(_, range)| range.start == 0 && range.end > label)
}

/// `Known gaps: …`, or a few words that end in a label, as in `Runtime decision: …`.
fn by_longer_label(lead: Lead<'_>, scope: &Scope<'_>, vocabulary: &Vocabulary) -> Option<Kind> {
    const LONGEST: usize = 32;
    let name = lead.name.as_str();
    if name.len() > LONGEST || wording::length(lead.rest.as_str()) < LONGEST || scope.lists_cases()
    {
        return None;
    }
    let last = vocabulary.terms(name, Class::DECISION_LABEL | Class::BUG_LABEL).last()?.class;
    let is_named = |kind| {
        lead.class.has(Class::keyword(kind))
            || (last.has(Class::label(kind)) && last.has(Class::keyword(kind)))
    };
    [Kind::Question, Kind::Bug, Kind::Decision].into_iter().find(|&kind| is_named(kind))
}

/// A question with its answer is a FAQ, and `Q3: ship it` is a plan.
fn is_unanswered(prose: &Prose<'_>, lead: Lead<'_>, vocabulary: &Vocabulary) -> bool {
    let says_open = lead.class.has(Class::QUESTION | Class::QUESTION_WEAK | Class::OPEN)
        || vocabulary.opening(lead.name.as_str(), Class::OPEN).is_some();
    let next = prose.block.next_sibling().and_then(|it| Field::opening(it, vocabulary));
    let is_answered = next.is_some_and(|it| it.class.has(Class::ANSWER))
        || lead.rest.as_str().contains("? A: ")
        || Fields::of_block(prose.block, vocabulary).has(Class::ANSWER);
    says_open || (lead::asks(lead.rest.as_str()) && !is_answered)
}

/// A bullet whose children are a Cause and a Fix, or `Problem: …` with its solution after it.
fn by_fields<'a>(
    prose: &Prose<'a>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<(Kind, Inline<'a>)> {
    let fields = || Fields::of_block(prose.block, vocabulary);
    if matches!(scope.topic, Topic::Inside(_)) || scope.kind() == Some(Kind::Bug) {
        None
    } else if let Some(symptom) = prose.lead.filter(|it| it.class.has(Class::SYMPTOM)) {
        fields()
            .has(Class::CAUSE | Class::FIX | Class::WORKAROUND)
            .then_some((Kind::Bug, symptom.rest))
    } else if prose.block.descendants().len() > 1 && !scope.lists_cases() {
        Some((record::shape(&fields())?, prose.words))
    } else {
        None
    }
}
