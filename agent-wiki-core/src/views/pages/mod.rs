//! The indexes and the summaries, and the lines that other views share with them.

mod entry_list;
pub(super) mod indexes;
mod lead;
pub(super) mod summaries;
mod verbatim;

pub(crate) use entry_list::{
    after_label, entry_line, entry_list, newest_first, with_report, with_standing,
};
pub(crate) use indexes::{conflict_callout, index_path};
pub(crate) use summaries::SUMMARY_INDEX;
