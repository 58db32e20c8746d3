//! Takes the names of private and excluded files out of the notes that link to them.

use super::Project;
use super::links::{Links, Target};

pub(super) fn unlink(project: &mut Project) {
    if project.surroundings.withheld.is_empty() {
        return;
    }
    let links = Links::resolve(project);
    let mut is_unchanged = true;
    for (id, note) in project.notes.iter_mut().enumerate() {
        let indexes = 0..note.links.len();
        let withheld: Vec<_> =
            indexes.filter(|&it| links.target(id, it) == Target::Withheld).collect();
        if !withheld.is_empty() {
            note.unlink(&withheld);
            is_unchanged = false;
        }
    }
    if is_unchanged {
        project.links = links.into();
    }
}
