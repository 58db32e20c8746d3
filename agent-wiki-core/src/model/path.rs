//! Paths of notes and pages: relative to the source, with `/`, whatever the platform.

use super::Origin;

/// The wiki's folder inside the source.
pub const OUTPUT_FOLDER: &str = "Agent Wiki";
/// The folder inside the wiki that is read as notes.
pub const INBOX_FOLDER: &str = "INBOX";
/// The folder inside the source that holds clippings and documents.
pub(crate) const RAW_FOLDER: &str = "raw";

/// Whether a file of this name or path is a Markdown note.
pub fn is_note_name(path: &str) -> bool {
    extension(path).is_some_and(|it| ["md", "markdown"].iter().any(|m| it.eq_ignore_ascii_case(m)))
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// Empty for a file at the top.
pub(crate) fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub(crate) fn extension(path: &str) -> Option<&str> {
    file_name(path).rsplit_once('.').map(|(_, extension)| extension)
}

/// The file's name, without the extension if it is a note's.
pub(crate) fn note_name(path: &str) -> &str {
    let name = file_name(path);
    match name.rsplit_once('.') {
        Some((stem, _)) if !stem.is_empty() && is_note_name(name) => stem,
        _ => name,
    }
}

pub(crate) fn origin(path: &str) -> Origin {
    let mut folders = folder(path).split('/');
    let mut next_is = |name: &str| folders.next().is_some_and(|it| it.eq_ignore_ascii_case(name));
    if path.split_once('/').is_some_and(|(top, _)| top.eq_ignore_ascii_case(RAW_FOLDER)) {
        Origin::Sourced
    } else if next_is(OUTPUT_FOLDER) && next_is(INBOX_FOLDER) {
        Origin::Captured
    } else {
        Origin::Stated
    }
}
