//! Reports the faults in a project's notes, and never fixes them.

mod code_files;
mod excerpt;
mod rules;
mod suggest;
mod survey;

pub use excerpt::Excerpts;

use crate::model::{Finding, Place, Severity};
use crate::parallel;
use crate::project::Project;
use crate::text::head;
use serde::Serialize;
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
    check: fn(&Survey<'_>) -> Vec<Fault>,
}

/// Every rule, in the order of the manual.
pub const RULES: &[LintRule] = rules::ALL;

/// A finding, and the other side of it if it is a contradiction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LintFinding {
    /// What is wrong, and where.
    #[serde(flatten)]
    pub finding: Finding,
    /// The place that disagrees.
    pub other: Option<Place>,
    /// The words to keep in view where the line is too long to show whole.
    #[serde(skip)]
    pub focus: Option<String>,
}

/// The findings of the rules that `is_wanted` and the configuration leave on, by path and line.
pub fn lint(
    project: &Project,
    facts: &LintFacts,
    is_wanted: impl Fn(&LintRule) -> bool,
) -> Vec<LintFinding> {
    let survey = Survey::of(project, facts);
    let with_severity = |rule: &'static LintRule| {
        let configured = project.config.lint.get(rule.name).copied();
        Some((rule, configured.unwrap_or(Some(rule.severity))?))
    };
    let rules: Vec<_> =
        RULES.iter().filter(|rule| is_wanted(rule)).filter_map(with_severity).collect();
    let by_rule = parallel::map_passes(project.notes.len(), &rules, |_, &(rule, severity)| {
        let faults = (rule.check)(&survey).into_iter();
        faults.map(|fault| fault.into_finding(rule.name, severity)).collect::<Vec<_>>()
    });
    let mut findings: Vec<_> = by_rule.into_iter().flatten().collect();
    findings
        .sort_by(|a, b| (&a.finding.path, a.finding.line).cmp(&(&b.finding.path, b.finding.line)));
    findings.dedup();
    findings
}

/// What a rule finds. Its name and severity are added for it.
struct Fault {
    path: String,
    line: Option<u32>,
    message: String,
    hint: String,
    other: Option<Place>,
    focus: Option<String>,
}

impl Fault {
    fn new(path: &str, message: impl Into<String>, hint: impl Into<String>) -> Self {
        let (path, message, hint) = (path.to_owned(), message.into(), hint.into());
        Self { path, line: None, message, hint, other: None, focus: None }
    }

    fn at(self, line: u32) -> Self {
        Self { line: Some(line), ..self }
    }

    fn on(self, words: &str) -> Self {
        Self { focus: Some(words.to_owned()), ..self }
    }

    fn against(self, other: &Place) -> Self {
        Self { other: Some(other.clone()), ..self }
    }

    fn into_finding(self, rule: &'static str, severity: Severity) -> LintFinding {
        let Self { path, line, message, hint, other, focus } = self;
        let finding = Finding { rule, severity, path, line, message, hint: Some(hint) };
        LintFinding { finding, other, focus }
    }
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
