//! A bug or question that another place marks as fixed or answered is resolved, where the two are
//! clearly the same: by their words, or by their name and a word.

use super::Ledger;
use super::keys::{FEWEST_WORDS, Keys};
use crate::extract::Ident;
use crate::model::{EntryId, Kind, Status};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Gist(u64),
    Name(Kind, &'a Ident),
}

pub(super) fn apply(ledger: &mut Ledger, keys: &[Keys]) {
    let with_status = |ledger: &Ledger, status| -> Vec<EntryId> {
        (0..keys.len())
            .filter(|&id| ledger.listed_as[id] == id && ledger.entry(id).status == Some(status))
            .collect()
    };
    let keys_of = |id: EntryId, kind| {
        keys[id]
            .gist
            .map(Key::Gist)
            .into_iter()
            .chain(keys[id].name.as_ref().map(|name| Key::Name(kind, name)))
    };
    let mut fixes = FxHashMap::default();
    for id in with_status(ledger, Status::Resolved) {
        let rank = |id| (Reverse(ledger.entry(id).origin), ledger.entry(id).date);
        for key in keys_of(id, ledger.entry(id).kind) {
            let best = fixes.entry(key).or_insert(id);
            if rank(id) > rank(*best) {
                *best = id;
            }
        }
    }
    for open in with_status(ledger, Status::Open) {
        let fix = keys_of(open, ledger.entry(open).kind).find_map(|key| {
            let fix = *fixes.get(&key)?;
            let came_back =
                ledger.entry(fix).date.is_some_and(|it| Some(it) < ledger.entry(open).date);
            // A "Solution" elsewhere may be a plan, which "Status: open" knows better than.
            let is_doubted = ledger.found[fix].is_inferred && ledger.found[open].states_status;
            (!came_back
                && !is_doubted
                && (matches!(key, Key::Gist(_)) || agree(&keys[open], &keys[fix])))
            .then_some(fix)
        });
        if let Some(fix) = fix.filter(|&fix| ledger.retire(open, Status::Resolved, fix)) {
            ledger.retirements.push((open, fix));
        }
    }
}

/// Two reports may each have a `BUG-1`, so a fix that says more than the name must share a word.
fn agree(open: &Keys, fix: &Keys) -> bool {
    let name_words = 1 + usize::from(fix.name.as_ref().is_some_and(|it| it.series != "#"));
    let shared = fix.stems.iter().filter(|stem| open.stems.binary_search(stem).is_ok()).count();
    let is_bare =
        fix.stems.len() < FEWEST_WORDS && fix.name.as_ref().is_some_and(|it| it.series != "Q");
    is_bare || shared > name_words
}
