//! A folded sentence as the words and amounts that carry its meaning.

use crate::text::fold::is_cjk;

/// Words that two ways of saying the same thing differ in.
const FILLERS: &[&str] = &[
    "a", "always", "an", "any", "are", "be", "can", "do", "does", "i", "is", "it", "ll", "must",
    "now", "our", "shall", "should", "the", "we", "will", "with",
];
/// Words that tie a setting to its value.
const TIES: &[&str] = &["=", ":", "are", "at", "be", "is", "of", "to"];
const SPELLED: &[&str] =
    &["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) is_number: bool,
}

impl Token<'_> {
    pub(super) fn is_filler(self) -> bool {
        FILLERS.contains(&self.text) || matches!(self.text, "=" | ":")
    }

    pub(super) fn is_tie(self) -> bool {
        TIES.contains(&self.text)
    }

    /// Without the `s` of a plural or a verb.
    pub(super) fn stem(&self) -> &str {
        self.text.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(self.text)
    }

    /// How many words it is worth. Chinese and Japanese have about two characters to a word.
    pub(super) fn weight(self) -> usize {
        (self.text.chars().filter(|&c| is_cjk(c)).count() / 2).max(1)
    }

    /// `None` for a version such as `1.2.3`.
    pub(super) fn number(self) -> Option<f64> {
        match SPELLED.iter().position(|&word| word == self.text) {
            Some(index) => Some(index as f64 + 2.0),
            None => self.text.replace([',', '_'], "").parse().ok(),
        }
    }
}

/// Numbers, words, and the signs that change a sentence's meaning.
pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        text = &text[text.find(|c: char| c.is_alphanumeric() || "=:#§<>%+?".contains(c))?..];
        let first = text.chars().next()?;
        let length = if first.is_ascii_digit() {
            let run = text.find(|c: char| !c.is_ascii_digit() && !".,_".contains(c));
            text[..run.unwrap_or(text.len())].trim_end_matches(['.', ',', '_']).len()
        } else if first.is_alphanumeric() {
            let goes_on = |c: char| (c.is_alphanumeric() || c == '_') && is_cjk(c) == is_cjk(first);
            text.find(|c| !goes_on(c)).unwrap_or(text.len())
        } else {
            first.len_utf8()
        };
        let (word, rest) = text.split_at(length);
        text = rest;
        Some(Token { text: word, is_number: first.is_ascii_digit() || SPELLED.contains(&word) })
    })
}

/// What a unit measures, and its size, so that `60 s` and `1 minute` are one value.
pub(super) fn unit(word: &str) -> Option<(&'static str, f64)> {
    Some(match word {
        "ms" | "millisecond" => ("time", 1.0),
        "s" | "sec" | "second" => ("time", 1e3),
        "min" | "minute" => ("time", 60e3),
        "h" | "hr" | "hrs" | "hour" => ("time", 3_600e3),
        "d" | "day" => ("time", 86_400e3),
        "week" => ("time", 604_800e3),
        "kb" | "kib" => ("size", 1.0),
        "mb" | "mib" => ("size", 1024.0),
        "gb" | "gib" => ("size", 1024.0 * 1024.0),
        _ => return None,
    })
}
