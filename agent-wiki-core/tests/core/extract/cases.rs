//! Notes of the sorts that lose entries in other tools.

use super::{check, check_all};
use agent_wiki_core::{Config, Note, Project};

#[test]
fn a_section_between_two_rules_is_no_properties() {
    check("# Harbour\n\n---\n## Decisions\n- Show local time ⇒ decision\n\n---\n");
}

#[test]
fn percent_signs_in_code_hide_nothing_and_a_comment_hides_all() {
    check(
        "# Decisions
- Open a cell with `%%timeit` to measure it ⇒ decision
- Show local time ⇒ decision
- Open a cell with `%%bash` to run a script ⇒ decision

%%
- Sell the marina
%%
<!-- - Sink the ferry -->
- Keep SQLite ⇒ decision",
    );
}

#[test]
fn broken_properties_cost_no_entry() {
    check("---\ntitle: a: b: @c\n---\n## Open questions\n- Metres or feet? ⇒ question");
}

#[test]
fn notes_with_one_slug_keep_their_own_entries() {
    check_all(&[
        ("sea trial.md", "## Bugs\n- The pump stalls ⇒ bug"),
        ("sea-trial.md", "## Bugs\n- The clock drifts ⇒ bug"),
        ("sea/trial.md", "## Bugs\n- The chart flickers ⇒ bug"),
    ]);
}

#[test]
fn each_bullet_in_a_titled_callout_is_its_own_entry() {
    check(
        "## Known issues
> [!note]+ On the north pontoon
> - The cleat is loose ⇒ bug
> - The lamp stays dark ⇒ bug",
    );
}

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
