//! The standing of one statement: what the notes say outright, and else what the weights say, where
//! there is a reason to give.

use super::drops::Drop;
use super::evidence::{Use, Witness};
use super::notes::{NoteStanding, YOUNG};
use super::reading::{Facts, HISTORICAL, Part, SALIENCE, Time};
use super::status::Mark;
use super::{Corpus, Standings, signals};
use crate::model::{
    BlockId, Entry, EntryId, Kind, NoteId, Origin, Place, Role, Standing, Status, Validity,
};
use crate::note::Block;
use crate::roles::Profile;
use crate::roles::signals::task;
use crate::weights::Scale;
use jiff::civil::Date;

pub(crate) struct Judgement {
    pub(crate) validity: Validity,
    /// Whether the notes say so outright, and it was not weighed.
    pub(crate) is_outright: bool,
    /// Whether there is a reason for which the weights could make it historical.
    #[cfg(any(test, feature = "fitting"))]
    pub(crate) has_ground: bool,
    /// How much it is worth a line in a briefing.
    pub(crate) salience: i16,
}

/// A statement among all others of the project.
pub(crate) struct Subject<'a> {
    corpus: Corpus<'a>,
    pub(super) block: Block<'a>,
    pub(super) profile: &'a Profile,
    pub(super) note: &'a NoteStanding,
    pub(super) facts: Facts,
    /// The entry that it is, or is a part of.
    pub(super) entry: Option<&'a Entry>,
    pub(super) date: Option<Date>,
    /// In weeks: of itself, and of the newest use of its rarest word.
    pub(super) age: Option<usize>,
    pub(super) subject_age: Option<usize>,
    /// Of each of its terms.
    pub(super) uses: Vec<Use>,
    /// What tells of its subject as done, and what speaks of it at a later date.
    pub(super) done: Option<Witness>,
    pub(super) later: Option<Witness>,
    pub(super) dropped: Option<&'a Drop>,
}

pub(super) fn of_dead(entry: &Entry) -> Validity {
    let reason = match (entry.status, entry.kind) {
        (Some(Status::Rejected), _) => "it was rejected",
        (Some(Status::Resolved), Kind::Question) => "the question is answered",
        (Some(Status::Resolved), _) => "the bug is resolved",
        _ => "it was superseded",
    };
    Validity { date: entry.date, ..Validity::retired(reason).by(entry.validity.by.clone()) }
}

