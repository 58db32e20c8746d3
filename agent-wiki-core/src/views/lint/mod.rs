//! Reports the faults in a project's notes, and never fixes them.

mod code_files;
mod excerpt;
mod rules;
mod suggest;
mod survey;

use crate::model::config::LINT_RULES;
use crate::model::{Finding, Place, Severity, UnknownName};
use crate::parallel;
use crate::project::{Project, parts};
use crate::text::fold::nfc;
use crate::text::head;
use excerpt::Excerpts;
use survey::Survey;

/// Which rules [`Project::lint`] runs, and what they know beyond the notes. By default all run that
/// the settings leave on, and those about the code and the compiled wiki find nothing.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LintOptions {
    /// None stands for all.
    rules: Vec<String>,
    repo_files: Option<Vec<String>>,
    /// The wiki's files that a compile would write or remove, relative to the wiki's folder.
    pub(crate) outdated_pages: Vec<String>,
    /// The wiki's pages that were changed by hand.
    pub(crate) edited_pages: Vec<String>,
    /// The wiki's pages in which a merge left a conflict.
    pub(crate) conflicted_pages: Vec<String>,
}

impl LintOptions {
    /// Asks for all rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs only the rule of this [name](LintRule::name), and the others that are named so.
    pub fn rule(mut self, name: &str) -> Result<Self, UnknownName> {
        if !LINT_RULES.contains(&name) {
            return Err(UnknownName::new("lint rule", name, LINT_RULES));
        }
        self.rules.push(name.to_owned());
        Ok(self)
    }

    /// Checks the files that entries name against these: the paths of all files in the project's
    /// code, relative to its top, with `/`.
    pub fn repo_files(self, paths: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut paths: Vec<_> = paths.into_iter().map(|it| nfc(it.as_ref()).into_owned()).collect();
        paths.sort_unstable();
        Self { repo_files: Some(paths), ..self }
    }

    /// Whether a rule is to run that would use a [plan](Self::plan), which is costly to make.
    pub fn uses_plan(&self) -> bool {
        rules::ABOUT_THE_WIKI.iter().any(|rule| self.wants(rule))
    }

    fn wants(&self, rule: &LintRule) -> bool {
        self.rules.is_empty() || self.rules.iter().any(|name| name == rule.name)
    }
}

/// One check of [`Project::lint`].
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
    /// Every rule, in the order of the manual.
    pub const ALL: &[Self] = rules::ALL;

    fn finding(&self, path: &str, message: impl Into<String>, hint: impl Into<String>) -> Finding {
        Finding::warning(self.name, path, message).with_hint(hint)
    }
}

impl Project {
    /// The faults in the notes, by path and line. They serialise to the `findings` of `lint --json`.
    ///
    /// ```
    /// use agent_wiki_core::{Config, LintOptions, Note, Project};
    ///
    /// let note = Note::read("Plan.md", b"See [[Tides]].")?;
    /// let project = Project::new("Harbour", Config::default(), vec![note]);
    /// let findings = project.lint(&LintOptions::new().rule("broken-link")?);
    /// assert_eq!(findings[0].message, r#""Tides" is no note or file"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lint(&self, options: &LintOptions) -> Vec<Finding> {
        let survey = Survey::of(self, options);
        let with_severity = |rule: &'static LintRule| {
            let configured = self.config.lint.get(rule.name).copied();
            Some((rule, configured.unwrap_or(Some(rule.severity))?))
        };
        let wanted = LintRule::ALL.iter().filter(|rule| options.wants(rule));
        let rules: Vec<_> = wanted.filter_map(with_severity).collect();
        let by_rule = parallel::map_passes(self.notes.len(), &rules, |_, &(rule, severity)| {
            let mut excerpts = Excerpts::of(self);
            let findings = (rule.check)(&survey).into_iter();
            let rated =
                |it: Finding| Finding { severity: severity_in(self, &it.path, severity), ..it };
            findings.map(|it| excerpts.added_to(rated(it))).collect::<Vec<_>>()
        });
        let mut findings: Vec<_> = by_rule.into_iter().flatten().collect();
        findings.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
        findings.dedup();
        findings
    }
}

/// A key in test data is usually made up, so it is reported and does not fail the project.
fn severity_in(project: &Project, path: &str, severity: Severity) -> Severity {
    let is_sample = || project.note_id(path).is_some_and(|id| parts::is_sample(project, id));
    if severity == Severity::Error && is_sample() { Severity::Warning } else { severity }
}

/// A note's words in quotes, on one line, and cut if they are long.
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
    use super::{LINT_RULES, LintRule};

    #[test]
    fn each_rule_is_listed_and_named_like_its_file() {
        let mut names: Vec<_> = LintRule::ALL.iter().map(|rule| rule.name).collect();
        names.sort_unstable();
        assert_eq!(names, LINT_RULES);
    }
}
