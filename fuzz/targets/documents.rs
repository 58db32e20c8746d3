//! Documents: every converter takes any bytes, and what they say never acts as Markdown.
#![no_main]

use agent_wiki_core::{DocumentError, Note, Skip};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let pdf_pages = |bytes: &[u8]| {
        Ok(String::from_utf8_lossy(bytes)
            .split('\u{c}')
            .map(|page| Some(page.to_owned()))
            .collect())
    };
    for path in ["raw/a.html", "raw/a.csv", "raw/a.json", "raw/a.pdf"] {
        match Note::read_document(path, data, pdf_pages) {
            Ok(note) => assert!(
                note.warnings().iter().all(|it| it.rule == "encoding"),
                "{:?}",
                note.warnings()
            ),
            // Whatever looks like a private mark hides the file, in any format.
            Err(DocumentError::Note(skip)) => assert!(matches!(skip, Skip::Binary | Skip::Private)),
            Err(_) => {}
        }
    }
});
