//! `explain`: which rule took a block, or why none did.

use crate::support::Sandbox;

fn project() -> Sandbox {
    let sandbox = Sandbox::with_project();
    sandbox.note(
        "log/June.md",
        "# June\n\nWe walked the sill. %%and grumbled%%\n\n## Bugs\n\n- [x] The clock drifts.\n- None\n",
    );
    sandbox
}

#[test]
fn each_block_has_its_rule_or_its_reason() {
    let found = project().run_on_project(&["explain", "june", "--json"]).exits(0).json();
    let blocks = found["blocks"].as_array().unwrap();
    let rules: Vec<_> = blocks.iter().map(|it| format!("{} {}", it["line"], it["rule"])).collect();
    assert_eq!(
        rules.join(", ").replace('"', ""),
        "1 no-kind, 3 no-kind, 5 groups, 7 heading, 8 filler"
    );
    assert_eq!(blocks[3]["status"], "resolved");
    assert!(!found.to_string().contains("grumbled"));
}

#[test]
fn one_line_says_how_to_change_the_outcome() {
    let text = project().run_on_project(&["explain", "log/June.md:3"]).exits(0).stdout;
    assert!(text.contains("no entry [no-kind]") && text.contains("`## Decisions`"), "{text}");
    assert!(!text.contains("clock"), "{text}");
}

#[test]
fn a_wrong_note_or_line_is_named() {
    let sandbox = project();
    for (place, words) in [("July.md", "no note \"July.md\""), ("log/June.md:99", "line 99")] {
        let error = sandbox.run_on_project(&["explain", place]).exits(2).stderr;
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_dead_entry_says_where_its_status_comes_from_and_how_to_revive_it() {
    let sandbox = Sandbox::with_project();
    sandbox.note("Bugs.md", "- [x] The legend is clipped\n## Fixed\n- The axis is mirrored\n");
    for (place, words) in
        [("Bugs.md:1", "a mark, a field or a phrase"), ("Bugs.md:3", "stands under")]
    {
        let text = sandbox.run_on_project(&["explain", place]).exits(0).stdout;
        assert!(text.contains(words) && text.contains("agent-wiki: open"), "{text}");
    }
}
