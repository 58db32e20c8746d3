//! An answered question has decided something, and the list of decisions is where agents look.

use crate::extract::Found;
use crate::extract::scope::Scope;
use crate::extract::verdict::Rule;
use crate::model::{Entry, Kind, Status, Style};
use crate::vocabulary::{Class, Vocabulary};

pub(crate) fn as_decision(
    question: &Found,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Found> {
    let entry = &question.entry;
    let is_answered = (entry.kind, entry.status) == (Kind::Question, Some(Status::Resolved));
    let is_free = !scope.is_forced() && !scope.is_retired && !scope.forbidden.has(Class::DECISION);
    (is_answered && is_free && gives_answer(entry, vocabulary)).then(|| {
        let (kind, status) = (Kind::Decision, Some(Status::Active));
        let entry = Entry { kind, status, rule: Rule::Answer.name(), ..entry.clone() };
        Found { entry, ident: None, states_status: false, ..question.clone() }
    })
}

/// Whether the line goes on after the question, with more than "done" or "see there".
fn gives_answer(entry: &Entry, vocabulary: &Vocabulary) -> bool {
    let text = entry.text();
    let mut marks = entry.text.inline().marks();
    let struck = marks.find(|(style, _)| *style == Style::Strike).map(|(_, range)| range.end);
    let Some(end) = struck.or_else(|| text.find(['?', '？', ':', '：', '→'])) else {
        return false;
    };
    let answer = &text[end..];
    let silent = Class::STATUSES | Class::QUALIFIER | Class::ANSWER | Class::FIXED;
    let mut said = vocabulary.terms(answer, silent).filter(|term| {
        !term.class.has(silent) && answer[term.range.clone()].contains(char::is_alphabetic)
    });
    said.next().is_some()
        && !answer.trim_end().ends_with(['?', '？'])
        && vocabulary.find(answer, Class::SUPERSEDED | Class::REPLACED_BY).is_none()
        && !marks.any(|(style, _)| style == Style::Strike)
}
