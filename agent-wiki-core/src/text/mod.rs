//! Work on plain strings: folding, sentences, dates and redaction.

pub(crate) mod claims;
pub(crate) mod dates;
pub(crate) mod fold;
pub(crate) mod redact;
pub(crate) mod sentences;

/// At most the first `bytes` of `text`.
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}
