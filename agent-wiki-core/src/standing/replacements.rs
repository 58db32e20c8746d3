//! "Supersedes ADR 3" retires ADR 3 wherever it stands, and the two link to each other.

use super::directory::Directory;
use super::ledger::Ledger;
use super::mentions::Direction;
use crate::model::{Kind, Status};

pub(super) fn apply(ledger: &mut Ledger, directory: &Directory<'_>) {
    for id in 0..ledger.found.len() {
        let (own, note) = (ledger.main(id), ledger.entry(id).place.note);
        for mention in std::mem::take(&mut ledger.found[id].mentions) {
            let Some(other) = directory.find(note, Kind::Decision, &mention.pointer) else {
                continue;
            };
            let other = ledger.main(other);
            match (mention.direction, ledger.entry(own).status) {
                // A proposal replaces nothing until it is accepted.
                (Direction::Replaces, Some(Status::Active | Status::Superseded)) => {
                    ledger.replace(other, Status::Superseded, own)
                }
                // In an entry that still holds, these words are about something else.
                (Direction::ReplacedBy, _) if ledger.entry(own).is_dead() => {
                    ledger.replace(own, Status::Superseded, other)
                }
                _ => {}
            }
        }
    }
}
