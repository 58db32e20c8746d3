//! Chooses a briefing's lines: the most salient first, so that no two say the same and no note or
//! section crowds out the rest.

use super::medium::Writer;
use super::quotation::{Quotation, quotation};
use super::section::Section;
use crate::import::inbox::REMEMBERED_RULE;
use crate::model::{BlockId, EntryId, Kind, NoteId, Origin, Role};
use crate::note::BlockKind;
use crate::parallel;
use crate::project::Project;
use crate::standing::Part;
use crate::text::fold::letters;
use crate::vocabulary::Class;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// For each 100 bytes of room, so many statements are weighed against the other notes.
const CANDIDATES_PER_LINE: usize = 20;
/// A line takes this much salience, however much room is left.
const LEAST_SALIENCE: i32 = -12;
/// An entry, or a part of a front page such as "Next steps", may have this much less. Where all of
/// those fit, they may have any, and the leeway goes to the other statements. So may the entries of
/// a note such as "Known issues".
const LEEWAY: i32 = 8;
/// What a statement loses for each line that its note has, and its section, and for 100 bytes.
const PER_LINE_OF_NOTE: i32 = 1;
const PER_LINE_OF_SECTION: i32 = 1;
const PER_HUNDRED_BYTES: i32 = 4;
/// Past so many lines a note costs more for each, unless it is a front page or a record.
const FAIR_LINES: i32 = 3;
const PER_FURTHER_LINE: i32 = 2;
/// What it gains for being the first of its section.
const FIRST_OF_SECTION: i32 = 8;
/// What it loses if a chosen line has all of its words. With this many tenths of them it is a repeat.
const PER_OVERLAP: i32 = 15;
const REPEAT_TENTHS: usize = 7;
const MOST_ON_PURPOSE: usize = 2;
/// In tenths of the room: what pinned lines may take, and what is kept for remembered facts.
const PINNED_TENTHS: usize = 6;
const REMEMBERED_TENTHS: usize = 1;

/// Why a statement that could have had a line has one, or has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Pinned,
    Introduces,
    Salient,
    Repeats,
    NoRoom,
}

struct Candidate<'a> {
    quotation: Quotation,
    salience: i32,
    terms: &'a [u32],
    is_pinned: bool,
    /// Whether its author made it an entry, or a part that a newcomer is to read.
    is_meant: bool,
}

pub(super) struct Choice<'a> {
    writer: Writer<'a>,
    room: usize,
    pub(super) lines: Vec<Quotation>,
    pub(super) outcomes: FxHashMap<(NoteId, BlockId), Outcome>,
    /// For each term, the lines that have it, by their place in `said`, which counts their terms.
    said_by: FxHashMap<u32, Vec<usize>>,
    said: Vec<usize>,
    spans: FxHashMap<NoteId, Vec<(u32, u32)>>,
    of_section: [i32; Section::ALL.len()],
    cited: FxHashSet<(Section, NoteId)>,
}

/// The lines that fit in `room`. `loaded` are notes that the reader has already.
pub(super) fn choose<'a>(
    writer: Writer<'a>,
    room: usize,
    loaded: &[NoteId],
    captured: &[EntryId],
) -> Choice<'a> {
    let project = writer.project;
    let (lines, outcomes, said_by, said, spans, of_section, cited) = Default::default();
    let mut choice =
        Choice { writer, room, lines, outcomes, said_by, said, spans, of_section, cited };
    let (known, mut candidates): (Vec<_>, Vec<_>) =
        candidates(project, room).into_iter().partition(|it| loaded.contains(&it.quotation.note));
    known.iter().for_each(|it| choice.say(it.terms));

    let is_introduced = known.iter().any(|it| it.quotation.section == Section::Purpose);
    if let Some(at) = introduction(project, &candidates)
        .filter(|&at| !is_introduced || choice.overlap(&candidates[at]) < REPEAT_TENTHS)
    {
        let mut first = candidates.remove(at);
        first.quotation.section = Section::Purpose;
        choice.take(first, Outcome::Introduces, 0);
    }
    let (pinned, mut candidates): (Vec<_>, Vec<_>) =
        candidates.into_iter().partition(|it| it.is_pinned);
    // Key rules are the author's own choice of rules.
    if pinned.iter().any(|it| project.notes[it.quotation.note].key_rules.is_some()) {
        candidates.retain(|it| it.quotation.section != Section::Rules);
    }
    for candidate in pinned {
        choice.take(
            candidate,
            Outcome::Pinned,
            if candidates.is_empty() { 0 } else { room - room / 10 * PINNED_TENTHS },
        );
    }

    let mut captured: Vec<_> = captured
        .iter()
        .map(|&id| &project.entries()[id])
        .filter(|it| it.kind != Kind::Prompt && it.validity.is_current())
        .collect();
    captured.sort_by_key(|it| Reverse((it.date, it.place.note, it.place.line)));
    let of_inbox = |is_remembered| {
        let entries =
            captured.iter().filter(move |it| (it.rule == REMEMBERED_RULE) == is_remembered);
        entries.filter_map(|it| Candidate::of(project, it.place.note, it.place.block))
    };
    // What was filed on purpose has a share of its own. What was merely captured takes what is left.
    let kept = choice.room.saturating_sub(room / 10 * REMEMBERED_TENTHS);
    of_inbox(true).for_each(|it| choice.take(it, Outcome::Salient, kept));
    let meant: usize =
        candidates.iter().filter(|it| it.is_meant).map(|it| it.quotation.text.as_str().len()).sum();
    let is_small = meant <= room;
    candidates.retain(|it| {
        let profile = project.profile(it.quotation.note);
        let has_leeway = it.is_meant || (is_small && profile.role != Role::Journal);
        let leeway = if has_leeway { LEEWAY } else { 0 };
        let is_on_record = it.quotation.kind.is_some_and(Kind::has_status) && profile.keeps_cases();
        it.salience >= LEAST_SALIENCE - leeway || (it.is_meant && (is_small || is_on_record))
    });
    choice.take_by_worth(candidates);
    of_inbox(true).chain(of_inbox(false)).for_each(|it| choice.take(it, Outcome::Salient, 0));
    choice
}

