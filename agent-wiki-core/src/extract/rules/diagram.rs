//! A diagram or a folder tree is architecture, and its page shows it whole.

use crate::extract::draft::Draft;
use crate::extract::reading::lead;
use crate::extract::scope::{Scope, Topic};
use crate::extract::verdict::Rule;
use crate::extract::wording::{self, Line};
use crate::model::{Inline, Kind};
use crate::note::Block;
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

pub(crate) fn take<'a>(fence: Block<'a>, scope: &Scope<'_>) -> Option<Draft<'a>> {
    let code = head(fence.text(), 8000);
    let language = fence.label();
    let is_drawn = DIAGRAM_LANGUAGES.contains(&language)
        && !CHARTS.iter().any(|it| code.trim_start().starts_with(it));
    let branches = code
        .lines()
        .filter(|line| ["├─", "└─", "|--", "+--"].iter().any(|it| line.contains(it)))
        .count();
    let is_tree = branches >= 3 && code.lines().filter(|line| line.contains('/')).count() >= 2;
    let takes = match scope.topic {
        Topic::Kind(Kind::Architecture, _) => {
            scope.is_forced()
                || is_drawn
                || branches >= 2
                || PLAIN_LANGUAGES.contains(&language) && is_sketch(code)
        }
        Topic::Unknown => is_drawn || is_tree,
        _ => scope.holds_rules() && (is_drawn || is_tree),
    };
    let names = Some(names(code)).filter(|names| takes && !names.is_empty())?;
    let caption = fence
        .heading()
        .map(|it| lead::without_ornament(it.inline()))
        .filter(|it| it.len() <= 2 * names.len());
    let mut line = Line::titled(caption.unwrap_or_default());
    line.add(": ", Inline::plain(&names), wording::STATEMENT);
    let draft = Draft::new(Kind::Architecture, Rule::Diagram, fence, line.finish());
    Some(Draft { verbatim: Some(fence.id()), ..draft })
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
fn names(code: &str) -> String {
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
                (lead::letters(it) > 2 || it.len() > 1 && it.ends_with('/'))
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
