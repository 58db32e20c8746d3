//! The entries of all notes, with repeats merged and replaced ones retired.

use super::Project;
use crate::model::Entry;

/// In order of path and line.
pub(super) fn collect(_project: &Project) -> Vec<Entry> {
    Vec::new()
}