/// The current statements of the handwritten notes that are worth a line, in order of path and line.
fn candidates(project: &Project, room: usize) -> Vec<Candidate<'_>> {
    let readings = project
        .standings()
        .readings
        .iter()
        .enumerate()
        .filter(|(id, _)| project.notes[*id].origin == Origin::Stated);
    let mut places: Vec<_> = readings
        .flat_map(|(note, reading)| {
            let facts =
                (0..).zip(&reading.facts).filter(|(_, it)| it.is_quotable || it.is_in_entry());
            facts.map(move |(block, it)| (Reverse((it.is_pinned, it.salience)), note, block))
        })
        .collect();
    let most = room.max(4000) / 100 * CANDIDATES_PER_LINE;
    if places.len() > most {
        places.select_nth_unstable(most);
        places.truncate(most);
    }
    places.sort_unstable_by_key(|&(_, note, block)| (note, block));
    let candidates =
        parallel::map_light(&places, |_, &(_, note, block)| Candidate::of(project, note, block));
    candidates.into_iter().flatten().collect()
}

/// Whether the note stands at the top and is called like the project.
fn is_namesake(project: &Project, note: NoteId) -> bool {
    let note = &project.notes[note];
    !note.path().contains('/') && letters(note.name()) == letters(project.name())
}

