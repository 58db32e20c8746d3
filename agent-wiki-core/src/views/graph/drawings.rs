//! The graph for Graphviz and Mermaid: one node for each note, one arrow for each edge.

use super::Graph;
use crate::model::NoteId;

impl Graph<'_> {
    /// In Graphviz's DOT language.
    pub fn to_dot(&self) -> String {
        let quote = |text: &str| {
            let text = text.replace(char::is_control, " ");
            format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
        };
        let names: Vec<_> = self.notes.iter().map(|note| quote(note.path)).collect();
        let mut dot = format!("digraph {} {{\n", quote(self.project.name()));
        dot += "  rankdir=LR;\n  node [shape=box];\n";
        for (name, note) in names.iter().zip(&self.notes) {
            dot += &format!("  {name} [label={}];\n", quote(&note.title.replace('&', "&amp;")));
        }
        dot.extend(self.edges().map(|(from, to)| format!("  {} -> {};\n", names[from], names[to])));
        dot + "}\n"
    }

    /// As a Mermaid flowchart.
    pub fn to_mermaid(&self) -> String {
        let mut chart = String::from("flowchart LR\n");
        for (id, note) in self.notes.iter().enumerate() {
            chart += &format!("  n{id}[\"{}\"]\n", mermaid_label(note.title));
        }
        chart.extend(self.edges().map(|(from, to)| format!("  n{from} --> n{to}\n")));
        chart
    }

    fn edges(&self) -> impl Iterator<Item = (NoteId, NoteId)> {
        let links = self.project.links();
        (0..self.notes.len())
            .flat_map(|from| links.outgoing(from).iter().map(move |&to| (from, to)))
    }
}

/// Mermaid reads Markdown, HTML and its own directives in labels, but not in `#35;` codes.
fn mermaid_label(title: &str) -> String {
    let mut label = String::new();
    for c in title.chars() {
        match c {
            _ if c.is_control() => label.push(' '),
            _ if c.is_ascii_punctuation() && !"-,./()'?!".contains(c) => {
                label += &format!("#{};", u32::from(c));
            }
            _ => label.push(c),
        }
    }
    label
}
