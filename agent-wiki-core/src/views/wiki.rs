//! Puts the wiki together from the pages of each view.

use super::pages::{indexes, summaries};
use super::{context, timeline, topics};
use crate::model::Page;
use crate::parallel;
use crate::project::Project;

impl Project {
    /// Every page of the wiki, in order of path. The manifest is no page.
    pub fn pages(&self) -> Vec<Page> {
        self.derive_all();
        let parts: [fn(&Self) -> Vec<Page>; _] =
            [topics::pages, timeline::pages, indexes::pages, summaries::pages];
        let parts = parallel::map_passes(self.notes.len(), &parts, |_, part| part(self));
        let mut pages: Vec<_> = parts.into_iter().flatten().collect();
        pages.push(context::page(self, &pages));
        pages.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        pages
    }
}
