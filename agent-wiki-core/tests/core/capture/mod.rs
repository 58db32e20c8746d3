//! Transcripts, the notes made of them, and the inbox in the wiki.

mod inbox;
mod notes;
mod transcripts;
