//! Pairs the signs that open and close hidden text.

use super::code::Setting;
use super::extent::{Hidden, paragraph_end, share_a_paragraph};
use super::marks::{Mark, Pair, Sign};
use super::percents::Percents;

/// The stretches to hide, in order and apart.
pub(super) fn pair(text: &str, marks: &[Mark]) -> Vec<Hidden> {
    let percents = Percents::new(text, marks);
    let mut brackets = Brackets { text, marks, never_closed: Vec::new() };
    let mut hidden: Vec<Hidden> = Vec::new();
    for (index, mark) in marks.iter().enumerate() {
        let last = hidden.last().map_or(0..0, |last| last.range.clone());
        // Comments of two sorts may overlap, so a sign in hidden text can open one that goes on.
        let (shown_from, is_inside) = (last.end, mark.range.start < last.end);
        let found = match mark.sign {
            Sign::Percents if is_inside && text[last.start..].starts_with("%%") => None,
            Sign::Percents if is_inside => percents.hidden_across(mark, last),
            Sign::Percents => percents.hidden_by(mark),
            Sign::Open(pair) if is_inside => brackets.hidden_across(index, pair, shown_from),
            Sign::Open(pair) => brackets.hidden_by(index, pair),
            Sign::Definition if !is_inside => definition(text, mark),
            // Its opening is mistyped, or stood in an earlier message.
            Sign::Close(Pair::Private) if !is_inside && mark.setting == Setting::Prose => {
                let start = text[shown_from..mark.range.start].rfind("\n\n").map_or(0, |it| it + 2);
                Some(Hidden { range: shown_from + start..mark.range.end, is_closed: true })
            }
            _ => None,
        };
        match (found, hidden.last_mut()) {
            (Some(found), Some(last)) if is_inside => last.range.end = found.range.end,
            (found, _) => hidden.extend(found),
        }
    }
    hidden
}

fn definition(text: &str, mark: &Mark) -> Option<Hidden> {
    (mark.opens_line && !mark.is_in_code()).then(|| {
        let is_whole = text[mark.line.clone()].trim_end().ends_with([')', '"', '\'']);
        let end = if is_whole { mark.line.end } else { paragraph_end(text, mark) };
        Hidden { range: mark.range.start..end, is_closed: true }
    })
}

/// Pairs the signs that differ at their two ends.
struct Brackets<'a> {
    text: &'a str,
    marks: &'a [Mark],
    /// The pairs of which no closing sign is left in prose, so that none is looked for twice.
    never_closed: Vec<Pair>,
}

impl<'a> Brackets<'a> {
    fn hidden_by(&mut self, index: usize, pair: Pair) -> Option<Hidden> {
        let open = &self.marks[index];
        let is_escaped = self.text[..open.range.start].ends_with('\\');
        let must_close_nearby = match open.setting {
            Setting::Span => return None,
            // People wrap a secret in the tag wherever it stands.
            Setting::Fence(_) if pair != Pair::Private => return None,
            Setting::Fence(_) => true,
            Setting::Prose => is_escaped,
        };
        if must_close_nearby {
            let close = self.next(index, pair).filter(|it| it.sign == Sign::Close(pair))?;
            let is_near = close.setting == open.setting
                && (!is_escaped || share_a_paragraph(self.text, open, close));
            return is_near.then(|| Hidden::closed(open, close));
        }
        Some(match (self.closer(index, pair), pair) {
            (Some(close), _) => Hidden::closed(open, close),
            (None, Pair::Private) => Hidden::unclosed(open, self.text.len()),
            (None, _) if open.opens_line => Hidden::unclosed(open, self.text.len()),
            (None, Pair::Html) => Hidden::unclosed(open, paragraph_end(self.text, open)),
            (None, _) => return None,
        })
    }

    /// For a sign inside hidden text that ends at `end`: its pair, if that closes further on.
    fn hidden_across(&self, index: usize, pair: Pair, end: usize) -> Option<Hidden> {
        let open = Some(&self.marks[index]).filter(|it| it.setting == Setting::Prose)?;
        let close = self.next(index, pair).filter(|it| it.sign == Sign::Close(pair))?;
        (close.range.end > end && close.setting == Setting::Prose)
            .then(|| Hidden::closed(open, close))
    }

    fn later(&self, index: usize, pair: Pair) -> impl Iterator<Item = &'a Mark> + use<'a> {
        let of_pair = move |it: &&Mark| it.sign == Sign::Open(pair) || it.sign == Sign::Close(pair);
        self.marks[index + 1..].iter().filter(of_pair)
    }

    fn next(&self, index: usize, pair: Pair) -> Option<&'a Mark> {
        self.later(index, pair).next()
    }

    /// A comment may hold code, such as a diagram with arrows, and another comment.
    fn closer(&mut self, index: usize, pair: Pair) -> Option<&'a Mark> {
        if self.never_closed.contains(&pair) {
            return None;
        }
        let mut in_prose =
            self.later(index, pair).filter(|it| it.setting == Setting::Prose).peekable();
        let mut depth = 1;
        while let Some(mark) = in_prose.next() {
            depth += if mark.sign == Sign::Open(pair) { 1 } else { -1 };
            // HTML comments do not nest, so a second opening may be a mere mention.
            let closes_again = in_prose.peek().is_some_and(|next| next.sign == Sign::Close(pair));
            if mark.sign == Sign::Close(pair)
                && (depth == 0 || (pair != Pair::Private && !closes_again))
            {
                return Some(mark);
            }
        }
        self.never_closed.push(pair);
        None
    }
}
