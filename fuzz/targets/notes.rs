//! Notes, through entries, pages, context and lint. A zero byte starts the next note.
#![no_main]

use agent_wiki_core::{Config, ContextOptions, LintOptions, Note, Project, Skip};

/// Names that different rules react to.
const PATHS: [&str; 6] = [
    "Decisions.md",
    "adr/0001-files.md",
    "README.md",
    "Known Issues.mdx",
    "raw/clip.md",
    "Agent Wiki/INBOX/a.md",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let files = || PATHS.into_iter().zip(data.split(|&byte| byte == 0));
    let notes = files().filter_map(|(path, bytes)| Note::read(path, bytes).ok()).collect();
    let project = Project::new("Harbour", Config::default(), notes).withhold(["Diary.md"]);

    for entry in project.entries() {
        let (_, bytes) = files().find(|(path, _)| *path == entry.path()).unwrap();
        let lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count();
        assert!(
            (1..=entry.end_line()).contains(&entry.line()) && entry.end_line() <= lines,
            "{entry:?}"
        );
        assert!(!entry.text().contains('\n'), "{entry:?}");
    }
    for page in project.pages() {
        assert_eq!(Note::read(&page.path, page.text.as_bytes()).err(), Some(Skip::Generated));
        assert!(!page.text.contains("<%"), "live Templater code in {}", page.text);
        assert!(!page.text.contains(|c: char| c.is_control() && c != '\n' && c != '\t'));
    }
    let budget = 50 + data.len() % 500;
    assert!(project.context(&ContextOptions::new().budget(budget)).text.len() <= 4 * budget);
    project.lint(&LintOptions::new());
});
