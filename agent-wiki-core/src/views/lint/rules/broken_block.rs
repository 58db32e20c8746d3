//! A link that finds its note, but not the block in it.

use crate::model::{Finding, Severity};
use crate::views::lint::{LintRule, Survey, quoted};

pub(super) const RULE: LintRule = LintRule {
    name: "broken-block",
    severity: Severity::Warning,
    summary: "A link to a `^block` that its note lacks",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    let findings = survey.fragment_links().filter_map(|(followed, fragment, note, fragments)| {
        fragment.strip_prefix('^').filter(|id| !fragments.has_anchor(id))?;
        let message = format!("{} has no block {}", note.path(), quoted(fragment));
        Some(followed.finding(
            &RULE,
            message,
            "end the block with that id, or link to the whole note",
        ))
    });
    findings.collect()
}
