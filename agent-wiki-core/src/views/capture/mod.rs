//! Writes the notes of the inbox: one for a session, or one for a fact.

mod captured;
mod chat;
mod literal;
mod percents;
mod quote;
mod remembered;
mod said;
mod statements;
mod target;
mod timeline;

pub use captured::{Capture, Prompt, capture};
pub use remembered::{FACT_SIZE_LIMIT, Fact, FactError, Remembered, decode_fact, remember};
pub use target::{Citation, CitationError};
