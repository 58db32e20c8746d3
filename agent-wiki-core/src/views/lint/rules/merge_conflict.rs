//! The conflict lines that a merge left in a note or in a page of the wiki.

use crate::model::path::OUTPUT_FOLDER;
use crate::model::{Finding, Severity};
use crate::views::lint::{LintRule, Survey};

pub(super) const RULE: LintRule = LintRule {
    name: "merge-conflict",
    severity: Severity::Warning,
    summary: "A git conflict that was left in a note or a page",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    let in_pages = survey.options.conflicted_pages.iter().map(|page| {
        let hint = "merge the notes, then run `agent-wiki compile --yes` to write the page afresh";
        RULE.finding(&format!("{OUTPUT_FOLDER}/{page}"), "this page holds a merge conflict", hint)
    });
    survey.reading_warnings(&RULE).chain(in_pages).collect()
}
