//! A bug or question that another place marks as fixed or answered is resolved, where the two are
//! clearly the same: by their name and a word, or because the fix names this one bug and no other.

use super::StatusSource;
use super::ledger::Ledger;
use crate::entries::keys::{FEWEST_WORDS, Keys};
use crate::model::{EntryId, Status};
use crate::statements::Rule;
use crate::vocabulary::extend;
use rustc_hash::FxHashMap;

/// A word that more open entries have picks none of them out.
const MOST_CANDIDATES: usize = 32;

pub(super) fn apply(ledger: &mut Ledger) {
    let name_key = |keys: &Keys| {
        keys.name.as_ref().map(|it| {
            it.series.bytes().fold(it.number.into(), |hash, byte| extend(hash, byte.into()))
        })
    };
    let mut open: FxHashMap<u64, Vec<EntryId>> = FxHashMap::default();
    for id in ledger.listed(Status::Open) {
        let keys = &ledger.found[id].keys;
        keys.stems
            .iter()
            .copied()
            .chain(name_key(keys))
            .for_each(|key| open.entry(key).or_default().push(id));
    }
    let mut fixes = ledger.listed(Status::Resolved);
    fixes.sort_by_key(|&id| (ledger.entry(id).origin, std::cmp::Reverse(ledger.entry(id).date)));
    for fix in fixes {
        let (found, keys) = (&ledger.found[fix], &ledger.found[fix].keys);
        let with = |key: u64| {
            open.get(&key).filter(|it| it.len() <= MOST_CANDIDATES).map_or(&[][..], Vec::as_slice)
        };
        let may_close = |id: &EntryId| {
            let bug = &ledger.found[*id];
            let came_back = found.entry.date.is_some_and(|it| Some(it) < bug.entry.date);
            // A "Solution" elsewhere may be a plan, which "Status: open" knows better than.
            let is_doubted = found.status_source == StatusSource::Inferred
                && bug.status_source == StatusSource::Stated;
            bug.entry.kind == found.entry.kind
                && bug.entry.status == Some(Status::Open)
                && !came_back
                && !is_doubted
        };
        let shared = |id: EntryId| {
            keys.stems
                .iter()
                .filter(|stem| ledger.found[id].keys.stems.binary_search(stem).is_ok())
                .count()
        };
        // Two reports may each have a `BUG-1`, so a fix that says more than the name must share a word.
        let is_bare = keys.stems.len() < FEWEST_WORDS
            && keys.name.as_ref().is_some_and(|it| it.series != "Q");
        let name_words = 1 + usize::from(keys.name.as_ref().is_some_and(|it| it.series != "#"));
        let named = name_key(keys)
            .map_or(&[][..], with)
            .iter()
            .copied()
            .filter(|&id| is_bare || shared(id) > name_words);

        let rarest = keys
            .stems
            .iter()
            .map(|&stem| with(stem))
            .filter(|it| !it.is_empty())
            .min_by_key(|it| it.len())
            .unwrap_or_default();
        let holding: Vec<_> =
            rarest.iter().copied().filter(|&id| shared(id) == keys.stems.len()).collect();
        // "Fixed the New Zealand calendar bug" says less than the bug does.
        let names_one = found.entry.rule == Rule::Repair.name() && holding.len() == 1;
        let worded = holding.iter().copied().filter(|&id| {
            let bug = &ledger.found[id];
            let is_later = bug.entry.date.is_some_and(|it| Some(it) < found.entry.date);
            let is_enough = keys.word_count >= FEWEST_WORDS - usize::from(names_one && is_later);
            is_enough && (names_one || bug.keys.stems.len() == keys.stems.len())
        });
        let closed: Vec<_> = named.chain(worded).filter(may_close).collect();
        closed.into_iter().for_each(|id| ledger.replace(id, Status::Resolved, fix));
    }
}
