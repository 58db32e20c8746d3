//! A link that leads out of the project or nowhere. The rest of the vault is never read to tell.

use crate::model::{Finding, Severity, path};
use crate::text::fold::fold_case;
use crate::views::lint::{LintRule, Survey, quoted};
use rustc_hash::FxHashSet;

pub(super) const RULE: LintRule = LintRule {
    name: "not-in-project",
    severity: Severity::Info,
    summary: "In a vault, a link to nothing in this project",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    if !survey.is_in_vault() {
        return Vec::new();
    }
    let mut seen = FxHashSet::default();
    let once_a_note =
        survey.unresolved_links().filter(|it| seen.insert((it.from, fold_case(&it.link.target))));
    let findings = once_a_note.map(|followed| {
        let target = &followed.link.target;
        let hint = match survey.suggestions().nearest(path::note_name(target)) {
            Some(meant) if meant != followed.note.path() => format!("did you mean {meant}?"),
            _ => "it may be elsewhere in the vault, where agents cannot follow".to_owned(),
        };
        followed.finding(&RULE, format!("{} is not in this project", quoted(target)), hint)
    });
    findings.collect()
}
