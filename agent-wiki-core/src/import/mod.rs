//! Turns what is no handwritten note into one: transcripts, remembered facts and documents.

pub(crate) mod document;
pub(crate) mod inbox;
pub(crate) mod transcript;
