//! Nests list items by eye: one that is indented further than another is below it, by any amount.

use crate::note::block::DEEPEST;

#[derive(Default)]
pub(super) struct Nesting {
    /// For each open item, its indent as written and that of its content as rewritten.
    items: Vec<(usize, usize)>,
}

impl Nesting {
    pub(super) fn is_open(&self) -> bool {
        !self.items.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.items.clear();
    }

    pub(super) fn inner_indent(&self) -> usize {
        self.items.last().map_or(0, |&(_, content)| content)
    }

    /// Closes the items that a block with this indent is not below, and gives its new indent.
    pub(super) fn enter(&mut self, indent: usize) -> usize {
        let depth = self.items.partition_point(|&(written, _)| written < indent);
        self.items.truncate(depth.min(DEEPEST - 1));
        self.inner_indent()
    }

    /// Opens an item, and gives its new indent.
    pub(super) fn open(&mut self, indent: usize, bullet_width: usize) -> usize {
        let new_indent = self.enter(indent);
        self.items.push((indent, new_indent + bullet_width));
        new_indent
    }
}
