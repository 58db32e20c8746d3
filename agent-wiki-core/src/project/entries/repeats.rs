//! The same entry in several places is listed once, with each place.

use super::Ledger;
use super::directory::Directory;
use super::keys::Keys;
use crate::extract::{Extent, Pointer};
use crate::model::{Entry, EntryId, Style};
use rustc_hash::FxHashMap;

/// A line in an index of ADRs is no decision of its own, but it may know that one is dead.
pub(super) fn fold_index_lines(ledger: &mut Ledger, directory: &Directory<'_>) {
    for line in 0..ledger.found.len() {
        let Some(record) = listed_record(ledger, line, directory) else { continue };
        ledger.listed_as[line] = record;
        let Entry { status, place, text, .. } = ledger.entry(line).clone();
        match status.filter(|it| it.is_dead()) {
            Some(status) => drop(ledger.retire(record, status, line)),
            None if ledger.entry(record).is_dead() && ledger.found[line].states_status => {
                ledger.overrule(line, record)
            }
            None => {}
        }
        // A bare pointer is not a place where the entry stands.
        if says_much_of(text.as_str(), ledger.entry(record).text()) {
            ledger.found[record].entry.also.push(place);
        }
    }
}

fn listed_record(ledger: &Ledger, line: EntryId, directory: &Directory<'_>) -> Option<EntryId> {
    let found = ledger.found.get(line).filter(|it| it.extent == Extent::Block)?;
    let (note, kind) = (found.entry.place.note, found.entry.kind);
    let link = found.entry.text.inline().marks().find_map(|(style, range)| match style {
        Style::Link(link) if range.start == 0 => Some(link),
        _ => None,
    });
    let is_named = |ident: &&crate::extract::Ident| {
        kind == crate::model::Kind::Decision && (ident.series.len() > 1 || link.is_some())
    };
    let by_name = || {
        directory.find(note, kind, &Pointer::Ident(found.ident.as_ref().filter(is_named)?.clone()))
    };
    let record = link.and_then(|link| directory.whole_note(note, kind, link)).or_else(by_name)?;
    let is_trusted = ledger.entry(record).origin <= found.entry.origin;
    (ledger.found[record].extent > Extent::Block && is_trusted).then_some(record)
}

/// Whether `line` holds half of the words of `record`.
fn says_much_of(line: &str, record: &str) -> bool {
    let words = || crate::text::fold::words(record);
    2 * words().filter(|word| line.contains(word)).map(str::len).sum::<usize>()
        >= words().map(str::len).sum()
}

pub(super) fn merge(ledger: &mut Ledger, keys: &[Keys]) {
    let listed: Vec<_> = (0..keys.len()).filter(|&id| ledger.listed_as[id] == id).collect();
    let mut mains = FxHashMap::<u64, Main>::default();
    for &id in &listed {
        let main = mains.entry(keys[id].wording).or_insert(Main { newest: id, dead: None });
        let rank = |id| (std::cmp::Reverse(ledger.entry(id).origin), ledger.entry(id).date);
        if rank(id) > rank(main.newest) {
            main.newest = id;
        }
        if ledger.entry(id).is_dead() && main.dead.is_none_or(|dead| rank(id) > rank(dead)) {
            main.dead = Some(id);
        }
    }
    for id in listed {
        let main = mains[&keys[id].wording].choose(ledger);
        if main != id {
            ledger.listed_as[id] = main;
            if ledger.entry(main).is_dead() && !ledger.entry(id).is_dead() {
                ledger.overrule(id, main);
            }
            if Some(id) == mains[&keys[id].wording].dead
                && ledger.entry(id).origin > ledger.entry(main).origin
                && !ledger.entry(main).is_dead()
            {
                ledger.overrule(main, id);
            }
            let repeat = &mut ledger.found[id].entry;
            let (place, also, is_rule) =
                (repeat.place.clone(), std::mem::take(&mut repeat.also), repeat.is_agent_rule);
            let main = &mut ledger.found[main].entry;
            main.also.extend(also.into_iter().chain([place]));
            main.is_agent_rule |= is_rule;
        }
    }
}

/// The two among some repeats that may be their main place.
#[derive(Clone, Copy)]
struct Main {
    newest: EntryId,
    dead: Option<EntryId>,
}

impl Main {
    /// What is dead in one place stays so, unless the dates show that it came back.
    fn choose(self, ledger: &Ledger) -> EntryId {
        let newest = ledger.entry(self.newest);
        let holds = |dead: &Entry| {
            dead.origin == newest.origin && (dead.date.is_none() || dead.date >= newest.date)
        };
        self.dead.filter(|&dead| holds(ledger.entry(dead))).unwrap_or(self.newest)
    }
}
