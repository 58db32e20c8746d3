//! A note that no link leads to. Front pages, dated notes and unlinked collections need none.

use crate::model::{Finding, NoteId, Severity, path};
use crate::project::parts;
use crate::views::lint::{LintRule, Survey};
use rustc_hash::FxHashMap;

pub(super) const RULE: LintRule = LintRule {
    name: "orphan",
    severity: Severity::Info,
    summary: "A note that nothing links to, where notes are usually linked",
    check,
};

/// Where at least this many of a folder's notes, and most, have no link, readers browse it instead.
const COLLECTION: usize = 3;

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    if !survey.has_linking_habit() {
        return Vec::new();
    }
    let project = survey.project;
    let mut sizes = FxHashMap::<_, usize>::default();
    let mut orphan_counts = sizes.clone();
    let mut orphans = Vec::new();
    for (id, note) in survey.own_notes() {
        let folder = path::folder(note.path());
        *sizes.entry(folder).or_default() += 1;
        if project.links().backlinks(id).is_empty()
            && !parts::is_front_page(project, note)
            && !parts::is_conventional(note)
            && !parts::is_dated(note)
            && !is_hub(survey, id)
        {
            *orphan_counts.entry(folder).or_default() += 1;
            orphans.push((folder, note));
        }
    }
    orphans.retain(|(it, _)| orphan_counts[it] < COLLECTION || 2 * orphan_counts[it] <= sizes[it]);
    if 2 * orphans.len() > survey.own_notes().count() {
        return Vec::new();
    }
    let hint = "link to it from an index or a related note";
    orphans.iter().map(|(_, note)| RULE.finding(note.path(), "no note links here", hint)).collect()
}

/// Whether it links to most other notes, which makes it the place to start whatever its name.
fn is_hub(survey: &Survey<'_>, note: NoteId) -> bool {
    2 * survey.project.links().outgoing(note).len() >= survey.project.notes.len()
}
