//! A link whose file is chosen only by the length of its path, so that a move can change it.

use crate::model::Severity;
use crate::views::lint::{Fault, LintRule, Survey, quoted};

pub(super) const RULE: LintRule = LintRule {
    name: "ambiguous-link",
    severity: Severity::Warning,
    summary: "A link that fits several files, none of them beside the note",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Fault> {
    let faults = survey.links().filter_map(|followed| {
        let rival = followed.resolution.rival?.path(survey.project)?;
        let chosen = followed.resolution.target.path(survey.project)?;
        let target = quoted(&followed.link.target);
        let message = format!("{target} leads to {chosen}, but fits {rival} too");
        Some(followed.fault(message, "put the folder before the name"))
    });
    faults.collect()
}
