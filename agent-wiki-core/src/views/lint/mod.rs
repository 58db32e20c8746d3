//! Reports the faults in a project's notes, and never fixes them.

mod code_files;
mod excerpt;
mod rules;
mod samples;
mod suggest;
mod survey;

pub use excerpt::Excerpts;

use crate::model::{Finding, Place, Severity};
use crate::parallel;
use crate::project::Project;
use crate::text::head;
use survey::Survey;

/// What the rules know of the world outside the notes.
#[derive(Clone, Debug, Default)]
pub struct LintFacts {
    /// The paths of the files in the code, relative to its root, with `/`.
    pub repo_files: Option<Vec<String>>,
    /// The source's files that git ignores. They are no part of the project, but links to them work.
    pub ignored_files: Vec<String>,
    /// The wiki's files that a compile would write or remove, relative to the wiki's folder.
    pub outdated_pages: Vec<String>,
    /// The wiki's pages that were changed by hand.
    pub edited_pages: Vec<String>,
    /// The wiki's pages in which a merge left a conflict.
    pub conflicted_pages: Vec<String>,
}

/// One check.
#[derive(Debug)]
pub struct LintRule {
    /// As `agent-wiki.toml` and findings spell it.
    pub name: &'static str,
    /// Unless the configuration says otherwise.
    pub severity: Severity,
    /// What it reports.
    pub summary: &'static str,
    check: fn(&Survey<'_>) -> Vec<Finding>,
}

impl LintRule {
    fn finding(&self, path: &str, message: impl Into<String>, hint: impl Into<String>) -> Finding {
        Finding::warning(self.name, path, message).with_hint(hint)
    }
}

/// Every rule, in the order of the manual.
pub const RULES: &[LintRule] = rules::ALL;

/// The findings of the rules that `is_wanted` and the configuration leave on, by path and line.
pub fn lint(
    project: &Project,
    facts: &LintFacts,
    is_wanted: impl Fn(&LintRule) -> bool,
) -> Vec<Finding> {
    let survey = Survey::of(project, facts);
    let with_severity = |rule: &'static LintRule| {
        let configured = project.config.lint.get(rule.name).copied();
        Some((rule, configured.unwrap_or(Some(rule.severity))?))
    };
    let rules: Vec<_> =
        RULES.iter().filter(|rule| is_wanted(rule)).filter_map(with_severity).collect();
    let by_rule = parallel::map_passes(project.notes.len(), &rules, |_, &(rule, severity)| {
        let findings = (rule.check)(&survey).into_iter();
        let rated =
            |it: Finding| Finding { severity: severity_in(project, &it.path, severity), ..it };
        findings.map(rated).collect::<Vec<_>>()
    });
    let mut findings: Vec<_> = by_rule.into_iter().flatten().collect();
    findings.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
    findings.dedup();
    findings
}

/// A key in test data is usually made up, so it is reported and does not fail the project.
fn severity_in(project: &Project, path: &str, severity: Severity) -> Severity {
    let is_sample = || project.note_id(path).is_some_and(|id| samples::is_sample(project, id));
    if severity == Severity::Error && is_sample() { Severity::Warning } else { severity }
}

/// Words of a note as a message quotes them: on one line, and not at any length.
fn quoted(words: &str) -> String {
    const LONGEST: usize = 100;
    let head = head(words, LONGEST);
    let ellipsis = if head.len() < words.len() { "…" } else { "" };
    format!("\"{}{ellipsis}\"", head.replace('\n', " "))
}

fn cited(place: &Place) -> String {
    format!("{}:{}", place.path(), place.line())
}

#[cfg(test)]
mod tests {
    use super::RULES;
    use crate::model::config::LINT_RULES;

    #[test]
    fn the_configuration_knows_exactly_these_rules() {
        assert_eq!(RULES.iter().map(|rule| rule.name).collect::<Vec<_>>(), LINT_RULES);
    }
}
