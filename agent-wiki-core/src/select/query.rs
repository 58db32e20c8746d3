//! Reads a query into weighted terms, the word forms that count for each, and quoted phrases.

use super::english::{Groups, stem};
use super::intent::Intent;
use super::matcher::{Grade, Matcher, TermSet};
use super::pieces::{is_unspaced, pieces, push_folded, spaced};
use super::stop_words::{self, is_function_character, is_in, is_weak};
use crate::text::fold::{is_cjk, nfc};
use crate::text::head;

/// A query is read no further than this many bytes.
const LONGEST: usize = 4096;
const MOST_IDS: usize = 8;
const WEAK_WEIGHT: f32 = 0.35;
/// For `text` in `drawText`.
const PART_WEIGHT: f32 = 0.6;
/// For one Chinese, Japanese or Korean character. Pairs of them stand for words.
const CHARACTER_WEIGHT: f32 = 0.3;
/// Folders and extensions that most paths have.
const COMMON_IN_PATHS: &str = "src lib app pkg docs main mod index rs ts tsx js jsx py go md";

/// Verbs that open a task, and say little about its subject.
const OPENS_A_TASK: &str = "add change create fix implement improve refactor support update write";

/// What someone searches for.
pub(crate) struct Query {
    /// How much each term says about the subject, whatever the notes hold.
    pub(super) weights: Vec<f32>,
    pub(super) matcher: Matcher,
    /// The quoted parts, [`spaced`].
    pub(super) phrases: Vec<String>,
    /// The folded words, each with its term.
    pub(super) words: Vec<(String, TermSet)>,
    /// Such as `DEC-0054` and `ADR 7`, [`spaced`].
    pub(super) ids: Vec<String>,
    /// Whether it is an id and nothing more.
    pub(super) is_an_id: bool,
    /// In lower case, the words whose signs a piece leaves out: `.NET`, `--force`, `A*`.
    pub(super) signed_words: Vec<String>,
    pub(super) has_unquoted_words: bool,
    pub(super) names_a_path: bool,
    pub(super) intent: Intent,
}

/// One piece of the query.
struct Word {
    folded: String,
    /// Which run of characters between spaces it is in.
    token: usize,
    is_acronym: bool,
    /// As a term. `None` for a stop word.
    weight: Option<f32>,
}

/// The terms so far, and which of them each stem counts for.
#[derive(Default)]
struct Terms {
    stems: Vec<String>,
    weights: Vec<f32>,
    forms: Vec<(String, TermSet)>,
}

impl Query {
    pub(crate) fn parse(text: &str) -> Self {
        let text = nfc(head(text, LONGEST)).replace(['“', '”', '„'], "\"");
        let is_separator = |c: char| c.is_whitespace() || "\"'’`,;()[]{}?!，。？！、".contains(c);
        let tokens: Vec<&str> = text.split(is_separator).collect();
        let words = weighted_words(&tokens);

        let mut terms = Terms::default();
        let of_word: Vec<TermSet> = words
            .iter()
            .map(|word| word.weight.map_or(0, |weight| terms.add(&word.folded, weight)))
            .collect();
        for token in words.chunk_by(|a, b| a.token == b.token) {
            terms.add_wholes(tokens[token[0].token], token);
        }
        // `front end` finds `frontend`, and `log in` the words related to `login`.
        for length in [2, 3] {
            for (run, sets) in words.windows(length).zip(of_word.windows(length)) {
                if !run.iter().any(Word::is_unspaced) && run[length - 1].folded.len() > 1 {
                    let set = sets.iter().fold(0, |all, set| all | set);
                    terms.forms.push((stem(&joined(run)).into_owned(), set));
                }
            }
        }

        let spelt =
            || words.iter().zip(&of_word).filter(|(word, set)| **set != 0 && !word.is_unspaced());
        let mut matcher = terms.matcher();
        spelt().for_each(|(word, &set)| matcher.add_beginning(&word.folded, set));
        let ids = ids(&words);
        let (phrases, unquoted) = split_quotes(&text);
        Self {
            weights: terms.weights,
            matcher,
            phrases,
            words: spelt().map(|(word, &set)| (word.folded.clone(), set)).collect(),
            is_an_id: ids.contains(&spaced(&text)),
            ids,
            signed_words: tokens
                .iter()
                .filter_map(|token| signed_word(token))
                .take(MOST_IDS)
                .collect(),
            has_unquoted_words: pieces(&unquoted).next().is_some(),
            names_a_path: tokens.iter().any(|token| is_path(token)),
            intent: Intent::of(&spaced(&text)),
        }
    }

    /// The terms of the words that say something about the subject.
    pub(super) fn telling_terms(&self) -> TermSet {
        let terms = self.words.iter().map(|&(_, term)| term);
        terms
            .filter(|term| self.weights[term.trailing_zeros() as usize] > WEAK_WEIGHT)
            .fold(0, |all, it| all | it)
    }
}

impl Word {
    fn is_unspaced(&self) -> bool {
        self.folded.starts_with(is_unspaced)
    }

    fn is_cjk(&self) -> bool {
        self.folded.starts_with(is_cjk)
    }
}

impl Terms {
    /// The term of this word, new or not; none once there is no room for more.
    fn add(&mut self, word: &str, weight: f32) -> TermSet {
        let stem = stem(word).into_owned();
        let known = self.stems.iter().position(|known| *known == stem);
        let term = known.unwrap_or(self.stems.len());
        if term == TermSet::BITS as usize {
            return 0;
        }
        if known.is_none() {
            self.forms.push((stem.clone(), 1 << term));
            self.stems.push(stem);
            self.weights.push(weight);
        }
        1 << term
    }

