//! `TOPICS/`.

use crate::model::Page;
use crate::project::Project;

pub(crate) fn pages(_project: &Project) -> Vec<Page> {
    Vec::new()
}