impl Standings {
    /// An entry is current if it is so in any of its places.
    pub(super) fn of_entry(&self, corpus: Corpus<'_>, id: EntryId) -> Validity {
        let entry = &self.entries[id];
        let at = |place: &Place| {
            Subject::new(self, corpus, place.note, place.block, Some(entry))
                .judge(&mut Scale::for_statements())
                .validity
        };
        let own = if entry.is_dead() { return of_dead(entry) } else { at(&entry.place) };
        let mut copies =
            entry.also.iter().filter(|it| corpus.notes[it.note].origin == entry.origin).take(8);
        if own.standing == Standing::Historical && copies.any(|it| at(it).is_current()) {
            Validity::CURRENT
        } else {
            own
        }
    }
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
            subject_age: uses
                .iter()
                .filter(|it| it.notes > 1)
                .min_by_key(|it| it.notes)
                .and_then(|it| evidence.age(it.newest)),
            uses,
            done,
            later,
            dropped,
        }
    }

    pub(crate) fn judge(&self, scale: &mut Scale) -> Judgement {
        signals::weigh(self, scale);
        let outright = self.said_outright();
        let is_outright = outright.is_some();
        let is_likely_past = scale.totals[HISTORICAL].saturating_add(self.facts.historical) > 0;
        let validity = outright
            .or_else(|| self.ground().filter(|_| is_likely_past))
            .unwrap_or(Validity::CURRENT);
        let validity = Validity { date: self.date.or(self.profile.last_date), ..validity };
        Judgement {
            validity,
            is_outright,
            #[cfg(any(test, feature = "fitting"))]
            has_ground: self.ground().is_some(),
            salience: scale.totals[SALIENCE].saturating_add(self.facts.salience),
        }
    }

    fn said_outright(&self) -> Option<Validity> {
        let note = &self.note.validity;
        let (kind, part) = (self.entry.map(|it| it.kind), self.facts.part);
        let is_in_record = kind == Some(Kind::Decision)
            && self.entry.is_some_and(|it| it.place.block != self.block.id());
        let is_open_matter = matches!(kind, Some(Kind::Bug | Kind::Question))
            || (matches!(part, Part::StartingPoint | Part::Focus) && !self.outlives_its_note());
        let outran = [
            self.later,
            self.done.filter(|it| self.corpus.profiles[it.note].role == Role::Changelog),
        ];
        let outran = outran
            .into_iter()
            .flatten()
            .find(|it| self.facts.time == Time::NotYet && 3 * it.shared >= 2 * self.uses.len());
        Some(match (self.entry, self.facts.mark) {
            (Some(entry), _) if entry.is_dead() => of_dead(entry),
            _ if note.standing == Standing::Retired => note.clone(),
            // A decision that answers a struck question is in force.
            (_, Some(mark))
                if self
                    .entry
                    .is_none_or(|it| it.status.is_none() || it.place.block != self.block.id())
                    && (mark != Mark::Note || !note.is_current()) =>
            {
                Validity::retired(mark.reason())
            }
            _ if self.profile.ordered_standing.is_some() || self.profile.role.is_set_aside() => {
                note.clone()
            }
            _ if self.facts.ordered == Some(Standing::Historical) => {
                Validity::historical("the owner calls it historical")
            }
            _ if self.facts.is_pinned
                || self.facts.ordered.is_some()
                || self.block.note().origin != Origin::Stated =>
            {
                Validity::CURRENT
            }
            _ if is_in_record && part == Part::StartingPoint && self.block.heading().is_some() => {
                Validity::historical("it is the context in which a decision was made")
            }
            _ if is_open_matter && self.note.is_outright && !note.is_current() => note.clone(),
            _ if let Some(witness) = outran => {
                Validity::historical("a later note has what it says is still to come")
                    .by(Some(self.place(witness)))
            }
            _ if self.dropped.is_some_and(|it| it.ends_decision) => self.by_drop()?,
            _ => return None,
        })
    }

    /// A decision or a rule outlives the plan or log in which it was written.
    fn outlives_its_note(&self) -> bool {
        self.entry.is_some_and(|it| it.status == Some(Status::Active) || it.is_agent_rule)
    }

    /// The best reason for calling it historical, if the weights say that it is.
    fn ground(&self) -> Option<Validity> {
        let is_clear = |it: &Witness| it.shared >= 3 && 2 * it.shared >= self.uses.len();
        let by = |reason, witness| Validity::historical(reason).by(Some(self.place(witness)));
        let is_old = self.date.is_some() && self.age.is_some_and(|weeks| weeks >= YOUNG);
        Some(match self.done.filter(is_clear) {
            Some(witness) if !self.facts.is_done() && !self.outlives_its_note() => {
                by("another note tells of it as done", witness)
            }
            _ if self.dropped.is_some() => self.by_drop()?,
            _ if self.outlives_its_note() => return None,
            _ if !self.note.validity.is_current() => self.note.validity.clone(),
            _ if task(self.block).is_some() && self.facts.is_done() => {
                Validity::historical("it is a finished task")
            }
            _ if let Some(witness) = self.later.filter(is_clear) => {
                by("a later note speaks of the same thing", witness)
            }
            _ if is_old && self.entry.is_none_or(|it| !it.kind.has_status()) => {
                Validity::historical("it tells of a day that newer notes have left behind")
            }
            _ => return None,
        })
    }

    fn by_drop(&self) -> Option<Validity> {
        let place = self
            .dropped
            .map(|it| self.place(Witness { note: it.note, block: it.block, shared: 0 }))?;
        Some(Validity::historical("it names something that was dropped since").by(Some(place)))
    }

    fn place(&self, witness: Witness) -> Place {
        let note = &self.corpus.notes[witness.note];
        note.place(witness.note, note.block(witness.block))
    }
}
