//! A link that leads nowhere. In a vault nobody can tell, and `not-in-project` speaks instead.

use crate::links::logseq;
use crate::model::{Finding, Severity, path};
use crate::note::{Link, LinkForm};
use crate::views::lint::{LintRule, Survey, quoted};

pub(super) const RULE: LintRule = LintRule {
    name: "broken-link",
    severity: Severity::Error,
    summary: "A link to no note or file, outside a vault",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    if survey.is_in_vault() {
        return Vec::new();
    }
    let is_logseq = logseq::is_graph(&survey.project.notes, &survey.project.surroundings);
    let is_page_without_file = |link: &Link| is_logseq && link.form == LinkForm::Wiki;
    let findings =
        survey.unresolved_links().filter(|it| !is_page_without_file(it.link)).map(|followed| {
            let target = &followed.link.target;
            let hint = match survey.suggestions().nearest(path::note_name(target)) {
                Some(meant) if meant != followed.note.path() => format!("did you mean {meant}?"),
                _ => "correct the link, or add what it leads to".to_owned(),
            };
            followed.finding(&RULE, format!("{} is no note or file", quoted(target)), hint)
        });
    findings.collect()
}
