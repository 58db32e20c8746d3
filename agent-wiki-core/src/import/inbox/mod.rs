//! The format of the notes in `Agent Wiki/INBOX/`. `views/capture` writes them.
//!
//! They cannot be rebuilt, so every later release must read it. docs/capture.md describes it.

mod draft;
pub(crate) mod marker;
pub(crate) mod sections;

pub use draft::{Draft, Filing};
pub(crate) use sections::{REMEMBERED_RULE, entries};
