//! Cuts text into words and hashes each, folded, in one pass and without allocating.

use crate::text::fold::is_cjk;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// A run of letters and digits, one Han or kana character, or a whole code span.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    pub(crate) hash: u64,
    pub(crate) start: usize,
    pub(crate) end: usize,
    /// Whether punctuation parts it from the word before, so that no phrase spans the two.
    pub(crate) follows_break: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Words<'a> {
    text: &'a str,
    at: usize,
}

/// A backtick that stays open for longer than this opens no code span.
const LONGEST_CODE_SPAN: usize = 400;
const SEED: u64 = 0xcbf2_9ce4_8422_2325;

pub(crate) fn words(text: &str) -> Words<'_> {
    Words { text, at: 0 }
}

/// The hash of a phrase that goes on with one more word or letter.
pub(crate) fn extend(hash: u64, next: u64) -> u64 {
    (hash.rotate_left(23) ^ next).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Words<'_> {
    fn peek(&self) -> Option<char> {
        match *self.text.as_bytes().get(self.at)? {
            byte if byte.is_ascii() => Some(char::from(byte)),
            _ => self.text[self.at..].chars().next(),
        }
    }

    fn code_span(&mut self) -> Option<u64> {
        let rest = &self.text.as_bytes()[self.at + 1..];
        let length = memchr::memchr(b'`', &rest[..rest.len().min(LONGEST_CODE_SPAN)])?;
        self.at += length + 2;
        Some(rest[..length].iter().fold(!SEED, |hash, &byte| extend(hash, byte.into())))
    }

    fn letters(&mut self) -> u64 {
        let mut hash = SEED;
        loop {
            while let Some(byte) = self.text.as_bytes().get(self.at).filter(|it| it.is_ascii()) {
                if !byte.is_ascii_alphanumeric() {
                    return hash;
                }
                // Digits have this bit already.
                hash = extend(hash, (byte | 0x20).into());
                self.at += 1;
            }
            match self.peek() {
                Some(c) if is_accent(c) => self.at += c.len_utf8(),
                Some(c) if is_letter(c) && !is_cjk(c) => {
                    hash = extend(hash, base_letter(c).into());
                    self.at += c.len_utf8();
                }
                _ => return hash,
            }
        }
    }
}

impl Iterator for Words<'_> {
    type Item = Word;

    fn next(&mut self) -> Option<Word> {
        let mut follows_break = false;
        loop {
            let (start, c) = (self.at, self.peek()?);
            let hash = match c {
                ' ' => None,
                '`' => self.code_span(),
                c if c.is_ascii_alphanumeric() => Some(self.letters()),
                c if c.is_ascii() => None,
                c if is_cjk(c) => {
                    self.at += c.len_utf8();
                    Some(extend(SEED, c.into()))
                }
                c if is_letter(c) => Some(self.letters()),
                _ => None,
            };
            if let Some(hash) = hash {
                return Some(Word { hash, start, end: self.at, follows_break });
            }
            follows_break |=
                !matches!(c, ' ' | '\n' | '-' | '_' | '\'' | '’' | '/' | '&' | '\u{a0}');
            self.at += c.len_utf8();
        }
    }
}

fn is_letter(c: char) -> bool {
    matches!(c, 'à'..='ö' | 'А'..='я' | 'א'..='ת') || c.is_alphanumeric()
}

fn is_accent(c: char) -> bool {
    !matches!(c, 'À'..='ſ' | 'А'..='я' | 'א'..='ת') && is_combining_mark(c)
}

/// In lower case and without its accent. The commonest alphabets skip the Unicode tables.
fn base_letter(c: char) -> char {
    match c {
        'й' | 'Й' => 'и',
        'а'..='я' | 'א'..='ת' => c,
        'ı' => 'i',
        _ => {
            let mut base = None;
            decompose_compatible(c, |part| base = base.or(Some(part)));
            base.and_then(|base| base.to_lowercase().next()).unwrap_or(c)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hashes(text: &str) -> Vec<u64> {
        words(text).map(|word| word.hash).collect()
    }

    #[test]
    fn case_accents_and_composition_change_no_word() {
        assert_eq!(hashes("DÉCISIONS Решённый AÇIK"), hashes("decisions решенныи açık"));
        assert_eq!(hashes("de\u{301}cide\u{301}"), hashes("décidé"));
        assert_ne!(hashes("bug"), hashes("`bug`"));
    }

    #[test]
    fn a_han_character_is_a_word() {
        assert_eq!(hashes("API决策v2").len(), 4);
    }
}
