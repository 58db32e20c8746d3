//! The pages of the wiki.

mod entry_list;
mod indexes;
mod lead;
mod overview;
mod summaries;
mod verbatim;

pub(crate) use entry_list::{after_label, entry_line, entry_list, newest_first};
pub(crate) use indexes::{conflict_callout, index_path};
pub(crate) use lead::{dead_record, lead, one_line};
pub(crate) use overview::overview;
pub(crate) use summaries::SUMMARY_INDEX;

use super::{context, timeline, topics};
use crate::model::Page;
use crate::project::Project;

impl Project {
    /// Every page of the wiki, in order of path. The manifest is no page.
    pub fn pages(&self) -> Vec<Page> {
        // Worked out here, since the parallel maps below read them.
        let _ = (self.entries(), self.links());
        let mut pages = indexes::pages(self);
        pages.extend(summaries::pages(self));
        pages.extend(topics::pages(self));
        pages.extend(timeline::page(self));
        pages.push(context::page(self, &pages));
        pages.sort_by(|a, b| a.path.cmp(&b.path));
        pages
    }
}
