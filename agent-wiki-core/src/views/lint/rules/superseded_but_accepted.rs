//! A record that was superseded elsewhere and does not say so.

use crate::model::{Finding, Severity, Status};
use crate::views::lint::{LintRule, Survey, cited};

pub(super) const RULE: LintRule = LintRule {
    name: "superseded-but-accepted",
    severity: Severity::Warning,
    summary: "A decision that still says accepted, though another replaces it",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    // A record without a status is fine if a handwritten note replaces it: the pages show that.
    let accepted = survey
        .project
        .overruled()
        .iter()
        .filter(|it| it.said == Status::Active && (it.is_stated || !survey.is_own(it.by.note)));
    let findings = accepted.filter(|it| survey.is_own(it.stale.note)).map(|it| {
        let by = cited(&it.by);
        let message = if survey.is_own(it.by.note) {
            format!("this decision says it holds, but {by} retires it")
        } else {
            format!("{by} calls this decision replaced, which only a handwritten note can make so")
        };
        let hint = "set its status to superseded, and link to what replaced it";
        RULE.finding(it.stale.path(), message, hint).at(it.stale.line).against(&it.by)
    });
    findings.collect()
}
