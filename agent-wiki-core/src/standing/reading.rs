//! One note alone: its entries with their statuses, and the few facts that are kept of each block.

use super::mentions::{self, Mention};
use super::status::{self, Lane, Mark, NoteStatus, StatusSource};
use super::{choices, terms};
use crate::entries::keys::Keys;
use crate::entries::{self, Draft, Verdict};
use crate::import::inbox;
use crate::model::{BlockId, Entry, Kind, NoteId, Origin, Role, Standing, Status, Style};
use crate::note::{BlockKind, Note};
use crate::roles::Profile;
use crate::statements::fields::FIELDS;
use crate::statements::ident::Ident;
use crate::statements::{self, Extent, Form, NoEntry, Rule, Source, Statement, Topic};
use crate::vocabulary::{Class, Vocabulary};
use crate::weights::{Scale, Totals};
use jiff::civil::Date;

const NEARLY: i16 = -15;
const MOST_ENTRIES: usize = 50_000;
/// Where [`crate::weights::STATEMENT_OUTCOMES`] has these.
pub(super) const HISTORICAL: usize = Kind::ALL.len();
pub(super) const SALIENCE: usize = HISTORICAL + 1;

/// An entry of one note, with what relates it to those of others.
#[derive(Debug)]
pub(crate) struct Found {
    pub(crate) entry: Entry,
    pub(crate) extent: Extent,
    pub(crate) status_source: StatusSource,
    pub(super) ident: Option<Ident>,
    pub(super) mentions: Vec<Mention>,
    pub(super) keys: Keys,
}

/// What is kept of one block.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Facts {
    /// The innermost entry that it is a part of, among its note's.
    pub(super) owner: Option<u32>,
    pub(super) lane: Lane,
    pub(super) mark: Option<Mark>,
    pub(crate) date: Option<Date>,
    /// Where its terms end among the note's.
    pub(super) terms_end: u32,
    /// The sums of its clues so far.
    pub(super) historical: i16,
    pub(crate) salience: i16,
    /// The likeliest section of a briefing, by its place among the outcomes.
    pub(crate) section: Option<u8>,
    /// How many items it stands for, if it opens a series.
    pub(crate) series: u8,
    pub(crate) part: Part,
    pub(super) time: Time,
    /// Whether it says something by itself, and is no heading, placeholder or pointer.
    pub(crate) is_quotable: bool,
    pub(crate) is_pinned: bool,
    /// What a steering comment says of its standing.
    pub(super) ordered: Option<Standing>,
}

/// The parts of a note that later stages tell apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Part {
    #[default]
    Other,
    /// The problem or the state from which a plan or a decision sets out.
    StartingPoint,
    /// Options that were weighed, and details such as a status or a date.
    Background,
    Overview,
    /// What is being worked on, and what comes next.
    Focus,
    Rules,
    Commands,
}

/// What a block says of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Time {
    #[default]
    Timeless,
    /// It is ticked, or tells of finished work.
    Done,
    /// It says that a thing does not exist yet, or is a task that is still open.
    NotYet,
    /// It says "currently" or the like.
    AtPresent,
}

#[derive(Debug, Default)]
pub(crate) struct Reading {
    pub(super) status: NoteStatus,
    /// By block.
    pub(crate) facts: Vec<Facts>,
    /// The hashes of the blocks' telling words.
    pub(super) terms: Vec<u32>,
    /// The things that blocks say were given up.
    pub(super) drops: Vec<choices::Drop>,
    /// Until the ledger takes them. The first is then at `first_entry` there.
    pub(super) found: Vec<Found>,
    pub(super) first_entry: usize,
}

/// One statement with what was made of it, for `explain` and for fitting.
pub(crate) struct Step<'r, 'a> {
    pub(crate) statement: &'r Statement<'a, 'r>,
    pub(crate) scale: Scale,
    pub(crate) verdict: Result<Verdict, NoEntry>,
    /// The entry that it is, or else the one that it is a part of.
    pub(crate) found: Option<&'r Found>,
}

impl Reading {
    pub(super) fn of(source: Source<'_>, id: NoteId) -> Self {
        let is_steered =
            !source.note.directives.is_empty() || !source.note.property("agent-wiki").is_empty();
        if source.profile.role.is_set_aside() && !is_steered {
            return Self { status: NoteStatus::of(source), ..Self::default() };
        }
        Self::observed(source, id, Scale::for_statements(), |_| {})
    }

