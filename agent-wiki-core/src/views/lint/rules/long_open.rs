//! A bug or question that the project has long moved past. Time is told by the notes, not a clock.

use crate::model::{Finding, Origin, Severity, Status};
use crate::project::inbox::newest_date;
use crate::views::lint::{LintRule, Survey};

pub(super) const RULE: LintRule = LintRule {
    name: "long-open",
    severity: Severity::Info,
    summary: "A bug or question open since 180 days before the notes' newest date",
    check,
};

const LONG_IN_DAYS: i32 = 180;

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    let Some(newest) = newest_date(survey.project) else { return Vec::new() };
    let entries = survey.project.entries().iter();
    let open = entries.filter(|it| it.status == Some(Status::Open) && it.origin == Origin::Stated);
    let findings = open.filter_map(|entry| {
        let date = entry.date.filter(|&date| (newest - date).get_days() >= LONG_IN_DAYS)?;
        let kind = entry.kind;
        let message = format!("this {kind} of {date} is still open, and the notes run to {newest}");
        let hint = "mark it resolved if it is, or give it the date on which it was last confirmed";
        Some(RULE.finding(entry.path(), message, hint).at(entry.place.line))
    });
    findings.collect()
}
