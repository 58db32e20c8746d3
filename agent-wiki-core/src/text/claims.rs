//! Splits a sentence into a subject and what it says of it: a value, or a yes or no.

use super::dates::first_date;
use super::fold::{fold, is_cjk};
use super::sentences::sentence_ends;
use std::ops::Range;

/// Nobody repeats a longer sentence word for word.
const MOST_WORDS: usize = 24;
/// What follows these gives a reason, which two opposite claims will not share.
const REASONS: &[&str] =
    &[" because ", ", since ", ", so ", " so that ", ", as ", "; ", ", which "];
/// Words in which two ways of saying the same thing differ.
const FILLERS: &[&str] =
    &["a", "always", "an", "do", "does", "must", "now", "set", "should", "the", "we", "will"];
/// Words that tie a setting to its value.
const TIES: &[&str] = &["=", "are", "at", "be", "is", "of", "port", "to"];
/// After these verbs a bare number, as in `Node 20`, leaves room for no other.
const EXCLUSIVE: &[&str] = &["keep", "pin", "require", "run", "target", "use"];
const SPELLED: &[&str] = &["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// How two claims about one subject can differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Disagreement {
    Value,
    Negation,
}

impl Disagreement {
    pub(crate) const fn lint_rule(self) -> &'static str {
        match self {
            Self::Value => "two-values",
            Self::Negation => "negated-statement",
        }
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Claim {
    pub(crate) over: Disagreement,
    /// Its words are run together, since Chinese leaves no space where a negation was cut out.
    pub(crate) subject: String,
    pub(crate) says: String,
}

/// The claims of the first sentence of `text`. `negation` finds a word such as "never".
pub(crate) fn claims(text: &str, negation: impl Fn(&str) -> Option<Range<usize>>) -> Vec<Claim> {
    let sentence = fold(&text[..sentence_ends(text).next().unwrap_or(text.len())]);
    let reason = REASONS.iter().filter_map(|reason| sentence.find(reason)).min();
    let sentence = &sentence[..reason.unwrap_or(sentence.len())];
    let all = words(sentence);
    let is_short = all.len() < 2 && !sentence.contains(is_cjk);
    if is_short || all.len() > MOST_WORDS || sentence.ends_with('?') {
        return Vec::new();
    }
    let negation = negation(sentence);
    let (subject_words, says) = match negation {
        Some(at) => ([words(&sentence[..at.start]), words(&sentence[at.end..])].concat(), "no"),
        None => (all.clone(), ""),
    };
    let stance =
        Claim { over: Disagreement::Negation, subject: subject(&subject_words), says: says.into() };
    let values = (1..all.len()).filter_map(|at| {
        let (says, length) = value(&all, at).filter(|_| first_date(sentence).is_none())?;
        let subject = subject(&[&all[..at], &all[at + length..]].concat());
        Some(Claim { over: Disagreement::Value, subject, says })
    });
    values.chain([stance]).collect()
}

/// `30s` is two words, and a colon is `=`.
fn words(sentence: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for typed in sentence.split_whitespace() {
        let word = typed.trim_matches(|c: char| !c.is_alphanumeric() && !"=<>%".contains(c));
        let (number, rest) = word.split_at(word.find(char::is_alphabetic).unwrap_or(0));
        let tie = if typed.ends_with(':') { "=" } else { "" };
        words.extend([number, rest, tie].into_iter().filter(|it| !it.is_empty()));
    }
    words
}

fn subject(words: &[&str]) -> String {
    let telling = words.iter().filter(|it| !FILLERS.contains(it) && !TIES.contains(it));
    telling.map(|word| word.trim_end_matches('s')).collect()
}

/// The value that starts at a word, and how many words it takes. `60 s` and `1 minute` are one.
fn value(words: &[&str], at: usize) -> Option<(String, usize)> {
    let (word, next, is_tied) = (words[at], words.get(at + 1), TIES.contains(&words[at - 1]));
    let spelled = SPELLED.iter().position(|it| *it == word).map(|index| index as f64 + 2.0);
    if spelled.is_none() && !word.starts_with(|c: char| c.is_ascii_digit()) {
        let is_setting = words.contains(&"set") || matches!(word, "true" | "false");
        return (is_tied && is_setting && next.is_none()).then(|| (word.to_owned(), 1));
    }
    let number = spelled.or_else(|| word.replace([',', '_'], "").parse().ok());
    if let Some((number, size)) = number.zip(next.and_then(|it| unit(it))) {
        return Some(((number * size).to_string(), 2));
    }
    let verb = words.iter().find(|it| !FILLERS.contains(it))?;
    let is_value =
        is_tied || EXCLUSIVE.contains(verb) || next.is_some_and(|it| it.contains(is_cjk));
    is_value.then(|| (number.map_or(word.to_owned(), |it| it.to_string()), 1))
}

/// A unit's size in milliseconds or bytes.
fn unit(word: &str) -> Option<f64> {
    Some(match word.strip_suffix('s').filter(|it| it.len() > 1).unwrap_or(word) {
        "ms" | "millisecond" | "time" => 1.0,
        "s" | "sec" | "second" => 1e3,
        "min" | "minute" => 60e3,
        "h" | "hr" | "hour" => 3_600e3,
        "d" | "day" => 86_400e3,
        "week" => 604_800e3,
        "kb" | "kib" => 1024.0,
        "mb" | "mib" => 1_048_576.0,
        "gb" | "gib" => 1_073_741_824.0,
        _ => return None,
    })
}
