//! Pairs the `%%` of Obsidian's comments. The same sign opens and closes, and it also stands in
//! `100%%` and `%%i`, so one wrong pairing would turn every later comment inside out. Where two
//! pairings are possible, all that either would hide is hidden.

use super::code::Setting;
use super::extent::{Hidden, paragraph_end, share_a_paragraph};
use super::marks::{Mark, Sign};
use std::ops::Range;

pub(super) struct Percents<'a> {
    text: &'a str,
    all: Vec<&'a Mark>,
    /// Those outside code.
    in_prose: Vec<&'a Mark>,
    /// The offsets of those that look like one end of a comment of several lines.
    lone: Vec<usize>,
}

impl<'a> Percents<'a> {
    pub(super) fn new(text: &'a str, marks: &'a [Mark]) -> Self {
        let all: Vec<_> = marks.iter().filter(|it| it.sign == Sign::Percents).collect();
        let in_prose = all.iter().copied().filter(|it| it.setting == Setting::Prose).collect();
        let mut percents = Self { text, all, in_prose, lone: Vec::new() };
        let lines = percents.in_prose.chunk_by(|a, b| a.line == b.line);
        let lone = lines.filter(|line| line.len() % 2 == 1 && !percents.may_be_text(line[0]));
        percents.lone = lone.map(|line| line[0].range.start).collect();
        percents
    }

    pub(super) fn hidden_by(&self, open: &'a Mark) -> Option<Hidden> {
        if open.is_in_code() {
            return None;
        }
        match self.closer(open) {
            Some(close) => Some(Hidden::closed(open, close)),
            None => self.reach_unclosed(open).map(|end| Hidden::unclosed(open, end)),
        }
    }

    /// For a sign inside other `hidden` text: its comment, if that closes further
    /// on. Of the signs in that text, only the last of an odd number can be such a one.
    pub(super) fn hidden_across(&self, open: &'a Mark, hidden: Range<usize>) -> Option<Hidden> {
        let before = |offset| self.in_prose.partition_point(|it| it.range.start < offset);
        let inside = &self.in_prose[before(hidden.start)..before(hidden.end)];
        let is_left_open = inside.len() % 2 == 1 && inside.last()?.range == open.range;
        let closer =
            || self.closer(open).filter(|close| !close.opens_line || self.ends_line(close));
        is_left_open.then(closer)?.map(|close| Hidden::closed(open, close))
    }

    fn closer(&self, open: &'a Mark) -> Option<&'a Mark> {
        let later = after(&self.in_prose, open);
        let close = *later.first()?;
        let on_its_line = first_line(later);
        let last = *on_its_line.last()?;
        let is_paired_there = on_its_line.len().is_multiple_of(2);
        if close.line == open.line {
            // In `100%% sure %% a comment %%` the first sign is the odd one out.
            let is_odd_one = is_paired_there && self.may_be_text(open);
            return Some(if is_odd_one { self.widened(last) } else { close });
        }
        let is_near = share_a_paragraph(self.text, open, close);
        let is_unlikely = is_paired_there || self.may_be_text(close) && !self.ends_line(close);
        if self.may_be_text(open) && (is_unlikely || self.follows_number(open) && !is_near) {
            return None;
        }
        let mut passed = after(&self.all, open).iter().take_while(|it| it.range != close.range);
        let closed_in_code = passed.any(|it| {
            it.setting == Setting::Span
                && self.before(it).ends_with(' ')
                && self.rest(it).starts_with(' ')
        });
        let lone_after = self.lone.len() - self.lone.partition_point(|&it| it < close.line.end);
        let is_usual = open.opens_line || (is_near && !self.may_be_text(open));
        let may_open = !is_usual || lone_after % 2 == 1;
        Some(match is_paired_there || closed_in_code || may_open || is_unlikely {
            true => self.widened(last),
            false => close,
        })
    }

    /// `close` may as well open a comment. This is the first sign from there that surely closes.
    fn widened(&self, mut close: &'a Mark) -> &'a Mark {
        while close.opens_line || !self.ends_line(close) {
            let next_line = first_line(after(&self.in_prose, close));
            match next_line.last() {
                Some(last) if next_line.len() % 2 == 1 => close = last,
                _ => break,
            }
        }
        close
    }

    /// Obsidian shows a comment that never closes inside a line. Its author meant to hide it.
    fn reach_unclosed(&self, open: &Mark) -> Option<usize> {
        if open.opens_line {
            Some(self.text.len())
        } else if self.follows_number(open) {
            None
        } else if !self.may_be_text(open) {
            Some(paragraph_end(self.text, open))
        } else {
            self.before(open).ends_with([' ', '\t']).then_some(open.line.end)
        }
    }

    /// As in `100%%` or `%%i`.
    fn may_be_text(&self, mark: &Mark) -> bool {
        let opens_word = self.rest(mark).starts_with(|it: char| !it.is_whitespace());
        !mark.opens_line && (self.follows_number(mark) || opens_word)
    }

    fn follows_number(&self, mark: &Mark) -> bool {
        self.before(mark).ends_with(|it: char| it.is_ascii_digit() || it == '%')
    }

    fn ends_line(&self, mark: &Mark) -> bool {
        self.rest(mark).trim_start().is_empty()
    }

    fn before(&self, mark: &Mark) -> &str {
        &self.text[mark.line.start..mark.range.start]
    }

    fn rest(&self, mark: &Mark) -> &str {
        &self.text[mark.range.end..mark.line.end]
    }
}

fn after<'m, 'a>(marks: &'m [&'a Mark], mark: &Mark) -> &'m [&'a Mark] {
    &marks[marks.partition_point(|it| it.range.start <= mark.range.start)..]
}

/// Those that share the line of the first.
fn first_line<'m, 'a>(marks: &'m [&'a Mark]) -> &'m [&'a Mark] {
    &marks[..marks.partition_point(|it| it.line == marks[0].line)]
}
