//! The other places of entries that no longer hold. The text there may not say so itself.

use crate::model::{Entry, NoteId};

#[derive(Debug)]
pub(crate) struct DeadRepeats {
    /// Note, first line and last line, sorted.
    places: Vec<(NoteId, u32, u32)>,
}

impl DeadRepeats {
    pub(super) fn of(entries: &[Entry]) -> Self {
        let repeats = entries.iter().filter(|entry| entry.is_dead()).flat_map(|entry| &entry.also);
        let mut places: Vec<_> = repeats.map(|it| (it.note, it.line, it.end_line)).collect();
        places.sort_unstable();
        Self { places }
    }

    pub(crate) fn covers(&self, note: NoteId, line: u32) -> bool {
        let after = self.places.partition_point(|&(at, first, _)| (at, first) <= (note, line));
        self.places[..after].last().is_some_and(|&(at, _, last)| at == note && line <= last)
    }
}
