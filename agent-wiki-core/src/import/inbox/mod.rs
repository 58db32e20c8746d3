//! The format of the notes in `Agent Wiki/INBOX/`. `views/capture` writes them.
//!
//! They cannot be rebuilt, so every later release must read it. docs/capture.md describes it.

pub(crate) mod correction;
mod draft;
pub(crate) mod marker;
pub(crate) mod sections;

pub use draft::{Draft, EXCLUDED_INBOX, Filing, is_filed_name};
pub(crate) use sections::{REMEMBERED_RULE, entries};
