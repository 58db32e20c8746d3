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
const CHUNK: usize = 8;
/// The bit that a small ASCII letter has over its capital. Digits have it too.
const LOWER_CASE: u64 = each(0x20);
const SEED: u64 = 0xcbf2_9ce4_8422_2325;

pub(crate) fn words(text: &str) -> Words<'_> {
    Words { text, at: 0 }
}

/// The hash of a phrase that goes on with one more word, or more letters.
pub(crate) fn extend(hash: u64, next: u64) -> u64 {
    // Both halves of the product, so that the last letters of a chunk reach every bit too.
    let product = u128::from(hash.rotate_left(23) ^ next) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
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

    /// The word that `c`, which is not ASCII, opens.
    #[inline(never)]
    fn wide_word(&mut self, c: char) -> Option<u64> {
        if is_cjk(c) {
            self.at += c.len_utf8();
            return Some(extend(SEED, c.into()));
        }
        is_letter(c).then(|| self.any_letters())
    }

    /// Most words are ASCII, and are read eight letters at a time.
    #[inline]
    fn letters(&mut self) -> u64 {
        let (start, mut hash) = (self.at, SEED);
        loop {
            let chunk = chunk_at(self.text.as_bytes(), self.at);
            let length = ascii_run(chunk);
            self.at += length;
            if length == CHUNK {
                hash = extend(hash, chunk | LOWER_CASE);
            } else if (chunk >> (8 * length)) & 0x80 == 0 {
                return extend(hash, (chunk | LOWER_CASE) & ((1 << (8 * length)) - 1));
            } else {
                self.at = start;
                return self.any_letters();
            }
        }
    }

    /// The same hash as [`Self::letters`] gives the word without its accents.
    #[cold]
    fn any_letters(&mut self) -> u64 {
        let (mut hash, mut chunk, mut length) = (SEED, 0, 0);
        while let Some(c) = self.peek() {
            let letter = match c {
                c if c.is_ascii_alphanumeric() => Some(c.to_ascii_lowercase()),
                c if c.is_ascii() => break,
                c if is_accent(c) => None,
                c if is_letter(c) && !is_cjk(c) => Some(base_letter(c)),
                _ => break,
            };
            self.at += c.len_utf8();
            let mut buffer = [0; 4];
            for byte in letter.map_or("", |it| it.encode_utf8(&mut buffer)).bytes() {
                (chunk, length) = (chunk | u64::from(byte) << (8 * length), length + 1);
                if length == CHUNK {
                    (hash, chunk, length) = (extend(hash, chunk), 0, 0);
                }
            }
        }
        extend(hash, chunk)
    }
}

/// The next bytes, the first lowest, and zeros past the end.
fn chunk_at(text: &[u8], at: usize) -> u64 {
    match text[at..].first_chunk() {
        Some(&bytes) => u64::from_le_bytes(bytes),
        None => text[at..].iter().rfold(0, |chunk, &byte| chunk << 8 | u64::from(byte)),
    }
}

/// How many ASCII letters and digits open the chunk.
fn ascii_run(chunk: u64) -> usize {
    // Adding to seven bits carries into the eighth just where a byte has reached a bound.
    let within = |bytes: u64, first: u8, last: u8| {
        (bytes + each(0x80 - first)) & !(bytes + each(0x7f - last))
    };
    let low = chunk & each(0x7f);
    let wanted = (within(low, b'0', b'9') | within(low | LOWER_CASE, b'a', b'z')) & !chunk;
    (!wanted & each(0x80)).trailing_zeros() as usize / 8
}

const fn each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; CHUNK])
}

impl Iterator for Words<'_> {
    type Item = Word;

    // Returned through memory, a word stalls the processor for as long as it takes to read it.
    #[inline(always)]
    fn next(&mut self) -> Option<Word> {
        let mut follows_break = false;
        loop {
            let (start, c) = (self.at, self.peek()?);
            let hash = match c {
                ' ' => None,
                '`' => self.code_span(),
                c if c.is_ascii_alphanumeric() => Some(self.letters()),
                c if c.is_ascii() => None,
                c => self.wide_word(c),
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
    fn a_word_of_any_length_ends_at_the_first_sign() {
        for length in 1..=20 {
            let word = &"aZ09bcdefghijklmnopq"[..length];
            for sign in (0..=0x7f_u8).map(char::from).filter(|c| !c.is_ascii_alphanumeric()) {
                assert_eq!(hashes(&format!("{word}{sign}")), hashes(word), "{word}{sign}");
            }
            assert_eq!(hashes(&format!("{word}…")), hashes(&word.to_lowercase()));
            assert_eq!(hashes(&format!("{word}é")), hashes(&format!("{word}e")));
            assert_ne!(hashes(&format!("{word}e")), hashes(word));
        }
    }

    #[test]
    fn a_han_character_is_a_word() {
        assert_eq!(hashes("API决策v2").len(), 4);
    }
}
