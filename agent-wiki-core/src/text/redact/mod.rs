//! Replaces keys, tokens and passwords. A secret is known by its [`prefixes`], by the [`frames`]
//! around it or by its [`labels`]. Entropy alone is no test: it would hit commit hashes.
//!
//! Scanners for code compile hundreds of patterns at start, and miss what Markdown does to a
//! label, so the rules are our own.

mod frames;
mod labels;
mod prefixes;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ops::Range;

const REDACTED: &str = "[redacted]";

/// A secret that was replaced by `[redacted]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Secret {
    /// Such as `GitHub token`.
    pub(crate) shape: &'static str,
    pub(crate) line: u32,
}

/// A secret's shape and place.
type Found = (&'static str, Range<usize>);

/// Names and paths have a digit or two at most.
fn is_random(found: &str) -> bool {
    found.bytes().filter(u8::is_ascii_digit).count() >= 3
        && found.contains(|c: char| c.is_ascii_alphabetic())
}

/// Examples are hidden like any password, but are no cause for alarm.
fn is_example(found: &str) -> bool {
    const TEXTBOOK_UUIDS: &[&str] = &["550e8400-e29b-", "123e4567-e89b-"];
    const WORDS: &[&str] = &[
        "pass", "p@ss", "pwd", "secret", "secure", "postgres", "change", "xxx", "token", "your",
        "test", "demo", "admin", "example", "abc123", "12345",
    ];
    let found = found.to_ascii_lowercase();
    TEXTBOOK_UUIDS.iter().any(|start| found.starts_with(start))
        || (found.len() < 24 && WORDS.iter().any(|word| found.contains(word)))
        || (found.len() < 16 && !found.contains(|c: char| c.is_ascii_digit()))
}

/// In order, and none inside another.
fn secrets(text: &str) -> Vec<Found> {
    let mut found = Vec::new();
    prefixes::find(text, &mut found);
    frames::find(text, &mut found);
    labels::find(text, &mut found);
    found.sort_by_key(|(_, range)| range.start);
    found.dedup_by(|(_, later), (_, earlier)| {
        let overlaps = later.start < earlier.end;
        if overlaps {
            earlier.end = earlier.end.max(later.end);
        }
        overlaps
    });
    found
}

/// `text` with each secret replaced by `[redacted]`, and its lines kept.
pub(crate) fn redact(text: &str) -> Cow<'_, str> {
    redact_and_report(text).0
}

pub(crate) fn redact_and_report(text: &str) -> (Cow<'_, str>, Vec<Secret>) {
    let line_ends = |part: &str| memchr::memchr_iter(b'\n', part.as_bytes()).count();
    let (mut out, mut found, mut copied, mut line) = (String::new(), Vec::new(), 0, 1);
    for (shape, range) in secrets(text) {
        let (before, secret) = (&text[copied..range.start], &text[range.clone()]);
        line += line_ends(before);
        if !is_example(secret) {
            found.push(Secret { shape, line: line as u32 });
        }
        out.extend([before, REDACTED, &"\n".repeat(line_ends(secret))]);
        line += line_ends(secret);
        copied = range.end;
    }
    if copied == 0 {
        return (Cow::Borrowed(text), found);
    }
    (Cow::Owned(out + &text[copied..]), found)
}
