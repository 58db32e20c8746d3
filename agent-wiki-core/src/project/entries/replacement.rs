//! "Supersedes ADR 3" retires ADR 3 wherever it stands, and the two link to each other.

use super::Ledger;
use super::directory::Directory;
use crate::extract::Direction;
use crate::model::{Kind, Status};

pub(super) fn apply(ledger: &mut Ledger, directory: &Directory<'_>) {
    for id in 0..ledger.found.len() {
        let (own, note) = (ledger.main(id), ledger.entry(id).place.note);
        for mention in std::mem::take(&mut ledger.found[id].mentions) {
            let Some(other) = directory.find(note, Kind::Decision, &mention.pointer) else {
                continue;
            };
            let other = ledger.main(other);
            let (old, new, is_so) = match mention.direction {
                // A proposal replaces nothing until it is accepted.
                Direction::Replaces => (
                    other,
                    own,
                    matches!(ledger.entry(own).status, Some(Status::Active | Status::Superseded)),
                ),
                // In an entry that still holds, these words are about something else.
                Direction::ReplacedBy => (own, other, ledger.entry(own).is_dead()),
            };
            if is_so && ledger.retire(old, Status::Superseded, new) {
                ledger.retirements.push((old, new));
            }
        }
    }
}
