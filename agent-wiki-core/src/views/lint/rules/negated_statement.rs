//! One statement and its negation.

use crate::model::{Finding, Severity};
use crate::text::claims::Disagreement;
use crate::views::lint::{LintRule, Survey};

pub(super) const RULE: LintRule = LintRule {
    name: Disagreement::Negation.lint_rule(),
    severity: Severity::Warning,
    summary: "A current entry, and another that says the opposite",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    survey.clash_findings(&RULE, Disagreement::Negation, "is the opposite of")
}
