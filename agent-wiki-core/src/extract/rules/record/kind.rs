//! Whether a section is a record, and of which kind: by its label, its list or its fields.

use super::by_fields::{by_fields, is_form, shape};
use super::by_title::{
    by_label, by_singular, holds_records, is_conclusion, is_post_mortem, is_proposal,
};
use super::{DESCRIBING, naming};
use crate::extract::reading::fields::Fields;
use crate::extract::reading::title::{Title, WORD};
use crate::extract::rules::{agent_rule, evidence};
use crate::extract::scope::{Genre, Scope, Topic};
use crate::extract::section::Section;
use crate::extract::verdict::Rule;
use crate::model::Kind;
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary, is_filler};

pub(super) fn of(
    section: &Section<'_, '_>,
    fields: &Fields<'_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<(Kind, Rule)> {
    if scope.genre == Genre::Meeting && is_conclusion(section, scope) {
        return Some((Kind::Decision, Rule::Record));
    }
    by_form(section, fields, scope, vocabulary)
        .filter(|_| !is_unfilled(&section.title, fields, vocabulary))
}

fn by_form(
    section: &Section<'_, '_>,
    fields: &Fields<'_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<(Kind, Rule)> {
    let (title, shape) = (&section.title, shape(fields));
    let is_no_record = title.phrase.has(Class::ASIDE_ALONE)
        || (title.weight == 0 && title.classes.has(Class::TEMPLATE));
    if (holds_several(fields) || is_no_record) && !title.has_ident() {
        return None;
    }
    // "Open questions and dependencies" is a list, though a heading in it is called "Answered".
    let is_list = title.keyword.is_some_and(|it| {
        it.is_strong && it.is_main && !it.is_singular && Some(it.kind) == scope.kind()
    });
    if is_list
        && section.is_note()
        && title.label.is_empty()
        && title.ident.is_none()
        && section.subsections(vocabulary).nth(1).is_some()
    {
        return None;
    }
    if let Some(kind) = by_label(section, fields, scope, vocabulary) {
        return Some((scope.kind().filter(|_| scope.is_forced()).unwrap_or(kind), Rule::Record));
    }
    if agent_rule::is_lesson(title.name.as_str(), scope, vocabulary) && !section.is_note() {
        return Some((Kind::Prompt, Rule::ForAgents));
    }
    if let Some(kind) = by_singular(section, scope, vocabulary) {
        return Some((kind, Rule::Record));
    }
    if fields.has(Class::CAUSE) && is_post_mortem(section, vocabulary) {
        return Some((Kind::Bug, Rule::Record));
    }
    if section.is_note() && is_proposal(section, fields, vocabulary) {
        return Some((Kind::Decision, Rule::Record));
    }
    // "Decisions" is a list whatever it holds, but "Bug" and "1. Record decisions" may be records.
    let is_keyword =
        title.exact_keyword().is_some() && title.weight <= 2 * WORD && !title.has_ident();
    let is_one = title.phrase.has(Class::DECISION_LABEL | Class::BUG_LABEL | Class::SYMPTOM)
        || (section.is_note() && title.is_numbered);
    if is_keyword && !(is_one && shape.is_some()) {
        return None;
    }
    match scope.topic {
        Topic::Kind(Kind::Decision, _)
            if shape == Some(Kind::Bug) && fields.has(Class::CAUSE) && !title.has_ident() =>
        {
            Some((Kind::Bug, Rule::Record))
        }
        Topic::Kind(kind, rule) if scope.lists_cases() => {
            let is_described = fields.has(DESCRIBING) && (title.weight > 0 || shape.is_some());
            let is_record = title.has_ident()
                || is_described
                || naming::names_one_thing(kind, section, scope, vocabulary);
            let is_borne_out =
                shape.is_some() || evidence::suffices(section.start, scope, vocabulary);
            (is_record && is_borne_out && !holds_records(section, kind, vocabulary))
                .then_some((kind, rule))
        }
        Topic::Kind(Kind::Architecture, rule)
            if shape.is_none() && is_form(section, vocabulary) =>
        {
            Some((Kind::Architecture, rule))
        }
        _ => by_fields(section, fields, shape, scope, vocabulary).map(|kind| (kind, Rule::Record)),
    }
}

/// Whether a field that a record has once comes twice.
fn holds_several(fields: &Fields<'_>) -> bool {
    let twice = |class| fields.all(class).nth(1).is_some();
    twice(Class::DECISION_LABEL)
        || twice(Class::STATUS)
        || (twice(Class::SYMPTOM) && twice(Class::FIX))
}

/// Whether it is a form that nobody filled in.
fn is_unfilled(title: &Title<'_>, fields: &Fields<'_>, vocabulary: &Vocabulary) -> bool {
    let offers_statuses = fields.get(Class::STATUS).is_some_and(|field| {
        let value = head(field.value().as_str(), 200);
        let statuses =
            vocabulary.terms(value, Class::STATUSES).filter(|it| it.class.has(Class::STATUSES));
        value.contains(['|', '/']) && statuses.count() > 2
    });
    let name = title.name.as_str();
    offers_statuses || (name.contains(char::is_alphabetic) && is_filler(name))
}
