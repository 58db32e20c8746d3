//! A link whose file is chosen only by the length of its path, so that a move can change it.

use crate::model::{Finding, Severity};
use crate::views::lint::{LintRule, Survey, quoted};

pub(super) const RULE: LintRule = LintRule {
    name: "ambiguous-link",
    severity: Severity::Warning,
    summary: "A link that fits several files, none of them beside the note",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    let findings = survey.links().filter_map(|followed| {
        let rival = survey.project.path_of(followed.resolution.rival?)?;
        let chosen = survey.project.path_of(followed.resolution.target)?;
        let target = quoted(&followed.link.target);
        let message = format!("{target} leads to {chosen}, but fits {rival} too");
        Some(followed.finding(&RULE, message, "put the folder before the name"))
    });
    findings.collect()
}
