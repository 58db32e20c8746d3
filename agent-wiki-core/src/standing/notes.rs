//! Whether a whole note speaks of the project as it is, or of an earlier state.

use super::evidence::Evidence;
use super::ledger::{Ledger, of_dead};
use super::reading::{Reading, Time};
use super::{Corpus, status};
use crate::model::{Kind, NoteId, Origin, Place, Role, Standing, Validity, path};
use crate::note::Note;
use crate::parallel;
use crate::roles::Profile;
use crate::roles::signals::task;
use crate::statements::Extent;
use crate::text::dates::find_date;
use crate::text::fold::letters;
use crate::vocabulary::Class;
use crate::weights::{NOTE_OUTCOMES, Scale, roughly, share, signals};
use jiff::civil::Date;
use rustc_hash::FxHashMap;

const HISTORICAL: usize = NOTE_OUTCOMES.len() - 1;
/// With fewer tasks, all of them ticked says little.
const FEWEST_TASKS: usize = 3;
/// In weeks. What is younger is not history for its age alone.
pub(super) const YOUNG: usize = 2;

signals! { fn weigh(it: &Situation<'_>);
    /// its role
    "role" = "changelog" in "@CHANGELOG.md\nTides." => it.profile.role.name();
    /// its status
    "status" = "closed" in "---\nstatus: done\n---\nTides." => it.reading.status.progress;
    /// its age in weeks
    "age" = "4-7" in "@2026-05-01.md\nTides come.\n@2026-06-01.md\nWinds." => it.age.map(roughly);
    /// the dated notes that are newer
    "newer-notes" = "half" in "@2026-05-01.md\nTides come.\n@2026-06-01.md\nWinds." => it.newer_notes;
    /// the later notes of its series
    "later-in-series" = "1" in "@handoff-1.md\nTides.\n@handoff-2.md\nWinds." => it.series.map(|series| roughly(series.later));
    /// a newer note has the same role
    "newer-of-role" in "@1/CHANGELOG.md\n## 2026-05-01\n@2/CHANGELOG.md\n## 2026-06-01" => it.has_newer_of_role;
    /// the tasks in its folder that are ticked
    "folder-ticked" = "all" in "@a/spec.md\nTides.\n@a/tasks.md\n- [x] Paint" => share(it.folder_tasks.ticked, it.folder_tasks.all);
    /// its blocks that tell of what is not there yet
    "not-yet" = "all" in "No chart yet." => it.share_of(Time::NotYet);
}

#[derive(Clone, Debug)]
pub(crate) struct NoteStanding {
    pub(crate) validity: Validity,
    /// Whether the notes say so outright, and it was not merely weighed.
    pub(crate) is_outright: bool,
    /// How much speaks for its being historical.
    pub(super) score: i16,
}

/// A note among the others.
pub(crate) struct Situation<'a> {
    note: &'a Note,
    profile: &'a Profile,
    reading: &'a Reading,
    may_guess: bool,
    age: Option<usize>,
    newer_notes: Option<&'static str>,
    has_newer_of_role: bool,
    series: Option<Series>,
    newest_of_series: Option<Place>,
    tasks: Tasks,
    folder_tasks: Tasks,
    /// The place, how much of the title it has, and whether it is a changelog's.
    done_elsewhere: Option<(Place, &'static str, bool)>,
}

#[derive(Clone, Copy)]
struct Series {
    later: usize,
    newest: NoteId,
}

#[derive(Clone, Copy, Default)]
struct Tasks {
    ticked: usize,
    all: usize,
}

/// What is worked out once for all notes.
pub(crate) struct Survey<'a> {
    corpus: Corpus<'a>,
    readings: &'a [Reading],
    evidence: &'a Evidence,
    series: FxHashMap<NoteId, Series>,
    /// The tasks of the to-do lists in each folder that holds one piece of work.
    folder_tasks: FxHashMap<&'a str, Tasks>,
    dates: Vec<Date>,
    newest_of_role: [Option<Date>; Role::ALL.len()],
}

pub(super) fn judge_all(
    corpus: Corpus<'_>,
    readings: &[Reading],
    evidence: &Evidence,
) -> Vec<NoteStanding> {
    let survey = Survey::of(corpus, readings, evidence);
    parallel::map_light(corpus.notes, |id, _| survey.situation(id).judge(&mut Scale::for_notes()))
}

