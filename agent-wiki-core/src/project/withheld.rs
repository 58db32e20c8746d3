//! Takes the names of private and excluded files out of the notes that link to them.

use super::{Project, project_in};
use crate::links::{Links, Target};
use crate::model::config::Config;
use crate::note::Note;
use crate::parallel;
use crate::safety::Access;

impl Project {
    /// Keeps the files at these paths unnamed: a link to one becomes `(private)`, or the words that
    /// its author gave it. Give it each path that is [`Access::Private`], and each note that
    /// [`Note::read`] found [marked private](crate::Skip::Private). A folder's path ends in `/`.
    #[must_use]
    pub fn withhold<P: Into<String>>(mut self, paths: impl IntoIterator<Item = P>) -> Self {
        self.surroundings.withheld.extend(paths.into_iter().map(Into::into));
        project_in(&self.name, self.config, self.notes, self.surroundings, self.omissions)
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
    project.resolver();
    let texts = parallel::map(&project.notes, |id, note| {
        note.text_without_links(|link| project.follow(id, link) == Target::Withheld)
    });
    for (note, text) in project.notes.iter_mut().zip(texts) {
        text.into_iter().for_each(|text| note.rewrite(text));
    }
    // The parser may know a form of link that the search of the text does not.
    let links = Links::resolve(&project.notes, project.resolver());
    let mut is_unchanged = true;
    for (id, note) in project.notes.iter_mut().enumerate() {
        let missed =
            note.links.iter().enumerate().filter(|it| links.target(id, it.0) == Target::Withheld);
        let lines: Vec<_> = missed.map(|(_, link)| link.line).collect();
        if !lines.is_empty() {
            note.rewrite(note.text_without_lines(&lines));
            is_unchanged = false;
        }
    }
    if is_unchanged {
        project.links = links.into();
    }
}
