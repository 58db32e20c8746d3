//! One setting with two values.

use crate::model::Severity;
use crate::project::conflicts::Disagreement;
use crate::views::lint::{Fault, LintRule, Survey};

pub(super) const RULE: LintRule = LintRule {
    name: "two-values",
    severity: Severity::Warning,
    summary: "Two current entries that give one setting different values",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Fault> {
    survey.clash_faults(Disagreement::Value, "gives another value than")
}
