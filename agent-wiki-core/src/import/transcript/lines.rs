//! Splits a stream of JSON Lines into lines, in bounded memory however long a line is.

use memchr::{memchr, memchr_iter};

/// A line up to this long is passed on whole.
const LONG_LINE: usize = 1 << 20;
/// In a longer line, each string keeps this much of its start. The rest is an image or a dump.
const LONG_STRING: usize = 256 << 10;
/// A line that is still longer than this once its strings are shortened is dropped.
const LONGEST_LINE: usize = 16 << 20;

/// The line that the bytes so far leave unfinished.
#[derive(Default)]
pub(super) struct Lines {
    line: Vec<u8>,
    /// How much of `line` was searched for quotes.
    scanned: usize,
    place: Place,
}

#[derive(Default, Clone, Copy)]
enum Place {
    #[default]
    BetweenStrings,
    InString {
        start: usize,
    },
    /// In a string of which nothing after `end` is kept.
    InLongString {
        end: usize,
    },
    InDroppedLine,
}

impl Lines {
    /// Calls `each` with every line that `bytes` completes.
    pub(super) fn feed(&mut self, bytes: &[u8], mut each: impl FnMut(&[u8])) {
        for piece in bytes.chunks(LONG_LINE) {
            let mut start = 0;
            for end in memchr_iter(b'\n', piece) {
                if self.line.is_empty() && matches!(self.place, Place::BetweenStrings) {
                    each(&piece[start..end]);
                } else {
                    self.append(&piece[start..end]);
                    self.finish(&mut each);
                }
                start = end + 1;
            }
            self.append(&piece[start..]);
        }
    }

    /// Calls `each` with the unfinished line, and starts a new one.
    pub(super) fn finish(&mut self, mut each: impl FnMut(&[u8])) {
        each(&self.line);
        self.line.clear();
        self.scanned = 0;
        self.place = Place::BetweenStrings;
    }

    fn append(&mut self, bytes: &[u8]) {
        if matches!(self.place, Place::InDroppedLine) {
            return;
        }
        self.line.extend_from_slice(bytes);
        if self.scanned > 0 || self.line.len() > LONG_LINE {
            self.shorten_strings();
        }
        if self.line.len() > LONGEST_LINE {
            self.line.clear();
            self.place = Place::InDroppedLine;
        }
    }

    fn shorten_strings(&mut self) {
        while let Some(offset) = memchr(b'"', &self.line[self.scanned..]) {
            let mut quote = self.scanned + offset;
            if matches!(self.place, Place::BetweenStrings) {
                self.place = Place::InString { start: quote + 1 };
            } else if !ends_in_escape(&self.line[..quote]) {
                if let Some(end) = self.kept_end(quote) {
                    self.line.drain(end..quote);
                    quote = end;
                }
                self.place = Place::BetweenStrings;
            }
            self.scanned = quote + 1;
        }
        if let Some(end) = self.kept_end(self.line.len()) {
            // The next byte may be a quote that this backslash escapes.
            let escape = ends_in_escape(&self.line).then_some(b'\\');
            self.line.truncate(end);
            self.line.extend(escape);
            self.place = Place::InLongString { end };
        }
        self.scanned = self.line.len();
    }

    /// Where to cut the open string, which reaches `reach`, if it is too long.
    fn kept_end(&self, reach: usize) -> Option<usize> {
        match self.place {
            Place::InLongString { end } => Some(end),
            Place::InString { start } if reach - start > LONG_STRING => {
                // The longest escape has six bytes, so a cut after six plain ones splits none.
                let head = &self.line[start..start + LONG_STRING];
                let plain = head.windows(6).rposition(|bytes| !bytes.contains(&b'\\'));
                Some(plain.map_or(start, |at| start + at + 6))
            }
            _ => None,
        }
    }
}

fn ends_in_escape(bytes: &[u8]) -> bool {
    bytes.iter().rev().take_while(|byte| **byte == b'\\').count() % 2 == 1
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn split(text: &str, chunk: usize) -> Vec<Vec<u8>> {
        let (mut lines, mut found) = (Lines::default(), Vec::new());
        for bytes in text.as_bytes().chunks(chunk) {
            lines.feed(bytes, |line| found.push(line.to_vec()));
        }
        lines.finish(|line| found.push(line.to_vec()));
        found
    }

    #[test]
    fn a_long_string_is_shortened_and_its_neighbours_are_kept() {
        for filler in ["plain words ", "\"", "\\", "a \\\" \u{1} quoted phrase\n"] {
            let bulk = filler.repeat(LONG_LINE / filler.len() + 1);
            let text = format!("1\n{}\n2", json!({"a": "first", "b": bulk, "c": "last"}));
            let lines = split(&text, usize::MAX);
            assert_eq!(lines, split(&text, 4099), "the size of the reads changes nothing");
            assert_eq!((&lines[0][..], &lines[2][..]), (&b"1"[..], &b"2"[..]));
            assert!(lines[1].len() < LONG_STRING + 100);
            let record: Value = serde_json::from_slice(&lines[1]).unwrap();
            assert_eq!((&record["a"], &record["c"]), (&json!("first"), &json!("last")));
            assert!(bulk.starts_with(record["b"].as_str().unwrap()));
        }
    }

    #[test]
    fn a_line_that_cannot_be_shortened_costs_only_itself() {
        let text = format!("1\n{}\n2", "0".repeat(LONGEST_LINE + 3 * LONG_LINE));
        assert_eq!(split(&text, 1 << 16), [&b"1"[..], b"", b"2"]);
    }
}
