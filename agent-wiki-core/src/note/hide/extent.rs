//! A stretch of hidden text, and how far one may reach.

use super::marks::Mark;
use crate::note::line::{lines_from, list_marker};
use std::ops::Range;

pub(super) struct Hidden {
    pub(super) range: Range<usize>,
    pub(super) is_closed: bool,
}

impl Hidden {
    pub(super) fn closed(open: &Mark, close: &Mark) -> Self {
        Self { range: open.range.start..close.range.end, is_closed: true }
    }

    pub(super) fn unclosed(open: &Mark, end: usize) -> Self {
        Self { range: open.range.start..end, is_closed: false }
    }
}

/// The end of the paragraph or list item in which `mark` stands.
pub(super) fn paragraph_end(text: &str, mark: &Mark) -> usize {
    let goes_on = |content: &str| {
        !content.is_empty() && list_marker(content).is_none() && !content.starts_with(['#', '|'])
    };
    let lines = lines_from(text, mark.line.end + 1).take_while(|line| goes_on(line.content));
    lines.fold(mark.line.end, |end, line| end + 1 + line.whole.len())
}

pub(super) fn share_a_paragraph(text: &str, first: &Mark, second: &Mark) -> bool {
    let between = text.get(first.line.end + 1..second.line.start).unwrap_or_default();
    lines_from(between, 0).all(|line| !line.content.is_empty())
}
