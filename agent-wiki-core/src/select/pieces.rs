//! Splits text into the pieces that search compares: words, parts of identifiers, and numbers.

use crate::text::fold::{fold_into, is_cjk};
use std::ops::Range;
use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    /// Also a letter that has no case, and an accent.
    Lower,
    Upper,
    Digit,
    Unspaced,
    Other,
}

/// The byte ranges of a text's pieces. `parseHTTPDate_v1.2` has `parse`, `HTTP`, `Date`, `v` and
/// `1.2`. `C++` and `F#` are one piece, and so is each character of a script that has no spaces.
#[derive(Clone)]
pub(super) struct Pieces<'a> {
    text: &'a str,
    at: usize,
}

pub(super) fn pieces(text: &str) -> Pieces<'_> {
    Pieces { text, at: 0 }
}

/// Appends a piece as it is compared: folded, and a number without its leading zeros.
pub(super) fn push_folded(piece: &str, out: &mut String) {
    let bare = piece.trim_start_matches('0');
    let start = out.len();
    fold_into(if bare.starts_with(|c: char| c.is_ascii_digit()) { bare } else { piece }, out);
    if !piece.is_ascii() && out[start..].contains(|c| as_typed(c).is_some()) {
        for letter in out.split_off(start).chars() {
            match as_typed(letter) {
                Some(plain) => out.push_str(plain),
                None => out.push(letter),
            }
        }
    }
}

/// What is typed for a letter whose mark Unicode does not take for an accent.
fn as_typed(letter: char) -> Option<&'static str> {
    Some(match letter {
        'ł' | 'ƚ' => "l",
        'ø' => "o",
        'đ' | 'ð' | 'ɗ' | 'ɖ' => "d",
        'ħ' => "h",
        'ŧ' => "t",
        'ŋ' => "n",
        'ə' | 'ɛ' => "e",
        'æ' => "ae",
        'œ' => "oe",
        'þ' => "th",
        'أ' | 'إ' | 'آ' => "ا",
        // Arabic vowel signs, and the stroke that stretches a word.
        '\u{64b}'..='\u{652}' | '\u{640}' => "",
        _ => return None,
    })
}

/// Whether spaces do not mark the words of its script: Chinese, Japanese and Korean, and then
/// Thai, Lao, Tibetan, Burmese and Khmer.
pub(super) fn is_unspaced(c: char) -> bool {
    is_cjk(c)
        || (matches!(c, '\u{e01}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
            && (c.is_alphabetic() || is_combining_mark(c)))
}

/// The folded pieces with a space around each, so that a phrase is a substring.
pub(super) fn spaced(text: &str) -> String {
    let mut out = String::from(" ");
    for piece in pieces(text) {
        push_folded(&text[piece], &mut out);
        out.push(' ');
    }
    out
}

impl Pieces<'_> {
    /// The class and length of the character at `at`; a length of 0 at the end.
    #[inline]
    fn class_at(&self, at: usize) -> (Class, usize) {
        match self.text.as_bytes().get(at) {
            Some(b'a'..=b'z') => (Class::Lower, 1),
            Some(b'A'..=b'Z') => (Class::Upper, 1),
            Some(b'0'..=b'9') => (Class::Digit, 1),
            Some(0..0x80) => (Class::Other, 1),
            _ => self.text[at..].chars().next().map_or((Class::Other, 0), wide_class),
        }
    }

    #[inline]
    fn end_of_run(&self, mut at: usize, class: Class) -> usize {
        loop {
            match self.class_at(at) {
                (found, length) if found == class && length > 0 => at += length,
                _ => return at,
            }
        }
    }

    /// `second` is where the piece's second character starts.
    fn end_of_capitalised(&self, second: usize) -> usize {
        let capitals = self.end_of_run(second, Class::Upper);
        let end = self.end_of_run(capitals, Class::Lower);
        let rest = &self.text[capitals..end];
        if capitals == second || matches!(rest, "" | "s") || rest.starts_with(is_combining_mark) {
            end
        } else {
            // The last capital starts the next word.
            self.text.floor_char_boundary(capitals - 1)
        }
    }

    /// Takes in the signs of `C++` and `F#`, but not those of `a++b` or `page#top`.
    #[inline]
    fn end_of_name(&self, start: usize, end: usize) -> usize {
        let signs = match self.text.as_bytes()[end..] {
            [b'+', b'+', ..] => 2,
            [b'#', ..] if end == start + 1 => 1,
            _ => return end,
        };
        if matches!(self.class_at(end + signs).0, Class::Lower | Class::Upper) {
            end
        } else {
            end + signs
        }
    }

    fn end_of_number(&self, start: usize) -> usize {
        let mut end = self.end_of_run(start, Class::Digit);
        while self.text[end..].starts_with('.') && self.class_at(end + 1).0 == Class::Digit {
            end = self.end_of_run(end + 1, Class::Digit);
        }
        end
    }
}

impl Iterator for Pieces<'_> {
    type Item = Range<usize>;

    #[inline]
    fn next(&mut self) -> Option<Range<usize>> {
        let start = self.end_of_run(self.at, Class::Other);
        let (class, length) = self.class_at(start);
        self.at = match class {
            Class::Lower => self.end_of_name(start, self.end_of_run(start + length, Class::Lower)),
            Class::Upper => self.end_of_name(start, self.end_of_capitalised(start + length)),
            Class::Digit => self.end_of_number(start),
            Class::Unspaced | Class::Other => start + length,
        };
        (length > 0).then_some(start..self.at)
    }
}

fn wide_class(c: char) -> (Class, usize) {
    let class = if is_unspaced(c) {
        Class::Unspaced
    } else if c.is_uppercase() {
        Class::Upper
    } else if c.is_alphanumeric() || (is_combining_mark(c) && c < '\u{2000}') {
        Class::Lower
    } else {
        Class::Other
    };
    (class, c.len_utf8())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn identifiers_numbers_and_accents() {
        assert_eq!(spaced("parseHTTPDate_v1.2, URLs."), " parse http date v 1.2 urls ");
        assert_eq!(spaced("DEC-0054 0.5 Cafe\u{301} ÉTÉ ⚠️ 潮汐"), " dec 54 0.5 cafe ete 潮 汐 ");
    }
}
