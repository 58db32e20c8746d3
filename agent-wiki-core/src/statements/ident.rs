//! The names by which notes refer to an entry: `ADR-007`, `Decision 3`, `BUG-12`, `Q1`, `#38`.

use crate::vocabulary::{Class, Vocabulary, words};
use std::fmt;

/// Names with a number that stand for a standard, a version or a priority.
const NO_SERIES: &[&str] =
    &["AES", "GPT", "HTTP", "ISO", "P", "SHA", "TLS", "UTF", "V", "ES", "IPV", "X", "MD"];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ident {
    /// In upper case. Empty for a bare number or a plain word such as "Decision".
    pub(crate) series: String,
    pub(crate) number: u32,
}

/// An [`Ident`] at the start of some text.
pub(crate) struct Named {
    pub(crate) ident: Ident,
    /// The classes of the word before the number.
    pub(crate) class: Class,
    pub(crate) end: usize,
}

impl Ident {
    pub(crate) fn bare(number: u32) -> Self {
        Self { series: String::new(), number }
    }

    /// `ADR 3`, `Decision 3` and `3.` are one name in a decision log.
    pub(crate) fn normalized(&self) -> Self {
        if self.series == "ADR" { Self::bare(self.number) } else { self.clone() }
    }
}

impl fmt::Display for Ident {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.series.as_str() {
            "" | "#" => write!(out, "#{}", self.number),
            series @ ("ADR" | "RFC") => write!(out, "{series} {}", self.number),
            series => write!(out, "{series}-{}", self.number),
        }
    }
}

/// The name with which `text` opens.
pub(crate) fn opening(text: &str, vocabulary: &Vocabulary) -> Option<Named> {
    const LONGEST_SERIES: usize = 32;
    let digits_start = text.bytes().take(LONGEST_SERIES).position(|byte| byte.is_ascii_digit())?;
    let digits = text[digits_start..].bytes().take_while(u8::is_ascii_digit).count();
    let number = text[digits_start..digits_start + digits].parse().ok()?;
    let (before, rest) = (&text[..digits_start], &text[digits_start + digits..]);
    let goes_on = rest.strip_prefix(['.', '-', '/', ',']).unwrap_or(rest);
    let word = before.trim_end_matches([' ', '-', '_', '#', '№', '‑']);
    // `BUG-API-7` is a bug in a series of its own.
    let label =
        word.split_once('-').filter(|_| !word.contains(char::is_lowercase) && !word.contains(' '));
    let label = label.map(|(first, _)| first).filter(|it| vocabulary.whole(it).has(Class::LABELS));
    if !(label.is_some() || word.chars().all(|c| c.is_alphabetic() || c == ' '))
        || rest.starts_with(|c: char| c.is_ascii_alphabetic())
    {
        return None;
    }
    let class = vocabulary.whole(label.unwrap_or(word));
    let is_label = class.has(Class::LABELS | Class::PROPOSAL | Class::SYMPTOM | Class::RULE_LABEL);
    let is_code = (1..=8).contains(&word.len()) && word.bytes().all(|b| b.is_ascii_uppercase());
    let stands_apart = rest.trim_start().chars().next().is_none_or(|c| !c.is_alphanumeric());
    let mut end = digits_start + digits;
    if goes_on.starts_with(|c: char| c.is_ascii_digit()) {
        // `Prompt 3.1` is a name, but `Decision 2026-06-15` is a date and `V1.2` a version.
        if !is_label || !rest.starts_with('.') {
            return None;
        }
        end += 1 + goes_on.bytes().take_while(u8::is_ascii_digit).count();
    }
    let series = match before.as_bytes().last() {
        Some(b'#') if word.is_empty() || is_label => "#".to_owned(),
        _ if is_label && (word.len() <= 3 || before.ends_with('-')) && word.is_ascii() => {
            word.to_ascii_uppercase()
        }
        _ if is_label => String::new(),
        _ if !is_code || NO_SERIES.contains(&word) => return None,
        Some(b'-' | b'_') => word.to_owned(),
        Some(b' ') => return None,
        _ if stands_apart => word.to_owned(),
        _ => return None,
    };
    Some(Named { ident: Ident { series, number }, class, end })
}

/// The names in the first words of `text`.
pub(crate) fn idents_in<'a>(
    text: &'a str,
    vocabulary: &'a Vocabulary,
) -> impl Iterator<Item = Ident> + 'a {
    words(text).take(24).filter_map(move |word| {
        let start = word.start - usize::from(text[..word.start].ends_with('#'));
        opening(&text[start..], vocabulary).map(|named| named.ident)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> Option<String> {
        opening(text, Vocabulary::built_in()).map(|named| named.ident.to_string())
    }

    #[test]
    fn names_are_told_from_other_numbers() {
        assert_eq!(name("ADR-007: Keep files").as_deref(), Some("ADR 7"));
        assert_eq!(name("SEC-21 Move the check").as_deref(), Some("SEC-21"));
        assert_eq!(name("D4. Keep files").as_deref(), Some("D-4"));
        for text in ["UTF-8 names break", "S3 uploads stall", "Decision 2026-06-15", "Wait 5 s"] {
            assert_eq!(name(text), None, "{text}");
        }
    }
}
