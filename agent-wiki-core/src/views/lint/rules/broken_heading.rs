//! A link that finds its note, but not the heading in it.

use crate::links::fragments::headings;
use crate::model::{Finding, Severity};
use crate::views::lint::suggest::Suggestions;
use crate::views::lint::{LintRule, Survey, quoted};
use std::collections::BTreeMap;

pub(super) const RULE: LintRule = LintRule {
    name: "broken-heading",
    severity: Severity::Warning,
    summary: "A link to a heading that its note lacks",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    let mut suggestions = BTreeMap::new();
    let mut findings = Vec::new();
    for (followed, fragment, note, fragments) in survey.fragment_links() {
        if fragment.starts_with('^') || fragments.has_heading(fragment, followed.link.form) {
            continue;
        }
        let known = suggestions.entry(note.path()).or_insert_with(|| {
            Suggestions::new(headings(note).map(|heading| (heading.text(), heading.text())))
        });
        let hint = match known.nearest(fragment) {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => "name one of its headings, or link to the whole note".to_owned(),
        };
        let message = format!("{} has no heading {}", note.path(), quoted(fragment));
        findings.push(followed.finding(&RULE, message, hint));
    }
    findings
}
