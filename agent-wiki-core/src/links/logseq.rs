//! The names under which Logseq finds a page, where they are not its file's name.

use super::files::{key, listed};
use super::{Surroundings, Target};
use crate::model::path::{file_name, folder};
use crate::note::{Note, page_name};
use jiff::civil::Date;
use rustc_hash::FxHashMap;

/// Whether the project is a Logseq graph, in which a page needs no file.
pub(crate) fn is_graph(notes: &[Note], around: &Surroundings) -> bool {
    let has_folder = |name| notes.iter().any(|it| file_name(folder(it.path())) == name);
    let is_settings = |path: &String| path.ends_with("logseq/config.edn") || path == "logseq/";
    around.other_files.iter().any(is_settings) || (has_folder("journals") && has_folder("pages"))
}

/// By their [`key`]. Where two pages claim a name, the first in order of path has it.
pub(super) fn page_names(notes: &[Note], around: &Surroundings) -> FxHashMap<String, Target> {
    let of_files =
        listed(notes, around).filter_map(|(path, target)| Some((page_name(path)?, target)));
    let notes = if is_graph(notes, around) { notes } else { &[] };
    let declared = notes.iter().enumerate().flat_map(|(id, note)| {
        let names = declared_names(note).map(str::to_owned).chain(journal_names(note));
        names.map(move |name| (name, Target::Note(id)))
    });
    let mut names = FxHashMap::default();
    for (name, target) in of_files.chain(declared) {
        names.entry(key(&name)).or_insert(target);
    }
    names
}

/// `title:: Name` and `alias:: One, [[Two]]`.
fn declared_names(note: &Note) -> impl Iterator<Item = &str> {
    let aliases = note.property("alias").iter().flat_map(|list| list.split(','));
    let names = note.property("title").iter().map(String::as_str).chain(aliases);
    names.map(|name| name.trim_matches([' ', '[', ']']))
}

/// `journals/2026_06_03.md` is `Jun 3rd, 2026`, unless the settings choose another form.
fn journal_names(note: &Note) -> Vec<String> {
    let Ok(date) = Date::strptime("%Y_%m_%d", note.name()) else { return Vec::new() };
    let ending = match date.day() {
        1 | 21 | 31 => "st",
        2 | 22 => "nd",
        3 | 23 => "rd",
        _ => "th",
    };
    let forms = [&format!("%b %-d{ending}, %Y"), &format!("%B %-d{ending}, %Y"), "%F", "%Y/%m/%d"];
    forms.map(|form| date.strftime(form).to_string()).into()
}
