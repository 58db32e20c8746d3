//! Applies what `remember` filed as a correction. A captured entry is retired. A handwritten one
//! stays, since its note wins, and carries the report until its owner edits it.

use super::Corpus;
use super::ledger::Ledger;
use crate::import::inbox::correction::{fingerprint, replaced};
use crate::import::inbox::sections::filed_on;
use crate::model::{EntryId, Kind, NoteId, Origin, Report, Status};
use rustc_hash::FxHashMap;

pub(super) fn apply(ledger: &mut Ledger, corpus: Corpus<'_>) {
    // Filed notes start with their day, so of two corrections the later one is kept.
    let filed = corpus.notes.iter().enumerate().filter(|(_, note)| note.is_filed);
    let corrections: FxHashMap<&str, NoteId> =
        filed.flat_map(|(id, note)| replaced(note).map(move |print| (print, id))).collect();
    if corrections.is_empty() {
        return;
    }
    for id in 0..ledger.found.len() {
        let place = &ledger.entry(id).place;
        let print = fingerprint(&corpus.notes[place.note], place);
        if let Some(&by) = corrections.get(&*print).filter(|&&by| by != place.note) {
            correct(ledger, corpus, id, by);
        }
    }
}

/// `copy` is one place of an entry, and has the words that the note `by` replaces.
fn correct(ledger: &mut Ledger, corpus: Corpus<'_>, copy: EntryId, by: NoteId) {
    let (old, note) = (ledger.main(copy), &corpus.notes[by]);
    let (entry, date) = (ledger.entry(old), filed_on(note));
    let first = ledger.found.partition_point(|it| it.entry.place.note < by);
    let new =
        Some(first).filter(|&id| ledger.found.get(id).is_some_and(|it| it.entry.place.note == by));
    let is_restated =
        new.is_some_and(|new| ledger.main(new) == old && !ledger.entry(new).is_dead());
    let came_back = entry.date > date && !entry.also.is_empty();
    // An old captured copy does not keep a report alive once the owner has edited the note.
    if is_restated || came_back || entry.is_dead() || ledger.entry(copy).origin != entry.origin {
        return;
    }
    let place = match (new, note.blocks().next()) {
        (Some(new), _) => ledger.entry(new).place.clone(),
        (None, Some(title)) => note.place(by, title),
        (None, None) => return,
    };
    let closes = matches!(entry.kind, Kind::Bug | Kind::Question);
    let status = if closes { Status::Resolved } else { Status::Superseded };
    match (entry.origin, new.map(|new| ledger.main(new))) {
        (Origin::Captured, Some(new)) if new != old => ledger.replace(old, status, new),
        (Origin::Captured, _) => ledger.retire(old, status, (place, Origin::Captured)),
        _ => ledger.found[old].entry.report = Some(Box::new(Report::new(entry.kind, date, place))),
    }
}