/// A note that is one record is retired with it.
pub(super) fn follow_records(notes: &mut [NoteStanding], ledger: &Ledger) {
    for (id, found) in ledger.found.iter().enumerate().filter(|(_, it)| it.extent == Extent::Note) {
        let (entry, note) = (ledger.entry(ledger.main(id)), &mut notes[found.entry.place.note]);
        if entry.is_dead() {
            note.validity = Validity { date: note.validity.date, ..of_dead(entry) };
            note.is_outright = true;
        }
    }
}

impl<'a> Survey<'a> {
    pub(super) fn of(corpus: Corpus<'a>, readings: &'a [Reading], evidence: &'a Evidence) -> Self {
        let (mut members, mut dates) = (Vec::new(), Vec::new());
        let (mut folder_tasks, mut newest_of_role) =
            (FxHashMap::default(), [None; Role::ALL.len()]);
        for (id, (note, profile)) in corpus.notes.iter().zip(corpus.profiles).enumerate() {
            if note.origin != Origin::Stated || profile.role.is_set_aside() {
                continue;
            }
            let folder = path::folder(note.path());
            if !folder.is_empty()
                && corpus.vocabulary.whole(&profile.name).has(Class::TO_DO)
                && profile.named.has(Class::PLAN)
            {
                folder_tasks.insert(folder, Tasks::of(note));
            }
            let date = profile.last_date.filter(|&it| Some(it) <= evidence.present);
            dates.extend(date);
            newest_of_role[profile.role as usize] = date.max(newest_of_role[profile.role as usize]);
            // The notes of a series have one name, but for a date or a number.
            let mut name = note.name().to_owned();
            name.replace_range(find_date(&name).map_or(0..0, |(_, range)| range), "");
            let numbers: Vec<u64> = name
                .split(|c: char| !c.is_ascii_digit())
                .filter_map(|it| it.parse().ok())
                .collect();
            if profile.date.is_some() || !numbers.is_empty() {
                let stem = letters(&name).replace(char::is_numeric, "");
                members.push((
                    (if stem.is_empty() && profile.date.is_some() { "" } else { folder }, stem),
                    (profile.date, numbers),
                    id,
                ));
            }
        }
        dates.sort_unstable();
        members.sort_unstable();
        let mut series = FxHashMap::default();
        for members in members.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() > 1) {
            let newest = members[members.len() - 1].2;
            let later = |order| members.len() - members.partition_point(|it| &it.1 <= order);
            series.extend(
                members.iter().map(|(_, order, id)| (*id, Series { later: later(order), newest })),
            );
        }
        Self { corpus, readings, evidence, series, folder_tasks, dates, newest_of_role }
    }

    pub(crate) fn situation(&self, id: NoteId) -> Situation<'a> {
        let (source, reading) = (self.corpus.source(id), &self.readings[id]);
        let (note, profile) = (source.note, source.profile);
        let place = |id: NoteId, block| {
            self.corpus.notes[id].blocks().nth(block).map(|it| self.corpus.notes[id].place(id, it))
        };
        let title = note.title_block.map_or(&[][..], |block| reading.terms(block));
        let witnesses = self.evidence.witnesses(title).into_iter().filter(|it| {
            let facts = &self.readings[it.note].facts[it.block as usize];
            it.note != id
                && facts.is_done()
                && facts.date.is_none_or(|date| Some(date) >= profile.date)
        });
        let is_logged = |note: NoteId| self.corpus.profiles[note].role == Role::Changelog;
        let done_elsewhere =
            witnesses.max_by_key(|it| (it.shared, is_logged(it.note))).and_then(|it| {
                // "Plan" or "Spec" in a title is no part of its subject.
                let subject = title.len() - usize::from(profile.titled.has(Class::PLAN));
                Some((
                    place(it.note, it.block as usize)?,
                    share(it.shared, subject)?,
                    is_logged(it.note),
                ))
            });
        let series = self.series.get(&id).copied();
        Situation {
            note,
            profile,
            reading,
            may_guess: self.corpus.has_clues_to_guess(note),
            age: self.evidence.age(profile.last_date),
            newer_notes: profile.last_date.and_then(|date| {
                share(
                    self.dates.len() - self.dates.partition_point(|&it| it <= date),
                    self.dates.len(),
                )
            }),
            has_newer_of_role: profile.last_date.is_some()
                && profile.last_date < self.newest_of_role[profile.role as usize],
            series,
            newest_of_series: series.filter(|it| it.later > 0).and_then(|it| place(it.newest, 0)),
            tasks: Tasks::of(note),
            folder_tasks: self
                .folder_tasks
                .get(path::folder(note.path()))
                .copied()
                .unwrap_or_default(),
            done_elsewhere,
        }
    }
}

