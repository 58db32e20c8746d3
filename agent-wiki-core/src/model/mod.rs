//! The plain values that every stage shares.

pub(crate) mod config;
mod entry;
mod finding;
mod kind;
pub(crate) mod path;
pub(crate) mod patterns;
mod place;
mod report;
mod rich;
pub(crate) mod spelling;
mod validity;

pub use entry::Entry;
pub use finding::Finding;
pub use kind::{Kind, Origin, Role, Severity, Standing, Status, UnknownName};
pub use place::Place;
pub(crate) use report::Report;
pub(crate) use rich::{Inline, Mark, Rich, Style, after_arrow};
pub(crate) use validity::Validity;

/// A note's position among the project's notes, which are sorted by path.
pub(crate) type NoteId = usize;
/// A block's position in its note's outline, in reading order.
pub(crate) type BlockId = u32;
/// An entry's position among the project's entries.
pub(crate) type EntryId = usize;

/// One generated Markdown file of the wiki.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page {
    /// Relative to the wiki's folder, with `/`.
    pub path: String,
    /// The whole file, marker included.
    pub text: String,
}
