//! Cuts a short passage around a matching block: its best sentences, or it and what follows.

use super::matcher::{Grade, each_term};
use super::pieces::spaced;
use super::query::Query;
use super::score::Weights;
use crate::model::BlockId;
use crate::note::{Block, BlockKind, Note, Property};
use crate::text::fold::is_cjk;
use crate::text::head;
use crate::text::sentences::sentence_ends;
use std::ops::{Range, RangeInclusive};

/// A passage aims at this many bytes of text.
const USUAL: usize = 240;
/// One on a single line may have this many, since cutting it would not narrow its citation.
const ON_ONE_LINE: usize = 400;

pub(super) struct Excerpt {
    pub(super) blocks: RangeInclusive<BlockId>,
    pub(super) line: u32,
    pub(super) end_line: u32,
    pub(super) text: String,
    pub(super) matches: Vec<Range<usize>>,
}

/// A stretch of one block's text.
struct Part<'a> {
    block: Block<'a>,
    range: Range<usize>,
}

/// The passage for `best`. It opens with the heading `lead`, and a short one goes on through the
/// blocks that `may_join` it.
pub(super) fn around<'a>(
    best: Block<'a>,
    lead: Option<Block<'a>>,
    may_join: impl Fn(Block<'_>) -> bool,
    query: &Query,
    weights: &Weights,
) -> Excerpt {
    let range = best_window(best, query, weights);
    let lead = lead.filter(|heading| range.start == 0 && heading.text().len() < USUAL);
    let mut parts: Vec<Part<'_>> = lead.into_iter().map(Part::whole).collect();
    parts.push(Part { block: best, range });

    let note = best.note();
    let following = (best.id() + 1..note.blocks().len() as BlockId).map(|id| note.block(id));
    let mut length: usize = parts.iter().map(|part| part.range.len()).sum();
    for block in following {
        let Some(last) = parts.last().filter(|last| last.reaches_end()) else { break };
        let needs_body = last.block.is_heading() || last.block.text().ends_with(':');
        let leaves_section =
            block.is_heading() && block.parent().map(Block::id) != Some(last.block.id());
        if leaves_section || block.kind() == BlockKind::Rule || !may_join(block) {
            break;
        }
        let room = USUAL.saturating_sub(length);
        let end = match segments(block).take_while(|it| it.end <= room).last() {
            Some(fitting) => fitting.end,
            None if block.text().is_empty() => continue,
            None if needs_body && length < USUAL => segments(block).next().map_or(0, |it| it.end),
            None => break,
        };
        length += end + 1;
        parts.push(Part { block, range: 0..end });
    }

    let (first, last) = (&parts[0], &parts[parts.len() - 1]);
    let text = render(&parts);
    Excerpt {
        blocks: first.block.id()..=last.block.id(),
        line: first.first_line(),
        end_line: last.last_line(),
        matches: matches(&text, query),
        text,
    }
}

/// A property as `key: values`. Of many values, those that match come first.
pub(super) fn of_property(note: &Note, property: &Property, query: &Query) -> Excerpt {
    let mut values: Vec<&str> = property.values.iter().map(String::as_str).collect();
    if values.iter().map(|it| it.len()).sum::<usize>() > USUAL {
        values.sort_by_cached_key(|it| matches(it, query).is_empty());
    }
    let whole = format!("{}: {}", property.key, values.join(", "));
    let whole = whole.split_whitespace().collect::<Vec<_>>().join(" ");
    let text =
        head(&whole, ON_ONE_LINE).to_owned() + if whole.len() > ON_ONE_LINE { " …" } else { "" };
    let below = note.source.lines().skip(property.line as usize);
    let continued =
        below.take_while(|it| it.starts_with([' ', '\t']) || it.starts_with("- ")).count();
    let (line, end_line) = (property.line, property.line + continued as u32);
    Excerpt { blocks: 0..=0, line, end_line, matches: matches(&text, query), text }
}

