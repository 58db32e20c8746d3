//! The entries of all notes, with repeats merged and replaced ones retired.

use super::Project;
use crate::model::{Entry, Origin};
use crate::vocabulary::Vocabulary;
use crate::{extract, parallel};

/// In order of path and line.
pub(super) fn collect(project: &Project) -> Vec<Entry> {
    let vocabulary = Vocabulary::configured(&project.config);
    let found = parallel::map(&project.notes, |id, note| match note.origin {
        Origin::Sourced => Vec::new(),
        _ => extract::find(note, id, &vocabulary),
    });
    found.into_iter().flatten().map(|found| found.entry).collect()
}
