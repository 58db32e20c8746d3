//! The link graph, its measures, and the forms in which it is printed.

mod drawings;
mod measures;
mod report;

use crate::model::{Role, Standing};
use crate::project::Project;
use crate::project::links::Target;
use measures::Measures;
use serde::Serialize;

/// A project's notes and the links between them. It serialises to the output of `graph --json`.
#[derive(Debug, Serialize)]
pub struct Graph<'a> {
    #[serde(skip)]
    project: &'a Project,
    notes: Vec<Node<'a>>,
    links: Vec<Arrow<'a>>,
    measures: Measures<'a>,
}

#[derive(Debug, Serialize)]
struct Node<'a> {
    path: &'a str,
    title: &'a str,
    role: Role,
    role_reason: &'static str,
    standing: Standing,
    reason: Option<&'static str>,
}

#[derive(Debug, Serialize)]
struct Arrow<'a> {
    from: &'a str,
    line: u32,
    target: &'a str,
    fragment: Option<&'a str>,
    to: Option<&'a str>,
    #[serde(skip)]
    is_unresolved: bool,
}

impl<'a> Graph<'a> {
    /// The graph of a project. Links to private and excluded files are no part of it.
    pub fn of(project: &'a Project) -> Self {
        let mut links = Vec::new();
        for (id, note) in project.notes.iter().enumerate() {
            for (link, resolution) in note.links.iter().zip(project.links().resolutions(id)) {
                if !matches!(resolution.target, Target::External | Target::Withheld) {
                    links.push(Arrow {
                        from: note.path(),
                        line: link.line,
                        target: &link.target,
                        fragment: link.fragment.as_deref(),
                        to: resolution.target.path(project),
                        is_unresolved: resolution.target == Target::Unresolved,
                    });
                }
            }
        }
        let notes = project.notes.iter().enumerate().map(|(id, note)| {
            let (profile, validity) = (project.profile(id), project.note_validity(id));
            let (role, role_reason) = (profile.role, profile.reason);
            let (standing, reason) = (validity.standing, validity.reason());
            Node { path: note.path(), title: note.title(), role, role_reason, standing, reason }
        });
        Self { project, notes: notes.collect(), measures: Measures::of(project, &links), links }
    }
}
