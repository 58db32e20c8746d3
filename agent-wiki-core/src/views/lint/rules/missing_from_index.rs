//! A note missing from a handwritten index of its folder.

use crate::model::{Finding, NoteId, Severity, path};
use crate::note::Note;
use crate::project::parts;
use crate::views::lint::{LintRule, Survey};
use std::collections::{BTreeMap, BTreeSet};

pub(super) const RULE: LintRule = LintRule {
    name: "missing-from-index",
    severity: Severity::Warning,
    summary: "A note that an index leaves out, though it lists most of the folder",
    check,
};

/// For each folder, the notes in it that an index is expected to list.
type Folders<'a> = BTreeMap<&'a str, Vec<NoteId>>;

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    let project = survey.project;
    let (mut folders, mut fronts) = (Folders::new(), Vec::new());
    for (id, note) in survey.own_notes() {
        if parts::is_front_page(project, note) {
            fronts.push(id);
        } else if !parts::is_conventional(note) {
            folders.entry(path::folder(note.path())).or_default().push(id);
        }
    }
    let mut indexes = BTreeMap::new();
    for &front in &fronts {
        for folder in indexed_folders(survey, &folders, front) {
            indexes.entry(folder).or_insert(&project.notes[front]);
        }
    }
    // What one index leaves to another is not missing.
    let listed: BTreeSet<_> = fronts.iter().flat_map(|&id| project.links().outgoing(id)).collect();
    let mut findings = Vec::new();
    for (folder, index) in indexes {
        for &id in folders[folder].iter().filter(|id| !listed.contains(id)) {
            let message = format!("{} lists the notes beside this one, but not it", index.path());
            let hint = format!("add a link to it in {}", index.path());
            findings.push(RULE.finding(project.notes[id].path(), message, hint));
        }
    }
    findings
}

/// The folders, at or below its own, of which a front page links to most notes.
fn indexed_folders<'a>(survey: &Survey<'a>, folders: &Folders<'a>, id: NoteId) -> Vec<&'a str> {
    let project = survey.project;
    let front = &project.notes[id];
    let own_folder = path::folder(front.path());
    let mut counts = BTreeMap::<_, usize>::new();
    for to in project.links().outgoing(id) {
        let folder = path::folder(project.notes[*to].path());
        let is_below = own_folder.is_empty()
            || folder
                .strip_prefix(own_folder)
                .is_some_and(|it| it.is_empty() || it.starts_with('/'));
        if is_below && folders.get(folder).is_some_and(|notes| notes.binary_search(to).is_ok()) {
            *counts.entry(folder).or_default() += 1;
        }
    }
    counts.retain(|folder, &mut listed| means_to_list_all(front, listed, folders[folder].len()));
    counts.into_keys().collect()
}

/// A README may pick a few notes, so it takes more to call it an index.
fn means_to_list_all(front: &Note, listed: usize, all: usize) -> bool {
    if parts::is_index(front) {
        listed >= 2 && 3 * listed >= 2 * all
    } else {
        listed >= 3 && 4 * listed >= 3 * all
    }
}
