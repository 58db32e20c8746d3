//! Tells code from prose for hiding. A stray backtick or fence must not expose a comment, so text
//! counts as code only where its signs leave no doubt.

use crate::note::fence::{Fences, Opening};
use crate::note::line::{Line, code_span_length, line_start, lines_from, list_marker};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    Prose,
    Span,
    /// A fenced block, known by its offset.
    Fence(usize),
}

/// Which fenced blocks count as code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trust {
    All,
    /// Where a fence was left open, any opening may be paired with the wrong line.
    PlainCode,
}

/// The stretches of a text that are code, in order.
pub(super) struct Code(Vec<(Range<usize>, Setting)>);

impl Code {
    pub(super) fn of(text: &str) -> Self {
        let mut code = Self(Vec::new());
        if code.add(text, 0, Trust::All).is_none() {
            code.0.clear();
            code.add(text, 0, Trust::PlainCode);
        }
        code
    }

    pub(super) fn setting_at(&self, offset: usize) -> Setting {
        let next = self.0.get(self.0.partition_point(|(range, _)| range.end <= offset));
        next.filter(|(range, _)| range.start <= offset).map_or(Setting::Prose, |it| it.1)
    }

    /// Adds the code from `start` on. `None` where all fences were trusted, and one was left open.
    fn add(&mut self, text: &str, mut start: usize, trust: Trust) -> Option<()> {
        let (mut fences, mut is_in_span) = (Fences::new(text), false);
        while let Some(line) = lines_from(text, start).next() {
            let mut next = line.next;
            match Opening::of(&line) {
                Some(opening) if trust == Trust::All => {
                    next = fences.end(opening, line.next)?;
                    match holds_opening(&text[line.next..next], &line) {
                        false => self.0.push((start..next, Setting::Fence(start))),
                        true if is_of_language(&line, &["markdown", "md"]) => {
                            self.add(&text[..next], line.next, Trust::PlainCode);
                        }
                        true => return None,
                    }
                }
                Some(opening) => {
                    let end = fences.end(opening, line.next);
                    if let Some(end) =
                        end.filter(|&end| is_plain_code(&text[line.next..end], &line))
                    {
                        self.0.push((start..end, Setting::Fence(start)));
                        next = end;
                    }
                }
                None => {
                    // A span may wrap onto the next lines, up to the end of its paragraph.
                    is_in_span &= !line.content.is_empty() && list_marker(line.content).is_none();
                    match spans(line.whole, start) {
                        None => is_in_span = !is_in_span,
                        Some(_) if is_in_span => {}
                        Some(spans) => {
                            self.0.extend(spans.into_iter().map(|it| (it, Setting::Span)))
                        }
                    }
                }
            }
            start = if is_in_span { next } else { next_line_with_sign(text, next) };
        }
        Some(())
    }
}

/// Where the first line that could open code begins, from the one at `start` on.
fn next_line_with_sign(text: &str, start: usize) -> usize {
    let sign = memchr::memchr2(b'`', b'~', &text.as_bytes()[start..]);
    sign.map_or(text.len(), |sign| line_start(text, start + sign))
}

fn is_of_language(opening: &Line<'_>, names: &[&str]) -> bool {
    names.contains(&opening.content.rsplit(['`', '~']).next().unwrap_or_default().trim())
}

/// Whether fenced code holds a line that opens code of its own.
fn holds_opening(code: &str, opening: &Line<'_>) -> bool {
    let content = list_marker(opening.content).map_or(opening.content, |it| it.rest);
    let signs = &content[..content.len() - content.trim_start_matches(['`', '~']).len()];
    let mut rests = lines_from(code, 0).filter_map(|line| line.content.strip_prefix(signs));
    rests.any(|language| language.contains(char::is_alphabetic))
}

/// Whether nothing in `code` looks like hiding. `%%i` and `%%time` do not, nor a diagram's comment.
fn is_plain_code(code: &str, opening: &Line<'_>) -> bool {
    let is_diagram = is_of_language(opening, &["mermaid"]);
    let is_plain = |line: &str| {
        let opens_word = |(at, _): (usize, &str)| {
            line[at + 2..].starts_with(|it: char| it.is_alphanumeric() || it == '~')
                && !line[..at].ends_with(char::is_alphanumeric)
        };
        (is_diagram && line.strip_prefix("%%").is_some_and(|it| !it.trim().is_empty()))
            || (line.match_indices("%%").all(opens_word)
                && !has_other_clue(line)
                && (is_diagram || !line.contains("-->")))
    };
    !holds_opening(code, opening) && lines_from(code, 0).all(|line| is_plain(line.content))
}

fn has_other_clue(line: &str) -> bool {
    let clues = ["<!", "{/*", "]: ", "rivate", "RIVATE", "_COMMENT", "comment %}", "wiki"];
    clues.iter().any(|clue| line.contains(clue))
}

/// The code spans of the line that starts at `start`; `None` if one of them does not close.
fn spans(line: &str, start: usize) -> Option<Vec<Range<usize>>> {
    let (mut spans, mut at) = (Vec::new(), 0);
    while let Some(gap) = memchr::memchr(b'`', &line.as_bytes()[at..]) {
        at += gap;
        if line[..at].ends_with('\\') {
            at += 1;
            continue;
        }
        let span = &line[at..at + code_span_length(&line[at..])];
        if span.bytes().all(|byte| byte == b'`') {
            return None;
        }
        spans.push(start + at..start + at + span.len());
        at += span.len();
    }
    Some(spans)
}
