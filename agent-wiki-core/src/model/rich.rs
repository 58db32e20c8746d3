//! Inline text without its Markdown: plain words, and marks that say how they were written.

use std::ops::Range;

/// The text after the arrow that opens it, as one leads from struck words to their replacement.
pub(crate) fn after_arrow(text: &str) -> Option<&str> {
    ["→", "->", "=>", "⇒"].iter().find_map(|arrow| text.strip_prefix(arrow))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// A code span. Its backticks are part of the text and of the mark.
    Code,
    Strong,
    Emphasis,
    Strike,
    /// An index into the note's links. An image's mark covers no text.
    Link(u32),
    /// One cell of a table row.
    Cell,
}

/// A styled range. Marks are kept in the order in which they open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub(crate) style: Style,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

/// Borrowed inline text. A line break in the note is a `\n` in the text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Inline<'a> {
    text: &'a str,
    marks: &'a [Mark],
    /// Where `text` starts in the buffer that the marks refer to.
    offset: u32,
}

impl<'a> Inline<'a> {
    pub(crate) fn new(text: &'a str, marks: &'a [Mark], offset: u32) -> Self {
        Self { text, marks, offset }
    }

    pub(crate) fn plain(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    pub(crate) fn as_str(self) -> &'a str {
        self.text
    }

    pub(crate) fn len(self) -> usize {
        self.text.len()
    }

    pub(crate) fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    /// The marks that touch this text, clipped to it, in the order in which they open.
    pub(crate) fn marks(self) -> impl Iterator<Item = (Style, Range<usize>)> + use<'a> {
        let (from, to) = (self.offset, self.offset + self.text.len() as u32);
        self.marks.iter().filter_map(move |mark| {
            let (start, end) = (mark.start.max(from), mark.end.min(to));
            let touches = start < end || (start == end && mark.start == mark.end);
            touches.then(|| (mark.style, (start - from) as usize..(end - from) as usize))
        })
    }

    /// `range` is in bytes of this text, on character boundaries.
    pub(crate) fn slice(self, range: Range<usize>) -> Self {
        /// Marks nest only so deep, so an earlier one than this does not reach the slice.
        const LOOK_BACK: usize = 64;
        /// So few are passed over faster than they are searched.
        const FEW: usize = 8;
        let (from, to) = (self.offset + range.start as u32, self.offset + range.end as u32);
        if self.marks.len() <= FEW {
            return Self { text: &self.text[range], offset: from, ..self };
        }
        let first = self.marks.partition_point(|mark| mark.start < from).saturating_sub(LOOK_BACK);
        let last = self.marks.partition_point(|mark| mark.start <= to);
        Self { text: &self.text[range], marks: &self.marks[first..last], offset: from }
    }

    pub(crate) fn after(self, start: usize) -> Self {
        self.slice(start..self.len())
    }

    pub(crate) fn before(self, end: usize) -> Self {
        self.slice(0..end)
    }

    pub(crate) fn trim(self) -> Self {
        let start = self.len() - self.text.trim_start().len();
        self.slice(start..start + self.text.trim().len())
    }

    /// One piece for each line of the note.
    pub(crate) fn lines(self) -> impl Iterator<Item = Inline<'a>> {
        let mut start = 0;
        self.text.split('\n').map(move |line| {
            start += line.len() + 1;
            self.slice(start - line.len() - 1..start - 1)
        })
    }

    /// The bold words that open the text, after any emoji or number, and all that follows them.
    pub(crate) fn bold_lead(self) -> Option<(Self, Self)> {
        let (_, bold) = self.marks().find(|(style, _)| *style == Style::Strong)?;
        let opens = !self.text[..bold.start].contains(char::is_alphabetic);
        opens.then(|| (self.slice(bold.clone()), self.after(bold.end)))
    }

    /// The text in turns: what stands, then what is struck through after it.
    fn by_strikes(self) -> impl Iterator<Item = (Self, Self)> {
        let struck = self.marks().filter(|(style, _)| *style == Style::Strike);
        let mut done = 0;
        struck.map(|(_, range)| range).chain(std::iter::once(self.len()..self.len())).filter_map(
            move |range| {
                let standing = (range.start >= done).then(|| self.slice(done..range.start))?;
                done = range.end;
                Some((standing, self.slice(range)))
            },
        )
    }

    /// As plain text, in which struck words keep their `~~`.
    pub(crate) fn with_strikes(self) -> String {
        let parts = self.by_strikes().flat_map(|(standing, struck)| {
            let mark = if struck.is_empty() { "" } else { "~~" };
            [standing.text, mark, struck.text, mark]
        });
        parts.collect()
    }

    /// Whether the byte at `position` is written in `style`.
    pub(crate) fn has_style_at(self, style: Style, position: usize) -> bool {
        self.marks().any(|(found, range)| found == style && range.contains(&position))
    }
}

/// Owned inline text on one line, put together from pieces of one note.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rich {
    text: String,
    marks: Vec<Mark>,
}

impl Rich {
    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    pub(crate) fn inline(&self) -> Inline<'_> {
        Inline::new(&self.text, &self.marks, 0)
    }

    /// Appends a piece with its marks. Its line breaks become spaces.
    pub(crate) fn push(&mut self, piece: Inline<'_>) {
        let base = self.text.len();
        self.marks.extend(piece.marks().filter(|(style, _)| *style != Style::Cell).map(
            |(style, range)| Mark {
                style,
                start: (base + range.start) as u32,
                end: (base + range.end) as u32,
            },
        ));
        self.push_str(piece.as_str());
    }

    /// Without the words that their author took back, or the arrow that led on from them.
    pub(crate) fn without_struck(self) -> Self {
        if !self.marks.iter().any(|mark| mark.style == Style::Strike) {
            return self;
        }
        let mut kept = Self::default();
        for (standing, _) in self.inline().by_strikes() {
            let mut words = standing.text;
            if kept.text.is_empty() || kept.text.ends_with(' ') {
                words = words.trim_start();
                words = after_arrow(words).map_or(words, str::trim_start);
            }
            kept.push(standing.after(standing.len() - words.len()));
        }
        kept.inline().trim().into()
    }

    /// Appends a piece and marks all of it.
    pub(crate) fn push_styled(&mut self, style: Style, piece: Inline<'_>) {
        let start = self.text.len() as u32;
        self.marks.push(Mark { style, start, end: start + piece.len() as u32 });
        self.push(piece);
    }

    pub(crate) fn push_str(&mut self, text: &str) {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.text.push(' ');
            }
            self.text.push_str(line);
        }
    }
}

impl From<Inline<'_>> for Rich {
    fn from(piece: Inline<'_>) -> Self {
        let mut rich = Self::default();
        rich.push(piece);
        rich
    }
}
