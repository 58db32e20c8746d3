//! Converts the documents under `raw/`.

use agent_wiki_core::Note;
use agent_wiki_core::internal::SkipReason;

/// How large the file at `path` may be, if it is a document.
pub(crate) fn size_limit(_path: &str) -> Option<u64> {
    None
}

/// The document as a note, or the reason for skipping it.
pub(crate) fn read(_path: &str, _bytes: &[u8]) -> Result<Note, SkipReason> {
    Err(SkipReason::Unusable("no converter".to_owned()))
}
