//! A note's properties: no YAML panics the reader, or exposes a note that is marked private.
#![no_main]

use agent_wiki_core::{Config, Note, Project};

libfuzzer_sys::fuzz_target!(|yaml: &str| {
    // Zero bytes would make it UTF-16, or no note at all.
    let yaml = yaml.replace('\0', "");
    let read = |yaml: &str| {
        let text = format!("---\n{yaml}\n---\n# Use SQLite\n\n## Decision\n\nWe keep one file.\n");
        Note::read("adr/0001-sqlite.md", text.as_bytes())
    };
    assert!(read(&format!("private: true\n{yaml}")).is_err());
    if let Ok(note) = read(&yaml) {
        assert!(!note.title().is_empty() && !note.title().contains('\n'));
        Project::new("Harbour", Config::default(), vec![note]).entries();
    }
});
