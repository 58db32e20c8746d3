//! The link graph, its measures, and the forms in which it is printed.

mod drawings;
mod measures;
mod report;

use crate::links::Target;
use crate::project::{NoteProfile, Project};
pub use measures::{GraphMeasures, Hub};
use serde::Serialize;

/// A project's notes and the links between them. It serialises to the output of `graph --json`, and
/// displays as that of `graph`.
#[derive(Debug, Serialize)]
pub struct Graph<'a> {
    #[serde(skip)]
    project: &'a Project,
    notes: Vec<NoteProfile<'a>>,
    links: Vec<GraphLink<'a>>,
    measures: GraphMeasures<'a>,
}

/// A link from a note to another, to an attachment, or to nothing.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct GraphLink<'a> {
    /// The path of the note in which it stands.
    pub from: &'a str,
    /// Its 1-based line.
    pub line: u32,
    /// What it names, as the author wrote it.
    pub target: &'a str,
    /// The heading or block after its `#`.
    pub fragment: Option<&'a str>,
    /// The path of the file to which it leads, if the project has one.
    pub to: Option<&'a str>,
    #[serde(skip)]
    is_unresolved: bool,
}

impl Project {
    /// The links between its notes. Those to private and excluded files are left out.
    pub fn graph(&self) -> Graph<'_> {
        let mut links = Vec::new();
        for (id, note) in self.notes.iter().enumerate() {
            for (link, resolution) in note.links.iter().zip(self.links().resolutions(id)) {
                if !matches!(resolution.target, Target::External | Target::Withheld) {
                    links.push(GraphLink {
                        from: note.path(),
                        line: link.line,
                        target: &link.target,
                        fragment: link.fragment.as_deref(),
                        to: self.path_of(resolution.target),
                        is_unresolved: resolution.target == Target::Unresolved,
                    });
                }
            }
        }
        let measures = GraphMeasures::of(self, &links);
        Graph { project: self, notes: self.profiles().collect(), links, measures }
    }
}

impl<'a> Graph<'a> {
    /// In order of path.
    pub fn notes(&self) -> &[NoteProfile<'a>] {
        &self.notes
    }

    /// In order of path and line.
    pub fn links(&self) -> &[GraphLink<'a>] {
        &self.links
    }

    /// How well the links connect the notes.
    pub fn measures(&self) -> &GraphMeasures<'a> {
        &self.measures
    }
}
