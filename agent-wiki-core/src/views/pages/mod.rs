//! The pages of the wiki.

use super::{context, timeline, topics};
use crate::model::Page;
use crate::project::Project;

impl Project {
    /// Every page of the wiki, in order of path. The manifest is no page.
    pub fn pages(&self) -> Vec<Page> {
        let mut pages = topics::pages(self);
        pages.extend(timeline::page(self));
        pages.push(context::page(self, &pages));
        pages.sort_by(|a, b| a.path.cmp(&b.path));
        pages
    }
}
