//! `agent-wiki graph`.

use serde_json::json;

use crate::support::Sandbox;

fn linked_project() -> Sandbox {
    let sandbox = Sandbox::with_project();
    sandbox
        .note("Project Overview.md", "# Harbour\n\n[[Decisions#Why]] ![[map.png]]\n[[Monday]]\n");
    sandbox.note("img/map.png", "");
    sandbox
}

#[test]
fn json_holds_every_internal_link_and_sees_nothing_else_of_the_vault() {
    let sandbox = linked_project();
    let graph = sandbox.run_on_project(&["graph", "--json"]).exits(0).json();
    let from = "Project Overview.md";
    let links = json!([
        {"from": from, "line": 3, "target": "Decisions", "fragment": "Why", "to": "Decisions.md"},
        {"from": from, "line": 3, "target": "map.png", "fragment": null, "to": "img/map.png"},
        {"from": from, "line": 4, "target": "Monday", "fragment": null, "to": null},
    ]);
    assert_eq!(graph["links"], links);
    assert_eq!(
        graph["notes"][1],
        json!({"path": from, "title": "Harbour", "role": "overview",
        "role_reason": "its name says so", "standing": "current", "reason": null})
    );
    assert_eq!(sandbox.run_on_project(&["graph", "--format", "json"]).json(), graph);
}

#[test]
fn each_format_shows_the_edge() {
    let sandbox = linked_project();
    for (format, words) in [
        ("text", "Project Overview.md\n  -> Decisions.md\n"),
        ("text", "Links       3 (1 not in this project)\n"),
        ("text", "Reached     2 from Project Overview.md\n"),
        ("dot", "\"Project Overview.md\" -> \"Decisions.md\";"),
        ("mermaid", "n1 --> n0"),
    ] {
        let run = sandbox.run_on_project(&["graph", "--format", format]).exits(0);
        assert!(run.stdout.contains(words), "{}", run.stdout);
    }
}