/// The statement that best says what the project is.
fn introduction(project: &Project, candidates: &[Candidate<'_>]) -> Option<usize> {
    let rank = |(at, it): (usize, &Candidate<'_>)| {
        let Quotation { note, block, section, kind, .. } = it.quotation;
        let (block, part) =
            (project.notes[note].block(block), project.standings().facts(note, block)?.part);
        let is_overview =
            is_namesake(project, note) || project.profile(note).role == Role::Overview;
        let is_at_top = block.heading().is_none_or(|it| it.parent().is_none() && it.id() < 4);
        let introduces = is_overview
            && block.kind() == BlockKind::Paragraph
            && kind.is_none_or(|it| it == Kind::Architecture)
            && (is_at_top || part == Part::Overview);
        let depth = project.notes[note].path().matches('/').count() as i32;
        let is_sentence = it.quotation.text.as_str().ends_with(['.', '。'])
            && project.vocabulary().find(block.text(), Class::DEFINITION).is_some();
        let bonus = 10
            * (i32::from(introduces)
                + i32::from(is_sentence)
                + i32::from(section == Section::Purpose)
                - depth.min(2));
        (part != Part::Focus && (introduces || (section == Section::Purpose && depth < 2)))
            .then_some((it.salience + bonus, Reverse(at)))
    };
    candidates.iter().enumerate().filter_map(rank).max().map(|(_, Reverse(at))| at)
}

impl<'a> Candidate<'a> {
    fn of(project: &'a Project, note: NoteId, block: BlockId) -> Option<Self> {
        let (judgement, facts) =
            (project.judge(note, block), project.standings().facts(note, block)?);
        // An author who heads something "Next steps" or "Commands" on a front page wants it known.
        let is_meant =
            matches!(facts.part, Part::Focus | Part::Rules | Part::Commands | Part::Overview)
                && matches!(
                    project.profile(note).role,
                    Role::Overview | Role::Status | Role::Rules
                );
        let is_meant = is_meant || facts.part == Part::Focus || is_namesake(project, note);
        let (salience, is_pinned) = (i32::from(judgement.salience), facts.is_pinned);
        let is_wanted =
            salience >= LEAST_SALIENCE - LEEWAY || is_pinned || is_meant || facts.is_in_entry();
        let quotation = (judgement.validity.is_current() && is_wanted)
            .then(|| quotation(project, note, block))??;
        let is_meant = is_meant || (quotation.kind.is_some() && quotation.block == block);
        Some(Self {
            quotation,
            salience,
            terms: project.standings().readings[note].terms(block),
            is_pinned,
            is_meant,
        })
    }
}

impl Choice<'_> {
    /// Worth only falls as lines are taken, so a candidate is weighed again only when it comes first.
    fn take_by_worth(&mut self, candidates: Vec<Candidate<'_>>) {
        let order = |at: usize, it: &Quotation| {
            (it.date, if it.kind == Some(Kind::Decision) { at as isize } else { -(at as isize) })
        };
        let mut queue: BinaryHeap<_> = candidates
            .iter()
            .enumerate()
            .map(|(at, it)| (self.worth(it, 0), order(at, &it.quotation), at))
            .collect();
        let mut candidates: Vec<_> = candidates.into_iter().map(Some).collect();
        let mut overlaps = vec![0; candidates.len()];
        while let Some((known, order, at)) = queue.pop() {
            let Some(candidate) = candidates[at].take() else { continue };
            let fits = self.cost(&candidate.quotation).is_some();
            // An overlap is costly and only grows, so the last one serves while it loses the lead.
            if fits && self.worth(&candidate, overlaps[at]) == known {
                overlaps[at] = self.overlap(&candidate);
            }
            let worth = if fits { self.worth(&candidate, overlaps[at]) } else { known };
            if worth < known {
                candidates[at] = Some(candidate);
                queue.push((worth, order, at));
            } else {
                self.take(candidate, Outcome::Salient, 0);
            }
        }
    }

    fn worth(&self, it: &Candidate<'_>, overlap: usize) -> i32 {
        let Quotation { note, section, ref text, .. } = it.quotation;
        let of_section = self.of_section[section as usize];
        let of_note = self.spans.get(&note).map_or(0, Vec::len) as i32;
        let profile = self.writer.project.profile(note);
        let is_central =
            profile.is_for_agents || matches!(profile.role, Role::Overview | Role::Record);
        it.salience + if of_section == 0 { FIRST_OF_SECTION } else { 0 }
            - PER_LINE_OF_SECTION * of_section
            - PER_LINE_OF_NOTE * of_note
            - if is_central { 0 } else { PER_FURTHER_LINE * (of_note - FAIR_LINES).max(0) }
            - PER_HUNDRED_BYTES * text.as_str().len() as i32 / 100
            - PER_OVERLAP * overlap as i32 / 10
    }

    /// In tenths: how many of its words the nearest line that was taken has.
    fn overlap(&self, it: &Candidate<'_>) -> usize {
        let mut lines: Vec<_> = it
            .terms
            .iter()
            .filter_map(|term| self.said_by.get(term))
            .flat_map(|lines| lines.iter().take(64))
            .collect();
        lines.sort_unstable();
        let runs = lines.chunk_by(|a, b| a == b).filter(|run| run.len() > 2);
        runs.map(|run| 20 * run.len() / (it.terms.len() + self.said[*run[0]].min(it.terms.len())))
            .max()
            .unwrap_or(0)
    }

    /// In bytes, if there is room for it.
    fn cost(&self, line: &Quotation) -> Option<usize> {
        // Once the room is nearly gone, this spares all other candidates their writing out.
        if line.text.as_str().len() > self.room {
            return None;
        }
        let is_first = self.of_section[line.section as usize] == 0;
        let heading = if is_first { line.section.heading() } else { "" };
        let written = self.writer.line(line, !self.cited.contains(&(line.section, line.note)));
        Some(heading.len() + written.len()).filter(|&cost| cost <= self.room)
    }

    /// Takes the line if it is new, and leaves at least `kept` bytes of room.
    fn take(&mut self, candidate: Candidate<'_>, outcome: Outcome, kept: usize) {
        let line = &candidate.quotation;
        let is_quoted = self.spans.get(&line.note).is_some_and(|spans| {
            spans.iter().any(|&(first, last)| first <= line.end_line && line.line <= last)
        });
        let is_full =
            line.section == Section::Purpose && self.of_section[0] as usize >= MOST_ON_PURPOSE;
        // Two entries of one note were both meant, however alike their words are.
        let is_distinct = outcome != Outcome::Salient
            || (line.kind.is_some() && self.cited.contains(&(line.section, line.note)));
        let cost = self.cost(line).filter(|cost| cost + kept <= self.room);
        let outcome = match outcome {
            _ if is_quoted
                || (!is_distinct && (is_full || self.overlap(&candidate) >= REPEAT_TENTHS)) =>
            {
                Outcome::Repeats
            }
            _ if cost.is_none() => Outcome::NoRoom,
            taken => taken,
        };
        let known = self.outcomes.entry((line.note, line.block)).or_insert(outcome);
        if let Some(cost) = cost.filter(|_| outcome != Outcome::Repeats) {
            *known = outcome;
            self.room -= cost;
            self.spans.entry(line.note).or_default().push((line.line, line.end_line));
            self.of_section[line.section as usize] += 1;
            self.cited.insert((line.section, line.note));
            self.say(candidate.terms);
            self.lines.push(candidate.quotation);
        }
    }

    fn say(&mut self, terms: &[u32]) {
        terms.iter().for_each(|&term| self.said_by.entry(term).or_default().push(self.said.len()));
        self.said.push(terms.len());
    }
}
