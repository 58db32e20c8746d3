//! The author's last word: comments and properties in a note, and keywords in the configuration.

use super::check;
use agent_wiki_core::internal::Settings;
use agent_wiki_core::{Config, Note, Project};

#[test]
fn a_comment_forces_or_forbids_a_kind() {
    check(
        "# Harbour
<!-- agent-wiki: bug resolved -->
- The clock ran an hour late. ⇒ bug resolved directive
- The marina has two sills.
## Decisions
- Cache tide tables for six hours. ⇒ decision
- Lunch is at noon. <!-- agent-wiki: none -->

<!-- agent-wiki: question -->
## For the harbour master
- The depth of the north berth ⇒ question directive",
    );
}

#[test]
fn a_property_does_so_for_a_whole_note() {
    check(
        "---\nagent-wiki: decision\n---\n- Cache tide tables for six hours. ⇒ decision directive",
    );
    check(
        "---\nagent-wiki: no bugs\n---\n## Bugs\n- Greenfly on the roses.\n## Decisions\n- Plant mint. ⇒ decision",
    );
}

#[test]
fn the_configuration_adds_and_removes_keywords() {
    let settings = "[keywords.add]\nbug = [\"deck snags\"]\n[keywords.remove]\nbug = [\"quirks\"]";
    let note = "## Deck snags\n- The cleat is loose.\n## Quirks\n- The cat sleeps on the gate.\n\
                ## Bugs\n- The pump stalls.";
    let lines = |config| {
        let notes = vec![Note::read("a.md", note.as_bytes()).unwrap()];
        Project::new("Harbour", config, notes)
            .entries()
            .iter()
            .map(|it| it.line())
            .collect::<Vec<_>>()
    };
    assert_eq!(lines(Config::default()), [4, 6]);
    assert_eq!(lines(Settings::parse(settings).unwrap().config), [2, 6]);
}
