//! Puts a project's passages in order for a query.

use super::excerpt::{self, Excerpt};
use super::filter::Filter;
use super::pieces::spaced;
use super::query::Query;
use super::record::{outcome_of, reason_for};
use super::score::{self, Weights, section_of};
use super::tally::Tally;
use crate::model::{BlockId, Entry, NoteId, Origin, Style};
use crate::note::{Block, BlockKind};
use crate::parallel;
use crate::project::Project;
use crate::text::head;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

/// Each further passage from one section counts this much less, down to the floor.
const SAME_SECTION: f32 = 0.92;
const SAME_SECTION_FLOOR: f32 = 0.75;
const SAME_WORDS: f32 = 0.6;
/// The least share of a passage's score that the part of its record which completes it gets.
const COUNTERPART: f32 = 0.9;

/// A short stretch of a note that matches a query.
pub(crate) struct Passage<'a> {
    pub(crate) note: NoteId,
    /// The block on which it starts.
    pub(crate) block: BlockId,
    /// The one that matches best. All others have its standing.
    pub(crate) best: BlockId,
    pub(crate) line: u32,
    pub(crate) end_line: u32,
    /// Plain text on one line.
    pub(crate) text: String,
    /// Where the text matches, in order.
    pub(crate) matches: Vec<Range<usize>>,
    /// The entry that it is part of.
    pub(crate) entry: Option<&'a Entry>,
    pub(crate) score: f32,
}

impl Passage<'_> {
    /// Whether it lies further down in its entry, among the reasons or the options that were weighed.
    pub(crate) fn is_detail_of(&self, entry: &Entry) -> bool {
        entry.place.note == self.note && entry.place.block < self.block
    }
}

pub(crate) struct Ranking<'a> {
    /// The best first. No two overlap.
    pub(crate) passages: Vec<Passage<'a>>,
    /// No passage holds the quoted phrase, so these match its words and the query's others.
    pub(crate) phrase_is_missing: bool,
}

#[derive(Clone, Copy)]
struct Candidate {
    note: NoteId,
    block: BlockId,
    score: f32,
    has_phrases: bool,
}

/// The best `limit` passages that pass the filter.
pub(crate) fn rank<'a>(
    project: &'a Project,
    query: &Query,
    filter: &Filter,
    limit: usize,
) -> Ranking<'a> {
    // Worked out here, before the threads below ask for it.
    project.standings();
    let tallies = parallel::map(&project.notes, |_, note| Tally::of(note, query));
    let weights = Weights::new(query, &tallies);
    let by_note = parallel::map(&project.notes, |id, note| {
        let Some(within) = filter.within(note) else { return Vec::new() };
        let scores = score::blocks(note, &tallies[id], &weights).into_iter();
        let candidates =
            scores.filter(|it| within.allows_block(project, id, it.0)).map(|(block, score)| {
                let favour =
                    project.entry_at(id, block).map_or(1.0, |it| query.intent.favour_entry(it));
                let score = score * favour * trust(note.origin) * substance(note.block(block));
                let has_phrases = has_phrases(note.block(block), query);
                Candidate { note: id, block, score, has_phrases }
            });
        candidates.collect::<Vec<_>>()
    });
    let mut candidates = by_note.concat();
    let phrase_is_missing = query.has_unquoted_words
        && !candidates.is_empty()
        && !candidates.iter().any(|candidate| candidate.has_phrases);
    candidates.retain(|candidate| candidate.has_phrases || phrase_is_missing);

    // Enough that what follows, which reads their text again, seldom misses one that it would lift.
    keep_best(&mut candidates, limit.saturating_mul(8).max(400));
    weigh_wording(project, query, &mut candidates);
    if query.phrases.is_empty() {
        complete_records(project, query, &mut candidates, |note, block| {
            filter
                .within(&project.notes[note])
                .is_some_and(|it| it.allows_block(project, note, block))
        });
    }
    spread(project, &mut candidates);

    let mut taken = FxHashSet::default();
    let mut passages = Vec::new();
    for Candidate { note, block, score, .. } in candidates {
        if passages.len() == limit {
            break;
        }
        let entry = filter.entry_at(project, note, block);
        let best = project.notes[note].block(block);
        let is_free = |other: Block<'_>| !taken.contains(&(note, other.id()));
        // The passage below a heading has named it already.
        let is_named = best.is_heading() && best.children().next().is_some_and(|it| !is_free(it));
        if !is_free(best) || is_named {
            continue;
        }
        let standing = |block: Block<'_>| project.validity(note, block.id()).standing;
        let may_join = |other: Block<'_>| {
            is_free(other)
                && filter.entry_at(project, note, other.id()).map(|it| &it.place)
                    == entry.map(|it| &it.place)
                && standing(other) == standing(best)
        };
        let starts_entry = |other: Block<'_>| {
            entry.is_some_and(|it| (it.place.note, it.place.block) == (note, other.id()))
        };
        let lead = best.parent().filter(|&above| {
            above.is_heading() && above.id() + 1 == block && may_join(above) && starts_entry(above)
        });
        let Excerpt { blocks, line, end_line, text, matches } =
            excerpt::around(best, lead, may_join, query, &weights);
        taken.extend(blocks.clone().map(|block| (note, block)));
        let block = *blocks.start();
        passages.push(Passage {
            note,
            block,
            best: best.id(),
            line,
            end_line,
            text,
            matches,
            entry,
            score,
        });
    }
    Ranking { passages, phrase_is_missing }
}

