//! Reading one note by heading or lines.

use agent_wiki_core::{ReadNoteError, ReadOptions};

use crate::support::project;

const GUIDE: &str =
    "# Guide\n\n## Sync\n\n### Limits\nTen a day. %% mine %%\n\n## Upload\n\n### Limits\nFive.\n";

fn read(path: &str, options: ReadOptions<'_>) -> Result<String, ReadNoteError> {
    let notes = [
        ("docs/Guide.md", GUIDE),
        ("a/README.md", "A"),
        ("b/README.md", "B"),
        ("Diary.md", "---\nprivate: true\n---\nSecret"),
        (
            "Bugs.md",
            "# Bugs\n\n- [x] The clock drifts at midnight.\n- [ ] The map flickers on zoom.\n",
        ),
    ];
    project(&notes).read_note(path, &options)
}

fn whole(path: &str) -> Result<String, ReadNoteError> {
    read(path, ReadOptions::new())
}

#[test]
fn a_section_comes_with_line_numbers_and_without_private_text() {
    let text = read("docs/Guide.md", ReadOptions::new().heading("## sync")).unwrap();
    assert_eq!(text, "docs/Guide.md, lines 3-6 of 11\n3\t## Sync\n5\t### Limits\n6\tTen a day.\n");
}

#[test]
fn a_citation_can_be_passed_as_it_was_printed() {
    let expected = "docs/Guide.md, lines 10-11 of 11\n10\t### Limits\n11\tFive.\n";
    for path in
        ["docs/Guide.md:10", "./docs/Guide.md:10-99", "guide#Upload › Limits", "docs\\guide.md:10"]
    {
        assert_eq!(whole(path).unwrap(), expected, "{path}");
    }
}

#[test]
fn a_private_note_and_a_path_outside_are_answered_like_an_absent_note() {
    let absent = whole("Nothing.md").unwrap_err();
    for path in ["Diary.md", "../Other/Plans.md", "/elsewhere/Plans.md", ""] {
        assert_eq!(whole(path).unwrap_err(), absent, "{path}");
    }
}

#[test]
fn errors_say_what_would_work() {
    let error = |path| whole(path).unwrap_err().to_string();
    assert!(error("README.md").ends_with("Nearest: a/README.md, b/README.md"));
    assert!(error("Guide#Billing").contains("Sync (line 3); Limits (line 5); Upload (line 8)"));
    assert!(error("Guide:12").ends_with("from 1 to 11."));
}

#[test]
fn lines_that_no_longer_hold_are_pointed_out() {
    assert!(
        whole("Bugs.md")
            .unwrap()
            .ends_with("No longer current: line 3 is retired: the bug is resolved")
    );
    assert!(!whole("Bugs.md:4").unwrap().contains("No longer current"));
}

#[test]
fn a_long_note_is_read_in_capped_pieces_that_miss_nothing() {
    let sections =
        (0..600).map(|number| format!("## Part {number}\nThe tide turns at mark{number}.\n"));
    let long = sections.collect::<String>() + &"é ".repeat(20_000) + "\nThe end.\n";
    let project = project(&[("Long.md", &long)]);
    let (mut all, mut line) = (String::new(), Some(1));
    while line.is_some() {
        let piece = project.read_note("Long.md", &ReadOptions::new().lines(line, None)).unwrap();
        assert!(piece.len() < 9_500);
        line = piece
            .split_once("line=")
            .map(|(_, rest)| rest.split('.').next().unwrap().parse().unwrap());
        all += &piece;
    }
    assert_eq!(all.matches("The tide turns").count(), 600);
    assert!(all.contains("more bytes on this line") && all.ends_with("The end.\n"));
}
