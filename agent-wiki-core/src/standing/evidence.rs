//! What the other notes say of a statement's subject. Statements meet through their telling words,
//! and are never compared pair by pair.

use super::Corpus;
use super::reading::{Reading, Time};
use crate::model::{BlockId, NoteId, Origin, Role};
use jiff::civil::Date;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A word that more witnesses have says nothing about any of them.
const MOST_WITNESSES: usize = 24;
/// A date that stands alone this many days past all others is a slip, or a deadline.
const LONGEST_LEAP: i32 = 120;

#[derive(Debug)]
pub(super) struct Evidence {
    /// Term, note and block of what is dated or tells of finished work, in order of term.
    witnesses: Vec<(u32, u32, BlockId)>,
    /// Where those of a term stand, unless they are too many.
    by_term: FxHashMap<u32, Range<u32>>,
    uses: FxHashMap<u32, Use>,
    /// The newest date of the notes.
    pub(super) present: Option<Date>,
}

/// Where a term is used.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Use {
    pub(super) notes: u16,
    pub(super) current_notes: u16,
    /// The overviews and the files for agents.
    pub(super) front_pages: u16,
    last_note: u32,
}

/// A block elsewhere that shares terms with a statement.
#[derive(Clone, Copy)]
pub(super) struct Witness {
    pub(super) note: NoteId,
    pub(super) block: BlockId,
    pub(super) shared: usize,
}

impl Evidence {
    pub(super) fn gather(corpus: Corpus<'_>, readings: &[Reading]) -> Self {
        let own = || {
            (0..).zip(readings).filter(|(id, it)| {
                corpus.notes[*id as usize].origin == Origin::Stated && !it.facts.is_empty()
            })
        };
        let mut witnesses = Vec::new();
        for (note, reading) in own() {
            for (block, facts) in (0..).zip(&reading.facts) {
                if facts.mark.is_none()
                    && (facts.time == Time::Done
                        || (facts.date.is_some() && facts.time != Time::NotYet))
                {
                    witnesses.extend(reading.terms(block).iter().map(|&term| (term, note, block)));
                }
            }
        }
        witnesses.sort_unstable_by_key(|it| it.0);
        let (mut by_term, mut end) = (FxHashMap::default(), 0);
        for same in witnesses.chunk_by(|a, b| a.0 == b.0) {
            let range = end..end + same.len() as u32;
            end = range.end;
            by_term.extend((same.len() <= MOST_WITNESSES).then_some((same[0].0, range)));
        }
        let dates = own().filter_map(|(id, _)| corpus.profiles[id as usize].last_date);
        Self { witnesses, by_term, uses: FxHashMap::default(), present: present(dates.collect()) }
    }

    pub(super) fn count_uses(
        &mut self,
        corpus: Corpus<'_>,
        readings: &[Reading],
        is_current: impl Fn(NoteId) -> bool,
    ) {
        for (id, reading) in
            readings.iter().enumerate().filter(|it| corpus.notes[it.0].origin == Origin::Stated)
        {
            let (profile, is_current) = (&corpus.profiles[id], is_current(id));
            let is_front_page =
                is_current && (profile.role == Role::Overview || profile.is_for_agents);
            for &term in &reading.terms {
                let known = self.uses.entry(term).or_default();
                if known.notes == 0 || known.last_note != id as u32 {
                    *known = Use {
                        notes: known.notes.saturating_add(1),
                        current_notes: known.current_notes.saturating_add(is_current.into()),
                        front_pages: known.front_pages.saturating_add(is_front_page.into()),
                        last_note: id as u32,
                    };
                }
            }
        }
    }

    pub(super) fn use_of(&self, term: u32) -> Use {
        self.uses.get(&term).copied().unwrap_or_default()
    }

    /// The blocks that share two or more of the terms, in order of path and line.
    pub(super) fn witnesses(&self, terms: &[u32]) -> Vec<Witness> {
        let ranges = terms.iter().filter_map(|term| self.by_term.get(term));
        let places = ranges.flat_map(|it| &self.witnesses[it.start as usize..it.end as usize]);
        let mut places: Vec<_> = places.map(|&(_, note, block)| (note, block)).collect();
        places.sort_unstable();
        let runs = places.chunk_by(|a, b| a == b).filter(|run| run.len() > 1);
        runs.map(|run| Witness { note: run[0].0 as NoteId, block: run[0].1, shared: run.len() })
            .collect()
    }

    /// How many weeks before the project's present a date lies.
    pub(super) fn age(&self, date: Option<Date>) -> Option<usize> {
        Some((self.present? - date?).get_days().max(0) as usize / 7)
    }
}

/// The newest date, unless it alone lies far ahead of several others.
fn present(mut dates: Vec<Date>) -> Option<Date> {
    dates.sort_unstable();
    match dates[..] {
        [_, .., second, newest] if (newest - second).get_days() > LONGEST_LEAP => Some(second),
        _ => dates.pop(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use jiff::civil::date;

    #[test]
    fn one_date_far_ahead_is_not_the_present() {
        let (march, april) = (date(2026, 3, 1), date(2026, 4, 1));
        assert_eq!(present(vec![march, date(2062, 4, 2), april]), Some(april));
        assert_eq!(present(vec![march, april, march]), Some(april));
    }
}
