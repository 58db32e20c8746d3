//! One setting with two values.

use crate::model::{Finding, Severity};
use crate::text::claims::Disagreement;
use crate::views::lint::{LintRule, Survey};

pub(super) const RULE: LintRule = LintRule {
    name: Disagreement::Value.lint_rule(),
    severity: Severity::Warning,
    summary: "Two current entries that give one setting different values",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    survey.clash_findings(&RULE, Disagreement::Value, "gives another value than")
}
