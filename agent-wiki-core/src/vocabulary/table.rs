//! The phrases of all languages in one table, and the scan that finds them in text.
//!
//! A language file has a `[section]` for each [`Class`], with phrases parted by commas or lines.
//! `(a|b)` stands for either, and `(s)` for that or nothing. Case and accents do not count.

use super::Class;
use super::words::{Words, extend, words};
use crate::model::Kind;
use crate::model::config::Config;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

const LANGUAGES: [&str; 10] = [
    include_str!("languages/en.txt"),
    include_str!("languages/de.txt"),
    include_str!("languages/es.txt"),
    include_str!("languages/fr.txt"),
    include_str!("languages/he.txt"),
    include_str!("languages/ja.txt"),
    include_str!("languages/pt.txt"),
    include_str!("languages/ru.txt"),
    include_str!("languages/tr.txt"),
    include_str!("languages/zh.txt"),
];

static BUILT_IN: LazyLock<Vocabulary> = LazyLock::new(|| {
    let mut vocabulary = Vocabulary { phrases: FxHashMap::default() };
    vocabulary.phrases.reserve(12_000);
    LANGUAGES.iter().for_each(|language| vocabulary.read(language));
    vocabulary
});

/// Phrases by the hash of their words. The first words of a phrase are there too.
#[derive(Clone, Debug)]
pub(crate) struct Vocabulary {
    phrases: FxHashMap<u64, Meaning>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Meaning {
    is: Class,
    /// The classes of the longer phrases that start so.
    leads_to: Class,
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
    pub(crate) fn configured(config: &Config) -> Cow<'static, Self> {
        let mut vocabulary = Cow::Borrowed(Self::built_in());
        for phrase in config.removed_keywords.values().flatten() {
            let classes =
                |&kind| Class::keyword(kind) | Class::weak_keyword(kind) | Class::label(kind);
            let keywords = Kind::ALL.iter().map(classes).fold(Class::RULES, |all, one| all | one);
            // As a neutral phrase, it also hides the shorter keywords inside it.
            if let Some(meaning) = vocabulary.to_mut().add(phrase, Class::NEUTRAL) {
                meaning.is = meaning.is.without(keywords);
            }
        }
        for (kind, phrase) in config
            .added_keywords
            .iter()
            .flat_map(|(kind, all)| all.iter().map(move |it| (kind, it)))
        {
            let class = Class::keyword(*kind) | Class::label(*kind);
            if let Some(meaning) = vocabulary.to_mut().add(phrase, class) {
                meaning.is = class;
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

    /// The classes of `text` as one phrase. Numbers, emoji and punctuation do not count.
    pub(crate) fn whole(&self, text: &str) -> Class {
        const LONGEST_PHRASE: usize = 120;
        if text.len() > LONGEST_PHRASE {
            return Class::NONE;
        }
        let lettered = words(text).filter(|word| !is_number(&text[word.start..word.end]));
        let hash = lettered.fold(0, |hash, word| extend(hash, word.hash));
        self.phrases.get(&hash).map_or(Class::NONE, |meaning| meaning.is)
    }

    fn read(&mut self, language: &str) {
        let (mut class, mut phrase) = (Class::NONE, String::new());
        for line in language.lines().filter(|line| !line.starts_with('#')) {
            match section_name(line) {
                Some(name) => class = Class::named(name).unwrap_or_default(),
                None => line.split(',').for_each(|it| self.expand(&mut phrase, it, class)),
            }
        }
    }

    /// Adds `start` followed by each reading of `pattern`, and leaves `start` as it was.
    fn expand(&mut self, start: &mut String, pattern: &str, class: Class) {
        let length = start.len();
        let (plain, group) = pattern.split_once('(').unwrap_or((pattern, ""));
        start.push_str(plain);
        if let Some((choices, rest)) = group.split_once(')') {
            for choice in choices.split('|').chain((!choices.contains('|')).then_some("")) {
                start.push_str(choice);
                self.expand(start, rest, class);
                start.truncate(length + plain.len());
            }
        } else {
            self.add(start, class);
        }
        start.truncate(length);
    }

    fn add(&mut self, phrase: &str, class: Class) -> Option<&mut Meaning> {
        let mut words = words(phrase);
        let mut hash = extend(0, words.next()?.hash);
        for word in words {
            let meaning = self.phrases.entry(hash).or_default();
            meaning.leads_to = meaning.leads_to | class;
            hash = extend(hash, word.hash);
        }
        let meaning = self.phrases.entry(hash).or_default();
        meaning.is = meaning.is | class;
        Some(meaning)
    }
}

pub(crate) fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn section_name(line: &str) -> Option<&str> {
    line.strip_prefix('[')?.strip_suffix(']')
}

pub(crate) struct Terms<'a> {
    vocabulary: &'a Vocabulary,
    words: Words<'a>,
    wanted: Class,
}

impl Iterator for Terms<'_> {
    type Item = Term;

    fn next(&mut self) -> Option<Term> {
        let mut word = self.words.next()?;
        let range = word.start..word.end;
        let mut term = Term { class: Class::NONE, range, follows_break: word.follows_break };
        let (mut ahead, mut hash) = (self.words.clone(), extend(0, word.hash));
        while let Some(meaning) = self.vocabulary.phrases.get(&hash) {
            if meaning.is.has(self.wanted) {
                (term.class, term.range.end) = (meaning.is, word.end);
                self.words = ahead.clone();
            }
            let next = meaning.leads_to.has(self.wanted).then(|| ahead.next()).flatten();
            let Some(next) = next.filter(|next| !next.follows_break) else { break };
            (word, hash) = (next, extend(hash, next.hash));
        }
        Some(term)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_language_files_are_well_formed() {
        for line in LANGUAGES.iter().flat_map(|language| language.lines()) {
            if let Some(name) = section_name(line) {
                assert!(Class::named(name).is_some(), "unknown section {line}");
            }
            for pattern in line.split(',').filter(|_| !line.starts_with('#')) {
                let brackets: String = pattern.matches(['(', ')']).collect();
                assert_eq!(brackets, "()".repeat(brackets.len() / 2), "in {pattern}");
            }
        }
    }

    #[test]
    fn the_longest_phrase_wins_and_none_spans_punctuation() {
        let find = |text| Vocabulary::built_in().find(text, Class::PROMPT_WEAK | Class::DECIDED);
        assert_eq!(find("So we have decided it").map(|term| term.range), Some(3..18));
        assert!(find("The shell prompt").is_none());
        assert!(find("Ask if we. Decided later").is_none());
    }
}
