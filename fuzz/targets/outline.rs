//! One note, as Markdown and as MDX: any bytes give an outline, or a reason for skipping them.
#![no_main]

use agent_wiki_core::Note;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let lines = 1 + data.iter().filter(|byte| b"\r\n".contains(byte)).count();
    for path in ["a.md", "a.mdx"] {
        let Ok(note) = Note::read(path, data) else { continue };
        assert!(!note.title().contains(|c: char| c.is_control() && c != '\t'), "{note:?}");
        for line in note.warnings().iter().filter_map(|warning| warning.line) {
            assert!((1..=lines + 1).contains(&(line as usize)), "{:?}", note.warnings());
        }
    }
});
