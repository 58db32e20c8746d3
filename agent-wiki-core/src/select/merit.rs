//! How likely a match is to be the answer: a sum of weighted signals, in log-odds.
//!
//! The weights come from a logistic fit to labelled questions, rounded. Those for origins, ids and
//! retired statements are set by hand, because they keep a promise.

use super::candidate::Candidate;
use super::ids;
use super::numbers::ln;
use super::query::Query;
use super::score::Coverage;
use crate::model::{BlockId, Kind, NoteId, Origin, Role, Standing, Status, Style};
use crate::note::{Block, BlockKind};
use crate::project::Project;
use crate::standing::Part;
use crate::text::head;
use rustc_hash::FxHashMap;

/// The weight of the logarithm of the BM25 score.
pub(super) const PER_RELEVANCE: f32 = 3.0;
/// The salience of what a briefing never weighs: documents, the inbox and properties.
const UNRATED: i16 = -30;
/// In bytes. Of a longer text, a cue says little about the part that matched.
const LONGEST: usize = 2000;

/// A match, and what the rest of the search tells of it.
pub(super) struct Case<'a> {
    pub(super) candidate: &'a Candidate,
    pub(super) coverage: Coverage,
    /// As a share of the best match of all.
    pub(super) best_of_note: f32,
    pub(super) whole_note: f32,
    /// From -0.5 for the oldest note to 0.5 for the newest, and 0 without a date.
    pub(super) recency: f32,
    /// See [`Consensus`].
    pub(super) agreement: f32,
    /// The note's first block, if the query has the note's id.
    pub(super) home: Option<BlockId>,
}

pub(super) fn of(project: &Project, query: &Query, case: &Case<'_>) -> f32 {
    let note = case.candidate.note;
    let own = match case.candidate.block(project) {
        Some(block) => {
            of_statement(project, query, note, block)
                + of_form(block)
                + of_names(query, block, case.home)
        }
        None => of_salience(UNRATED) - 1.0,
    };
    of_match(case) + of_note(project, note) + 0.5 * case.recency + own
}

/// The sum of the weights whose signal shows.
fn sum<const N: usize>(signals: [(bool, f32); N]) -> f32 {
    signals.into_iter().filter(|it| it.0).map(|it| it.1).sum()
}

fn of_match(case: &Case<'_>) -> f32 {
    let Coverage { own, above, subject, words, repeats, topical, opening, is_quoted, .. } =
        case.coverage;
    PER_RELEVANCE * ln(case.candidate.relevance)
        + 0.7 * own
        + 0.7 * above
        // BM25 has counted the note's name, and counted it too high.
        - 1.3 * subject
        + 1.2 * words
        + 1.1 * topical
        + 1.4 * opening
        + 1.2 * repeats
        + 1.0 * case.best_of_note
        + 0.8 * case.whole_note
        + 0.4 * case.agreement
        + sum([(is_quoted, 2.0)])
}

fn of_note(project: &Project, id: NoteId) -> f32 {
    let note = &project.notes[id];
    let what = match (note.origin, project.profile(id).role) {
        (Origin::Sourced, _) => -0.3,
        (Origin::Captured, _) => return -1.2,
        (_, Role::Reading | Role::Filler) => -0.8,
        // Salience favours rules more than questions do, and reports less.
        (_, Role::Rules) => -0.9,
        (_, Role::Status) => 0.6,
        (_, Role::Journal) => 0.7,
        _ => 0.0,
    };
    what - 0.2 * note.path().matches('/').count().min(3) as f32
        - 0.4 * ln(1.0 + note.blocks().len() as f32 / 50.0)
        + sum([
            (!project.note_validity(id).is_current(), -0.6),
            (project.profile(id).last_date.is_some(), 0.3),
        ])
}

fn of_salience(salience: i16) -> f32 {
    2.0 * f32::from(salience.clamp(-80, 20)) / 40.0
}

