//! The notes of `Agent Wiki/INBOX/`: writes them from a session or a fact, and reads them back.
//!
//! They cannot be rebuilt, so their format is kept for good. docs/capture.md describes it.

mod captured;
mod chat;
mod draft;
mod marker;
mod quote;
mod remembered;
mod said;
mod sections;
mod statements;
mod timeline;

pub use captured::{Capture, Prompt, capture};
pub use draft::{Draft, Filing};
pub use remembered::{FACT_SIZE_LIMIT, Fact, FactError, Remembered, decode_fact, remember};
pub(crate) use sections::{REMEMBERED_RULE, entries};
