//! A long note from which nothing reaches the indexes.

use crate::model::{Finding, Severity};
use crate::note::{BlockKind, Note};
use crate::project::parts;
use crate::views::lint::{LintRule, Survey};

pub(super) const RULE: LintRule = LintRule {
    name: "nothing-understood",
    severity: Severity::Info,
    summary: "A note of 500 words or more that gave no entry",
    check,
};

const LONG: usize = 500;
/// Where more notes than this, and most long ones, give nothing, they are a manual and no memory.
const MANUAL: usize = 10;

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    let project = survey.project;
    let mut has_entry = vec![false; project.notes.len()];
    for entry in project.entries() {
        entry.also.iter().chain([&entry.place]).for_each(|place| has_entry[place.note] = true);
    }
    let is_exempt = |note| parts::is_conventional(note) || parts::is_front_page(project, note);
    let long: Vec<_> =
        survey.own_notes().filter(|(_, note)| is_long(note) && !is_exempt(note)).collect();
    let silent: Vec<_> = long.iter().filter(|(id, _)| !has_entry[*id]).collect();
    if silent.len() > MANUAL && 2 * silent.len() > long.len() {
        return Vec::new();
    }
    let message = "this long note gave no decision, bug, question, architecture or prompt";
    let hint = "if it holds some, put them under such a heading; `agent-wiki explain` says why not";
    silent.iter().map(|(_, note)| RULE.finding(note.path(), message, hint)).collect()
}

fn is_long(note: &Note) -> bool {
    let prose = note.blocks().filter(|block| block.kind() != BlockKind::Fence);
    note.all_text().len() > 2 * LONG
        && prose.flat_map(|block| block.text().split_ascii_whitespace()).nth(LONG - 1).is_some()
}
