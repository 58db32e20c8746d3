//! Findings for a reader: rule by rule, the gravest first, and a last line that sums them up.

use agent_wiki_core::internal::{Excerpts, LintFinding, RULES};
use agent_wiki_core::{Project, Severity};
use anstyle::Style;

use crate::print::{BOLD, CYAN, DIM, RED, YELLOW, clean, counted, paint};

/// How many findings of each rule are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    First,
    All,
}

/// A severity's name, its colour, and how many findings of one rule come first.
fn looks(severity: Severity) -> (&'static str, Style, usize) {
    match severity {
        Severity::Error => ("error", RED, 20),
        Severity::Warning => ("warning", YELLOW, 10),
        _ => ("info", CYAN, 3),
    }
}

pub(super) fn findings(project: &Project, findings: &[LintFinding], extent: Extent) -> String {
    let mut sorted: Vec<_> = findings.iter().collect();
    sorted.sort_by_cached_key(|it| {
        (it.finding.severity, RULES.iter().position(|rule| rule.name == it.finding.rule))
    });
    let mut excerpts = Excerpts::of(project);
    let mut text = String::new();
    for of_rule in sorted.chunk_by(|a, b| a.finding.rule == b.finding.rule) {
        let (rule, (.., first)) = (of_rule[0].finding.rule, looks(of_rule[0].finding.severity));
        let shown = if extent == Extent::All { of_rule.len() } else { of_rule.len().min(first) };
        text.extend(of_rule[..shown].iter().map(|found| describe(found, &mut excerpts)));
        if shown < of_rule.len() {
            let more = format!("… and {} more; --rule {rule} shows all", of_rule.len() - shown);
            text += &format!("{}\n\n", paint(BOLD, &more));
        }
    }
    text
}

fn describe(found: &LintFinding, excerpts: &mut Excerpts<'_>) -> String {
    let LintFinding { finding, other, focus } = found;
    let (severity, colour, _) = looks(finding.severity);
    let place = match finding.line {
        Some(line) => format!("{}:{line}:", finding.path),
        None => format!("{}:", finding.path),
    };
    let label = paint(colour.bold(), &format!("{severity}[{}]", finding.rule));
    let mut text = format!("{} {label} {}\n", paint(BOLD, &place), clean(&finding.message));
    let here = finding.line.map(|line| (&*finding.path, line as usize, focus.as_deref()));
    let there = other.as_ref().map(|other| (other.path(), other.line(), None));
    for (path, line, focus) in here.into_iter().chain(there) {
        if let Some(source) = excerpts.line(path, line, focus) {
            if path != finding.path {
                text += &format!("{} {}\n", paint(DIM, "      in"), clean(path));
            }
            text += &format!("{} {}\n", paint(DIM, &format!("{line:>6} |")), clean(&source));
        }
    }
    if let Some(hint) = &finding.hint {
        text += &format!("{} {}\n", paint(DIM, "       = hint:"), clean(hint));
    }
    text + "\n"
}

pub(super) fn summary(project: &Project, findings: &[LintFinding]) -> String {
    let count = |severity| findings.iter().filter(|it| it.finding.severity == severity).count();
    let found = if findings.is_empty() {
        "no findings".to_owned()
    } else {
        let errors = counted(count(Severity::Error), "error");
        let warnings = counted(count(Severity::Warning), "warning");
        format!("{errors}, {warnings} and {} info", count(Severity::Info))
    };
    format!("{}: {found} in {}\n", project.name(), counted(project.notes().len(), "note"))
}
