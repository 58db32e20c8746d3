//! Work on plain strings: folding, sentences, dates and redaction.

pub(crate) mod dates;
pub(crate) mod fold;
pub(crate) mod redact;
pub(crate) mod sentences;
