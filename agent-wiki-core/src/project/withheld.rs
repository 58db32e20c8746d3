//! Takes the names of private and excluded files out of the notes that link to them.

use super::links::{Links, Target};
use super::{Project, project_in};
use crate::model::config::Config;
use crate::note::Note;
use crate::safety::Access;

impl Project {
    /// Keeps the files at these paths unnamed: a link to one becomes `(private)`, or the words that
    /// its author gave it. Give it each path that is [`Access::Private`], and each note that
    /// [`Note::read`] found [marked private](crate::Skip::Private). A folder's path ends in `/`.
    #[must_use]
    pub fn withhold<P: Into<String>>(mut self, paths: impl IntoIterator<Item = P>) -> Self {
        self.surroundings.withheld.extend(paths.into_iter().map(Into::into));
        project_in(&self.name, self.config, self.notes, self.surroundings)
    }
}

/// The notes that `config` does not exclude, and the paths of the others.
pub(super) fn without_excluded(config: &Config, mut notes: Vec<Note>) -> (Vec<Note>, Vec<String>) {
    let excluded = notes.extract_if(.., |note| config.file_access(note.path()) == Access::Private);
    let paths = excluded.map(|note| note.path().to_owned()).collect();
    (notes, paths)
}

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