impl Tasks {
    fn of(note: &Note) -> Self {
        let marks = note.blocks().filter_map(task);
        Self {
            ticked: marks.clone().filter(|it| !matches!(it, ' ' | '/' | '?')).count(),
            all: marks.count(),
        }
    }

    fn are_done(self) -> bool {
        self.all >= FEWEST_TASKS && self.ticked == self.all
    }
}

impl Situation<'_> {
    pub(crate) fn judge(&self, scale: &mut Scale) -> NoteStanding {
        weigh(self, scale);
        let score = scale.totals[HISTORICAL].saturating_add(self.profile.totals[HISTORICAL]);
        let outright = self.said_outright();
        let is_outright = outright.is_some();
        let validity =
            outright.or_else(|| self.ground().filter(|_| score > 0)).unwrap_or(Validity::CURRENT);
        NoteStanding {
            validity: Validity { date: self.profile.last_date, ..validity },
            is_outright,
            score,
        }
    }

    fn said_outright(&self) -> Option<Validity> {
        let Profile { role, ordered_standing, filed, named, .. } = *self.profile;
        let is_standing_text = matches!(role, Role::Overview | Role::Rules | Role::Changelog);
        let is_work = role == Role::Plan
            || (self.profile.is_called(Class::PLAN)
                && !is_standing_text
                && !named.has(Class::keyword(Kind::Decision)));
        let is_report =
            role == Role::Status || (named | filed).has(Class::HANDOFF) || named.has(Class::TO_DO);
        let is_closed = self.reading.status.progress == Some("closed")
            && (is_work
                || is_report
                || (!self.note.property("status").is_empty()
                    && !is_standing_text
                    && !self.profile.is_called(Class::DECISION)));
        Some(match (ordered_standing, &self.done_elsewhere) {
            (Some(Standing::Current), _) => Validity::CURRENT,
            (Some(_), _) => Validity::historical("the owner calls its note historical"),
            _ if self.reading.status.mark.is_some() => {
                Validity::retired(status::Mark::Note.reason())
            }
            _ if self.note.origin != Origin::Stated => Validity::CURRENT,
            _ if filed.has(Class::ARCHIVE) => Validity::historical("its note lies in an archive"),
            _ if is_closed => Validity::historical("its note's status says that the work is over"),
            _ if is_work && (self.tasks.are_done() || self.folder_tasks.are_done()) => {
                Validity::historical("all tasks of its plan are ticked")
            }
            (_, Some((place, "all", true))) if is_work => {
                Validity::historical("the changelog tells of its plan as done")
                    .by(Some(place.clone()))
            }
            _ if is_report && !is_work => self.overtaken()?,
            _ => return None,
        })
    }

    fn overtaken(&self) -> Option<Validity> {
        let newest = self.newest_of_series.clone()?;
        Some(Validity::historical("a later note of its series has overtaken it").by(Some(newest)))
    }

    /// The best reason for calling it historical, if the weights say that it is.
    fn ground(&self) -> Option<Validity> {
        let done = self.done_elsewhere.as_ref().filter(|it| matches!(it.1, "most" | "all"));
        let reason = match self.profile.role {
            _ if self.newest_of_series.is_some() => return self.overtaken(),
            _ if let Some((place, ..)) = done => {
                return Some(
                    Validity::historical("another note tells of its subject as done")
                        .by(Some(place.clone())),
                );
            }
            _ if self.reading.status.progress == Some("closed") => {
                "its note's status says that the work is over"
            }
            _ if 2 * self.tasks.ticked > self.tasks.all.max(FEWEST_TASKS) => {
                "most tasks of its note are ticked"
            }
            _ if self.age.is_some_and(|weeks| weeks >= YOUNG) => {
                "its note is older than the project's newest"
            }
            _ if self.has_newer_of_role => "a newer note of the same role follows its note",
            Role::Plan if self.may_guess => {
                "its note reads like a plan or a report whose work is over"
            }
            _ if self.may_guess => "its note reads like an account of an earlier state",
            _ => return None,
        };
        Some(Validity::historical(reason))
    }

    fn share_of(&self, time: Time) -> Option<&'static str> {
        share(
            self.reading.facts.iter().filter(|it| it.time == time).count(),
            self.reading.facts.len(),
        )
    }
}
