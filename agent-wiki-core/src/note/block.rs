//! The outline: a tree of blocks, stored flat in reading order.

use super::Note;
use crate::model::{BlockId, Inline, Style};
use std::ops::Range;

/// Deeper nesting is flattened, so that no walk up the tree is long.
pub(super) const DEEPEST: usize = 64;

/// The level of a line in bold that stands for a heading: below every real one.
pub(crate) const BOLD_HEADING: u8 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlockKind {
    /// Its children are its section. Logseq's `- ## Title` is one too, with the bullets below it.
    Heading {
        level: u8,
    },
    Paragraph,
    /// Its text is its first paragraph, without the bullet and the checkbox, whose mark is `task`.
    Item {
        ordered: bool,
        task: Option<char>,
    },
    /// Its text and cells are the header row; its children are the other rows.
    Table,
    /// Its text is its cells, with ` | ` between them.
    Row,
    /// Fenced or indented code. Its text is the code, and its label the language.
    Fence,
    /// Has no text of its own.
    Quote,
    /// Its text is the title, which may be empty, and its label the type in lower case.
    Callout,
    /// A horizontal rule.
    Rule,
}

/// A block as it is stored. A large vault has hundreds of thousands, so what follows from its
/// neighbours is not stored.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) kind: BlockKind,
    pub(super) text: Range<u32>,
    /// Its marks run from here to the next block's first.
    pub(super) first_mark: u32,
    pub(super) line: u32,
    pub(super) last_line: u32,
    /// A block without a parent names itself.
    pub(super) parent: BlockId,
    /// The first block that is not below this one.
    pub(super) end: BlockId,
}

/// One block of a note.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub(super) note: &'a Note,
    pub(super) id: BlockId,
}

impl<'a> Block<'a> {
    fn node(self) -> &'a Node {
        &self.note.outline.nodes[self.id as usize]
    }

    pub(crate) fn id(self) -> BlockId {
        self.id
    }

    pub(crate) fn note(self) -> &'a Note {
        self.note
    }

    pub(crate) fn kind(self) -> BlockKind {
        self.node().kind
    }

    pub(crate) fn is_heading(self) -> bool {
        matches!(self.kind(), BlockKind::Heading { .. })
    }

    pub(crate) fn is_item(self) -> bool {
        matches!(self.kind(), BlockKind::Item { .. })
    }

    /// Whether it is an item of a numbered list, and no task.
    pub(crate) fn is_numbered(self) -> bool {
        self.kind() == BlockKind::Item { ordered: true, task: None }
    }

    /// Its own words, without Markdown or its children. Code spans keep their backticks.
    pub(crate) fn text(self) -> &'a str {
        let text = &self.node().text;
        &self.note.outline.text[text.start as usize..text.end as usize]
    }

    /// [`Self::text`] with its marks.
    pub(crate) fn inline(self) -> Inline<'a> {
        let (outline, node) = (&self.note.outline, self.node());
        let next = outline.nodes.get(self.id as usize + 1);
        let end = next.map_or(outline.marks.len(), |next| next.first_mark as usize);
        Inline::new(self.text(), &outline.marks[node.first_mark as usize..end], node.text.start)
    }

    /// A fence's language or a callout's type; otherwise empty.
    pub(crate) fn label(self) -> &'a str {
        let outline = &self.note.outline;
        outline.labels.binary_search_by_key(&self.id, |(id, _)| *id).map_or("", |index| {
            let (_, label) = &outline.labels[index];
            &outline.text[label.start as usize..label.end as usize]
        })
    }

    /// The cells of a row, or the column names of a table.
    pub(crate) fn cells(self) -> impl Iterator<Item = Inline<'a>> {
        let row = self.inline();
        row.marks().filter(|(style, _)| *style == Style::Cell).map(move |(_, cell)| row.slice(cell))
    }

    /// The line of the file on which it starts, 1-based.
    pub(crate) fn line(self) -> u32 {
        self.node().line
    }

    /// The last line of its own text.
    pub(crate) fn last_line(self) -> u32 {
        self.node().last_line
    }

    /// The last line of it and all below it.
    pub(crate) fn end_line(self) -> u32 {
        Self { id: self.node().end - 1, ..self }.last_line()
    }

    pub(crate) fn parent(self) -> Option<Self> {
        let id = self.node().parent;
        (id != self.id).then_some(Self { id, ..self })
    }

    /// Nearest first.
    pub(crate) fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |block| block.parent())
    }

    /// The nearest heading above it.
    pub(crate) fn heading(self) -> Option<Self> {
        self.ancestors().find(|block| block.is_heading())
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Self> + Clone {
        std::iter::successors(self.descendants().next(), |block| block.next_sibling())
    }

    /// Everything below it, in reading order.
    pub(crate) fn descendants(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        (self.id + 1..self.node().end).map(move |id| Self { id, ..self })
    }

    pub(crate) fn next_sibling(self) -> Option<Self> {
        let id = self.node().end;
        let limit = self.parent().map_or(self.note.outline.nodes.len() as u32, |it| it.node().end);
        (id < limit).then_some(Self { id, ..self })
    }

    pub(crate) fn later_siblings(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.next_sibling(), |block| block.next_sibling())
    }

    pub(crate) fn previous_sibling(self) -> Option<Self> {
        let before = Self { id: self.id.checked_sub(1)?, ..self };
        let parent = self.parent().map(Self::id);
        std::iter::successors(Some(before), |block| block.parent())
            .find(|block| block.parent().map(Self::id) == parent)
    }
}
