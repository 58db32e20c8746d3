//! A subject often linked that has no note.

use crate::model::{Finding, Severity, path};
use crate::note::LinkForm;
use crate::project::topics::code;
use crate::text::fold::fold_case;
use crate::views::lint::survey::Followed;
use crate::views::lint::{LintRule, Survey, quoted};
use std::collections::BTreeMap;

pub(super) const RULE: LintRule = LintRule {
    name: "wanted-note",
    severity: Severity::Info,
    summary: "A subject that three notes link to, and that has no note",
    check,
};

const OFTEN: usize = 3;

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    let mut wanted = BTreeMap::<_, Vec<Followed<'_>>>::new();
    for followed in survey.unresolved_links() {
        let link = followed.link;
        if link.form == LinkForm::Wiki && !link.is_embed && is_subject(&link.target) {
            let linkers = wanted.entry(fold_case(path::note_name(&link.target))).or_default();
            if linkers.last().is_none_or(|last| last.from != followed.from) {
                linkers.push(followed);
            }
        }
    }
    let place = if survey.is_in_vault() { " in this project" } else { "" };
    let findings = wanted.into_values().filter(|linkers| linkers.len() >= OFTEN).map(|linkers| {
        let name = path::note_name(&linkers[0].link.target);
        let (count, name_quoted) = (linkers.len(), quoted(name));
        let message = format!("{count} notes link to {name_quoted}, which has no note{place}");
        let hint = match survey.suggestions().nearest(name) {
            Some(meant) => format!("link to {meant} instead, if that is the one"),
            None => "write that note".to_owned(),
        };
        linkers[0].finding(&RULE, message, hint)
    });
    findings.collect()
}

/// Not a day's note, nor an attachment.
fn is_subject(target: &str) -> bool {
    let name = path::note_name(target);
    name.contains(char::is_alphabetic) && !code::is_attachment(name)
}