    /// Adds an identifier whole, a path's file name, and each pair of CJK characters.
    fn add_wholes(&mut self, token: &str, words: &[Word]) {
        for run in
            words.chunk_by(|a, b| a.is_unspaced() == b.is_unspaced()).filter(|run| run.len() > 1)
        {
            if !run[0].is_unspaced() {
                self.add(&joined(run), 1.0);
                continue;
            }
            // Thai and its neighbours spell with letters, of which it takes three to say much.
            if !run[0].is_cjk() {
                run.windows(run.len().min(3))
                    .for_each(|letters| _ = self.add(&joined(letters), 1.0));
                continue;
            }
            for pair in run.windows(2) {
                match pair.iter().filter(|word| word.weight.is_some()).count() {
                    0 => 0,
                    1 => self.add(&joined(pair), CHARACTER_WEIGHT),
                    _ => self.add(&joined(pair), 1.0),
                };
            }
        }
        if let Some((_, name)) = token.rsplit_once(['/', '\\'])
            && is_path(name)
        {
            self.add(&spaced(name).replace(' ', ""), 1.0);
        }
    }

    fn matcher(&self) -> Matcher {
        let (irregular, related) = (Groups::irregular(), Groups::related());
        let mut matcher = Matcher::default();
        for (stem, set) in self.forms.iter().filter(|(_, set)| *set != 0) {
            for same in irregular.beside(stem).chain([stem.clone()]) {
                matcher.add(&same, Grade::Same, *set);
                for other in related.beside(&same) {
                    irregular.beside(&other).for_each(|it| matcher.add(&it, Grade::Related, *set));
                    matcher.add(&other, Grade::Related, *set);
                }
            }
        }
        matcher
    }
}

fn weighted_words(tokens: &[&str]) -> Vec<Word> {
    let mut words = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        for piece in pieces(token).map(|range| &token[range]) {
            let mut folded = String::new();
            push_folded(piece, &mut folded);
            let is_acronym = piece.len() > 1 && piece.bytes().all(|b| b.is_ascii_uppercase());
            words.push(Word { folded, token: index, is_acronym, weight: None });
        }
    }
    words.retain(|word| !word.folded.is_empty());
    let folded: Vec<&str> = words.iter().map(|word| word.folded.as_str()).collect();
    let stop_words = stop_words::for_language_of(&folded);
    for run in words.chunk_by_mut(|a, b| a.token == b.token) {
        let token = tokens[run[0].token];
        let is_identifier = run.len() > 1 && !token.contains('-') && !token.contains(is_unspaced);
        for word in run {
            let folded = word.folded.as_str();
            let is_common = is_identifier && is_path(token) && is_in(COMMON_IN_PATHS, folded);
            word.weight = if word.is_unspaced() {
                (word.is_cjk() && !is_function_character(folded)).then_some(CHARACTER_WEIGHT)
            } else if is_common || (is_in(stop_words, folded) && !word.is_acronym) {
                None
            } else if is_weak(folded) {
                Some(WEAK_WEIGHT)
            } else {
                Some(if is_identifier { PART_WEIGHT } else { 1.0 })
            };
        }
    }
    if let [first, second, ..] = &mut words[..]
        && first.token != second.token
        && is_in(OPENS_A_TASK, &first.folded)
    {
        first.weight = Some(WEAK_WEIGHT);
    }
    let is_one_identifier = words.len() > 1 && words.iter().all(|it| it.token == words[0].token);
    if words.iter().all(|word| word.weight.is_none()) && (!is_one_identifier || words[0].is_cjk()) {
        words.iter_mut().for_each(|word| word.weight = Some(1.0));
    }
    words
}

/// Each number with the word before it, each word of several pieces that has a number, and a number
/// that stands alone.
fn ids(words: &[Word]) -> Vec<String> {
    let is_number = |word: &Word| word.folded.starts_with(|c: char| c.is_ascii_digit());
    let pairs = words.windows(2).filter(|it| !is_number(&it[0]) && is_number(&it[1]));
    let pairs = pairs.filter(|it| it[0].token != it[1].token && it[0].weight.is_some());
    let tokens = words.chunk_by(|a, b| a.token == b.token);
    let tokens =
        tokens.filter(|run| run.iter().any(is_number) && (run.len() > 1 || words.len() == 1));
    let spelt = |run: &[Word]| run.iter().fold(" ".to_owned(), |all, it| all + &it.folded + " ");
    tokens.chain(pairs).map(spelt).take(MOST_IDS).collect()
}

fn signed_word(token: &str) -> Option<String> {
    let word = token.trim_end_matches(['.', ':']);
    let is_signed = word.starts_with(['.', '@', '$', '#', '-']) || word.ends_with(['+', '*', '#']);
    (is_signed && !word.starts_with("**") && word.contains(char::is_alphanumeric))
        .then(|| word.to_lowercase())
}

/// The quoted phrases, and the rest. A quote that is never closed is no quote.
fn split_quotes(text: &str) -> (Vec<String>, String) {
    let parts: Vec<&str> = text.split('"').collect();
    let (mut phrases, mut rest) = (Vec::new(), String::new());
    for (index, part) in parts.iter().enumerate() {
        if index % 2 == 0 || index + 1 == parts.len() {
            rest.push_str(part);
        } else if pieces(part).next().is_some() {
            phrases.push(spaced(part));
        }
    }
    (phrases, rest)
}

/// Whether it ends like a file's name, or has more than one folder.
fn is_path(token: &str) -> bool {
    let extension = token.rsplit_once('.').map_or("", |(_, extension)| extension);
    extension.starts_with(|c: char| c.is_ascii_alphabetic()) || token.matches('/').count() > 1
}

fn joined(words: &[Word]) -> String {
    words.iter().map(|word| word.folded.as_str()).collect()
}
