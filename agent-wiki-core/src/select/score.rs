//! BM25 over blocks, with what stands around a block as further weighted fields.

use super::candidate::Spot;
use super::matcher::{GRADES, Grade, TermSet, each_term};
use super::numbers::ln;
use super::query::Query;
use super::tally::{Count, Tally};
use crate::model::BlockId;
use crate::note::{Block, Note};
use crate::text::head;
use rustc_hash::FxHashMap;

/// BM25's `k1` and `b`. The latter is low, because a longer block often holds the whole answer.
const SATURATION: f32 = 1.2;
const LENGTH_EFFECT: f32 = 0.4;

/// What one match is worth, by [`Grade`].
const GRADE_WORTH: [f32; GRADES] = [1.0, 0.5, 0.6];

// What a term is worth in each field, where one in the block itself is worth 1.
const HEADING: f32 = 0.8;
const HIGHER_HEADING: f32 = 0.25;
const SUBJECT: f32 = 0.25;
/// The item that a bullet is under, or a row's column names.
const PARENT: f32 = 0.6;
const BLOCK_BEFORE: f32 = 0.15;
const BLOCK_AFTER: f32 = 0.1;

/// The share of its section's score that a block gets.
const SECTION: f32 = 0.12;
/// The share of a term's weight that it gains by standing beside another.
const TOGETHER: f32 = 0.1;
/// For a block that holds no word of the query itself, only words that resemble them.
const INEXACT: f32 = 0.9;

/// What each term is worth in this project.
pub(super) struct Weights {
    terms: Vec<f32>,
    /// For each term, what a match of each grade counts as.
    grades: Vec<[f32; GRADES]>,
    /// Each term's worth, times how far its uses cluster in a few notes, as those of a subject do.
    topical: Vec<f32>,
    mean_length: f32,
    /// The terms that some note has, as they are or by their beginning.
    pub(super) found: TermSet,
    /// What the terms that match anything weigh together: here, and in the query itself.
    total: f32,
    words: f32,
}

impl Weights {
    pub(super) fn new(query: &Query, tallies: &[Tally]) -> Self {
        let blocks = tallies.iter().map(|tally| tally.blocks).sum::<usize>().max(1) as f32;
        let bytes = tallies.iter().map(|tally| tally.bytes).sum::<usize>().max(1) as f32;
        // For each term, the number of blocks whose best match is of each grade.
        let mut found_in = vec![[0_usize; GRADES]; query.weights.len()];
        for count in tallies.iter().flat_map(|tally| &tally.counts) {
            let best = count.times.iter().position(|&times| times > 0).unwrap_or(0);
            found_in[usize::from(count.term)][best] += 1;
        }
        let rarity = |found: f32| ln(1.0 + (blocks - found + 0.5) / (found + 0.5));
        let (mut terms, mut grades) = (Vec::new(), Vec::new());
        for (found, weight) in found_in.iter().zip(&query.weights) {
            let [same, begins, related] = found.map(|blocks| blocks as f32);
            let own = rarity(same + begins / 2.0);
            // A rare word's stand-ins may be common, and then they say less than it would.
            let share = |found: f32| (rarity(found) / own).min(1.0);
            let mut worth = GRADE_WORTH;
            worth[Grade::Begins as usize] *= share(same + begins);
            worth[Grade::Related as usize] *= share(same + begins + related).sqrt();
            terms.push(own * weight);
            grades.push(worth);
        }
        let counts =
            tallies.iter().flat_map(|it| [&it.counts, &it.subject, &it.properties]).flatten();
        let close = counts.filter(|it| it.is_close());
        let found = close.fold(0, |all, it| all | 1 << it.term);
        let sum = |all: &[f32]| {
            let matched = all
                .iter()
                .enumerate()
                .filter(|&(term, _)| found >> term & 1 == 1 || found_in[term] != [0; GRADES]);
            matched.map(|it| it.1).sum::<f32>().max(0.01)
        };
        let (total, words) = (sum(&terms), sum(&query.weights));
        let mut notes_with = vec![0.0_f32; terms.len()];
        for tally in tallies {
            let close = tally.counts.iter().filter(|it| it.is_close());
            each_term(close.fold(0, |all, it| all | 1 << it.term))
                .for_each(|term| notes_with[term] += 1.0);
        }
        let topical = (0..terms.len()).map(|term| {
            let [same, begins, _] = found_in[term];
            terms[term] * ln(((same + begins) as f32 / notes_with[term].max(1.0)).max(1.0))
        });
        Self {
            topical: topical.collect(),
            terms,
            grades,
            mean_length: bytes / blocks,
            found,
            total,
            words,
        }
    }

    /// For a query that is not weighed against the notes.
    pub(super) fn even(query: &Query) -> Self {
        let (terms, grades) = (query.weights.clone(), vec![GRADE_WORTH; query.weights.len()]);
        Self {
            topical: terms.clone(),
            terms,
            grades,
            mean_length: 1.0,
            found: 0,
            total: 1.0,
            words: 1.0,
        }
    }

