//! One setting with two values.

use crate::model::{Finding, Severity};
use crate::project::conflicts::Disagreement;
use crate::views::lint::{LintRule, Survey};

pub(super) const RULE: LintRule = LintRule {
    name: "two-values",
    severity: Severity::Warning,
    summary: "Two current entries that give one setting different values",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    survey.clash_findings(&RULE, Disagreement::Value, "gives another value than")
}
