//! The standing of one statement: what the notes say outright, and else what the weights say, where
//! there is a reason to give.

use super::evidence::Witness;
use super::ledger::of_dead;
use super::notes::YOUNG;
use super::reading::{HISTORICAL, Part, SALIENCE, Time};
use super::status::Mark;
use super::subject::Subject;
use super::{Corpus, Standings, signals};
use crate::model::{EntryId, Kind, Origin, Place, Role, Standing, Status, Validity};
use crate::roles::signals::task;
use crate::weights::Scale;

/// The score from which a note that counts as current may still hold statements that do not.
const NEARLY_PAST: i16 = -10;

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

impl Subject<'_> {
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
            _ if is_open_matter && self.later_releases().is_some_and(|later| later > 0) => {
                Validity::historical("it tells of an earlier release")
            }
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
        // An open matter in a list that is kept for such is open until something says otherwise.
        let is_kept =
            self.entry.is_some_and(|it| it.kind.has_status()) && self.profile.keeps_cases();
        let may_guess = self.corpus.has_clues_to_guess(self.block.note()) && !is_kept;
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
            _ if self.later_releases().is_some_and(|later| later > 0) => {
                Validity::historical("it tells of an earlier release")
            }
            _ if is_old
                && (self.profile.role == Role::Journal
                    || self.entry.is_none_or(|it| !it.kind.has_status())) =>
            {
                Validity::historical("it tells of a day that newer notes have left behind")
            }
            _ if may_guess
                && matches!(self.profile.role, Role::Plan | Role::Journal | Role::Status) =>
            {
                Validity::historical(
                    "it reads like a state or a step that its plan or log has left behind",
                )
            }
            _ if may_guess && self.note.score > NEARLY_PAST => {
                Validity::historical("it and its note read like an account of an earlier state")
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
