//! A handwritten entry that `remember` reports as fixed or replaced. Only its owner can settle it.

use crate::model::{Finding, Severity};
use crate::views::lint::{LintRule, Survey};

pub(super) const RULE: LintRule = LintRule {
    name: "reported-correction",
    severity: Severity::Warning,
    summary: "A handwritten entry that a remembered note reports as fixed or replaced",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    let findings = survey.project.entries().iter().filter_map(|entry| {
        let report = entry.report.as_ref()?;
        let message = format!("this {} was {}", entry.kind, report.cited());
        let hint = "edit it here if that is right, or else delete the note in the inbox";
        Some(RULE.finding(entry.path(), message, hint).at(entry.place.line).against(&report.by))
    });
    findings.collect()
}
