//! Entries that contradict each other.

use super::Project;
use crate::model::EntryId;

/// The pairs of current entries that clash, which their pages show under a conflict callout.
pub(crate) fn clashing_entries(_project: &Project) -> Vec<(EntryId, EntryId)> {
    Vec::new()
}
