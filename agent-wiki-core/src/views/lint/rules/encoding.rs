//! A note whose encoding had to be guessed, and may have been guessed wrong.

use crate::model::{Finding, Severity};
use crate::views::lint::{LintRule, Survey};

pub(super) const RULE: LintRule = LintRule {
    name: "encoding",
    severity: Severity::Warning,
    summary: "A note that is not valid UTF-8 or UTF-16",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    survey.reading_warnings(&RULE).collect()
}
