//! The measures of the graph, and its drawings.

use super::graph;
use crate::support::project;
use serde_json::json;

#[test]
fn measures_count_what_they_say() {
    let files = [
        ("index.md", "[[Tides]] [[Tides]] [[Pumps]] [[Gone]] [[#Self]] <https://example.com>"),
        ("Tides.md", "[[Pumps]]"),
        ("ops/Pumps.md", "![[pump.png]]"),
        ("ops/pump.png", ""),
        ("ops/Lone.md", "[[Other]]"),
        ("ops/Other.md", "Text"),
        ("Agent Wiki/INBOX/2026-06-15.md", "[[Lone]]"),
    ];
    let expected = json!({
        "notes": 6, "links": 9, "unresolved": 1,
        "edges": 4, "link_only_edges": 2, "link_only_share": 0.5,
        "start": "index.md", "reached": 3,
        "hubs": [{"path": "ops/Pumps.md", "incoming": 2, "outgoing": 0}],
        "orphans": ["index.md", "ops/Lone.md"],
        "components": 2, "largest_component": 3,
    });
    assert_eq!(graph(None, &files)["measures"], expected);
}

#[test]
fn what_cannot_be_measured_is_null() {
    let measures = &graph(None, &[])["measures"];
    assert!(measures["link_only_share"].is_null() && measures["reached"].is_null());
}

#[test]
fn titles_stay_text_in_drawings() {
    let project = project(&[("a.md", "---\ntitle: 'Say \"hi\" <b>\\'\n---\n[[b]]"), ("b.md", "B")]);
    let graph = project.graph();
    assert!(graph.to_dot().contains(r#""a.md" [label="Say \"hi\" <b>\\"#), "{}", graph.to_dot());
    assert!(graph.to_dot().ends_with("  \"a.md\" -> \"b.md\";\n}\n"));
    assert!(graph.to_mermaid().contains(r#"n0["Say #34;hi#34; #60;b#62;#92;"#));
    assert!(graph.to_mermaid().ends_with("  n0 --> n1\n"));
}
