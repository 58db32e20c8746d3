//! A link that leads nowhere. In a vault nobody can tell, and `not-in-project` speaks instead.

use crate::model::{Finding, Severity, path};
use crate::views::lint::{LintRule, Survey, quoted};

pub(super) const RULE: LintRule = LintRule {
    name: "broken-link",
    severity: Severity::Error,
    summary: "A link to no note or file, outside a vault",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    if survey.is_in_vault() {
        return Vec::new();
    }
    let findings = survey.unresolved_links().map(|followed| {
        let target = &followed.link.target;
        let hint = match survey.suggestions().nearest(path::note_name(target)) {
            Some(meant) if meant != followed.note.path() => format!("did you mean {meant}?"),
            _ => "correct the link, or add what it leads to".to_owned(),
        };
        followed.finding(&RULE, format!("{} is no note or file", quoted(target)), hint)
    });
    findings.collect()
}
