//! Bytes, however they were saved, to clean text: composed, with `\n` line ends, no controls.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::borrow::Cow;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

pub(crate) struct Decoded<'a> {
    pub(crate) text: Cow<'a, str>,
    /// Why some characters may be wrong.
    pub(crate) doubt: Option<&'static str>,
}

const DAMAGED: &str = "some bytes are not valid text and were replaced";

/// `None` for a binary file.
pub(crate) fn decode(bytes: &[u8]) -> Option<Decoded<'_>> {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let (text, doubt) = if let Some(encoding) = marked.or_else(|| unmarked_utf16(bytes)) {
        let (text, damaged) = encoding.decode_with_bom_removal(bytes);
        (text, damaged.then_some(DAMAGED))
    } else if let Ok(text) = str::from_utf8(bytes) {
        (Cow::Borrowed(text), None)
    } else if is_mostly_utf8(bytes) {
        (String::from_utf8_lossy(bytes), Some(DAMAGED))
    } else {
        (WINDOWS_1252.decode(bytes).0, Some("not UTF-8, so it was read as Windows-1252"))
    };
    if is_clean(&text) {
        return Some(Decoded { text, doubt });
    }
    (!text.contains('\0')).then(|| Decoded { text: Cow::Owned(clean(&text)), doubt })
}

/// Markdown's punctuation is ASCII, so without a byte order mark UTF-16 shows by its zero bytes.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = &bytes[..bytes.len().min(256)];
    let zeros = |side: usize| head.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        _ if !bytes.len().is_multiple_of(2) => None,
        (0, odd) if odd > head.len() / 4 => Some(UTF_16LE),
        (even, 0) if even > head.len() / 4 => Some(UTF_16BE),
        _ => None,
    }
}

/// One stray byte must not turn every other accent of the file into two wrong letters.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let wide = |text: &str| text.chars().filter(|c| !c.is_ascii()).count();
    bytes.utf8_chunks().map(|chunk| wide(chunk.valid())).sum::<usize>()
        >= bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count()
}

fn is_clean(text: &str) -> bool {
    const STRIDE: usize = 64;
    let is_control = |byte: u8| (byte < b' ' && byte != b'\n' && byte != b'\t') || byte == 0x7f;
    // No early exit, so that the loop is vectorised.
    if text.bytes().fold(false, |found, byte| found | is_control(byte)) {
        return false;
    }
    (0..text.len()).step_by(STRIDE).all(|start| {
        let part = &text[text.floor_char_boundary(start)..text.ceil_char_boundary(start + STRIDE)];
        part.is_ascii()
            || (part.chars().all(|c| tidy(c) == Some(c))
                && is_nfc_quick(part.chars()) == IsNormalized::Yes)
    })
}

pub(super) fn clean(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let (words, end) = match line.strip_suffix('\n') {
            Some(words) => (words.trim_end_matches('\r'), "\n"),
            None => (line, ""),
        };
        if is_clean(words) {
            out.push_str(words);
        } else {
            out.extend(without_colours(words).chars().filter_map(tidy).nfc());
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
