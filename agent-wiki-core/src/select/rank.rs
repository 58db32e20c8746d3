//! Puts a project's passages in order for a query.
//!
//! Every match gets a BM25 score. The best few hundred are then weighed by what they are and where
//! they stand, and only the winners are cut into passages.

use super::candidate::{Candidate, Spot};
use super::excerpt;
use super::filter::Filter;
use super::merit::{self, Case, Consensus};
use super::passage::Passage;
use super::pieces::spaced;
use super::query::Query;
use super::record::{outcome_of, reason_for};
use super::score::{self, Coverage, Weights, section_of};
use super::tally::Tally;
use super::{ids, numbers};
use crate::model::{BlockId, NoteId};
use crate::note::Block;
use crate::parallel;
use crate::project::Project;
use rustc_hash::{FxHashMap, FxHashSet};

/// Enough that weighing seldom misses a match which it would have lifted.
const MOST_WEIGHED: usize = 300;
/// What a passage loses for each better one of its note and of its section, up to so many.
const PER_EARLIER: f32 = 0.25;
const MOST_EARLIER: u8 = 3;
/// What it loses for having the very words of a better one.
const REPEAT: f32 = 1.5;
/// The part of a record that completes one of the best passages is at most this far behind it.
const COUNTERPART: f32 = 0.8;

pub(crate) struct Ranking<'a> {
    /// The best first. No two overlap.
    pub(crate) passages: Vec<Passage<'a>>,
    /// No passage holds the quoted phrase, so these match its words and the query's others.
    pub(crate) phrase_is_missing: bool,
    /// The query's telling words that no note has, and their share of all.
    pub(crate) absent: Vec<String>,
    pub(crate) absent_share: f32,
}

struct Search<'a, 'q> {
    project: &'a Project,
    query: &'q Query,
    filter: &'q Filter,
    tallies: Vec<Tally>,
    weights: Weights,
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
    let search = Search { project, query, filter, weights: Weights::new(query, &tallies), tallies };
    let mut candidates = parallel::map(&project.notes, |id, _| search.matches_in(id)).concat();
    let phrase_is_missing = query.has_unquoted_words
        && !candidates.is_empty()
        && !candidates.iter().any(|candidate| candidate.has_phrases);
    candidates.retain(|candidate| candidate.has_phrases || phrase_is_missing);

    keep_best(&mut candidates, limit.saturating_mul(8).max(MOST_WEIGHED));
    search.weigh(&mut candidates);
    if query.phrases.is_empty() {
        search.complete_records(&mut candidates);
    }
    spread(project, &mut candidates);

    let mut taken = FxHashSet::default();
    let passages =
        candidates.iter().filter_map(|it| search.passage(it, &mut taken)).take(limit).collect();
    let mut lacking = query.telling_terms() & !search.weights.found;
    let absent_share =
        lacking.count_ones() as f32 / query.telling_terms().count_ones().max(1) as f32;
    let absent = query.words.iter().filter(|(_, term)| {
        let is_new = lacking & term != 0;
        lacking &= !term;
        is_new
    });
    Ranking {
        passages,
        phrase_is_missing,
        absent: absent.map(|it| it.0.clone()).collect(),
        absent_share,
    }
}