    pub(crate) fn observed(
        source: Source<'_>,
        id: NoteId,
        blank: Scale,
        mut observe: impl FnMut(Step<'_, '_>),
    ) -> Self {
        let Source { note, vocabulary, .. } = source;
        let mut reading = Self {
            status: NoteStatus::of(source),
            facts: Vec::with_capacity(note.blocks().len()),
            ..Self::default()
        };
        let top = Facts {
            lane: status::lane_of_note(source),
            mark: reading.status.mark,
            ..Facts::default()
        };
        let mut filed = if note.is_filed { inbox::entries(note, id) } else { Vec::new() }
            .into_iter()
            .peekable();
        // The entries that reach down to this block, the innermost last.
        let mut open: Vec<usize> = Vec::new();
        statements::cut(source, blank, |it, scale| {
            while open
                .pop_if(|at| reading.found[*at].entry.place.end_line < it.block.line())
                .is_some()
            {}
            let above = it.above.map_or(top, |id| reading.facts[id as usize]);
            let mark = status::mark(it).or(above.mark);
            let around =
                open.last().map(|&at| (&reading.found[at].entry, reading.found[at].extent));
            let verdict = match entries::resolve(it, &scale.totals, around) {
                _ if note.is_filed => Err(NoEntry::Filed),
                Ok(_) if reading.found.len() >= MOST_ENTRIES => Err(NoEntry::TooMany),
                Ok(it) if mark.is_some() && !it.kind.has_status() && it.rule != Rule::Directive => {
                    Err(NoEntry::Retired)
                }
                verdict => verdict,
            };
            let inherited = around
                .filter(|(entry, _)| entry.kind == Kind::Decision)
                .and_then(|(entry, _)| entry.status);
            let lane = above.lane.or(inherited.map(|it| (Kind::Decision, it)));
            let found = match verdict {
                Ok(verdict) => Some(Found::of(it, verdict, id, lane, mark))
                    .filter(|it| !it.entry.text().is_empty()),
                Err(_) => filed
                    .next_if(|entry| entry.place.block == it.block.id())
                    .map(|entry| Found::filed(entry, note, vocabulary)),
            };
            let own = found.is_some().then_some(reading.found.len());
            if let Some(found) = found {
                let answer = found
                    .answer(it, vocabulary)
                    .filter(|_| matches!(mark, None | Some(Mark::Struck)));
                reading.found.extend(std::iter::once(found).chain(answer));
                open.push(reading.found.len() - 1);
            }
            terms::push_terms(it, &mut reading.terms);
            reading.drops.extend(choices::stated_by(it));
            reading.facts.push(Facts {
                owner: open.last().map(|&at| at as u32),
                lane: status::lane(it, above.lane),
                mark,
                terms_end: reading.terms.len() as u32,
                ..Facts::of(it, &scale.totals, &above)
            });
            observe(Step {
                statement: it,
                scale,
                verdict,
                found: own.or(open.last().copied()).map(|at| &reading.found[at]),
            });
        });
        reading
    }

    pub(crate) fn terms(&self, block: BlockId) -> &[u32] {
        let end = |block: usize| self.facts.get(block).map_or(0, |it| it.terms_end as usize);
        self.terms
            .get(end((block as usize).wrapping_sub(1))..end(block as usize))
            .unwrap_or_default()
    }
}

impl Facts {
    fn of(it: &Statement<'_, '_>, totals: &Totals, above: &Self) -> Self {
        let part = if it.label_class().has(FIELDS | Class::FOCUS | Class::STARTING_POINT) {
            it.label_class()
        } else {
            it.frame.part
        };
        let is_phrase = it.label.is_none_or(|label| {
            !label.class.has(Class::FOCUS) || label.name.as_str().contains(' ')
        });
        let part = match part {
            _ if part.has(Class::STARTING_POINT) => Part::StartingPoint,
            _ if part.has(Class::FOCUS | Class::NEXT) && is_phrase => Part::Focus,
            _ if part.has(Class::OVERVIEW) => Part::Overview,
            _ if part.has(Class::OPTIONS | Class::STATUS | Class::DATE) => Part::Background,
            _ if part.has(Class::RULES | Class::RULES_WEAK) => Part::Rules,
            _ if part.has(Class::COMMANDS) => Part::Commands,
            _ if it.block.parent().is_some_and(|it| it.is_item()) => above.part,
            _ => Part::Other,
        };
        let time = match it.task() {
            Some(' ' | '/' | '?') => Time::NotYet,
            Some(_) => Time::Done,
            _ if it.phrases.mentioned.has(Class::NOT_YET) => Time::NotYet,
            _ if status::is_done(it) => Time::Done,
            _ if it.says(Class::AT_PRESENT) => Time::AtPresent,
            _ if above.time == Time::Done || it.source.profile.role == Role::Changelog => {
                Time::Done
            }
            _ => Time::Timeless,
        };
        let is_quotable = match (&it.form, it.block.kind()) {
            _ if matches!(
                it.frame.topic,
                Topic::Closed(NoEntry::Template | NoEntry::Navigation | NoEntry::Forbidden)
            ) =>
            {
                false
            }
            (Form::Group(_), _) | (Form::Plain, BlockKind::Table) => false,
            (Form::Record(_), _) | (_, BlockKind::Fence) => true,
            _ => !it.continues_series && it.noise().is_none(),
        };
        let sections =
            totals[SALIENCE + 1..crate::weights::STATEMENT_OUTCOMES.len()].iter().zip(0..);
        // The last three sections are those of a kind, and take only what is nearly of that kind.
        let kinds = [Kind::Decision, Kind::Bug, Kind::Question];
        let is_near = |section: u8| {
            section.checked_sub(5).is_none_or(|at| totals[kinds[usize::from(at)] as usize] > NEARLY)
        };
        Self {
            date: it.date.or(it.record().and_then(|it| it.title.date)).or(it.frame.date),
            historical: totals[HISTORICAL],
            salience: totals[SALIENCE],
            section: sections.max().map(|(_, section)| section).filter(|&section| is_near(section)),
            series: if let Form::Series(items) = &it.form { items.len().min(255) as u8 } else { 0 },
            part,
            time,
            is_quotable,
            ordered: it.outer_frame().ordered_standing,
            is_pinned: it.outer_frame().is_pinned,
            ..Self::default()
        }
    }