fn of_statement(project: &Project, query: &Query, note: NoteId, block: Block<'_>) -> f32 {
    let (judgement, intent) = (project.judge(note, block.id()), query.intent);
    let (standing, entry) = (judgement.validity.standing, project.entry_at(note, block.id()));
    let (kind, status) = (entry.map(|it| it.kind), entry.and_then(|it| it.status));
    let is_stated = block.note().origin == Origin::Stated;
    let facts = project
        .standings()
        .facts(note, block.id())
        .copied()
        .filter(|_| is_stated)
        .unwrap_or_default();
    let text = head(block.text(), LONGEST);
    let is_code = block.kind() == BlockKind::Fence || text.contains('`');
    let is_manual =
        matches!(project.profile(note).role, Role::Guide | Role::Overview | Role::Rules);
    let has_path = || {
        text.as_bytes().windows(3).any(|it| {
            b"/.".contains(&it[1]) && it[0].is_ascii_alphanumeric() && it[2].is_ascii_alphanumeric()
        })
    };
    let heading = block.heading().map_or("", |it| head(it.text(), LONGEST));
    of_salience(if is_stated { judgement.salience } else { UNRATED })
        + sum([
            (standing == Standing::Historical, -1.1),
            (standing == Standing::Retired, -1.5),
            (standing != Standing::Current && intent.past, 0.6),
            (facts.is_quotable, 0.7),
            (facts.is_done() && standing != Standing::Retired, 0.7),
            (matches!(facts.part, Part::Background | Part::StartingPoint), -0.8),
            (kind == Some(Kind::Decision), 0.4),
            (intent.why && kind == Some(Kind::Decision), 0.3),
            (intent.trouble && kind == Some(Kind::Bug), 0.5),
            (intent.remains && matches!(status, Some(Status::Open | Status::Proposed)), 0.7),
            (
                !intent.remains
                    && entry.is_none()
                    && matches!(block.kind(), BlockKind::Item { task: Some(' '), .. }),
                -1.1,
            ),
            (intent.wants_reason_in([heading, text]), 1.6),
            (intent.wants_rule_in([heading, text]), 1.1),
            (intent.wants_denial_in(text), 0.7),
            (intent.how && is_manual, 1.3),
            (intent.how && is_code, 0.8),
            (intent.amount && text.contains(|c: char| c.is_ascii_digit()), 0.8),
            (intent.place && has_path(), 0.9),
        ])
}

fn of_form(block: Block<'_>) -> f32 {
    // A long block matches by chance more often than BM25 allows for.
    -0.3 * ln(block.text().len().clamp(20, 400) as f32 / 20.0)
        + sum([
            (block.text().contains('`'), 0.4),
            (block.kind() == BlockKind::Fence, -0.5),
            (block.is_heading(), 0.7),
            (block.is_heading() && block.id() == 0, -0.7),
            (block.parent().is_some_and(|it| !it.is_heading()), -0.4),
            (only_points(block), -1.0),
        ])
}

/// For the query's ids, and its words with signs.
fn of_names(query: &Query, block: Block<'_>, home: Option<BlockId>) -> f32 {
    let has_signs = || {
        let text = head(block.text(), LONGEST).to_lowercase();
        query.signed_words.iter().any(|it| text.contains(it))
    };
    sum([
        (home.is_some(), 1.5),
        (query.is_an_id && home == Some(block.id()), 14.0),
        (
            ids::is_home(block, query),
            if !query.is_an_id {
                0.5
            } else if block.is_heading() {
                7.0
            } else {
                3.0
            },
        ),
        (
            !query.signed_words.is_empty() && has_signs(),
            if query.words.len() > 1 { 1.5 } else { 5.0 },
        ),
    ])
}

/// The uncommon words of the best matches, each with the notes in which they have it. An answer
/// tends to be written down more than once.
pub(super) struct Consensus(FxHashMap<u32, Vec<NoteId>>);

impl Consensus {
    /// `candidates` are the best first.
    pub(super) fn of(project: &Project, candidates: &[Candidate]) -> Self {
        const BEST: usize = 20;
        const COMPARED: usize = 200;
        let all = &candidates[..candidates.len().min(COMPARED)];
        let mut counts: FxHashMap<u32, usize> = FxHashMap::default();
        all.iter()
            .flat_map(|it| terms(project, it))
            .for_each(|&term| *counts.entry(term).or_default() += 1);
        let mut words: FxHashMap<u32, Vec<NoteId>> = FxHashMap::default();
        for candidate in all.iter().take(BEST) {
            let uncommon =
                terms(project, candidate).iter().filter(|term| 10 * counts[term] <= all.len());
            uncommon.for_each(|&term| words.entry(term).or_default().push(candidate.note));
        }
        Self(words)
    }

    /// How far the best matches of other notes say what this one says.
    pub(super) fn with(&self, project: &Project, candidate: &Candidate) -> f32 {
        let notes = terms(project, candidate).iter().filter_map(|term| self.0.get(term));
        ln(1.0 + notes.filter(|notes| notes.iter().any(|&it| it != candidate.note)).count() as f32)
    }
}

fn terms<'a>(project: &'a Project, candidate: &Candidate) -> &'a [u32] {
    let reading = &project.standings().readings[candidate.note];
    candidate.block(project).map_or(&[], |block| reading.terms(block.id()))
}

/// Whether a block is little but links, or an item that opens with a link into its own note.
pub(crate) fn only_points(block: Block<'_>) -> bool {
    let links = block.inline().marks().filter(|(style, _)| matches!(style, Style::Link(_)));
    let linked: usize = links.map(|(_, range)| range.len()).sum();
    let stays_in_note = |style| {
        let Style::Link(index) = style else { return false };
        let link = block.note().links.get(index as usize);
        link.is_some_and(|link| link.target.is_empty() && link.fragment.is_some())
    };
    let mut opening = block.inline().marks().filter(|(_, range)| range.start == 0);
    (linked * 10 > block.text().len() * 7 && !block.is_heading())
        || (block.is_item() && opening.any(|(style, _)| stays_in_note(style)))
}
