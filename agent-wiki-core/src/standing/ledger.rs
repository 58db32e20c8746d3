//! The entries of all notes while they are being related: repeats are merged, and what another
//! entry replaces or fixes is retired.

use super::StatusSource;
use super::reading::{Found, Reading};
use crate::model::{Entry, EntryId, Kind, Origin, Place, Status, Validity};

/// A place that shows as current what another place retires, or would if it were handwritten.
#[derive(Clone, Debug)]
pub(crate) struct Overruled {
    pub(crate) stale: Place,
    pub(crate) said: Status,
    /// Whether `stale` gives that status in so many words.
    pub(crate) is_stated: bool,
    pub(crate) by: Place,
}

/// Each entry is known by its index in `found`.
pub(super) struct Ledger {
    pub(super) found: Vec<Found>,
    /// The entry under which each is listed: itself, unless it repeats or points at another.
    pub(super) listed_as: Vec<EntryId>,
    /// Pairs of a retired entry and the one that retired it.
    retirements: Vec<(EntryId, EntryId)>,
    overruled: Vec<Overruled>,
}

impl Ledger {
    pub(super) fn gather(readings: &mut [Reading]) -> Self {
        let mut found = Vec::with_capacity(readings.iter().map(|it| it.found.len()).sum());
        for reading in readings {
            reading.first_entry = found.len();
            found.extend(std::mem::take(&mut reading.found));
        }
        Self {
            listed_as: (0..found.len()).collect(),
            found,
            retirements: Vec::new(),
            overruled: Vec::new(),
        }
    }

    pub(super) fn entry(&self, id: EntryId) -> &Entry {
        &self.found[id].entry
    }

    /// An index line is listed as its record, which may in turn be a repeat.
    pub(super) fn main(&self, id: EntryId) -> EntryId {
        self.listed_as[self.listed_as[id]]
    }

    /// The entries of this status that are listed as themselves.
    pub(super) fn listed(&self, status: Status) -> Vec<EntryId> {
        (0..self.found.len())
            .filter(|&id| self.listed_as[id] == id && self.entry(id).status == Some(status))
            .collect()
    }

    /// Gives `old` a dead status on the word of `by`, unless that is captured and `old` is not.
    pub(super) fn retire(&mut self, old: EntryId, status: Status, (by, origin): (Place, Origin)) {
        let is_trusted = origin <= self.entry(old).origin;
        if !self.entry(old).is_dead() {
            self.overrule(old, by.clone());
        }
        let entry = &mut self.found[old].entry;
        if is_trusted {
            entry.status = entry.status.filter(|it| it.is_dead()).or(Some(status));
            entry.validity.by.get_or_insert(by);
        }
    }

    /// [`Self::retire`], after which the two link to each other.
    pub(super) fn replace(&mut self, old: EntryId, status: Status, new: EntryId) {
        if old != new {
            self.retire(old, status, (self.entry(new).place.clone(), self.entry(new).origin));
            self.retirements
                .extend((self.entry(new).origin <= self.entry(old).origin).then_some((old, new)));
        }
    }

    pub(super) fn overrule(&mut self, stale: EntryId, by: Place) {
        let Found { entry, status_source, .. } = &self.found[stale];
        if let (Some(said), Origin::Stated) = (entry.status, entry.origin) {
            let is_stated = *status_source == StatusSource::Stated;
            self.overruled.push(Overruled { stale: entry.place.clone(), said, is_stated, by });
        }
    }

    /// The entries that are listed as themselves, and for each that was found, which of those it is.
    pub(super) fn close(mut self) -> (Vec<Entry>, Vec<EntryId>, Vec<Overruled>) {
        let mains: Vec<_> = (0..self.found.len()).map(|id| self.main(id)).collect();
        let (mut all, mut renumbered) = (Vec::new(), Vec::with_capacity(mains.len()));
        for (id, found) in self.found.into_iter().enumerate() {
            renumbered.push(all.len());
            all.extend((mains[id] == id).then_some(found.entry));
        }
        self.retirements.sort_unstable();
        self.retirements.dedup();
        for (old, new) in self.retirements {
            let (old, new) = (renumbered[old], renumbered[new]);
            all[old].retired_by.get_or_insert(new);
            all[new].retires.push(old);
        }
        all.iter_mut().for_each(|entry| entry.also.sort_by_key(|place| (place.note, place.line)));
        self.overruled.sort_by_key(|it| (it.stale.note, it.stale.line));
        (all, mains.into_iter().map(|id| renumbered[id]).collect(), self.overruled)
    }
}

/// The validity of an entry whose status is a dead one.
pub(super) fn of_dead(entry: &Entry) -> Validity {
    let reason = match (entry.status, entry.kind) {
        (Some(Status::Rejected), _) => "it was rejected",
        (Some(Status::Resolved), Kind::Question) => "the question is answered",
        (Some(Status::Resolved), _) => "the bug is resolved",
        _ => "it was superseded",
    };
    Validity { date: entry.date, ..Validity::retired(reason).by(entry.validity.by.clone()) }
}
