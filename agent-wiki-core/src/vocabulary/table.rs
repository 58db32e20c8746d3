//! The phrases of all languages in one table, and the scan that finds them in text.

use super::meaning::{Meaning, beginnings};
use super::words::{Words, extend, words};
use super::{Class, Lookup};
use crate::model::Kind;
use crate::model::config::Config;
use crate::text::dates::{DayOrder, find_dates};
use jiff::civil::Date;
use std::collections::BTreeMap;
use std::ops::Range;

/// `build.rs` makes it from `languages/`.
static PHRASES: (Lookup, &[Meaning]) = include!(concat!(env!("OUT_DIR"), "/phrases.rs"));

static BUILT_IN: Vocabulary = Vocabulary { changed: BTreeMap::new(), day_order: None };

/// Phrases by the hash of their words. The first words of a phrase are there too.
#[derive(Debug)]
pub(crate) struct Vocabulary {
    /// What a project's configuration sets over the built-in table.
    changed: BTreeMap<u64, Meaning>,
    /// How the project writes a date such as `03/04/2026`, where its other dates tell.
    pub(crate) day_order: Option<DayOrder>,
}

/// A phrase of the vocabulary, or any other word, which has no class.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub(crate) class: Class,
    pub(crate) range: Range<usize>,
    pub(crate) follows_break: bool,
}

impl Vocabulary {
    pub(crate) fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// With the keywords that a project adds and removes.
    pub(crate) fn configured(config: &Config) -> Self {
        let mut vocabulary = Self { changed: BTreeMap::new(), day_order: None };
        let classes = |&kind| Class::keyword(kind) | Class::weak_keyword(kind) | Class::label(kind);
        let keywords = Kind::ALL.iter().map(classes).fold(Class::RULES, |all, one| all | one);
        for phrase in config.removed_keywords.values().flatten() {
            // As a neutral phrase, it also hides the shorter keywords inside it.
            if let Some(meaning) = vocabulary.add(phrase, Class::NEUTRAL) {
                meaning.is = meaning.is.without(keywords);
            }
        }
        for (&kind, phrases) in &config.added_keywords {
            let class = Class::keyword(kind) | Class::label(kind);
            for phrase in phrases {
                if let Some(meaning) = vocabulary.add(phrase, class) {
                    meaning.is = class;
                }
            }
        }
        vocabulary
    }

    /// All of `text`, as the longest phrases of the `wanted` classes and the words between them.
    pub(crate) fn terms<'a>(&'a self, text: &'a str, wanted: Class) -> Terms<'a> {
        Terms { vocabulary: self, words: words(text), wanted: wanted | Class::NEUTRAL }
    }

    /// The first phrase of a `wanted` class.
    pub(crate) fn find(&self, text: &str, wanted: Class) -> Option<Term> {
        self.terms(text, wanted).find(|term| term.class.has(wanted))
    }

    /// The phrase of a `wanted` class with which `text` opens.
    pub(crate) fn opening(&self, text: &str, wanted: Class) -> Option<Term> {
        self.terms(text, wanted).next().filter(|term| term.class.has(wanted))
    }

    /// The phrase of a `wanted` class with which `text` ends.
    pub(crate) fn closing(&self, text: &str, wanted: Class) -> Option<Term> {
        self.terms(text, wanted).last().filter(|term| term.class.has(wanted))
    }

    /// The classes of `text` as one phrase. Numbers, emoji and punctuation do not count.
    pub(crate) fn whole(&self, text: &str) -> Class {
        const LONGEST_PHRASE: usize = 120;
        if text.len() > LONGEST_PHRASE {
            return Class::NONE;
        }
        let (mut hash, mut meaning) = (0, None::<&Meaning>);
        for word in words(text).filter(|word| !is_number(&text[word.start..word.end])) {
            if meaning.is_some_and(|it| it.leads_to.is_empty()) {
                return Class::NONE;
            }
            hash = extend(hash, word.hash);
            meaning = Some(self.meaning(hash));
        }
        meaning.map_or(Class::NONE, |it| it.is)
    }

    /// The first date that is no deadline, and where it stands.
    pub(crate) fn date(&self, text: &str) -> Option<(Date, Range<usize>)> {
        /// Obsidian's Tasks plugin marks a due, a scheduled and a start date so.
        const AHEAD: [char; 4] = ['📅', '⏳', '🛫', '⏰'];
        find_dates(text, self.day_order).find(|(_, range)| {
            let before =
                &text[text.ceil_char_boundary(range.start.saturating_sub(32))..range.start];
            let is_marked =
                before.trim_end().ends_with(AHEAD) && before.contains(char::is_alphabetic);
            !is_marked && self.closing(before, Class::DUE).is_none()
        })
    }

    /// Whether a word ends as verbs do in the past tense.
    pub(crate) fn is_past_tense(&self, word: &str) -> bool {
        let endings = word.char_indices().skip(2).map(|(at, _)| &word[at..]);
        endings.filter(|it| it.len() <= 6).any(|it| self.whole(it).has(Class::PAST_ENDING))
    }

    /// It is empty for a hash that is no phrase's.
    #[inline]
    pub(super) fn meaning(&self, hash: u64) -> &Meaning {
        let (phrases, meanings) = &PHRASES;
        self.changed.get(&hash).unwrap_or_else(|| &meanings[phrases.get(hash)])
    }

    /// Gives what the whole phrase then means.
    fn add(&mut self, phrase: &str, class: Class) -> Option<&mut Meaning> {
        let mut last = None;
        for (hash, mut meaning) in beginnings(phrase, class) {
            meaning.add(*self.meaning(hash));
            self.changed.insert(hash, meaning);
            last = Some(hash);
        }
        self.changed.get_mut(&last?)
    }
}

pub(crate) fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

pub(crate) struct Terms<'a> {
    vocabulary: &'a Vocabulary,
    words: Words<'a>,
    wanted: Class,
}

impl Iterator for Terms<'_> {
    type Item = Term;

    #[inline]
    fn next(&mut self) -> Option<Term> {
        let mut word = self.words.next()?;
        let range = word.start..word.end;
        let mut term = Term { class: Class::NONE, range, follows_break: word.follows_break };
        let (mut ahead, mut hash) = (self.words.clone(), extend(0, word.hash));
        loop {
            let meaning = self.vocabulary.meaning(hash);
            if meaning.is.has(self.wanted) {
                (term.class, term.range.end) = (meaning.is, word.end);
                self.words = ahead.clone();
            }
            let next = meaning.leads_to.has(self.wanted).then(|| ahead.next()).flatten();
            let Some(next) = next.filter(|next| !next.follows_break) else { return Some(term) };
            (word, hash) = (next, extend(hash, next.hash));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_phrase_wins_and_none_spans_punctuation() {
        let find = |text| Vocabulary::built_in().find(text, Class::PROMPT_WEAK | Class::DECIDED);
        assert_eq!(find("So we have decided it").map(|term| term.range), Some(3..18));
        assert!(find("The shell prompt").is_none());
        assert!(find("Ask if we. Decided later").is_none());
    }
}
