//! In a file for agents each rule is an entry, and so it is in a handover's list of rules.

use super::inherited::Company;
use super::noise::is_step;
use crate::extract::draft::Draft;
use crate::extract::scope::{Genre, Scope, Topic};
use crate::extract::section::Prose;
use crate::extract::verdict::Rule;
use crate::model::{Inline, Kind};
use crate::note::Block;
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary};

/// Whether a block tells agents what to do, and does not merely describe.
pub(super) fn is_rule(prose: &Prose<'_>, scope: &Scope<'_>, vocabulary: &Vocabulary) -> bool {
    if scope.names_rules() {
        return !prose.leads_in() && !prose.block.text().starts_with('✅');
    }
    if prose.lead.is_some_and(|it| it.rest.is_empty()) && prose.block.descendants().len() == 0 {
        return false;
    }
    let commands = |text: Inline<'_>| vocabulary.opening(text.as_str(), Class::COMMAND).is_some();
    let text = head(prose.words.as_str(), 1000);
    // A sentence that its author set in bold is meant to be obeyed.
    let is_stressed = prose.words.bold_lead().is_some()
        && prose.lead.is_some_and(|it| it.name.as_str().split(' ').count() > 3)
        && scope.genre == Genre::ForAgents;
    prose.task().is_none()
        && (commands(prose.words)
            || is_stressed
            || is_step(prose.block, vocabulary)
            || prose.lead.is_some_and(|it| commands(it.rest) || it.class.has(Class::RULES_WEAK))
            || vocabulary.find(text, Class::RULE_WORD).is_some())
}

/// In a handover, a list that says "never" or "always" is a list of rules.
pub(super) fn take_handed_over<'a>(
    prose: &Prose<'a>,
    scope: &Scope<'_>,
    company: Company,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    let is_listed = company.has_rule && prose.block.is_item() && scope.topic == Topic::Unknown;
    (is_listed && is_rule(prose, scope, vocabulary)).then(|| draft(prose, scope, vocabulary))
}

/// "CRITICAL: NEVER push" in a memory bank or a handover, which agents are told to read.
pub(super) fn take_shouted<'a>(
    prose: &Prose<'a>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    let is_loud = |word: &str| word.len() > 3 && !word.contains(char::is_lowercase);
    let after_label = prose.lead.filter(|it| is_loud(it.name.as_str())).map(|it| it.rest);
    let shouts = |text: Inline<'_>| {
        let loud = text.as_str().split(char::is_lowercase).next().unwrap_or_default();
        is_loud(loud)
            && vocabulary.opening(loud, Class::RULE_WORD).is_some_and(|it| it.range.start == 0)
    };
    let is_for_agents =
        || scope.genre == Genre::Handoff || prose.block.note().path().contains("memory-bank/");
    ((shouts(prose.words) || after_label.is_some_and(shouts)) && is_for_agents())
        .then(|| draft(prose, scope, vocabulary))
}

/// In a file for agents, "Never…" and "Check…" are rules even under "Architecture".
pub(super) fn is_order(prose: &Prose<'_>, scope: &Scope<'_>, vocabulary: &Vocabulary) -> bool {
    let orders = Class::RULE_WORD | Class::STEP;
    scope.genre == Genre::ForAgents
        && scope.kind() == Some(Kind::Architecture)
        && vocabulary.opening(prose.words.as_str(), orders).is_some()
}

/// Among the lessons, "Never push to main" is what an agent is to do from now on.
pub(crate) fn is_lesson(text: &str, scope: &Scope<'_>, vocabulary: &Vocabulary) -> bool {
    scope.genre == Genre::Handoff
        && scope.classes.has(Class::BUG_PERHAPS)
        && vocabulary.opening(text, Class::RULE_WORD | Class::STEP).is_some()
}

pub(super) fn draft<'a>(
    prose: &Prose<'a>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Draft<'a> {
    Draft::of_prose((Kind::Prompt, Rule::ForAgents), prose, prose.words, scope, vocabulary)
}

/// Whether a bullet opens with "never", "always" or "do not".
pub(super) fn is_strict(block: Block<'_>, vocabulary: &Vocabulary) -> bool {
    block.is_item() && vocabulary.opening(block.text(), Class::RULE_WORD).is_some()
}
