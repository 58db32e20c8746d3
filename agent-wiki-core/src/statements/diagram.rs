//! Diagrams and folder trees, which their page shows whole.

use super::label;
use crate::note::{Block, BlockKind};
use crate::text::head;

const DIAGRAM_LANGUAGES: [&str; 6] = ["mermaid", "plantuml", "puml", "dot", "graphviz", "d2"];
const PLAIN_LANGUAGES: [&str; 8] =
    ["", "text", "txt", "plain", "plaintext", "ascii", "tree", "none"];
const CHARTS: [&str; 7] =
    ["gantt", "pie", "timeline", "journey", "gitGraph", "xychart", "quadrant"];
const KEYWORDS: [&str; 14] = [
    "graph",
    "flowchart",
    "sequenceDiagram",
    "classDiagram",
    "erDiagram",
    "stateDiagram",
    "style",
    "classDef",
    "class",
    "end",
    "direction",
    "%%",
    "@",
    "linkStyle",
];

/// What a fence draws: a diagram, a tree of folders, or a sketch of boxes and arrows.
pub(crate) fn drawing(fence: Block<'_>) -> Option<&'static str> {
    let (code, language) = (head(fence.text(), 2000), fence.label());
    if DIAGRAM_LANGUAGES.contains(&language) {
        return (!CHARTS.iter().any(|it| code.trim_start().starts_with(it))).then_some("diagram");
    }
    let lines = (fence.kind() == BlockKind::Fence).then(|| code.lines())?;
    let branches =
        lines.clone().filter(|line| ["├─", "└─", "|--", "+--"].iter().any(|it| line.contains(it)));
    if branches.count() >= 3 && lines.filter(|line| line.contains('/')).count() >= 2 {
        return Some("tree");
    }
    (PLAIN_LANGUAGES.contains(&language) && is_sketch(code)).then_some("sketch")
}

/// Boxes, arrows or a list of paths, and not a command or its output.
fn is_sketch(code: &str) -> bool {
    let draws = |line: &str| {
        let first = line.split_whitespace().next().unwrap_or_default();
        line.contains(|c| matches!(c, '\u{2190}'..='\u{21ff}' | '\u{2500}'..='\u{25ff}'))
            || ["->", "<-", "+-"].iter().any(|it| line.contains(it))
            || first.ends_with('/')
            || (first.contains(['/', '.'])
                && !first.contains(['(', ':', '='])
                && !first.starts_with("./"))
    };
    let lines = code.lines().filter(|line| !line.trim().is_empty());
    3 * lines.clone().filter(|line| draws(line)).count() >= lines.count()
}

/// The first things that the diagram names, for where it cannot be shown.
pub(crate) fn names_in_diagram(code: &str) -> String {
    const MOST: usize = 12;
    let mut names: Vec<&str> = Vec::new();
    let lines = code.lines().map(str::trim).filter(|line| {
        let first = line.split([' ', '-']).next().unwrap_or_default();
        !KEYWORDS.contains(&first) && !line.starts_with('@')
    });
    for line in lines {
        let line = line.split(" #").next().unwrap_or(line).split(" //").next().unwrap_or(line);
        let line = ["subgraph ", "participant ", "actor "]
            .iter()
            .find_map(|it| line.strip_prefix(it))
            .unwrap_or(line);
        let is_joint = |c| matches!(c, '\u{2190}'..='\u{21ff}' | '\u{2500}'..='\u{25ff}' | '|' | '[' | ']' | '{' | '}' | '>' | '<' | '"' | '`');
        let pieces =
            line.split(is_joint).flat_map(|piece| piece.split("  ").flat_map(|it| it.split("--")));
        let pieces = pieces
            .map(|it| it.trim_matches([' ', '-', '+', '=', ':', '(', ')', '·', ',']))
            .filter(|it| {
                (label::letters(it) > 2 || it.len() > 1 && it.ends_with('/'))
                    && !it.starts_with("br")
            });
        let is_path =
            |name: &&str| name.ends_with('/') || (name.contains('.') && !name.contains(' '));
        let mut pieces = pieces.peekable();
        let most = if pieces.peek().is_some_and(is_path) { 1 } else { MOST };
        for name in pieces.take(most) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        if names.len() >= MOST {
            names.truncate(MOST);
            names.push("…");
            break;
        }
    }
    names.join(", ")
}