impl<'a> Search<'a, '_> {
    fn matches_in(&self, id: NoteId) -> Vec<Candidate> {
        let (project, note, tally) = (self.project, &self.project.notes[id], &self.tallies[id]);
        let Some(within) = self.filter.within(note) else { return Vec::new() };
        let mut blocks = score::blocks(note, tally, &self.weights);
        if self.query.is_an_id && !(tally.subject.is_empty() && tally.properties.is_empty()) {
            let home = ids::home_in(note, self.query);
            blocks.retain(|it| Some(it.0) != home);
            blocks.extend(home.map(|block| (block, self.weights.of_every_term())));
        }
        blocks.retain(|it| within.allows_block(project, id, it.0));
        let mut properties = score::properties(tally, &self.weights);
        properties.retain(|_| within.allows_properties(project, id));
        let spots = blocks.into_iter().map(|(block, score)| (Spot::Block(block), score));
        let spots =
            spots.chain(properties.into_iter().map(|(at, score)| (Spot::Property(at), score)));
        let candidate = |(spot, score)| {
            let has_phrases = self.query.phrases.is_empty() || {
                let text = match spot {
                    Spot::Block(block) => spaced(note.block(block).text()),
                    Spot::Property(at) => spaced(&note.properties[at as usize].values.join(" ")),
                };
                self.query.phrases.iter().all(|phrase| text.contains(phrase))
            };
            Candidate { note: id, spot, relevance: score, score, has_phrases }
        };
        spots.map(candidate).collect()
    }

    fn coverage(&self, it: &Candidate) -> Coverage {
        Coverage::of(
            &self.project.notes[it.note],
            &self.tallies[it.note],
            it.spot,
            self.query,
            &self.weights,
        )
    }

    fn weigh(&self, candidates: &mut Vec<Candidate>) {
        let Self { project, query, .. } = *self;
        let consensus = Consensus::of(project, candidates);
        let best = candidates.first().map_or(1.0, |it| it.relevance);
        let date = |note| project.profile(note).last_date;
        let mut dates: Vec<_> = (0..project.notes.len()).filter_map(date).collect();
        dates.sort_unstable();
        let rank_of = |date| dates.partition_point(|&it| it < date) as f32 / dates.len() as f32;
        let mut notes = FxHashMap::default();
        for candidate in candidates.iter_mut() {
            let recency = date(candidate.note).map_or(0.0, |it| rank_of(it) - 0.5);
            let note = &project.notes[candidate.note];
            let (best_of_note, whole_note, home) =
                *notes.entry(candidate.note).or_insert_with(|| {
                    let whole =
                        score::whole_note(note, &self.tallies[candidate.note], &self.weights);
                    (candidate.relevance / best, whole, ids::home_in(note, query))
                });
            let (coverage, agreement) =
                (self.coverage(candidate), consensus.with(project, candidate));
            candidate.score = merit::of(
                project,
                query,
                &Case { candidate, coverage, best_of_note, whole_note, recency, agreement, home },
            );
        }
        keep_best(candidates, usize::MAX);
    }

    /// Lifts what settles the matter that the best candidates discuss and, for "why", what explains it.
    fn complete_records(&self, candidates: &mut Vec<Candidate>) {
        const BEST: usize = 3;
        for index in 0..candidates.len().min(BEST) {
            let found = candidates[index];
            let Some(block) = found.block(self.project) else { continue };
            let other =
                outcome_of(block).or_else(|| reason_for(block).filter(|_| self.query.intent.why));
            let is_wanted = |it: &BlockId| {
                self.filter
                    .within(block.note())
                    .is_some_and(|within| within.allows_block(self.project, found.note, *it))
            };
            let Some(spot) = other.map(Block::id).filter(is_wanted).map(Spot::Block) else {
                continue;
            };
            let score = found.score - COUNTERPART;
            match candidates.iter_mut().find(|it| (it.note, it.spot) == (found.note, spot)) {
                Some(known) => known.score = known.score.max(score),
                None => candidates.push(Candidate { spot, score, ..found }),
            }
        }
        keep_best(candidates, usize::MAX);
    }

    /// The passage around a candidate, unless a better one has shown it.
    fn passage(
        &self,
        candidate: &Candidate,
        taken: &mut FxHashSet<(NoteId, BlockId)>,
    ) -> Option<Passage<'a>> {
        let Candidate { note, relevance, score, .. } = *candidate;
        let passage = match candidate.spot {
            Spot::Block(block) => self.around(note, block, taken)?,
            Spot::Property(at) => Passage::of_property(
                self.project,
                note,
                &self.project.notes[note].properties[at as usize],
                self.query,
            ),
        };
        let telling = self.query.telling_terms();
        let terms = self.coverage(candidate).terms & telling;
        let (words, has_every_word) = (terms.count_ones(), terms == telling);
        let score = numbers::exp(score / merit::PER_RELEVANCE);
        Some(Passage { score, relevance, words, has_every_word, ..passage })
    }

    fn around(
        &self,
        note: NoteId,
        block: BlockId,
        taken: &mut FxHashSet<(NoteId, BlockId)>,
    ) -> Option<Passage<'a>> {
        let Self { project, filter, .. } = *self;
        let best = project.notes[note].block(block);
        let is_free = |other: Block<'_>| !taken.contains(&(note, other.id()));
        // The passage below a heading has named it already.
        let is_named = best.is_heading() && best.children().next().is_some_and(|it| !is_free(it));
        if !is_free(best) || is_named {
            return None;
        }
        let (entry, validity) =
            (filter.entry_at(project, note, block), project.validity(note, block));
        let place = entry.map(|it| &it.place);
        let may_join = |other: Block<'_>| {
            is_free(other)
                && filter.entry_at(project, note, other.id()).map(|it| &it.place) == place
                && project.validity(note, other.id()).standing == validity.standing
        };
        let starts_entry =
            |other: Block<'_>| place.is_some_and(|it| (it.note, it.block) == (note, other.id()));
        let lead = best.parent().filter(|&above| {
            above.is_heading() && above.id() + 1 == block && starts_entry(above) && may_join(above)
        });
        let excerpt = excerpt::around(best, lead, may_join, self.query, &self.weights);
        taken.extend(excerpt.blocks.clone().map(|block| (note, block)));
        Some(Passage::of_excerpt(note, excerpt, entry, validity))
    }
}

/// Sorts by score, with ties in order of path and line, and keeps the first `count`.
fn keep_best(candidates: &mut Vec<Candidate>, count: usize) {
    let order = |a: &Candidate, b: &Candidate| {
        b.score.total_cmp(&a.score).then((a.note, a.spot).cmp(&(b.note, b.spot)))
    };
    if candidates.len() > count {
        candidates.select_nth_unstable_by(count, order);
        candidates.truncate(count);
    }
    candidates.sort_unstable_by(order);
}

/// Lets other notes, other sections and other words move up past more of the same.
fn spread(project: &Project, candidates: &mut Vec<Candidate>) {
    let (mut notes, mut sections) = (FxHashMap::default(), FxHashMap::default());
    let mut texts = FxHashSet::default();
    for candidate in candidates.iter_mut() {
        let block = candidate.block(project);
        let of_section = sections.entry((candidate.note, block.and_then(section_of))).or_insert(0);
        for earlier in [notes.entry(candidate.note).or_insert(0), of_section] {
            candidate.score -= PER_EARLIER * f32::from(*earlier);
            *earlier = MOST_EARLIER.min(*earlier + 1);
        }
        if block.is_some_and(|it| !it.is_heading() && !texts.insert(it.text())) {
            candidate.score -= REPEAT;
        }
    }
    keep_best(candidates, usize::MAX);
}
