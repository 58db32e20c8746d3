//! The words of the notes that are nearly those of a query.

use super::pieces::{pieces, push_folded};
use super::query::Query;
use crate::parallel;
use crate::project::Project;
use crate::text::fold::words;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const MOST: usize = 5;

/// The nearest first, then the most used.
pub(crate) fn near_spellings(project: &Project, query: &Query) -> Vec<String> {
    let typed: Vec<Typed<'_>> =
        query.words.iter().filter_map(|(word, _)| Typed::new(word)).collect();
    let by_note = parallel::map(&project.notes, |_, note| {
        let text = note.all_text();
        let mut found = BTreeMap::new();
        let mut word = String::new();
        for piece in words(text).flat_map(whole_and_parts) {
            word.clear();
            push_folded(piece, &mut word);
            let letters = letter_set(&word);
            if let Some(edits) = typed.iter().filter_map(|it| it.edits_to(&word, letters)).min() {
                *found.entry((edits, piece.to_lowercase())).or_insert(0_usize) += 1;
            }
        }
        found
    });
    let mut uses = BTreeMap::new();
    for (word, times) in by_note.into_iter().flatten() {
        *uses.entry(word).or_insert(0) += times;
    }
    let mut near: Vec<_> = uses.into_iter().collect();
    near.sort_by_key(|&((edits, _), times)| (edits, Reverse(times)));
    near.into_iter().take(MOST).map(|((_, word), _)| word).collect()
}

/// `SQLite` is one word to its reader, and `tideTable` two.
fn whole_and_parts(word: &str) -> impl Iterator<Item = &str> {
    let parts = pieces(word).filter(|part| part.len() < word.len()).map(|part| &word[part]);
    [word].into_iter().chain(parts)
}

struct Typed<'a> {
    word: &'a str,
    letters: u32,
    most_edits: usize,
}

impl<'a> Typed<'a> {
    fn new(word: &'a str) -> Option<Self> {
        let most_edits = match word.chars().count() {
            3..=5 => 1,
            6..=40 => 2,
            _ => return None,
        };
        word.starts_with(char::is_alphabetic).then(|| Self {
            word,
            letters: letter_set(word),
            most_edits,
        })
    }

    fn edits_to(&self, other: &str, letters: u32) -> Option<usize> {
        let could_be = (self.letters ^ letters).count_ones() as usize <= 2 * self.most_edits
            && self.word.chars().count().abs_diff(other.chars().count()) <= self.most_edits;
        let edits = could_be.then(|| strsim::osa_distance(self.word, other))?;
        (1..=self.most_edits).contains(&edits).then_some(edits)
    }
}

/// Which letters a word has. One edit changes at most two of them, which rules out most words.
fn letter_set(word: &str) -> u32 {
    word.chars().fold(0, |set, c| set | 1 << (u32::from(c) % 32))
}
