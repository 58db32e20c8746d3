//! Where to look further: the notes that matter most, and the folders that hold the rest.

use super::medium::Writer;
use crate::model::{NoteId, Origin, path};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const HEADING: &str = "\n## Notes\n";

/// The section in at most `bytes`. The folders come first, and may take half.
pub(super) fn notes(writer: Writer<'_>, bytes: usize) -> String {
    let project = writer.project;
    let path = |note: NoteId| project.notes[note].path();
    let standings = project.standings();
    // The very name of a retired note would tell of what no longer holds.
    let is_listed = |&id: &NoteId| {
        project.notes[id].origin == Origin::Stated
            && !project.profile(id).role.is_set_aside()
            && standings.notes[id].validity.is_current()
    };
    let mut notes: Vec<NoteId> = (0..project.notes.len()).filter(is_listed).collect();
    notes.sort_by_cached_key(|&id| {
        Reverse(standings.readings[id].facts.iter().map(|it| it.salience).max())
    });
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    notes.iter().for_each(|&id| *counts.entry(path::folder(path(id))).or_default() += 1);
    let mut folders: Vec<_> =
        counts.into_iter().filter(|&(folder, count)| !folder.is_empty() && count > 2).collect();
    folders.sort_by_key(|&(_, count)| Reverse(count));

    let mut room = bytes.saturating_sub(HEADING.len());
    let mut pay = |line: String, kept: usize| {
        room.checked_sub(line.len() + kept).map(|left| room = left + kept).is_some()
    };
    folders.retain(|&(folder, count)| pay(writer.folder(folder, count, "more "), bytes / 2));
    let mut listed: Vec<_> = notes.into_iter().take_while(|&id| pay(writer.note(id), 0)).collect();
    listed.sort_by_key(|&id| (path(id).contains('/'), id));
    let folders = folders.into_iter().filter_map(|(folder, all)| {
        let listed = listed.iter().filter(|&&id| path::folder(path(id)) == folder).count();
        (listed < all)
            .then(|| writer.folder(folder, all - listed, if listed > 0 { "more " } else { "" }))
    });
    let lines: String = listed.iter().map(|&id| writer.note(id)).chain(folders).collect();
    if lines.is_empty() { lines } else { [HEADING, &lines].concat() }
}
