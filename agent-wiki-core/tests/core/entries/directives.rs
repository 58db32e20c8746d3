//! The author's last word: comments and properties in a note, and keywords in the configuration.

use agent_wiki_core::internal::Settings;
use agent_wiki_core::{Config, Note, Project};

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