/// The run of sentences that holds most of the query.
fn best_window(block: Block<'_>, query: &Query, weights: &Weights) -> Range<usize> {
    let text = block.text();
    let longest = if block.line() == block.last_line() { ON_ONE_LINE } else { USUAL };
    if text.len() <= longest {
        return 0..text.len();
    }
    // Each segment, with the term and the worth of each of its matches.
    let worths: Vec<_> = segments(block)
        .map(|range| {
            let mut found = Vec::new();
            query.matcher.scan(&text[range.clone()], |_, hit| {
                for (grade, &set) in hit.terms.iter().enumerate() {
                    found.extend(each_term(set).map(|term| (term, weights.of_match(term, grade))));
                }
            });
            (range, found)
        })
        .collect();
    let mut best = (0..0, f32::MIN);
    let mut terms = vec![0.0_f32; query.weights.len()];
    for (index, (first, found)) in worths.iter().enumerate() {
        if index > 0 && found.is_empty() {
            continue;
        }
        terms.fill(0.0);
        let mut window = first.clone();
        for (range, found) in worths[index..]
            .iter()
            .take_while(|it| it.0.end - first.start <= longest.max(first.len()))
        {
            window.end = range.end;
            found.iter().for_each(|&(term, worth)| terms[term] = terms[term].max(worth));
        }
        let quoted = query.phrases.iter().filter(|it| spaced(&text[window.clone()]).contains(*it));
        let worth = terms.iter().sum::<f32>() * (1 + quoted.count()) as f32;
        if worth > best.1 {
            best = (window, worth);
        }
    }
    // A window at the block's end has room for what leads up to it.
    let (mut window, _) = best;
    let earliest = worths.iter().find(|(range, _)| range.start + longest >= window.end);
    window.start = earliest.map_or(window.start, |(range, _)| range.start.min(window.start));
    window
}

/// A block's sentences, or the lines of code. One that is too long comes in pieces.
fn segments(block: Block<'_>) -> impl Iterator<Item = Range<usize>> {
    let text = block.text();
    let is_code = block.kind() == BlockKind::Fence;
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text[start..].trim_start();
        start = text.len() - rest.len();
        let head = head(rest, USUAL + USUAL / 4);
        let is_last = head.len() == rest.len();
        let natural = if is_code {
            head.find('\n')
        } else {
            sentence_ends(head).next().filter(|&end| end < head.len())
        };
        let length = natural
            .or(is_last.then_some(head.len()))
            .or_else(|| head.find('\n'))
            .or_else(|| head.rfind(|c: char| c.is_whitespace() || is_cjk(c)).filter(|&at| at > 0))
            .unwrap_or(head.len());
        start += length;
        (length > 0).then_some(start - length..start)
    })
}

impl<'a> Part<'a> {
    fn whole(block: Block<'a>) -> Self {
        Self { block, range: 0..block.text().len() }
    }

    fn reaches_end(&self) -> bool {
        self.block.text()[self.range.end..].trim_start().is_empty()
    }

    fn first_line(&self) -> u32 {
        if self.range.start == 0 { self.block.line() } else { self.line_at(self.range.start) }
    }

    fn last_line(&self) -> u32 {
        if self.reaches_end() { self.block.last_line() } else { self.line_at(self.range.end) }
    }

    fn line_at(&self, offset: usize) -> u32 {
        let block = self.block;
        let breaks = |text: &str| memchr::memchr_iter(b'\n', text.as_bytes()).count() as u32;
        let has_fence_lines = block.kind() == BlockKind::Fence
            && block.line() + breaks(block.text().trim_end()) < block.last_line();
        let line = block.line() + u32::from(has_fence_lines) + breaks(&block.text()[..offset]);
        line.min(block.last_line())
    }
}

/// One line of text. It keeps the marks that change the meaning: checkboxes and strikethrough.
fn render(parts: &[Part<'_>]) -> String {
    let mut out = String::new();
    for (index, part) in parts.iter().enumerate() {
        if index > 0 {
            let after_heading = parts[index - 1].block.is_heading();
            out.push_str(match part.block.kind() {
                _ if after_heading && !out.ends_with([':', '.', '?', '!']) => ": ",
                BlockKind::Item { .. } | BlockKind::Row if !after_heading => " • ",
                _ => " ",
            });
        }
        if let BlockKind::Item { task: Some(mark), .. } = part.block.kind() {
            out.extend(['[', mark, ']', ' ']);
        }
        if part.range.start > 0 {
            out.push_str("… ");
        }
        out.push_str(&part.block.inline().slice(part.range.clone()).with_strikes());
        if !part.reaches_end() {
            out.push_str(" …");
        }
    }
    out.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Related words are marked only where nothing closer explains why the passage was found.
fn matches(text: &str, query: &Query) -> Vec<Range<usize>> {
    let (mut close, mut related) = (Vec::new(), Vec::new());
    query.matcher.scan(text, |_, hit| {
        let is_close = hit.terms[Grade::Same as usize] | hit.terms[Grade::Begins as usize] != 0;
        let ranges: &mut Vec<Range<usize>> = if is_close { &mut close } else { &mut related };
        match ranges.last_mut().filter(|last| last.end >= hit.range.start) {
            Some(last) => last.end = last.end.max(hit.range.end),
            None => ranges.push(hit.range),
        }
    });
    if close.is_empty() { related } else { close }
}
