//! Bytes, however they were saved, to clean text: composed, with `\n` line ends, no controls.

use crate::model::Finding;
use crate::text::fold::nfc;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;
use unicode_normalization::{IsNormalized, is_nfc_quick};

pub(crate) struct Decoded<'a> {
    pub(crate) text: Cow<'a, str>,
    /// The encoding that was tried instead, if the bytes were not valid UTF-8 or UTF-16.
    guessed: Option<&'static Encoding>,
}

impl Decoded<'_> {
    /// Says that some characters may be wrong, if that is so.
    pub(crate) fn warning(&self, path: &str) -> Option<Finding> {
        let message = match self.guessed? {
            unicode if unicode.output_encoding() == UTF_8 => {
                format!("some bytes are not valid {} and were replaced", unicode.name())
            }
            other => format!("not UTF-8, so it was read as {}, which is a guess", other.name()),
        };
        Some(Finding::warning("encoding", path, message).with_hint("save it as UTF-8"))
    }
}

/// `None` for a binary file.
pub(crate) fn decode(bytes: &[u8]) -> Option<Decoded<'_>> {
    // This follows a byte order mark to UTF-16.
    let (text, guessed) = match UTF_8.decode(bytes) {
        (text, _, false) => (text, None),
        _ => {
            let (text, encoding, _) = guess(bytes).decode(bytes);
            (text, Some(encoding))
        }
    };
    if is_clean(&text) {
        return Some(Decoded { text, guessed });
    }
    let is_binary = text.contains('\0') && (guessed.is_some() || is_full_of_controls(&text));
    (!is_binary).then(|| Decoded { text: Cow::Owned(clean(&text)), guessed })
}

/// An export may leave a zero byte here and there in what is still text.
fn is_full_of_controls(text: &str) -> bool {
    text.bytes().filter(|&byte| byte < b'\t').count() > text.len() / 25
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // It is not told that the input ends, so a file cut inside a character still counts as UTF-8.
    detector.feed(bytes, false);
    detector.guess(None, Utf8Detection::Allow)
}

/// Nearly all text is plain ASCII, which is passed over a stride at a time.
fn is_clean(text: &str) -> bool {
    const STRIDE: usize = 64;
    let is_unusual =
        |byte: u8| (byte.wrapping_sub(b' ') > b'~' - b' ') & (byte != b'\n') & (byte != b'\t');
    let is_clean_at = |start: usize| {
        let part = &text[text.floor_char_boundary(start)..text.ceil_char_boundary(start + STRIDE)];
        let mut unusual = part.chars().filter(|c| !matches!(c, ' '..='~' | '\n'));
        is_nfc_quick(unusual.clone()) == IsNormalized::Yes && unusual.all(|c| tidy(c) == Some(c))
    };
    // No early exit within a stride, so that the loop is vectorised.
    let has_unusual =
        |bytes: &[u8]| bytes.iter().fold(0, |found, &it| found | u8::from(is_unusual(it))) != 0;
    let (strides, rest) = text.as_bytes().as_chunks::<STRIDE>();
    strides.iter().enumerate().all(|(index, it)| !has_unusual(it) || is_clean_at(index * STRIDE))
        && (!has_unusual(rest) || is_clean_at(text.len() - rest.len()))
}

pub(crate) fn clean(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let (words, end) = match line.strip_suffix('\n') {
            Some(words) => (words.trim_end_matches('\r'), "\n"),
            None => (line, ""),
        };
        if is_clean(words) {
            out.push_str(words);
        } else {
            out.push_str(&nfc(&without_colours(words)
                .chars()
                .filter_map(tidy)
                .collect::<String>()));
        }
        out.push_str(end);
    }
    out
}

/// A log pasted from a terminal brings its escape sequences along.
fn without_colours(line: &str) -> String {
    let mut parts = line.split("\u{1b}[");
    let first = parts.next().unwrap_or("");
    let rest = parts.map(|part| {
        let part = part.trim_start_matches(|c| ('0'..='?').contains(&c));
        part.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(part)
    });
    [first].into_iter().chain(rest).collect()
}

fn tidy(c: char) -> Option<char> {
    match c {
        '\n' | '\r' => Some('\n'),
        '\t' => Some('\t'),
        '\u{b}' | '\u{c}' | '\u{a0}' | '\u{2028}' | '\u{2029}' | '\u{202f}' => Some(' '),
        // Invisible, or able to reverse what a terminal shows.
        '\u{ad}' | '\u{200b}' | '\u{feff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            None
        }
        c => (!c.is_control()).then_some(c),
    }
}
