//! Each lint rule finds its planted fault, and passes a near miss.

mod contradictions;
mod links;
mod upkeep;

use crate::graph::project_at;
use crate::support::seeded;
use agent_wiki_core::{Config, Finding, LintOptions, LintRule};
use proptest::prelude::*;

type Files<'a> = &'a [(&'a str, &'a str)];

fn findings(
    rule: &str,
    vault_path: Option<&str>,
    options: &LintOptions,
    files: Files,
) -> Vec<Finding> {
    project_at(vault_path, Config::default(), files).lint(&options.clone().rule(rule).unwrap())
}

/// `path:line`, and the other side after ` vs `.
fn places(findings: &[Finding]) -> Vec<String> {
    let place = |finding: &Finding| {
        let line = finding.line.map_or(String::new(), |line| format!(":{line}"));
        let other = finding.other.as_ref().map(|it| format!(" vs {}:{}", it.path(), it.line()));
        format!("{}{line}{}", finding.path, other.unwrap_or_default())
    };
    findings.iter().map(place).collect()
}

/// Asserts where a rule finds faults outside a vault, and returns the hints.
#[track_caller]
fn check(rule: &str, files: Files, expected: &[&str]) -> Vec<String> {
    let found = findings(rule, None, &LintOptions::default(), files);
    assert_eq!(places(&found), expected, "{found:#?} in {files:#?}");
    found.into_iter().filter_map(|it| it.hint).collect()
}

#[test]
fn the_manual_lists_every_rule_as_it_is() {
    let row =
        |rule: &LintRule| format!("| `{}` | {} | {} |\n", rule.name, rule.severity, rule.summary);
    let table = format!("|---|---|---|\n{}\n", LintRule::ALL.iter().map(row).collect::<String>());
    let manual = std::fs::read_to_string("../docs/links-and-lint.md").unwrap();
    assert!(manual.replace('\r', "").contains(&table), "the table should be:\n{table}");
}

#[test]
fn a_long_source_line_is_cut_around_the_fault() {
    let line = format!("{} [[Gone]] {}", "é ".repeat(500), "z ".repeat(500));
    let project = project_at(None, Config::default(), &[("a.md", &line)]);
    let shown = project.lint(&LintOptions::new()).into_iter().find_map(|it| it.excerpt).unwrap();
    assert!(shown.starts_with('…') && shown.ends_with('…') && shown.contains("[[Gone]]"));
    assert!(shown.chars().count() < 120);
}

const PIECES: &[&str] = &[
    "\n",
    "\n- ",
    "\n\n# Decisions\n\n- ",
    "\n\n# Bugs\n\n- ",
    "\n> [!conflict] ",
    "[[",
    "]]",
    "[a](",
    ")",
    "(src: ",
    "`",
    "#",
    "^",
    "/",
    "../",
    ".md",
    ".rs",
    "é",
    "语",
    "İ",
    " ",
    ". ",
    "a",
    "b",
    "Tide Cache",
    "not ",
    " is ",
    "30 s",
    "1.",
    "=",
    "src/a_b.rs",
    "2026-06-15",
    "---\nsources:\n",
    "|",
    "\\",
    ":",
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_text_panics_lint_the_graph_or_the_topics(
        texts in prop::array::uniform3(prop::collection::vec(prop::sample::select(PIECES), 1..40)),
    ) {
        let texts = texts.map(|pieces| pieces.concat());
        let files = [("a.md", &*texts[0]), ("é/b.md", &texts[1]), ("Tide Cache.md", &texts[2])];
        let project = project_at(None, Config::default(), &files);
        let options = LintOptions::default().repo_files(["src/b.rs"]);
        for finding in project.lint(&options) {
            prop_assert_eq!(finding.excerpt.is_some(), finding.line.is_some(), "{:?}", finding);
        }
        prop_assert!(!project.graph().to_string().is_empty() && !project.pages().is_empty());
    }
}