    /// About the score of a block that holds each term once.
    pub(super) fn of_every_term(&self) -> f32 {
        self.total
    }

    /// What one match adds to a passage that lacks its term.
    pub(super) fn of_match(&self, term: usize, grade: usize) -> f32 {
        self.terms[term] * self.grades[term][grade]
    }

    /// By the grade that says most, so that stand-ins add nothing to the word itself.
    fn frequency(&self, count: &Count) -> f32 {
        let by_grade = count.times.iter().zip(self.grades[usize::from(count.term)]);
        by_grade.map(|(&times, worth)| f32::from(times).sqrt() * worth).fold(0.0, f32::max)
    }

    fn total(&self, frequencies: &[f32]) -> f32 {
        let saturated = |f: f32| f * (SATURATION + 1.0) / (f + SATURATION);
        frequencies.iter().zip(&self.terms).map(|(&f, weight)| saturated(f) * weight).sum()
    }

    /// What frequencies are divided by in a text of `length` times the usual.
    fn dilution(length: f32) -> f32 {
        1.0 - LENGTH_EFFECT + LENGTH_EFFECT * length.max(0.5)
    }
}

/// The score of each block that holds a term. A note that matches only by its name offers its
/// first block.
pub(super) fn blocks(note: &Note, tally: &Tally, weights: &Weights) -> Vec<(BlockId, f32)> {
    let own_counts = || tally.counts.chunk_by(|a, b| a.block == b.block);
    let scorer = Scorer { tally, weights, sections: sections(note, tally, weights) };
    let mut fields = vec![0.0; weights.terms.len()];
    let mut scores: Vec<_> = own_counts()
        .map(|own| (own[0].block, scorer.score(note.block(own[0].block), own, &mut fields)))
        .collect();
    if scores.is_empty()
        && !tally.subject.is_empty()
        && let Some(first) = note.blocks().find(|block| !block.text().is_empty())
    {
        scores.push((first.id(), scorer.score(first, &[], &mut fields)));
    }
    scores
}

/// The score of each property that holds a term.
pub(super) fn properties(tally: &Tally, weights: &Weights) -> Vec<(u32, f32)> {
    let score = |counts: &[Count]| {
        let mut fields = vec![0.0; weights.terms.len()];
        counts.iter().for_each(|it| fields[usize::from(it.term)] = weights.frequency(it).min(1.0));
        (counts[0].block, weights.total(&fields))
    };
    tally.properties.chunk_by(|a, b| a.block == b.block).map(score).collect()
}

/// How much the note is about the query, from 0 to about 2.
pub(super) fn whole_note(note: &Note, tally: &Tally, weights: &Weights) -> f32 {
    const USUAL_BLOCKS: f32 = 50.0;
    let dilution = 1.0 + note.blocks().len() as f32 / USUAL_BLOCKS;
    let mut fields = vec![0.0; weights.terms.len()];
    tally
        .counts
        .iter()
        .for_each(|it| fields[usize::from(it.term)] += weights.frequency(it) / dilution);
    weights.total(&fields) / weights.total
}

/// The shares of the query that stand in a block and around it.
#[derive(Clone, Copy)]
pub(super) struct Coverage {
    pub(super) own: f32,
    /// In its headings and parent bullets.
    pub(super) above: f32,
    /// In the note's path, title and tags.
    pub(super) subject: f32,
    /// In any of these, with rare words counting no more than common ones.
    pub(super) words: f32,
    /// The same, with the words that name subjects counting most.
    pub(super) topical: f32,
    /// Among the block's first words.
    pub(super) opening: f32,
    /// More than once in the block.
    pub(super) repeats: f32,
    /// It holds nearly all of a long query, as it does a pasted error message.
    pub(super) is_quoted: bool,
    /// The terms that it has, or has above it, as they are or by their beginning.
    pub(super) terms: TermSet,
}

impl Coverage {
    pub(super) fn of(
        note: &Note,
        tally: &Tally,
        spot: Spot,
        query: &Query,
        weights: &Weights,
    ) -> Self {
        const LONG_QUERY: usize = 5;
        const OPENING_BYTES: usize = 44;
        let (own, above): (Vec<&Count>, Vec<&Count>) = match spot {
            Spot::Property(at) => {
                (tally.properties.iter().filter(|it| it.block == at).collect(), Vec::new())
            }
            Spot::Block(block) => {
                let above = note.block(block).ancestors().flat_map(|it| tally.in_block(it.id()));
                (tally.in_block(block).iter().collect(), above.collect())
            }
        };
        let subject: Vec<&Count> = tally.subject.iter().collect();
        let weight = |counts: &[&Count], by_term: &[f32]| {
            let mut best = [0.0_f32; TermSet::BITS as usize];
            for count in counts {
                let known = &mut best[usize::from(count.term)];
                *known = known.max(weights.frequency(count).min(1.0));
            }
            best.iter().zip(by_term).map(|(found, weight)| found * weight).sum::<f32>()
        };
        let share = |counts: &[&Count]| weight(counts, &weights.terms) / weights.total;
        let repeats = own
            .iter()
            .map(|it| (weights.frequency(it) - 1.0).max(0.0) * weights.terms[usize::from(it.term)]);
        let all = [&own[..], &above, &subject].concat();
        let mut opening: TermSet = 0;
        if let Spot::Block(block) = spot {
            query.matcher.scan(head(note.block(block).text(), OPENING_BYTES), |_, it| {
                opening |= it.terms[Grade::Same as usize] | it.terms[Grade::Begins as usize];
            });
        }
        let close = own.iter().chain(&above).filter(|it| it.is_close());
        Self {
            own: share(&own),
            above: share(&above),
            subject: share(&subject),
            words: weight(&all, &query.weights) / weights.words,
            topical: weight(&all, &weights.topical) / weights.total,
            opening: opening.count_ones() as f32 / query.weights.len().max(1) as f32,
            repeats: (repeats.sum::<f32>() / weights.total).min(1.5),
            is_quoted: own.len() >= LONG_QUERY && share(&own) > 0.9,
            terms: close.fold(0, |all, it| all | 1 << it.term),
        }
    }
}

