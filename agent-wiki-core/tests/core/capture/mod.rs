//! Transcripts, the notes made of them, and the inbox in the wiki.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

mod branches;
mod corrections;
mod gemini;
mod inbox;
mod notes;
mod transcripts;
mod whole;