fn trust(origin: Origin) -> f32 {
    match origin {
        Origin::Stated => 1.0,
        Origin::Sourced => 0.8,
        Origin::Captured => 0.65,
    }
}

/// Below 1 for a block that only names a subject: links, column names, a heading with nothing
/// under it, or a few words.
fn substance(block: Block<'_>) -> f32 {
    const FEW_BYTES: usize = 30;
    let is_bare = block.descendants().len() == 0;
    if only_points(block) {
        0.6
    } else if (is_bare && block.is_heading()) || block.kind() == BlockKind::Table {
        0.7
    } else if is_bare && block.text().len() < FEW_BYTES {
        0.8
    } else {
        1.0
    }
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

fn has_phrases(block: Block<'_>, query: &Query) -> bool {
    query.phrases.is_empty() || {
        let text = spaced(block.text());
        query.phrases.iter().all(|phrase| text.contains(phrase))
    }
}

/// Sorts by score, with ties in order of path and line, and keeps the first `count`.
fn keep_best(candidates: &mut Vec<Candidate>, count: usize) {
    let order = |a: &Candidate, b: &Candidate| {
        b.score.total_cmp(&a.score).then((a.note, a.block).cmp(&(b.note, b.block)))
    };
    if candidates.len() > count {
        candidates.select_nth_unstable_by(count, order);
        candidates.truncate(count);
    }
    candidates.sort_unstable_by(order);
}

fn weigh_wording(project: &Project, query: &Query, candidates: &mut Vec<Candidate>) {
    /// Of a longer text, a cue says little about the part that matched.
    const LONGEST: usize = 2000;
    let opening = |block: Block<'_>| spaced(head(block.text(), LONGEST));
    for candidate in candidates.iter_mut() {
        let block = project.notes[candidate.note].block(candidate.block);
        let words = || block.heading().map(opening).unwrap_or_default() + &opening(block);
        let is_past = project.validity(candidate.note, candidate.block).standing
            == crate::model::Standing::Historical;
        candidate.score *= query.intent.favour_words(words) * if is_past { 0.85 } else { 1.0 };
    }
    keep_best(candidates, usize::MAX);
}

/// Lifts what settles the matter that the best candidates discuss and, for "why", what explains it.
fn complete_records(
    project: &Project,
    query: &Query,
    candidates: &mut Vec<Candidate>,
    is_wanted: impl Fn(NoteId, BlockId) -> bool,
) {
    const BEST: usize = 3;
    for index in 0..candidates.len().min(BEST) {
        let Candidate { note, block, score, .. } = candidates[index];
        let found = project.notes[note].block(block);
        let other = outcome_of(found).or_else(|| reason_for(found).filter(|_| query.intent.why));
        let Some(block) = other.map(Block::id).filter(|&it| is_wanted(note, it)) else { continue };
        let score = score * COUNTERPART;
        match candidates.iter_mut().find(|it| (it.note, it.block) == (note, block)) {
            Some(known) => known.score = known.score.max(score),
            None => candidates.push(Candidate { note, block, score, has_phrases: true }),
        }
    }
    keep_best(candidates, usize::MAX);
}

/// Lets other sections, and other words, move up past more of the same.
fn spread(project: &Project, candidates: &mut Vec<Candidate>) {
    let mut sections = FxHashMap::default();
    let mut texts = FxHashSet::default();
    for candidate in candidates.iter_mut() {
        let block = project.notes[candidate.note].block(candidate.block);
        let share = sections.entry((candidate.note, section_of(block))).or_insert(1.0_f32);
        candidate.score *= *share;
        *share = (*share * SAME_SECTION).max(SAME_SECTION_FLOOR);
        if !block.is_heading() && !texts.insert(block.text()) {
            candidate.score *= SAME_WORDS;
        }
    }
    keep_best(candidates, usize::MAX);
}
