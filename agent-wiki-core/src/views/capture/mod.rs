//! Writes the notes of the inbox: one for a session, or one for a fact.

mod captured;
mod chat;
mod quote;
mod remembered;
mod said;
mod statements;
mod timeline;

pub use captured::{Capture, Prompt, capture};
pub use remembered::{FACT_SIZE_LIMIT, Fact, FactError, Remembered, decode_fact, remember};
