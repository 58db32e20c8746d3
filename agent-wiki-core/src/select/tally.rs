//! The scan: how often each term of a query occurs in each block of a note.

use super::file::linked_files;
use super::matcher::{GRADES, Grade, TermSet, each_term};
use super::query::Query;
use crate::model::BlockId;
use crate::note::Note;

/// Terms that are at most this many words apart stand together.
const NEAR: usize = 3;
/// The properties that say what a note is about.
const SUBJECT_PROPERTIES: &[&str] = &["aliases", "alias", "tags", "description", "summary"];

/// One term in one block.
#[derive(Clone, Copy)]
pub(super) struct Count {
    pub(super) block: BlockId,
    pub(super) term: u8,
    pub(super) times: [u8; GRADES],
    pub(super) is_beside_another: bool,
}

impl Count {
    /// Whether the word itself is there, or one that begins like it, and not only a related one.
    pub(super) fn is_close(&self) -> bool {
        self.times[Grade::Same as usize] > 0 || self.times[Grade::Begins as usize] > 0
    }
}

/// One note's matches.
#[derive(Default)]
pub(super) struct Tally {
    /// In order of block.
    pub(super) counts: Vec<Count>,
    /// For the note's path, title and properties.
    pub(super) subject: Vec<Count>,
    /// For each property, whose position stands in for a block.
    pub(super) properties: Vec<Count>,
    /// How many blocks hold text, and how many bytes of it.
    pub(super) blocks: usize,
    pub(super) bytes: usize,
}

impl Tally {
    pub(super) fn of(note: &Note, query: &Query) -> Self {
        let mut tally = Self::default();
        for block in note.blocks().filter(|block| !block.text().is_empty()) {
            tally.blocks += 1;
            tally.bytes += block.text().len();
            if query.names_a_path {
                let texts = linked_files(block).chain([block.text()]);
                count(query, block.id(), texts, &mut tally.counts);
            } else {
                count(query, block.id(), [block.text()], &mut tally.counts);
            }
        }
        let body = note.blocks().next().map_or(u32::MAX, |block| block.line());
        // Lines such as `key:: value` are blocks as well.
        for (at, property) in (0..).zip(&note.properties).filter(|(_, it)| it.line < body) {
            count(query, at, property.values.iter().map(String::as_str), &mut tally.properties);
        }
        let properties = SUBJECT_PROPERTIES.iter().flat_map(|key| note.property(key));
        let texts = properties.map(String::as_str).chain([note.path(), note.title()]);
        count(query, 0, texts, &mut tally.subject);
        tally
    }

    pub(super) fn in_block(&self, block: BlockId) -> &[Count] {
        let rest = &self.counts[self.counts.partition_point(|count| count.block < block)..];
        &rest[..rest.iter().take_while(|count| count.block == block).count()]
    }
}

/// Appends a count for each term that occurs in the texts.
fn count<'a>(
    query: &Query,
    block: BlockId,
    texts: impl IntoIterator<Item = &'a str>,
    counts: &mut Vec<Count>,
) {
    let first = counts.len();
    let mut together: TermSet = 0;
    for text in texts {
        let mut last: (usize, TermSet) = (0, 0);
        query.matcher.scan(text, |position, found| {
            for (grade, &set) in found.terms.iter().enumerate() {
                for term in each_term(set).map(|term| term as u8) {
                    let known = counts[first..].iter().position(|count| count.term == term);
                    let at = known.map_or(counts.len(), |at| first + at);
                    if known.is_none() {
                        let times = [0; GRADES];
                        counts.push(Count { block, term, times, is_beside_another: false });
                    }
                    counts[at].times[grade] = counts[at].times[grade].saturating_add(1);
                }
            }
            let same = found.terms[Grade::Same as usize];
            if same != 0 {
                if last.1 != 0 && last.1 != same && position - last.0 <= NEAR {
                    together |= last.1 | same;
                }
                last = (position, same);
            }
        });
    }
    for count in &mut counts[first..] {
        count.is_beside_another = together >> count.term & 1 == 1;
    }
}
