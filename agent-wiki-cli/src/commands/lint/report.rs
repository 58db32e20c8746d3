//! Findings for a reader: rule by rule, the gravest first, and a last line that sums them up.

use agent_wiki_core::{Finding, LintRule, Project, Severity};
use anstyle::Style;

use crate::print::{BOLD, CYAN, DIM, RED, YELLOW, clean, counted, paint};

/// How many findings of each rule are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    First,
    All,
}

/// A severity's colour, and how many findings of one rule come first.
fn looks(severity: Severity) -> (Style, usize) {
    match severity {
        Severity::Error => (RED, 20),
        Severity::Warning => (YELLOW, 10),
        _ => (CYAN, 3),
    }
}

pub(super) fn findings(findings: &[Finding], extent: Extent) -> String {
    let mut sorted: Vec<_> = findings.iter().collect();
    sorted.sort_by_cached_key(|it| {
        (it.severity, LintRule::ALL.iter().position(|rule| rule.name == it.rule))
    });
    let mut text = String::new();
    for of_rule in sorted.chunk_by(|a, b| a.rule == b.rule) {
        let (rule, (_, first)) = (of_rule[0].rule, looks(of_rule[0].severity));
        let shown = if extent == Extent::All { of_rule.len() } else { of_rule.len().min(first) };
        text.extend(of_rule[..shown].iter().map(|found| describe(found)));
        if shown < of_rule.len() {
            let more = format!("… and {} more; --rule {rule} shows all", of_rule.len() - shown);
            text += &format!("{}\n\n", paint(BOLD, &more));
        }
    }
    text
}

fn describe(finding: &Finding) -> String {
    let (severity, (colour, _)) = (finding.severity, looks(finding.severity));
    let place = match finding.line {
        Some(line) => format!("{}:{line}:", finding.path),
        None => format!("{}:", finding.path),
    };
    let label = paint(colour.bold(), &format!("{severity}[{}]", finding.rule));
    let mut text = format!("{} {label} {}\n", paint(BOLD, &place), clean(&finding.message));
    let numbered = |line: usize, source: &str| {
        format!("{} {}\n", paint(DIM, &format!("{line:>6} |")), clean(source))
    };
    if let Some((line, source)) = finding.line.zip(finding.excerpt.as_deref()) {
        text += &numbered(line as usize, source);
    }
    if let Some(other) = &finding.other
        && let Some(source) = &finding.other_excerpt
    {
        if other.path() != finding.path {
            text += &format!("{} {}\n", paint(DIM, "      in"), clean(other.path()));
        }
        text += &numbered(other.line(), source);
    }
    if let Some(hint) = &finding.hint {
        text += &format!("{} {}\n", paint(DIM, "       = hint:"), clean(hint));
    }
    text + "\n"
}

pub(super) fn summary(project: &Project, findings: &[Finding]) -> String {
    let count = |severity| findings.iter().filter(|it| it.severity == severity).count();
    let found = if findings.is_empty() {
        "no findings".to_owned()
    } else {
        let errors = counted(count(Severity::Error), "error");
        let warnings = counted(count(Severity::Warning), "warning");
        format!("{errors}, {warnings} and {} info", count(Severity::Info))
    };
    format!("{}: {found} in {}\n", project.name(), counted(project.notes().len(), "note"))
}
