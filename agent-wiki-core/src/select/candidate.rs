//! A match on its way to becoming a passage.

use crate::model::{BlockId, NoteId};
use crate::note::Block;
use crate::project::Project;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Spot {
    /// By its position among the note's.
    Property(u32),
    Block(BlockId),
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) note: NoteId,
    pub(super) spot: Spot,
    /// By BM25 alone.
    pub(super) relevance: f32,
    /// What it is ordered by: its relevance, and once it is weighed its merit.
    pub(super) score: f32,
    pub(super) has_phrases: bool,
}

impl Candidate {
    pub(super) fn block<'a>(&self, project: &'a Project) -> Option<Block<'a>> {
        match self.spot {
            Spot::Block(block) => Some(project.notes[self.note].block(block)),
            Spot::Property(_) => None,
        }
    }
}
