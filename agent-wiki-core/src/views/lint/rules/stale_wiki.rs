//! A wiki that no longer says what the notes say.

use crate::model::path::OUTPUT_FOLDER;
use crate::model::{Finding, Severity};
use crate::views::lint::{LintRule, Survey};

pub(super) const RULE: LintRule = LintRule {
    name: "stale-wiki",
    severity: Severity::Warning,
    summary: "A wiki on disk that a compile would change",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    let message = match &survey.options.outdated_pages[..] {
        [] => return Vec::new(),
        [only] => format!("the wiki is out of date: {only} would change"),
        [first, rest @ ..] => {
            format!("the wiki is out of date: {first} and {} more would change", rest.len())
        }
    };
    vec![RULE.finding(OUTPUT_FOLDER, message, "run `agent-wiki compile --yes`")]
}
