//! Writes a block's inline text and its marks.

use super::attributes::Attributes;
use super::{BlockKind, Builder, DEEPEST, Link, Mark, Outline, Style};
use crate::model::path::{extension, is_note_name};
use crate::note::link::{LinkForm, split_at_byte};
use pulldown_cmark::{Event, Tag};
use std::ops::Range;

/// An open inline element, and what its end has to do.
pub(super) enum Span {
    /// Ends the mark with this index.
    Marked(usize),
    /// Ends a mark whose inner text was not shown.
    Muted(Option<usize>),
    /// Writes these characters, which were no markup after all.
    Literal(&'static str),
}

impl Builder<'_> {
    /// Text that follows a nested block in a tight item has no paragraph of its own.
    fn prepare_text(&mut self, range: &Range<usize>) {
        if self.writing.is_none() {
            self.begin(BlockKind::Paragraph, range.start);
        }
        self.written_to = self.written_to.max(range.end);
    }

    pub(super) fn write(&mut self, text: &str) {
        if self.muted == 0 {
            self.parsed.outline.text.push_str(text);
        }
    }

    pub(super) fn leaf(&mut self, event: &Event<'_>, range: Range<usize>) {
        if matches!(event, Event::Html(_)) {
            return;
        }
        self.prepare_text(&range);
        match event {
            Event::Text(text) if range.start < self.attributes_end => {
                self.write(text.get(self.attributes_end - range.start..).unwrap_or(""));
            }
            Event::Text(text) => self.write(text),
            Event::Code(code) => self.code_span(code),
            Event::SoftBreak | Event::HardBreak => self.write("\n"),
            Event::InlineHtml(tag) => self.html_tag(tag),
            _ => {}
        }
    }

    fn code_span(&mut self, code: &str) {
        let mark = self.open_mark(Style::Code);
        if code.contains('`') {
            let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
            let ticks = "`".repeat(longest_run + 1);
            self.write(&format!("{ticks} {code} {ticks}"));
        } else {
            ["`", code, "`"].into_iter().for_each(|part| self.write(part));
        }
        self.close_mark(mark);
    }

    pub(super) fn open_mark(&mut self, style: Style) -> usize {
        let Outline { text, marks, .. } = &mut self.parsed.outline;
        marks.push(Mark { style, start: text.len() as u32, end: u32::MAX });
        marks.len() - 1
    }

    pub(super) fn close_mark(&mut self, mark: usize) {
        let Outline { text, marks, .. } = &mut self.parsed.outline;
        marks[mark].end = text.len() as u32;
    }

    pub(super) fn open_cell(&mut self) {
        let Outline { marks, nodes, .. } = &self.parsed.outline;
        if nodes.last().is_some_and(|row| (row.first_mark as usize) < marks.len()) {
            self.write(" | ");
        }
        let mark = self.open_mark(Style::Cell);
        self.spans.push(Span::Marked(mark));
    }

    pub(super) fn open_style(&mut self, style: Style, range: Range<usize>) {
        self.prepare_text(&range);
        let (before, written) = (&self.source.text[..range.start], &self.source.text[range]);
        let span = match literal_marks(style, before, written) {
            Some(marks) => {
                self.write(marks);
                Span::Literal(marks)
            }
            None if self.spans.len() >= DEEPEST / 2 => Span::Literal(""),
            None => Span::Marked(self.open_mark(style)),
        };
        self.spans.push(span);
    }

    pub(super) fn open_link(&mut self, tag: &Tag<'_>, range: Range<usize>) {
        self.prepare_text(&range);
        let source = self.source;
        let (written, after) = (&source.text[range.clone()], &source.text[range.end..]);
        let Some(link) = Link::new(tag, written, after, self.line_at(range.start)) else {
            self.write(written);
            self.muted += 1;
            return self.spans.push(Span::Muted(None));
        };
        let mark = self.open_mark(Style::Link(self.parsed.links.len() as u32));
        let shown = match link.form {
            LinkForm::Wiki if link.is_embed && is_attachment(&link.target) => Some(""),
            LinkForm::Wiki => Some(shown_by_wikilink(written)),
            _ => link.is_embed.then_some(""),
        };
        self.write(shown.unwrap_or(""));
        self.muted += usize::from(shown.is_some());
        self.spans.push(shown.map_or(Span::Marked(mark), |_| Span::Muted(Some(mark))));
        self.parsed.links.push(link);
    }

    /// An attribute list may follow at `end`, as in `![](a.png){ width=300 }` or `[](){#id}`.
    pub(super) fn close_link(&mut self, end: usize) {
        self.close_span();
        if let Some(list) = Attributes::opening(&self.source.text[end..]) {
            self.parsed.anchors.extend(list.id.map(Box::from));
            self.attributes_end = end + list.length;
        }
    }

    pub(super) fn close_span(&mut self) {
        match self.spans.pop() {
            Some(Span::Marked(mark)) => self.close_mark(mark),
            Some(Span::Muted(mark)) => {
                self.muted -= 1;
                mark.into_iter().for_each(|mark| self.close_mark(mark));
            }
            Some(Span::Literal(marks)) => self.write(marks),
            None => {}
        }
    }

    /// An HTML tag may never be closed.
    pub(super) fn close_open_spans(&mut self) {
        let Outline { text, marks, nodes, .. } = &mut self.parsed.outline;
        let first = nodes.last().map_or(0, |node| node.first_mark as usize);
        marks[first..].iter_mut().for_each(|mark| mark.end = mark.end.min(text.len() as u32));
    }
}

/// The marks of `2*3*4`, `src/*.rs`, `__init__` and `~one~` are part of the text.
fn literal_marks(style: Style, before: &str, written: &str) -> Option<&'static str> {
    let is_identifier = || written.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    let is_joined = before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '/');
    match style {
        Style::Emphasis if is_joined && written.starts_with('*') => Some("*"),
        Style::Strong if written.starts_with("__") && is_identifier() => Some("__"),
        Style::Strike if !written.starts_with("~~") => Some("~"),
        _ => None,
    }
}

fn is_attachment(target: &str) -> bool {
    let is_extension =
        |it: &str| it.len() <= 10 && it.starts_with(|c: char| c.is_ascii_lowercase());
    extension(target).is_some_and(is_extension) && !is_note_name(target)
}

fn shown_by_wikilink(written: &str) -> &str {
    let inside = written.trim_start_matches(['!', '[']).trim_end_matches(']');
    let (target, alias) = split_at_byte(inside, b'|');
    match alias.trim() {
        "" => target.trim_end_matches('\\').trim().trim_start_matches('#'),
        alias => alias,
    }
}
