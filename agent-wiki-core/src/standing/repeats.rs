//! The same entry in several places is listed once, with each place.

use super::directory::Directory;
use super::ledger::Ledger;
use super::mentions::Pointer;
use super::notes::NoteStanding;
use super::{Corpus, StatusSource};
use crate::model::{Entry, EntryId, Kind, Style};
use crate::statements::Extent;
use crate::text::fold::words;
use std::cmp::Reverse;

/// A line in an index of ADRs is no decision of its own, but it may know that one is dead.
pub(super) fn fold_index_lines(ledger: &mut Ledger, directory: &Directory<'_>, corpus: Corpus<'_>) {
    for line in 0..ledger.found.len() {
        let Some(record) = listed_record(ledger, line, directory, corpus) else { continue };
        ledger.listed_as[line] = record;
        let Entry { status, place, text, .. } = ledger.entry(line).clone();
        match status.filter(|it| it.is_dead()) {
            Some(status) => {
                // The line knows of the record's end, but is not what replaced it.
                let known = ledger.entry(record).validity.by.clone();
                ledger.retire(record, status, (place.clone(), ledger.entry(line).origin));
                ledger.found[record].entry.validity.by = known;
            }
            None if ledger.entry(record).is_dead()
                && ledger.found[line].status_source == StatusSource::Stated =>
            {
                ledger.overrule(line, ledger.entry(record).place.clone());
            }
            None => {}
        }
        // A bare pointer is not a place where the entry stands.
        let length = |is_wanted: &dyn Fn(&&str) -> bool| {
            words(ledger.entry(record).text()).filter(is_wanted).map(str::len).sum::<usize>()
        };
        if 2 * length(&|word| text.as_str().contains(word)) >= length(&|_| true) {
            ledger.found[record].entry.also.push(place);
        }
    }
}

fn listed_record(
    ledger: &Ledger,
    line: EntryId,
    directory: &Directory<'_>,
    corpus: Corpus<'_>,
) -> Option<EntryId> {
    let found = Some(&ledger.found[line]).filter(|it| it.extent == Extent::Block)?;
    let (note, kind) = (found.entry.place.note, found.entry.kind);
    // The link opens the line, or one of a row's first two cells.
    let block = corpus.notes[note].block(found.entry.place.block);
    let openings = block.cells().take(2).chain([found.entry.text.inline()]);
    let link = openings.flat_map(|it| it.marks()).find_map(|(style, range)| match style {
        Style::Link(link) if range.start == 0 && !range.is_empty() => Some(link),
        _ => None,
    });
    let ident = found
        .ident
        .as_ref()
        .filter(|it| kind == Kind::Decision && (it.series.len() > 1 || link.is_some()));
    let by_link = link.and_then(|link| directory.find(note, kind, &Pointer::Link(link)));
    let record = by_link.or_else(|| directory.find(note, kind, &Pointer::Ident(ident?.clone())))?;
    (ledger.found[record].extent > Extent::Block
        && ledger.entry(record).origin <= found.entry.origin)
        .then_some(record)
}

/// The newest copy decides. What is dead in one place stays so, unless the dates show that it came back.
pub(super) fn merge(ledger: &mut Ledger, notes: &[NoteStanding]) {
    let listed = (0..ledger.found.len()).filter(|&id| ledger.listed_as[id] == id);
    let mut listed: Vec<_> = listed.map(|id| (ledger.found[id].keys.wording, id)).collect();
    listed.sort_unstable();
    for copies in listed.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() > 1) {
        let copies = || copies.iter().map(|&(_, id)| id);
        let rank = |&id: &EntryId| {
            let entry = ledger.entry(id);
            (
                Reverse(entry.origin),
                notes[entry.place.note].validity.is_current(),
                entry.date,
                Reverse(id),
            )
        };
        let Some(newest) = copies().max_by_key(rank) else { continue };
        let dead = copies().filter(|&id| ledger.entry(id).is_dead()).max_by_key(rank);
        let holds = |dead: &Entry, newest: &Entry| {
            dead.origin == newest.origin && (dead.date.is_none() || dead.date >= newest.date)
        };
        let main =
            dead.filter(|&dead| holds(ledger.entry(dead), ledger.entry(newest))).unwrap_or(newest);
        for id in copies().filter(|&id| id != main) {
            ledger.listed_as[id] = main;
            match (ledger.entry(main).is_dead(), ledger.entry(id).is_dead()) {
                (true, false) => ledger.overrule(id, ledger.entry(main).place.clone()),
                (false, true) if ledger.entry(id).origin > ledger.entry(main).origin => {
                    ledger.overrule(main, ledger.entry(id).place.clone())
                }
                _ => {}
            }
            let copy = &mut ledger.found[id].entry;
            let (place, also, is_rule) =
                (copy.place.clone(), std::mem::take(&mut copy.also), copy.is_agent_rule);
            let main = &mut ledger.found[main].entry;
            main.also.extend(also.into_iter().chain([place]));
            main.is_agent_rule |= is_rule;
        }
    }
}
