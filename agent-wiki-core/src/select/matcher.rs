//! Finds a query's word forms in text, and stems only the words that start like one of them.

use super::english::{root, stem};
use super::pieces::{Pieces, pieces, push_folded};
use super::sieve::Sieve;
use std::ops::Range;

/// One bit for each term of the query.
pub(super) type TermSet = u64;

/// How closely a word of a note matches a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grade {
    /// The same stem, written as one word or several.
    Same,
    /// The same beginning: an abbreviation, a cognate, or an ending of another language.
    Begins,
    /// A word that is used for it.
    Related,
}

pub(super) const GRADES: usize = 3;

/// A word of the text, and the terms that it matches at each grade. Each term has one grade.
pub(super) struct Match {
    pub(super) range: Range<usize>,
    pub(super) terms: [TermSet; GRADES],
}

struct Form {
    stem: String,
    /// The length of the stem's [`root`].
    root: usize,
    /// The word as it was typed, where others that begin like it match too.
    word: Option<String>,
    terms: [TermSet; GRADES],
}

const BUCKETS: usize = 1024;

pub(super) struct Matcher {
    forms: Vec<Form>,
    /// The forms by their first byte alone, and by their first two.
    buckets: Vec<Vec<usize>>,
    sieve: Sieve,
}

impl Default for Matcher {
    fn default() -> Self {
        Self { forms: Vec::new(), buckets: vec![Vec::new(); BUCKETS], sieve: Sieve::default() }
    }
}

/// The terms in a set, in order.
pub(super) fn each_term(mut set: TermSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let term = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(term)
    })
}

impl Matcher {
    pub(super) fn add(&mut self, stem: &str, grade: Grade, terms: TermSet) {
        let known = &mut self.form(stem).terms[grade as usize];
        // A word has one sense at a time: `page` stands for `view` or for `cursor`, not for both.
        if grade != Grade::Related || *known == 0 || *known & terms != 0 {
            *known |= terms;
        }
    }

    pub(super) fn add_beginning(&mut self, word: &str, terms: TermSet) {
        let form = self.form(&stem(word));
        form.word = Some(word.to_owned());
        form.terms[Grade::Begins as usize] |= terms;
    }

    fn form(&mut self, stem: &str) -> &mut Form {
        let known = self.buckets[bucket(stem)].iter().find(|&&at| self.forms[at].stem == stem);
        let at = known.copied().unwrap_or(self.forms.len());
        if at == self.forms.len() {
            self.sieve.add(root(stem));
            let root = root(stem).len();
            self.forms.push(Form { stem: stem.to_owned(), root, word: None, terms: [0; GRADES] });
            self.buckets[bucket(stem)].push(at);
            if stem.len() > 1 && stem.is_char_boundary(1) {
                self.buckets[bucket(&stem[..1])].push(at);
            }
        }
        &mut self.forms[at]
    }

    /// Calls `found` for each matching word, in order, with its position among the text's pieces.
    pub(super) fn scan(&self, text: &str, mut found: impl FnMut(usize, Match)) {
        if !self.sieve.lets_through(text) {
            return;
        }
        let mut buffer = String::new();
        let mut rest = pieces(text);
        for position in 0.. {
            let Some(range) = rest.next() else { return };
            let piece = &text[range.clone()];
            let head = &piece.as_bytes()[..piece.len().min(2)];
            if head.is_ascii() && head[0] != b'0' && self.buckets[bucket(piece)].is_empty() {
                continue;
            }
            let word = if piece.bytes().all(|byte| byte.is_ascii_lowercase()) {
                piece
            } else {
                buffer.clear();
                push_folded(piece, &mut buffer);
                &buffer
            };
            if let Some(hit) = self.match_word(word, range, text, &rest) {
                found(position, hit);
            }
        }
    }

