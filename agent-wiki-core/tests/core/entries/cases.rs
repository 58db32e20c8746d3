//! Notes of the sorts that lose entries in other tools.

use super::check;
use agent_wiki_core::{Config, Note, Project};

#[test]
fn the_way_a_note_was_saved_changes_no_entry() {
    let clean = "# Décisions\n\n- Show local time\n\n## Bugs\n\n- [x] The clock drifts\n";
    let entries = |bytes: &[u8]| {
        let notes = vec![Note::read("a.md", bytes).unwrap()];
        serde_json::to_value(Project::new("Harbour", Config::default(), notes).entries()).unwrap()
    };
    let expected = entries(clean.as_bytes());
    assert_eq!(expected.as_array().unwrap().len(), 2);
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows_1252 = clean.chars().map(|c| c as u8).collect();
    let retyped =
        [format!("\u{feff}{clean}"), clean.replace('\n', "\r\n"), clean.replace('\n', "\r")];
    for bytes in retyped.map(String::into_bytes).into_iter().chain([utf16, windows_1252]) {
        assert_eq!(entries(&bytes), expected);
    }
}

#[test]
fn a_table_is_read_though_its_divider_has_too_many_or_too_few_cells() {
    for divider in ["|---|---|", "|---|---||", "|---|", "--|--|--"] {
        check(&format!(
            "# Decisions\n| Choice | Why |\n{divider}\n| SQLite | one file | ⇒ decision"
        ));
    }
}