struct Scorer<'a> {
    tally: &'a Tally,
    weights: &'a Weights,
    sections: FxHashMap<Option<BlockId>, f32>,
}

impl Scorer<'_> {
    fn score(&self, block: Block<'_>, own: &[Count], fields: &mut [f32]) -> f32 {
        let weights = self.weights;
        let dilution = Weights::dilution(block.text().len() as f32 / weights.mean_length);
        fields.fill(0.0);
        let mut together = 0.0;
        for count in own {
            let term = usize::from(count.term);
            fields[term] += weights.frequency(count) / dilution;
            together += if count.is_beside_another { weights.terms[term] } else { 0.0 };
        }
        let mut add = |counts: &[Count], worth: f32| {
            for count in counts {
                fields[usize::from(count.term)] += worth * weights.frequency(count).min(1.0);
            }
        };
        add(&self.tally.subject, SUBJECT);
        let mut heading_worth = if block.is_heading() { HIGHER_HEADING } else { HEADING };
        for above in block.ancestors() {
            let worth = if above.is_heading() {
                std::mem::replace(&mut heading_worth, HIGHER_HEADING)
            } else {
                PARENT
            };
            add(self.tally.in_block(above.id()), worth);
        }
        let note = block.note();
        let is_body =
            |id: &BlockId| (*id as usize) < note.blocks().len() && !note.block(*id).is_heading();
        if let Some(before) = block.id().checked_sub(1).filter(is_body)
            && !block.is_heading()
        {
            add(self.tally.in_block(before), BLOCK_BEFORE);
        }
        if let Some(after) = Some(block.id() + 1).filter(is_body) {
            add(self.tally.in_block(after), BLOCK_AFTER);
        }
        let section = self.sections.get(&section_of(block)).copied().unwrap_or(0.0);
        let is_exact = own.iter().any(|count| count.times[Grade::Same as usize] > 0);
        let own_score = weights.total(fields) * if is_exact { 1.0 } else { INEXACT };
        let score = own_score + SECTION * section + TOGETHER * together;
        score * brevity(block)
    }
}

/// The heading that a block is, or stands under.
pub(super) fn section_of(block: Block<'_>) -> Option<BlockId> {
    if block.is_heading() { Some(block.id()) } else { block.heading().map(Block::id) }
}

/// The score of each section that holds a term, taken as one text without its subsections.
fn sections(note: &Note, tally: &Tally, weights: &Weights) -> FxHashMap<Option<BlockId>, f32> {
    /// A usual section has about this many blocks.
    const USUAL_BLOCKS: f32 = 5.0;
    let mut scores = FxHashMap::default();
    let mut fields = vec![0.0; weights.terms.len()];
    let mut counts = tally.counts.as_slice();
    while let Some(first) = counts.first() {
        let section = section_of(note.block(first.block));
        let start = section.unwrap_or(0);
        let next_heading = (first.block + 1..note.blocks().len() as BlockId)
            .find(|&id| note.block(id).is_heading())
            .unwrap_or(note.blocks().len() as BlockId);
        let (inside, rest) = counts.split_at(counts.partition_point(|it| it.block < next_heading));
        let dilution = Weights::dilution((next_heading - start) as f32 / USUAL_BLOCKS);
        fields.fill(0.0);
        for count in inside {
            let dilution = if Some(count.block) == section { 0.5 } else { dilution };
            fields[usize::from(count.term)] += weights.frequency(count) / dilution;
        }
        scores.entry(section).or_insert(weights.total(&fields));
        counts = rest;
    }
    scores
}

/// Below 1 for very long lines: whoever follows the citation has to read all of one.
fn brevity(block: Block<'_>) -> f32 {
    const USUAL_LINE: f32 = 200.0;
    let lines = block.last_line().saturating_sub(block.line()) + 1;
    let excess = (block.text().len() as f32 / lines as f32 / USUAL_LINE).clamp(1.0, 8.0);
    1.0 / (1.0 + 0.2 * ln(excess))
}
