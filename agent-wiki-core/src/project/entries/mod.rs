//! The entries of all notes, with repeats merged and replaced ones retired.
//!
//! Entries meet through keys in hash tables, and are never compared pair by pair.

mod directory;
mod fixes;
mod keys;
mod repeats;
mod replacement;
mod switches;

use super::Project;
use crate::extract::{self, Found};
use crate::model::{Entry, EntryId, Origin, Place, Status};
use crate::parallel;
use crate::vocabulary::Vocabulary;
use directory::Directory;
use keys::Keys;

/// A project's entries, in order of path and line.
#[derive(Debug)]
pub(crate) struct Entries {
    pub(crate) all: Vec<Entry>,
    pub(crate) overruled: Vec<Overruled>,
}

/// A place that shows as current what another place retires, or would if it were handwritten.
#[derive(Clone, Debug)]
pub(crate) struct Overruled {
    pub(crate) stale: Place,
    pub(crate) said: Status,
    /// Whether `stale` gives that status in so many words.
    pub(crate) is_stated: bool,
    pub(crate) by: Place,
}

/// Every note's entries while they are being related. Each is known by its index in `found`.
struct Ledger {
    found: Vec<Found>,
    /// The entry under which each is listed: itself, unless it repeats or points at another.
    listed_as: Vec<EntryId>,
    /// Pairs of a retired entry and the one that retired it.
    retirements: Vec<(EntryId, EntryId)>,
    overruled: Vec<Overruled>,
}

impl Entries {
    pub(crate) fn of(project: &Project) -> Self {
        let vocabulary = Vocabulary::configured(&project.config);
        let per_note = parallel::map(&project.notes, |id, note| {
            let found = extract::find(note, id, &vocabulary);
            let keys: Vec<_> = found.iter().map(|it| Keys::of(it, note, &vocabulary)).collect();
            (found, keys)
        });
        let count = per_note.iter().map(|(found, _)| found.len()).sum();
        let (mut found, mut keys) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for (more_found, more_keys) in per_note {
            found.extend(more_found);
            keys.extend(more_keys);
        }
        let directory = Directory::new(project, &found);
        let listed_as = (0..count).collect();
        let mut ledger =
            Ledger { found, listed_as, retirements: Vec::new(), overruled: Vec::new() };
        repeats::fold_index_lines(&mut ledger, &directory);
        repeats::merge(&mut ledger, &keys);
        replacement::apply(&mut ledger, &directory);
        switches::apply(&mut ledger, &vocabulary);
        fixes::apply(&mut ledger, &keys);
        ledger.close()
    }
}

impl Ledger {
    fn entry(&self, id: EntryId) -> &Entry {
        &self.found[id].entry
    }

    /// An index line is listed as its record, which may in turn be a repeat.
    fn main(&self, id: EntryId) -> EntryId {
        self.listed_as[self.listed_as[id]]
    }

    /// Gives `old` a dead status on the word of `by`, unless that is captured and `old` is not.
    fn retire(&mut self, old: EntryId, status: Status, by: EntryId) -> bool {
        if old == by {
            return false;
        }
        if self.entry(by).origin > self.entry(old).origin {
            if !self.entry(old).is_dead() {
                self.overrule(old, by);
            }
            return false;
        }
        if !self.entry(old).is_dead() {
            self.overrule(old, by);
            self.found[old].entry.status = Some(status);
        }
        true
    }

    fn overrule(&mut self, stale: EntryId, by: EntryId) {
        let (Found { entry, states_status, .. }, by) = (&self.found[stale], &self.found[by].entry);
        if let (Some(said), Origin::Stated) = (entry.status, entry.origin) {
            let (stale, by) = (entry.place.clone(), by.place.clone());
            self.overruled.push(Overruled { stale, said, is_stated: *states_status, by });
        }
    }

    /// Drops the entries that are listed under another, and numbers the rest anew.
    fn close(mut self) -> Entries {
        let (mut all, mut renumbered) = (Vec::new(), Vec::with_capacity(self.found.len()));
        for (id, found) in self.found.into_iter().enumerate() {
            renumbered.push(all.len());
            all.extend((self.listed_as[id] == id).then_some(found.entry));
        }
        self.retirements.sort_unstable();
        self.retirements.dedup();
        for (old, new) in self.retirements {
            let (old, new) = (renumbered[old], renumbered[new]);
            all[old].retired_by = all[old].retired_by.or(Some(new));
            all[new].retires.push(old);
        }
        for entry in &mut all {
            entry.also.sort_by_key(|place| (place.note, place.line));
        }
        self.overruled.sort_by_key(|it| (it.stale.note, it.stale.line));
        Entries { all, overruled: self.overruled }
    }
}
