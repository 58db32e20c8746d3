//! Which entry each block of a note belongs to.

use crate::model::{BlockId, Entry, EntryId, NoteId, Place};
use crate::project::Project;
use std::cmp::Reverse;

/// For each note, the runs of blocks that belong to an entry.
pub(super) struct Owners(Vec<Vec<Run>>);

/// From its `first` block up to that of the next run.
#[derive(Clone, Copy)]
struct Run {
    first: BlockId,
    entry: Option<EntryId>,
}

impl Owners {
    /// Only the entries that are `wanted` own blocks. The innermost one wins, and of two on the same
    /// lines the one that holds, such as the decision that answers a question.
    pub(super) fn new(project: &Project, wanted: impl Fn(&Entry) -> bool) -> Self {
        let entries = project.entries();
        let mut places: Vec<Vec<(&Place, EntryId)>> = vec![Vec::new(); project.notes.len()];
        for (id, entry) in entries.iter().enumerate().filter(|(_, entry)| wanted(entry)) {
            for place in entry.also.iter().chain([&entry.place]) {
                places[place.note].push((place, id));
            }
        }
        let notes = project.notes.iter().zip(places).map(|(note, mut places)| {
            if places.is_empty() {
                return Vec::new();
            }
            places.sort_by_key(|&(place, id)| {
                (place.line, Reverse(place.end_line), !entries[id].is_dead())
            });
            let mut places = places.into_iter().peekable();
            let mut open: Vec<(&Place, EntryId)> = Vec::new();
            let mut runs: Vec<Run> = Vec::new();
            for block in note.blocks() {
                while open.pop_if(|(place, _)| place.end_line < block.line()).is_some() {}
                while let Some((place, id)) = places.next_if(|it| it.0.line <= block.last_line()) {
                    // What a dead decision says of the architecture is dead with it.
                    let hides_status = entries[id].status.is_none()
                        && open.last().is_some_and(|outer| entries[outer.1].is_dead());
                    if !hides_status {
                        open.push((place, id));
                    }
                }
                let entry = open.last().map(|&(_, id)| id);
                if runs.last().and_then(|run| run.entry) != entry {
                    runs.push(Run { first: block.id(), entry });
                }
            }
            runs
        });
        Self(notes.collect())
    }

    pub(super) fn of(&self, note: NoteId, block: BlockId) -> Option<EntryId> {
        let runs = &self.0[note];
        runs[..runs.partition_point(|run| run.first <= block)].last()?.entry
    }
}
