//! A secret in a note. No output of ours shows it, but the note itself is synced and shared.

use crate::model::Severity;
use crate::views::lint::{Fault, LintRule, Survey};

pub(super) const RULE: LintRule = LintRule {
    name: "secret",
    severity: Severity::Error,
    summary: "A key or token of a well-known shape",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Fault> {
    let hint = "take it out of the note, and revoke it if the note was ever shared";
    let faults = survey.project.notes.iter().flat_map(|note| {
        note.secrets.iter().map(move |secret| {
            let message = format!("this looks like a secret: {}", secret.shape);
            Fault::new(note.path(), message, hint).at(secret.line).on("[redacted]")
        })
    });
    faults.collect()
}
