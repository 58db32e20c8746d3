//! Finds fenced code by its lines. Hiding and repair share it, so they agree on what is code.

use super::line::{Line, lines_from, list_marker};

/// The line that opens fenced code.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    mark: u8,
    length: usize,
    quotes: usize,
    is_nested: bool,
}

impl Opening {
    pub(super) fn of(line: &Line<'_>) -> Option<Self> {
        // Most lines reach a letter first, which no bullet holds.
        let first = line.content.bytes().find(|it| it.is_ascii_alphabetic() || b"`~".contains(it));
        first.filter(|byte| !byte.is_ascii_alphabetic())?;
        let marker = list_marker(line.content);
        let content = marker.map_or(line.content, |marker| marker.rest);
        let mark = content.bytes().next().filter(|byte| b"`~".contains(byte))?;
        let length = content.bytes().take_while(|&byte| byte == mark).count();
        // A second run on the line makes it a code span, or struck text.
        let opens = length >= 3 && !content.as_bytes()[length..].contains(&mark);
        let is_nested = marker.is_some() || line.indent >= 2;
        opens.then_some(Self { mark, length, quotes: line.quotes, is_nested })
    }

    pub(super) fn is_closed_by(self, line: &Line<'_>) -> bool {
        let content = line.content.trim_end();
        content.len() >= self.length
            && content.bytes().all(|byte| byte == self.mark)
            && line.quotes == self.quotes
            && (self.is_nested || line.indent < 4)
    }

    /// Whether the quote or list item that holds the fence is over.
    fn is_left_by(self, line: &Line<'_>, after_blank: bool) -> bool {
        let starts_block = || line.content.starts_with("##") || list_marker(line.content).is_some();
        line.quotes < self.quotes
            || (self.is_nested && after_blank && line.indent == 0 && starts_block())
    }
}

/// Pairs the fences of one text.
pub(super) struct Fences<'a> {
    text: &'a str,
    misses: usize,
}

impl<'a> Fences<'a> {
    /// Each fence that never closes costs a look at the rest of the text.
    const MOST_MISSES: usize = 16;

    pub(super) fn new(text: &'a str) -> Self {
        Self { text, misses: 0 }
    }

    /// The offset past the line that closes a fence whose code starts at `start`.
    pub(super) fn end(&mut self, opening: Opening, start: usize) -> Option<usize> {
        if self.misses == Self::MOST_MISSES {
            return None;
        }
        let mut after_blank = false;
        for line in lines_from(self.text, start) {
            if opening.is_closed_by(&line) {
                return Some(line.next);
            } else if opening.is_left_by(&line, after_blank) {
                return None;
            }
            after_blank = line.content.is_empty();
        }
        self.misses += 1;
        None
    }
}
