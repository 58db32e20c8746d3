//! Resolves the links of all notes.

use super::Project;
use crate::model::NoteId;

/// Where a link leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Note(NoteId),
    /// An index into the project's `surroundings.other_files`.
    File(usize),
    /// A private or excluded file.
    Withheld,
    External,
    Unresolved,
}

#[derive(Debug)]
pub(crate) struct Links;

impl Links {
    pub(super) fn resolve(_project: &Project) -> Self {
        Self
    }

    /// `link` indexes the note's links.
    pub(crate) fn target(&self, _note: NoteId, _link: usize) -> Target {
        Target::Unresolved
    }

    /// The other notes that link to this one, each once, in order of path.
    pub(crate) fn backlinks(&self, _note: NoteId) -> &[NoteId] {
        &[]
    }
}
