//! Removes what an author marked as private, and keeps every line in its place. Where it is unclear
//! whether text was meant to be hidden, it is hidden.
//!
//! [`marks`] finds the signs, [`code`] says which of them only stand in code, [`spans`] and
//! [`percents`] pair them, and [`blocks`] widens a tag to its block.

mod blocks;
mod code;
mod extent;
mod marks;
mod percents;
mod spans;
#[cfg(test)]
mod tests;

use super::directive::{self, Directive};
use super::line::count_line_ends;
use super::{Note, properties};
use extent::Hidden;
use marks::{Mark, Sign};
use std::borrow::Cow;
use std::ops::RangeInclusive;

#[derive(Default)]
pub(super) struct Visible<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) directives: Vec<Directive>,
    pub(super) key_rules: Option<RangeInclusive<u32>>,
    /// The line of a comment that never closes.
    pub(super) unclosed: Option<u32>,
}

/// What may be shown of `text`; `None` if all of it is private. `parse` is called only where a
/// block is tagged, to see how far the block reaches.
pub(super) fn hide(text: &str, parse: impl FnOnce(String) -> Note) -> Option<Visible<'_>> {
    let marks = marks::find(text);
    if properties::is_private(text) || marks.iter().any(|it| is_private_property(text, it)) {
        return None;
    }
    let hidden = spans::pair(text, &marks);
    let mut visible = without(text, &hidden)?;
    // A comment may stand before the properties, or open inside them.
    if !hidden.is_empty() && properties::is_private(&visible.text) {
        return None;
    }
    let tagged = tagged_lines(text, &marks, &hidden);
    if !tagged.is_empty() {
        blocks::remove(&mut visible, &tagged, parse)?;
    }
    Some(visible)
}

fn is_private_property(text: &str, mark: &Mark) -> bool {
    matches!(mark.sign, Sign::Word | Sign::Tag)
        && !mark.is_in_code()
        && properties::is_private_further_down(text, mark.line.clone())
}

/// `None` where a comment says that the whole note is private.
fn without<'a>(text: &'a str, hidden: &[Hidden]) -> Option<Visible<'a>> {
    let mut visible = Visible { text: Cow::Borrowed(text), ..Visible::default() };
    if hidden.is_empty() {
        return Some(visible);
    }
    let (mut out, mut copied) = (String::with_capacity(text.len()), 0);
    let (mut rules_start, mut counted, mut line) = (None, 0, 1);
    for Hidden { range, is_closed } in hidden {
        let (before, comment) = (&text[copied.min(range.start)..range.start], &text[range.clone()]);
        // Few comments need theirs.
        let mut line = || {
            line += count_line_ends(&text[counted..range.start]);
            counted = range.start;
            line
        };
        if !is_closed {
            visible.unclosed.get_or_insert_with(&mut line);
        }
        match inside(comment) {
            words if directive::comment_hides_note(words) => return None,
            "KEY-RULES:START" | "KEY-RULES: START" => rules_start = Some(line()),
            "KEY-RULES:END" | "KEY-RULES: END" if visible.key_rules.is_none() => {
                visible.key_rules = rules_start.map(|start| start..=line());
            }
            words if *is_closed => visible.directives.extend(Directive::read(words, line)),
            _ => {}
        }
        out.push_str(before);
        out.extend(std::iter::repeat_n('\n', count_line_ends(comment) as usize));
        copied = range.end;
        if out.is_empty() || out.ends_with([' ', '\n']) {
            copied = text.len() - text[copied..].trim_start_matches(' ').len();
        }
    }
    visible.text = Cow::Owned(out + &text[copied..]);
    Some(visible)
}

/// The words of a comment, without its signs.
fn inside(comment: &str) -> &str {
    if comment.starts_with('<') && !comment.starts_with("<!") {
        return "";
    }
    let words = comment.strip_prefix('[').and_then(|it| it.split_once("]:")).map(|it| it.1);
    let is_sign = |it: char| {
        it.is_whitespace()
            || matches!(it, '%' | '<' | '>' | '!' | '-' | '–' | '—' | '{' | '}' | '/' | '*')
    };
    match words {
        Some(words) => words.trim_matches(|it| is_sign(it) || "#()\"'".contains(it)),
        None => comment.trim_matches(is_sign),
    }
}

/// The lines on which a block is tagged private, in order. A comment may hold just the tag.
fn tagged_lines(text: &str, marks: &[Mark], hidden: &[Hidden]) -> Vec<u32> {
    let counts = |mark: &&Mark| {
        let around = hidden.get(hidden.partition_point(|it| it.range.end <= mark.range.start));
        let around = around.filter(|it| it.range.start <= mark.range.start);
        around.is_none_or(|it| inside(&text[it.range.clone()]).eq_ignore_ascii_case("#private"))
    };
    let tags = marks.iter().filter(|it| it.sign == Sign::Tag && !it.is_in_code()).filter(counts);
    let lines = tags.scan((0, 1), |(counted, line), tag| {
        *line += count_line_ends(&text[*counted..tag.line.start]);
        *counted = tag.line.start;
        Some(*line)
    });
    let mut lines: Vec<_> = lines.collect();
    lines.dedup();
    lines
}
