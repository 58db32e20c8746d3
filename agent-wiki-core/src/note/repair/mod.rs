//! Rewrites Markdown as people type it into the CommonMark that they meant. Only the parser sees
//! the result, so lines may be added; `line_starts` leads back to the file's.

mod headings;
mod inline;
mod lists;

use super::dialect::{Dialect, logseq};
use super::fence::{Fences, Opening};
use super::line::{Line, ListMarker, count_line_ends, lines_from, list_marker};
use crate::text::dates::find_date;
use crate::text::head;
use lists::Nesting;

#[derive(Default)]
pub(super) struct Repaired {
    pub(super) text: String,
    /// Where each line of the file starts in `text`.
    pub(super) line_starts: Vec<u32>,
    /// The lines in bold that were made headings.
    pub(super) bold_headings: Vec<u32>,
    /// The line of the first fence that never closes. What follows it is read as text.
    pub(super) unclosed_fence: Option<u32>,
    /// The dialect that its lines show, which has to be translated before they can be repaired.
    pub(super) dialect: Dialect,
}

/// What the last line was.
#[derive(Clone, Copy, PartialEq, Eq)]
enum After {
    /// A blank line, a heading, a rule or a fence: the next line starts afresh.
    Break,
    /// The first line of a paragraph.
    Opening,
    Text,
    Item,
    Table,
    Html,
    IndentedCode,
}

struct Repair<'a> {
    source: &'a str,
    out: Repaired,
    fences: Fences<'a>,
    nesting: Nesting,
    bookkeeping: logseq::Bookkeeping,
    previous: Line<'a>,
    after: After,
    last_bullet: Option<char>,
    /// The fence that is being copied: the offset of its end, and its old and new indent.
    code: Option<(usize, usize, usize)>,
}

/// The note's body starts at `body`.
pub(super) fn repair(source: &str, body: usize) -> Repaired {
    let mut repair = Repair {
        source,
        out: Repaired {
            text: String::with_capacity(source.len() - body + 64),
            line_starts: Vec::with_capacity(count_line_ends(source) as usize + 1),
            ..Repaired::default()
        },
        fences: Fences::new(source),
        nesting: Nesting::default(),
        bookkeeping: logseq::Bookkeeping::default(),
        previous: Line::default(),
        after: After::Break,
        last_bullet: None,
        code: None,
    };
    repair.out.line_starts.resize(count_line_ends(&source[..body]) as usize, 0);
    for line in lines_from(source, body) {
        repair.out.line_starts.push(repair.out.text.len() as u32);
        repair.line(&line);
        repair.previous = line;
    }
    repair.out
}

impl<'a> Repair<'a> {
    fn line(&mut self, line: &Line<'a>) {
        if let Some((end, old_indent, new_indent)) = self.code {
            self.code = self.code.filter(|_| line.next < end);
            return self.copy_code(line, old_indent, new_indent);
        }
        if line.whole.is_empty() && self.previous.quotes == 0 {
            // These are half of all lines, so they get a fast path.
            self.out.text.push('\n');
            return self.after_blank();
        }
        if line.quotes != self.previous.quotes {
            return self.change_quotes(line);
        }
        self.block(line);
    }

    /// A quote inside a list item belongs to the item. Any other starts or ends with no list open.
    fn change_quotes(&mut self, line: &Line<'a>) {
        let is_in_item = line.quote_prefix.starts_with([' ', '\t'])
            || self.previous.quote_prefix.starts_with([' ', '\t']);
        if !is_in_item {
            self.nesting.clear();
        }
        if line.quotes > self.previous.quotes || self.after == After::Table {
            self.after = After::Break;
        }
        self.block(line);
    }

    fn block(&mut self, line: &Line<'a>) {
        let content = line.content.trim_ascii_end();
        let marker = list_marker(content).filter(|marker| self.opens_item(marker, content));
        let words = marker.map_or(content, |marker| marker.rest);
        self.out.dialect = self.out.dialect.max(Dialect::shown_by(words));
        if content.is_empty() || marker.is_some_and(|it| it.rest.is_empty() && line.indent > 0) {
            // An empty bullet under an item would underline it as a heading.
            self.write(line, 0, &[]);
            self.after_blank();
        } else if self.bookkeeping.takes(content) {
            // Not even a blank line is written, since the block goes on below.
        } else if self.is_indented_code(line, marker) {
            self.write(line, line.indent, &[content]);
            self.after = After::IndentedCode;
        } else if let Some(opening) = Opening::of(line) {
            self.open_fence(line, opening, marker);
        } else if let Some(marker) = marker {
            let indent = self.open_item(line, marker);
            self.write(line, indent, &[bullet(marker), &inline::repair(marker.rest)]);
            self.after = After::Item;
        } else {
            self.other(line, content);
        }
    }