    pub(crate) fn is_in_entry(&self) -> bool {
        self.owner.is_some()
    }

    /// Whether it is struck out, or stands under something marked as superseded.
    pub(crate) fn is_marked(&self) -> bool {
        self.mark.is_some()
    }

    /// Whether it is ticked, or tells of finished work.
    pub(crate) fn is_done(&self) -> bool {
        self.time == Time::Done
    }
}

impl Found {
    fn of(
        it: &Statement<'_, '_>,
        verdict: Verdict,
        note: NoteId,
        lane: Lane,
        mark: Option<Mark>,
    ) -> Self {
        let Draft { mut entry, ident, extent, fields } = Draft::of(it, verdict, note);
        let status_source;
        (entry.status, status_source) = status::of_entry(it, verdict, &entry, &fields, lane, mark);
        if !entry.is_dead() {
            entry.text = entry.text.without_struck();
        }
        let Source { note, vocabulary, .. } = it.source;
        let keys = Keys::of(&entry, ident.as_ref(), extent, note, vocabulary);
        let mentions = mentions::in_entry(&entry, note, extent, vocabulary);
        Self { entry, extent, status_source, ident, mentions, keys }
    }

    fn filed(entry: Entry, note: &Note, vocabulary: &Vocabulary) -> Self {
        let keys = Keys::of(&entry, None, Extent::Block, note, vocabulary);
        let mentions = mentions::in_entry(&entry, note, Extent::Block, vocabulary);
        Self {
            entry,
            extent: Extent::Block,
            status_source: StatusSource::Default,
            ident: None,
            mentions,
            keys,
        }
    }

    /// An answered question has decided something, and the list of decisions is where agents look.
    fn answer(&self, it: &Statement<'_, '_>, vocabulary: &Vocabulary) -> Option<Self> {
        let (entry, frame) = (&self.entry, it.outer_frame());
        let is_free = entry.origin == Origin::Stated
            && !frame.is_forced()
            && !frame.forbidden.has(Class::DECISION);
        if (entry.kind, entry.status) != (Kind::Question, Some(Status::Resolved)) || !is_free {
            return None;
        }
        let struck =
            entry.text.inline().marks().filter(|(style, _)| *style == Style::Strike).last();
        let end = struck
            .map(|(_, range)| range.end)
            .or_else(|| entry.text().find(['?', '？', ':', '：', '→']))?;
        let answer = &entry.text()[end..];
        // It takes more than "done" or "see there".
        let silent = Class::STATUSES | Class::QUALIFIER | Class::ANSWER | Class::FIXED;
        let mut said = vocabulary.terms(answer, silent).filter(|it| !it.class.has(silent));
        let is_answer = said.any(|it| answer[it.range].contains(char::is_alphabetic))
            && !answer.trim_end().ends_with(['?', '？'])
            && vocabulary.find(answer, Class::SUPERSEDED | Class::REPLACED_BY).is_none();
        let entry = Entry {
            kind: Kind::Decision,
            status: Some(Status::Active),
            rule: Rule::Answer.name(),
            ..entry.clone()
        };
        let keys = Keys::of(&entry, None, self.extent, it.source.note, vocabulary);
        is_answer.then_some(Self {
            entry,
            extent: self.extent,
            status_source: StatusSource::Default,
            ident: None,
            mentions: Vec::new(),
            keys,
        })
    }
}

/// The entries of text that is no note of the project, such as a message in a transcript.
pub(crate) fn entries_of_loose_note(note: &Note, vocabulary: &Vocabulary) -> Vec<Found> {
    let profile = Profile::of(note, &Default::default(), vocabulary, &mut Scale::for_notes());
    Reading::of(Source { note, profile: &profile, vocabulary }, 0).found
}
