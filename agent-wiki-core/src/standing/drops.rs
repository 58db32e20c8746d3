//! "Dropped Redis" and "Switch from Redis to Postgres" retire the earlier "Use Redis", though they
//! name no record, and take what was written about Redis with it.

use super::Corpus;
use super::choices::{Choice, Drop, adopted};
use super::ledger::Ledger;
use super::notes::NoteStanding;
use super::reading::Reading;
use crate::model::{EntryId, Kind, Origin, Status};
use rustc_hash::FxHashMap;

#[derive(Debug)]
pub(super) struct Drops {
    all: Vec<Drop>,
    /// By the first term of its thing, the latest that leaves a thing for every purpose.
    by_term: FxHashMap<u32, usize>,
}

impl Drops {
    pub(super) fn gather(
        corpus: Corpus<'_>,
        readings: &[Reading],
        notes: &[NoteStanding],
        ledger: &mut Ledger,
    ) -> Self {
        let mut all = Vec::new();
        for (note, reading) in
            readings.iter().enumerate().filter(|it| corpus.notes[it.0].origin == Origin::Stated)
        {
            for drop in
                reading.drops.iter().filter(|it| reading.facts[it.block as usize].mark.is_none())
            {
                let owner = reading.facts[drop.block as usize]
                    .owner
                    .map(|it| reading.first_entry + it as usize);
                let decision = owner.filter(|&it| ledger.entry(it).kind == Kind::Decision);
                if decision
                    .map_or(drop.is_done, |it| ledger.entry(it).status == Some(Status::Active))
                {
                    all.push((Drop { note, ..drop.clone() }, decision));
                }
            }
        }
        if !all.is_empty() {
            retire_adopters(&mut all, corpus, ledger);
        }
        let mut all: Vec<_> = all.into_iter().map(|(drop, _)| drop).collect();
        all.retain(|it| it.ends_decision || (it.is_name && it.choice.purpose.is_empty()));
        all.iter_mut().for_each(|it| it.date = it.date.or(notes[it.note].validity.date));
        all.sort_by_key(|it| (it.ends_decision, it.date));
        let by_term = all.iter().enumerate().map(|(at, it)| (it.choice.thing[0], at)).collect();
        Self { all, by_term }
    }

    /// A drop of something that these terms name.
    pub(super) fn named_by(&self, terms: &[u32]) -> Option<&Drop> {
        let drops = terms.iter().filter_map(|term| Some(&self.all[*self.by_term.get(term)?]));
        drops
            .filter(|it| it.choice.thing.iter().all(|term| terms.contains(term)))
            .max_by_key(|it| it.ends_decision)
    }
}

fn retire_adopters(drops: &mut [(Drop, Option<EntryId>)], corpus: Corpus<'_>, ledger: &mut Ledger) {
    // Where two decisions take up one thing, only its purpose tells them apart.
    let mut adopters = FxHashMap::default();
    for id in ledger.listed(Status::Active) {
        let Some(choice) = adopted(ledger.entry(id).text(), corpus.vocabulary) else { continue };
        for key in [Choice { purpose: Vec::new(), ..choice.clone() }, choice] {
            let only = adopters.entry(key).or_insert(Some(id));
            *only = only.filter(|&other| other == id);
        }
    }
    for (drop, decision) in drops {
        let Some(&Some(old)) = adopters.get(&drop.choice).filter(|it| **it != *decision) else {
            continue;
        };
        // A log may run either way, so only dates and numbers give an order.
        let numbers = decision
            .and_then(|it| ledger.found[it].ident.as_ref())
            .zip(ledger.found[old].ident.as_ref());
        let is_later = match (drop.date.zip(ledger.entry(old).date), numbers) {
            (Some((new, old)), _) if new != old => Some(new > old),
            (_, Some((new, old))) if new.series == old.series => Some(new.number > old.number),
            _ => None,
        };
        // What was done came after the decision to use the thing, but that is too little to retire it.
        drop.ends_decision = is_later.unwrap_or(drop.is_done);
        if is_later == Some(true) {
            let note = &corpus.notes[drop.note];
            match *decision {
                Some(new) => ledger.replace(old, Status::Superseded, ledger.main(new)),
                None => ledger.retire(
                    old,
                    Status::Superseded,
                    (note.place(drop.note, note.block(drop.block)), note.origin),
                ),
            }
        }
    }
}