    fn match_word(
        &self,
        word: &str,
        mut range: Range<usize>,
        text: &str,
        rest: &Pieces<'_>,
    ) -> Option<Match> {
        let word_end = range.end;
        let [mut same, mut begins, mut related] = [0; GRADES];
        let mut stemmed = None;
        for form in self.buckets[bucket(word)].iter().map(|&at| &self.forms[at]) {
            let shared = shared_bytes(word, &form.stem);
            let mut is_same = word == form.stem
                || (shared >= form.root && *stemmed.get_or_insert_with(|| stem(word)) == form.stem);
            if !is_same
                && shared == word.len()
                && let Some(end) = form.joined_end(word, word_end, text, rest.clone())
            {
                range.end = range.end.max(end);
                is_same = true;
            }
            if is_same {
                same |= form.terms[Grade::Same as usize];
                related |= form.terms[Grade::Related as usize];
            } else if shared >= 3 && form.begins_like(word) {
                begins |= form.terms[Grade::Begins as usize];
            }
        }
        // Where a word is both, the table of related words knows better than its spelling.
        let terms = [same, begins & !same & !related, if same == 0 { related } else { 0 }];
        (same | begins | related != 0).then_some(Match { range, terms })
    }
}

impl Form {
    /// Where the form ends, if `word` and the pieces right after it spell it together.
    fn joined_end(
        &self,
        word: &str,
        mut end: usize,
        text: &str,
        rest: Pieces<'_>,
    ) -> Option<usize> {
        let mut joined = String::new();
        for piece in rest {
            let gap = &text[end..piece.start];
            let so_far = joined.len().max(word.len());
            let wanted = self.stem.as_bytes().get(so_far)?;
            let first = text.as_bytes()[piece.start].to_ascii_lowercase();
            let cannot_follow = first.is_ascii_alphabetic() && first != *wanted;
            if cannot_follow
                || !matches!(gap, "" | " " | "\n" | "-" | "_" | "." | "/" | "\\" | "::")
            {
                return None;
            }
            if joined.is_empty() {
                joined.push_str(word);
            }
            end = piece.end;
            let piece = &text[piece];
            // `1 2` is not `12`, but a date is its three numbers.
            let is_digit = |c: char| c.is_ascii_digit();
            if joined.ends_with(is_digit) && piece.starts_with(is_digit) && self.stem.len() < 6 {
                return None;
            }
            push_folded(piece, &mut joined);
            if joined == self.stem || (joined.len() >= self.root && stem(&joined) == self.stem) {
                return Some(end);
            }
            if !self.stem.starts_with(&joined) {
                return None;
            }
        }
        None
    }

    fn begins_like(&self, other: &str) -> bool {
        let Some(word) = &self.word else { return false };
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            // `1.2` finds `1.2.3`, but `1000` does not find `10000`.
            return other.strip_prefix(word).is_some_and(|rest| rest.starts_with('.'));
        }
        let shared = word.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
        let length = |text: &str| text.chars().count();
        match shared {
            0..=3 => false,
            6.. => true,
            // Such as Russian, whose endings no stemmer here knows.
            _ if !word.is_ascii() && length(word).max(length(other)) <= shared + 2 => true,
            5 if length(word).max(length(other)) <= 8 => true,
            _ => shared >= length(&self.stem).min(length(&stem(other))),
        }
    }
}

fn shared_bytes(a: &str, b: &str) -> usize {
    a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()
}

/// The same for a word in either case.
fn bucket(word: &str) -> usize {
    let byte = |at: usize| usize::from(word.as_bytes().get(at).map_or(0, u8::to_ascii_lowercase));
    (byte(0) * 33 + byte(1)) % BUCKETS
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_sieve_loses_no_match(
            words in prop::collection::vec("(set|up|retr|y|ies|ing|c|\\+\\+|db|0|12|\\.){1,3}", 1..20),
            text in "(set|Up|RETR|retr|y|ies|ing|C|\\+\\+|db|0|12|[ ._-]){0,8}",
        ) {
            let mut matcher = Matcher::default();
            for word in &words {
                matcher.add(&stem(word), Grade::Same, 1);
                matcher.add_beginning(word, 1);
            }
            let matches = |text: &str| {
                let mut found = Vec::new();
                matcher.scan(text, |_, it| found.push(it.range));
                found
            };
            // A text that is not ASCII always passes.
            prop_assert_eq!(matches(&text), matches(&format!("{text} §")));
        }
    }
}
