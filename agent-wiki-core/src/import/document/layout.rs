//! Writes a document's text as Markdown in which each word stays on its line of the file.

use super::DocumentError;
use crate::markdown::escape;
use crate::note::NOTE_SIZE_LIMIT;
use crate::text::head;
use crate::text::redact::redact;

/// Blocks that share a line of the file share ours too, until it is this long.
const SHARED_LINE_BYTES: usize = 600;

/// What a run of text is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Heading(usize),
    Paragraph,
    Item,
}

/// Plain text, line for line, and where its blocks start.
///
/// A block whose line is taken, as in a minified file, goes on the next free one, and later blocks
/// return to their own lines as soon as there is room.
#[derive(Default)]
pub(super) struct Layout {
    text: String,
    /// The line being written, from 1; 0 before the first word.
    line: usize,
    line_start: usize,
    /// The line of the file that the last word came from.
    file_line: usize,
    block_start: usize,
    /// The style of the block that the next word opens.
    pending: Option<Style>,
    needs_space: bool,
    /// The line and Markdown style of each block.
    blocks: Vec<(usize, Style)>,
}

impl Layout {
    /// Makes the next word open a block.
    pub(super) fn start(&mut self, style: Style) {
        self.pending = Some(style);
    }

    /// The style of the block that has been started and holds no word yet.
    pub(super) fn pending(&self) -> Option<Style> {
        self.pending
    }

    /// The bytes in the current block.
    pub(super) fn block_len(&self) -> usize {
        if self.pending.is_some() { 0 } else { self.text.len() - self.block_start }
    }

    /// Keeps the next word apart from the last.
    pub(super) fn space(&mut self) {
        self.needs_space = true;
    }

    /// Ends a cell or a field, unless the block is still empty.
    pub(super) fn end_field(&mut self) {
        if self.block_len() > 0 && !self.text.ends_with([';', ':']) {
            self.text.push(';');
        }
        self.space();
    }

    /// Adds text that stands on one line of the file, with its white space collapsed.
    pub(super) fn push(&mut self, file_line: usize, text: &str) {
        // Repeated column names can make the text far larger than its file.
        if self.text.len() > NOTE_SIZE_LIMIT {
            return;
        }
        for (index, word) in text.split(|c: char| c.is_whitespace() || c.is_control()).enumerate() {
            self.needs_space |= index > 0;
            if !word.is_empty() {
                self.make_room(file_line);
                self.text.push_str(word);
                self.file_line = file_line;
                self.needs_space = false;
            }
        }
    }

    fn make_room(&mut self, file_line: usize) {
        let in_heading = matches!(self.blocks.last(), Some((_, Style::Heading(_))));
        let Some(style) = self.pending.take().or((self.line == 0).then_some(Style::Paragraph))
        else {
            if self.needs_space && file_line > self.line && !in_heading {
                self.move_to(file_line);
            } else if self.needs_space {
                self.text.push(' ');
            }
            return;
        };
        let follows_text = self.line > 0 && !in_heading;
        let shares_line = follows_text
            && !matches!(style, Style::Heading(_))
            && file_line == self.file_line
            && self.text.len() - self.line_start < SHARED_LINE_BYTES;
        if shares_line {
            let is_unparted = style == Style::Item && self.text.ends_with(char::is_alphanumeric);
            self.text.push_str(if is_unparted { "; " } else { " " });
        } else {
            let line = file_line.max(self.line + 1);
            // Line numbers must not shift, so with no blank line above, a bullet starts the new paragraph.
            let is_crowded = style == Style::Paragraph && follows_text && line == self.line + 1;
            self.move_to(line);
            self.blocks.push((line, if is_crowded { Style::Item } else { style }));
        }
        self.block_start = self.text.len();
    }

    fn move_to(&mut self, line: usize) {
        self.text.extend(std::iter::repeat_n('\n', line - self.line.max(1)));
        self.line = line;
        self.line_start = self.text.len();
    }

    /// The Markdown, in which nothing that the document says is markup.
    pub(super) fn finish(self) -> Result<String, DocumentError> {
        if self.text.is_empty() {
            return Err(DocumentError::NoText);
        }
        if self.text.len() > NOTE_SIZE_LIMIT {
            return Err(DocumentError::TooMuchText);
        }
        // Redact first: an escaped key would no longer be recognised.
        let text = redact(&self.text);
        let mut blocks = self.blocks.into_iter().peekable();
        let mut markdown = String::with_capacity(text.len() + text.len() / 8);
        for (number, line) in (1..).zip(text.split('\n')) {
            match blocks.next_if(|&(start, _)| start == number) {
                Some((_, Style::Heading(level))) => {
                    markdown.extend(std::iter::repeat_n('#', level));
                    markdown.push(' ');
                }
                Some((_, Style::Item)) => markdown.push_str("- "),
                Some((_, Style::Paragraph)) | None => {}
            }
            markdown.push_str(&escape(line));
            markdown.push('\n');
        }
        if markdown.len() > NOTE_SIZE_LIMIT {
            Err(DocumentError::TooMuchText)
        } else {
            Ok(markdown)
        }
    }
}

/// A column's name or a key, cut to a length that is cheap to repeat on every row.
pub(super) fn label(name: &str) -> String {
    const LONGEST: usize = 200;
    let name = name.trim().trim_end_matches(':');
    head(name, LONGEST).to_owned()
}

/// Finds the lines of byte offsets that never decrease, in one pass over the text.
pub(super) struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: 1 }
    }

    pub(super) fn line_at(&mut self, offset: usize) -> usize {
        if let Some(passed) = self.text.get(self.offset..offset) {
            self.line += memchr::memchr_iter(b'\n', passed).count();
            self.offset = offset;
        }
        self.line
    }
}