    fn after_blank(&mut self) {
        if self.after != After::IndentedCode {
            self.after = After::Break;
        }
    }

    fn opens_item(&self, marker: &ListMarker<'_>, content: &str) -> bool {
        let goes_on_listing = self.nesting.is_open()
            && (marker.is_ordered || self.last_bullet == content.chars().next());
        let inside_sentence = matches!(self.after, After::Opening | After::Text | After::Item)
            && !self.previous.content.trim_end().ends_with([':', '：', '*'])
            && !goes_on_listing;
        !(headings::is_rule(content) || marker.is_doubtful && inside_sentence)
    }

    /// A list that is indented as a whole is still a list.
    fn is_indented_code(&self, line: &Line<'_>, marker: Option<ListMarker<'_>>) -> bool {
        let opens = self.after == After::Break && marker.is_none() && Opening::of(line).is_none();
        line.indent >= 4 && !self.nesting.is_open() && (opens || self.after == After::IndentedCode)
    }

    fn open_item(&mut self, line: &Line<'_>, marker: ListMarker<'_>) -> usize {
        self.part_from_html(line);
        self.last_bullet = line.content.chars().next();
        if self.is_quoted_in_item(line) {
            return line.indent;
        }
        self.nesting.open(line.indent, bullet(marker).len())
    }

    fn is_quoted_in_item(&self, line: &Line<'_>) -> bool {
        self.nesting.is_open() && line.quote_prefix.starts_with([' ', '\t'])
    }

    /// The new indent of a block that is no list item.
    fn place(&mut self, line: &Line<'_>) -> usize {
        if self.is_quoted_in_item(line) { line.indent } else { self.nesting.enter(line.indent) }
    }

    fn open_fence(&mut self, line: &Line<'_>, opening: Opening, marker: Option<ListMarker<'_>>) {
        let Some(end) = self.fences.end(opening, line.next) else {
            self.out.unclosed_fence.get_or_insert(self.out.line_starts.len() as u32);
            self.after = After::Break;
            return self.write(line, 0, &[]);
        };
        self.part_from_html(line);
        let (indent, lead, fence) = match marker {
            Some(marker) => (self.open_item(line, marker), bullet(marker), marker.rest),
            None => (self.place(line), "", line.content),
        };
        self.write(line, indent, &[lead, fence]);
        self.code = Some((end, line.indent + lead.len(), indent + lead.len()));
        self.after = After::Break;
    }

    fn copy_code(&mut self, line: &Line<'_>, old_indent: usize, new_indent: usize) {
        if self.code.is_none() {
            self.write(line, new_indent, &[line.content]);
        } else if old_indent == 0 && new_indent == 0 {
            self.out.text.extend([line.whole, "\n"]);
        } else {
            self.write(line, new_indent + line.indent.saturating_sub(old_indent), &[line.content]);
        }
    }

    /// A line of HTML would swallow the Markdown below it, up to the next blank line.
    fn part_from_html(&mut self, line: &Line<'_>) {
        if self.after == After::Html {
            self.write(line, 0, &[]);
        }
    }

