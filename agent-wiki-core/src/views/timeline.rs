//! `TIMELINE.md`.

use crate::model::Page;
use crate::project::Project;

pub(crate) fn page(_project: &Project) -> Option<Page> {
    None
}
