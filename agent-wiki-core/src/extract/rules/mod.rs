//! One file for each family of rules.

pub(super) mod agent_rule;
pub(super) mod answer;
pub(super) mod callout;
mod description;
pub(super) mod diagram;
pub(super) mod directive;
pub(super) mod evidence;
mod file_map;
mod genre;
pub(super) mod heading;
pub(super) mod inherited;
mod label;
pub(super) mod lead_in;
mod noise;
pub(super) mod note;
mod phrase;
pub(super) mod prompt;
pub(super) mod record;
mod repair;
pub(super) mod retired;
pub(super) mod series;
pub(super) mod table;
pub(super) mod tag;

use super::draft::Draft;
use super::scope::{Scope, Topic};
use super::section::Prose;
use super::verdict::{Reason, Rule};
use crate::model::Kind;
use crate::vocabulary::Vocabulary;
use inherited::Company;

/// Asks the rules about a bullet or paragraph, the surest first.
pub(super) fn take_prose<'a>(
    prose: &Prose<'a>,
    scope: &Scope<'a>,
    company: Company,
    vocabulary: &Vocabulary,
) -> Result<Draft<'a>, Reason> {
    if matches!(scope.topic, Topic::Closed(_) | Topic::Inside(Kind::Prompt)) {
        return Err(scope.reason());
    }
    if let Some(draft) = label::take(prose, scope, vocabulary) {
        return Ok(draft);
    }
    if record::is_one_of_its_choices(prose, scope) {
        let draft =
            Draft::of_prose((Kind::Decision, Rule::Record), prose, prose.words, scope, vocabulary);
        return Ok(Draft { status: draft.status.or(scope.status), ..draft });
    }
    if let Topic::Kind(kind, rule) = scope.topic {
        let taken = inherited::take((kind, rule), prose, scope, company, vocabulary);
        // A line of a log that stands under the wrong heading speaks for itself.
        if prose.date.is_none() || !matches!(taken, Err(Reason::Aside)) {
            return taken;
        }
    }
    agent_rule::take_handed_over(prose, scope, company, vocabulary)
        .or_else(|| agent_rule::take_shouted(prose, scope, vocabulary))
        .or_else(|| repair::take(prose, scope, vocabulary))
        .or_else(|| phrase::take(prose, scope, vocabulary))
        .or_else(|| description::take(prose, scope, vocabulary))
        .ok_or(scope.reason())
}