    fn other(&mut self, line: &Line<'a>, content: &'a str) {
        let mut following = lines_from(self.source, line.next).map(|next| next.content);
        let continues = matches!(self.after, After::Opening | After::Text | After::Item);
        let is_flush = line.indent == 0 || !self.nesting.is_open();
        let is_first = || self.out.text.len() < 8 && self.out.text.trim().is_empty();
        if let Some((marks, title)) = headings::atx(content, || !continues || is_first()) {
            self.part_from_html(line);
            let indent = self.place(line);
            self.write(line, indent, &[marks, " ", title]);
            self.after = After::Break;
        } else if headings::is_rule(content) || headings::is_underline(content) {
            let underlines =
                self.after == After::Opening && headings::is_title(self.previous.content);
            if !underlines {
                self.write(line, 0, &[]);
            }
            let indent = self.place(line);
            let is_drawn = underlines || headings::is_rule(content);
            self.write(line, indent, &[if is_drawn { content } else { "---" }]);
            self.after = After::Break;
        } else if is_flush && line.quotes == 0 && self.is_bold_heading(content, following.clone()) {
            self.part_from_html(line);
            self.nesting.clear();
            self.out.bold_headings.push(self.out.line_starts.len() as u32);
            self.write(line, 0, &["###### ", &inline::repair(content)]);
            self.after = After::Break;
        } else if line.quotes > 0 && content.starts_with("[!") && !content.starts_with("[![") {
            self.callout_title(line, content);
        } else if self.is_row(content, following.clone()) {
            if self.after != After::Table {
                self.write(line, 0, &[]);
            }
            let indent = self.place(line);
            // A divider with a cell too many or too few would undo the whole table.
            let row = if self.after == After::Table && is_divider(content) {
                inline::divider_for(self.previous.content)
            } else {
                inline::protect_pipes(content)
            };
            self.write(line, indent, &[&row]);
            self.after = After::Table;
        } else {
            let opens_list =
                content.ends_with([':', '：']) && following.next().and_then(list_marker).is_some();
            let leaves_item = line.indent == 0 && self.nesting.is_open() && opens_list;
            let is_logged = line.indent == 0
                && continues
                && is_stamped(content)
                && (self.after == After::Item
                    || is_stamped(self.previous.content)
                    || self.previous.content.trim_end().ends_with(['.', '。']));
            if self.after == After::Table || leaves_item || is_logged {
                self.write(line, 0, &[]);
                self.after = After::Break;
            }
            self.text(line, content);
        }
    }

    /// A title starts a new quote, even right below another, and is a paragraph of its own.
    fn callout_title(&mut self, line: &Line<'a>, content: &str) {
        if self.previous.quotes >= line.quotes {
            let outer = line.quote_prefix.rfind('>').unwrap_or(0);
            self.write(&Line { quote_prefix: &line.quote_prefix[..outer], ..*line }, 0, &[]);
        }
        self.write(line, 0, &["\\", content]);
        self.write(line, 0, &[]);
        self.after = After::Break;
    }

    fn is_bold_heading(&self, content: &str, following: impl Iterator<Item = &'a str>) -> bool {
        let inside_sentence = matches!(self.after, After::Opening | After::Text)
            && self.previous.content.ends_with(|c: char| c.is_lowercase() || c == ',');
        !inside_sentence && headings::is_bold_title(content, following)
    }

    fn is_row(&self, content: &str, mut following: impl Iterator<Item = &'a str>) -> bool {
        memchr::memchr(b'|', content.as_bytes()).is_some()
            && (self.after == After::Table || following.next().is_some_and(is_divider))
    }

    fn text(&mut self, line: &Line<'_>, content: &str) {
        let (indent, after) = match self.after {
            After::Html => (self.nesting.inner_indent() + line.indent, After::Html),
            // It is not indented, since it may be the lazy continuation of a quote in the item.
            After::Opening | After::Text | After::Item if line.indent == 0 => (0, After::Text),
            After::Opening | After::Text | After::Item => {
                (self.nesting.inner_indent(), After::Text)
            }
            _ => (self.place(line), After::Opening),
        };
        self.write(line, indent, &[&inline::repair(content)]);
        self.after = if inline::opens_html(content) { After::Html } else { after };
    }

    fn write(&mut self, line: &Line<'_>, indent: usize, parts: &[&str]) {
        if line.quotes > 0 {
            self.write_quotes(line);
        }
        let out = &mut self.out.text;
        (0..indent).for_each(|_| out.push(' '));
        out.extend(parts.iter().copied());
        out.push('\n');
    }

    fn write_quotes(&mut self, line: &Line<'_>) {
        let outer = if self.is_quoted_in_item(line) { self.nesting.inner_indent() } else { 0 };
        let quotes = line.quote_prefix.trim_ascii_start();
        self.out.text.extend(std::iter::repeat_n(' ', outer));
        self.out.text.extend([quotes, if quotes.ends_with('>') { " " } else { "" }]);
    }
}

/// Whether it opens with a date, as each line of a log does.
fn is_stamped(line: &str) -> bool {
    let line = line.trim_start_matches(['[', '(', '*', '`']);
    line.starts_with(|c: char| c.is_ascii_digit())
        && find_date(head(line, 24)).is_some_and(|(_, range)| range.start == 0)
}

fn is_divider(line: &str) -> bool {
    line.bytes().all(|it| b"|-: \t".contains(&it)) && line.contains('|') && line.contains('-')
}

/// Only `1.` may interrupt a paragraph, and no stage needs the number.
fn bullet(marker: ListMarker<'_>) -> &'static str {
    if marker.is_ordered { "1. " } else { "- " }
}
