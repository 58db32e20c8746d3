//! Transcripts: the note is the same however the bytes arrive, and capturing again changes nothing.
#![no_main]

use agent_wiki_core::internal::{Draft, Filing, TranscriptReader, capture};
use agent_wiki_core::{Config, Note};

fn draft(transcript: &[u8], piece: usize) -> Option<Draft> {
    let mut reader = TranscriptReader::default();
    transcript.chunks(piece).for_each(|bytes| reader.feed(bytes));
    capture(&reader.finish(), &Config::default()).draft
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let whole = draft(data, usize::MAX);
    let pieces = draft(data, 1 + data.len() % 61);
    assert_eq!(whole.as_ref().map(Draft::text), pieces.as_ref().map(Draft::text));
    if let Some(draft) = whole {
        let text = draft.text();
        assert_eq!(draft.filing(Some(text.as_bytes())), Filing::Unchanged);
        assert!(draft.path.strip_prefix("INBOX/").is_some_and(|name| !name.contains(['/', '\\'])));
        Note::read(&format!("Agent Wiki/{}", draft.path), text.as_bytes()).unwrap();
    }
});
