//! Removes `%% comments %%` and HTML comments outside code, and keeps every line in its place.
//! Where it is unclear whether text is a comment, it is hidden.

use super::Directive;
use super::fence::{Fences, Opening};
use super::line::{Line, code_span_length, count_line_ends, lines_from, list_marker};
use memchr::memmem;
use std::borrow::Cow;
use std::cell::LazyCell;
use std::ops::{Range, RangeInclusive};

#[derive(Default)]
pub(super) struct Visible<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) directives: Vec<Directive>,
    pub(super) key_rules: Option<RangeInclusive<u32>>,
    /// The line of a comment that never closes.
    pub(super) unclosed: Option<u32>,
}

pub(super) fn hide(text: &str) -> Visible<'_> {
    let mut visible = Visible { text: Cow::Borrowed(text), ..Visible::default() };
    let comments = Scanner::new(text).comments();
    if comments.is_empty() {
        return visible;
    }
    let (mut out, mut copied, mut line) = (String::with_capacity(text.len()), 0, 1);
    let mut rules_start = None;
    for range in comments {
        let (before, comment) = (&text[copied..range.start], &text[range.clone()]);
        line += count_line_ends(before);
        let inside = inside(comment);
        visible.unclosed = visible.unclosed.or(inside.is_none().then_some(line));
        match inside.and_then(|it| it.split_once(':')).map(|(key, rest)| (key, rest.trim())) {
            Some(("KEY-RULES", "START")) => rules_start = Some(line),
            Some(("KEY-RULES", "END")) if visible.key_rules.is_none() => {
                visible.key_rules = rules_start.map(|start| start..=line);
            }
            Some((key, words)) if key.eq_ignore_ascii_case("agent-wiki") => {
                visible.directives.push(Directive { words: words.to_lowercase(), line });
            }
            _ => {}
        }
        out.push_str(before);
        let hidden_lines = count_line_ends(comment);
        out.extend(std::iter::repeat_n('\n', hidden_lines as usize));
        line += hidden_lines;
        copied = range.end;
        if out.is_empty() || out.ends_with([' ', '\n']) {
            copied = text.len() - text[copied..].trim_start_matches(' ').len();
        }
    }
    visible.text = Cow::Owned(out + &text[copied..]);
    visible
}

/// `None` for a comment that does not close.
fn inside(comment: &str) -> Option<&str> {
    let (open, close) = if comment.starts_with('%') { ("%%", "%%") } else { ("<!", "-->") };
    Some(comment.strip_prefix(open)?.strip_suffix(close)?.trim_start_matches('-').trim())
}

struct Scanner<'a> {
    text: &'a str,
    fences: Fences<'a>,
    /// The offset of every `%%`, and of every `-->`.
    percents: Vec<usize>,
    arrows: Vec<usize>,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str) -> Self {
        let all = |mark: &str| memmem::find_iter(text.as_bytes(), mark).collect();
        Self { text, fences: Fences::new(text), percents: all("%%"), arrows: all("-->") }
    }

    fn comments(mut self) -> Vec<Range<usize>> {
        let mut comments = Vec::new();
        if self.percents.is_empty() && memmem::find(self.text.as_bytes(), b"<!--").is_none() {
            return comments;
        }
        let mut at = 0;
        while let Some((start, line)) = self.next_marked_line(at) {
            if at <= start {
                let code_end = Opening::of(&line).and_then(|it| self.fences.end(it, line.next));
                at = code_end.unwrap_or(start);
            }
            let end = start + line.whole.len();
            let first = LazyCell::new(|| {
                end - list_marker(line.content).map_or(line.content, |marker| marker.rest).len()
            });
            while let Some(found) = self.next_mark(at..end) {
                let rest = &self.text[found..end];
                let comment_end = if rest.starts_with("<!--") {
                    self.html_end(found).or((found == *first).then_some(self.text.len()))
                } else if rest.starts_with("%%") && found == *first {
                    Some(self.block_end(found, &line))
                } else if rest.starts_with("%%") {
                    self.inline_end(found, end)
                } else {
                    None
                };
                comments.extend(comment_end.map(|comment_end| found..comment_end));
                let is_code = rest.starts_with('`') && !self.text[..found].ends_with('\\');
                at = comment_end
                    .unwrap_or_else(|| found + if is_code { code_span_length(rest) } else { 1 });
            }
            at = at.max(line.next);
        }
        comments
    }

    /// The line of the next mark, and the offset at which it starts.
    fn next_marked_line(&self, from: usize) -> Option<(usize, Line<'a>)> {
        let mark = self.next_mark(from..self.text.len())?;
        let start = memchr::memrchr(b'\n', &self.text.as_bytes()[..mark]).map_or(0, |end| end + 1);
        Some((start, lines_from(self.text, start).next()?))
    }

    /// Of a comment, a code span or a fence.
    fn next_mark(&self, within: Range<usize>) -> Option<usize> {
        // A single `%` is no mark, and URLs are full of them.
        let percents =
            self.percents_from(within.start).first().copied().filter(|&at| at < within.end);
        let before = self.text.as_bytes().get(within.start..percents.unwrap_or(within.end))?;
        memchr::memchr3(b'<', b'`', b'~', before).map(|at| within.start + at).or(percents)
    }

    fn percents_from(&self, start: usize) -> &[usize] {
        &self.percents[self.percents.partition_point(|&at| at < start)..]
    }

    fn html_end(&self, start: usize) -> Option<usize> {
        self.arrows.get(self.arrows.partition_point(|&at| at < start)).map(|at| at + "-->".len())
    }

    /// A comment that opens its line may hold code, and a `%%` in that code does not close it.
    fn block_end(&mut self, start: usize, first: &Line<'_>) -> usize {
        let mut from = start + 2;
        let mut line_start = first.next;
        for line in lines_from(self.text, first.next) {
            if self.percents_from(from).first().is_none_or(|&close| close < line_start) {
                break;
            }
            if from <= line_start
                && let Some(end) = Opening::of(&line).and_then(|it| self.fences.end(it, line.next))
                && !self.text[line.next..end].lines().any(|code| code.trim() == "%%")
            {
                from = end;
            }
            line_start = line.next;
        }
        self.percents_from(from).first().map_or(self.text.len(), |close| close + 2)
    }

    /// Obsidian shows a comment that opens inside a line and closes on another, or never. Its
    /// author meant it to be hidden all the same.
    fn inline_end(&self, start: usize, line_end: usize) -> Option<usize> {
        let later = self.percents_from(start + 2);
        let is_sign = self.text[..start].ends_with(|c: char| c.is_ascii_digit() || c == '%');
        match later.first() {
            Some(&close) if close < line_end => Some(close + 2),
            _ if is_sign => None,
            Some(&close) if later.len() % 2 == 1 && !self.is_in_later_code(line_end, close) => {
                Some(close + 2)
            }
            _ => self.text[..start].ends_with([' ', '\t']).then_some(line_end),
        }
    }

    fn is_in_later_code(&self, from: usize, at: usize) -> bool {
        memchr::memchr_iter(b'`', &self.text.as_bytes()[from..at]).count() % 2 == 1
    }
}
