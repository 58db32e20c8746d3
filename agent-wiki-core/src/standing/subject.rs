//! A statement with what the other notes say of it.

use super::choices::Drop;
use super::evidence::{Use, Witness};
use super::notes::NoteStanding;
use super::reading::Facts;
use super::status::Mark;
use super::{Corpus, Standings};
use crate::model::{BlockId, Entry, NoteId};
use crate::note::Block;
use crate::roles::Profile;
use crate::roles::signals::is_version;
use jiff::civil::Date;

/// A statement among all others of the project.
pub(crate) struct Subject<'a> {
    pub(super) corpus: Corpus<'a>,
    pub(super) block: Block<'a>,
    pub(super) profile: &'a Profile,
    pub(super) note: &'a NoteStanding,
    pub(super) facts: Facts,
    /// The entry that it is, or is a part of.
    pub(super) entry: Option<&'a Entry>,
    pub(super) date: Option<Date>,
    /// In weeks.
    pub(super) age: Option<usize>,
    /// Of each of its terms.
    pub(super) uses: Vec<Use>,
    /// What tells of its subject as done, and what speaks of it at a later date.
    pub(super) done: Option<Witness>,
    pub(super) later: Option<Witness>,
    pub(super) dropped: Option<&'a Drop>,
}

impl<'a> Subject<'a> {
    pub(crate) fn new(
        standings: &'a Standings,
        corpus: Corpus<'a>,
        id: NoteId,
        block: BlockId,
        entry: Option<&'a Entry>,
    ) -> Self {
        let (evidence, profile) = (&standings.evidence, &corpus.profiles[id]);
        let terms = standings.readings[id].terms(block);
        let facts = standings.facts(id, block).copied();
        let block = corpus.notes[id].block(block);
        let facts = facts.unwrap_or_else(|| {
            let mark = std::iter::once(block)
                .chain(block.ancestors())
                .find_map(|it| Mark::of_block(it, corpus.vocabulary));
            Facts { mark, date: profile.date, ..Facts::default() }
        });
        let date = entry.filter(|it| it.place.note == id).and_then(|it| it.date).or(facts.date);
        let (mut done, mut later) = (None::<Witness>, None::<Witness>);
        for witness in evidence.witnesses(terms) {
            let theirs = &standings.readings[witness.note].facts[witness.block as usize];
            let is_later = date.is_some() && theirs.date > date;
            let is_done = theirs.is_done()
                && (is_later || (witness.note != id && (theirs.date.is_none() || date.is_none())));
            for (best, is_one) in [(&mut done, is_done), (&mut later, is_later)] {
                *best = best
                    .filter(|it| !is_one || it.shared >= witness.shared)
                    .or(is_one.then_some(witness));
            }
        }
        let uses: Vec<_> = terms.iter().map(|&term| evidence.use_of(term)).collect();
        let tells_of_drop = || standings.readings[id].drops.iter().any(|it| it.block == block.id());
        let dropped = standings.drops.named_by(terms).filter(|it| {
            date.zip(it.date)
                .is_none_or(|(own, theirs)| own < theirs || (own == theirs && it.note != id))
                && !tells_of_drop()
        });
        Self {
            corpus,
            block,
            profile,
            note: &standings.notes[id],
            facts,
            entry,
            date,
            age: evidence.age(date.or(profile.last_date)),
            uses,
            done,
            later,
            dropped,
        }
    }

    /// How many releases stand above its own in a changelog, up to a few.
    pub(super) fn later_releases(&self) -> Option<usize> {
        let is_release = |it: &Block<'_>| it.is_heading() && it.text().split(' ').any(is_version);
        let release = self
            .block
            .ancestors()
            .find(is_release)
            .filter(|_| self.profile.role == crate::model::Role::Changelog)?;
        Some(
            std::iter::successors(release.previous_sibling(), |it| it.previous_sibling())
                .take(4)
                .filter(is_release)
                .count(),
        )
    }
}
