//! An edit to a generated page, which the next compile sets aside.

use crate::model::path::OUTPUT_FOLDER;
use crate::model::{Finding, Severity};
use crate::views::lint::{LintRule, Survey};

pub(super) const RULE: LintRule = LintRule {
    name: "edited-page",
    severity: Severity::Warning,
    summary: "A generated page that was changed by hand",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    let hint = "move the edit into a note; the next compile moves this version to .replaced/";
    let finding = |page| {
        RULE.finding(&format!("{OUTPUT_FOLDER}/{page}"), "this generated page was edited", hint)
    };
    survey.options.edited_pages.iter().map(finding).collect()
}
