//! The parts that notes play among a project's links: where readers start, and what needs no link.

use super::Project;
use crate::model::{NoteId, Origin, Role, path};
use crate::note::Note;
use crate::text::dates::first_date;
use crate::text::fold::{fold, letters, words};

const INDEX_NAMES: &[&str] =
    &["index", "indice", "inhalt", "contents", "tableofcontents", "toc", "moc", "mapofcontent"];
const FRONT_NAMES: &[&str] =
    &["readme", "home", "overview", "projectoverview", "start", "starthere", "summary", "sidebar"];

const TEST_FOLDERS: &[&str] = &["test", "tests", "__tests__", "__snapshots__"];

/// Files that tools and visitors find by their name, without a link.
const CONVENTIONAL_NAMES: &[&str] = &[
    "agents",
    "authors",
    "changelog",
    "changes",
    "claude",
    "codeofconduct",
    "contributing",
    "contributors",
    "gemini",
    "history",
    "licence",
    "license",
    "log",
    "notice",
    "security",
    "skill",
    "todo",
];

/// Whether the note calls itself an index, by its name, its type or a tag.
pub(crate) fn is_index(note: &Note) -> bool {
    let labels = note.property("tags").iter().chain(note.property("type"));
    INDEX_NAMES.contains(&plain_name(note.name()).as_str())
        || words(note.name()).any(|word| word == "MOC")
        || labels.into_iter().any(|label| INDEX_NAMES.contains(&letters(label).as_str()))
}

/// Whether a reader of its folder starts here: an index, a README, or a note named like the folder.
pub(crate) fn is_front_page(project: &Project, note: &Note) -> bool {
    let name = plain_name(note.name());
    let folder = match path::folder(note.path()) {
        "" => project.name(),
        folder => path::file_name(folder),
    };
    FRONT_NAMES.contains(&name.as_str())
        || (!name.is_empty() && name == plain_name(folder))
        || is_index(note)
}

pub(crate) fn is_conventional(note: &Note) -> bool {
    CONVENTIONAL_NAMES.contains(&letters(note.name()).as_str())
}

/// Whether it is the author's own statement: no clipping, inbox note, template or test data.
pub(crate) fn is_own(project: &Project, id: NoteId) -> bool {
    project.notes[id].origin == Origin::Stated && !is_sample(project, id)
}

/// Whether it is a template or test data, whose links and statements are only examples.
pub(crate) fn is_sample(project: &Project, id: NoteId) -> bool {
    let (note, profile) = (&project.notes[id], project.profile(id));
    let is_filler = profile.role == Role::Filler;
    if !profile.is_weighed() {
        return is_filler;
    }
    // A bare index or a translation weighs as filler too, and its broken links are real faults.
    // So the weights count only beside tests, and further down only a README is no test's input.
    let is_for_tests = |folder: &str| TEST_FOLDERS.iter().any(|it| it.eq_ignore_ascii_case(folder));
    match path::folder(note.path()).rsplit('/').position(is_for_tests) {
        Some(0) if is_filler => true,
        Some(1..) if !note.name().eq_ignore_ascii_case("readme") => true,
        _ => is_template(note),
    }
}

fn is_template(note: &Note) -> bool {
    let is_pattern = |folder| matches!(plain_name(folder).as_str(), "template" | "templates");
    fold(note.path()).contains("template")
        && (words(&fold(note.name())).next_back() == Some("template")
            || path::folder(note.path()).split('/').any(is_pattern))
}

/// The letters of a name, without the number that sorts it: `00 - Index` is `index`.
fn plain_name(name: &str) -> String {
    letters(name.trim_start_matches(|c: char| !c.is_alphabetic()))
}

/// Whether it is the note of a day or a meeting, which the calendar finds.
pub(crate) fn is_dated(note: &Note) -> bool {
    first_date(note.name()).is_some()
}
