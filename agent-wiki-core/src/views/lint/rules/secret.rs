//! A secret in a note. No output of ours shows it, but the note itself is synced and shared.

use crate::model::{Finding, Severity};
use crate::views::lint::{LintRule, Survey};

pub(super) const RULE: LintRule = LintRule {
    name: "secret",
    severity: Severity::Error,
    summary: "A key or token of a well-known shape",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    let hint = "take it out of the note, and revoke it if the note was ever shared";
    let findings = survey.project.notes.iter().flat_map(|note| {
        let lines: Vec<_> = note
            .source
            .split('\n')
            .take(note.secrets.iter().map(|it| it.line as usize).max().unwrap_or(0))
            .collect();
        let mut secrets: Vec<_> = note.secrets.iter().collect();
        secrets.dedup();
        secrets.retain(|it| !lines.get(it.line as usize - 1).is_some_and(|line| is_harmless(line)));
        secrets.into_iter().map(move |secret| {
            let message = format!("this looks like a secret: {}", secret.shape);
            RULE.finding(note.path(), message, hint).at(secret.line).on("[redacted]")
        })
    });
    findings.collect()
}

/// Whether every secret on a line is the passcode of a link that is meant to be passed on, as a
/// meeting's is, or the password of a URL that opens nothing for anyone else, as in the set-up
/// examples that use `localhost` or a container's name.
fn is_harmless(line: &str) -> bool {
    let host_is_local = |after: &str| {
        let host = after.strip_prefix('@').and_then(|rest| {
            rest.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c)).next()
        });
        host.is_some_and(|it| !it.contains('.') || it == "127.0.0.1" || it.ends_with("example.com"))
    };
    let is_passcode = |before: &str| {
        let link = before.rsplit(' ').next().unwrap_or(before);
        link.contains("/meeting") && link.ends_with("?password=")
    };
    let parts: Vec<_> = line.split("[redacted]").collect();
    parts.len() > 1 && parts.windows(2).all(|it| is_passcode(it[0]) || host_is_local(it[1]))
}
