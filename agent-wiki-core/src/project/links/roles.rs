//! The parts that notes play in a project, as far as their names tell.

use crate::model::{Origin, path};
use crate::note::Note;
use crate::project::Project;
use crate::text::dates::first_date;
use crate::text::fold::{fold, letters, words};

const INDEX_NAMES: &[&str] =
    &["index", "indice", "inhalt", "contents", "tableofcontents", "toc", "moc", "mapofcontent"];
const FRONT_NAMES: &[&str] =
    &["readme", "home", "overview", "projectoverview", "start", "starthere", "summary", "sidebar"];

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

/// Whether it is the author's own statement, and no clipping, inbox note or template.
pub(crate) fn is_own(note: &Note) -> bool {
    note.origin == Origin::Stated && !is_template(note)
}

/// Whether it is a pattern for other notes, whose links and statements are only examples.
pub(crate) fn is_template(note: &Note) -> bool {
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
