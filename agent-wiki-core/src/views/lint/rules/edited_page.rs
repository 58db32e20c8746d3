//! An edit to a generated page, which the next compile sets aside.

use crate::model::Severity;
use crate::model::path::OUTPUT_FOLDER;
use crate::views::lint::{Fault, LintRule, Survey};

pub(super) const RULE: LintRule = LintRule {
    name: "edited-page",
    severity: Severity::Warning,
    summary: "A generated page that was changed by hand",
    check,
};

fn check(survey: &Survey<'_>) -> Vec<Fault> {
    let hint = "move the edit into a note; the next compile moves this version to .replaced/";
    let fault = |page| {
        Fault::new(&format!("{OUTPUT_FOLDER}/{page}"), "this generated page was edited", hint)
    };
    survey.facts.edited_pages.iter().map(fault).collect()
}
