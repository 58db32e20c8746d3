//! Paths of notes and pages: relative to the source, with `/`, whatever the platform.

use super::Origin;

/// The name of the wiki's folder, inside the project's.
pub const OUTPUT_FOLDER: &str = "Agent Wiki";
/// The folder inside the wiki that is read as notes.
pub const INBOX_FOLDER: &str = "INBOX";
/// The folder inside the source that holds clippings and documents.
pub(crate) const RAW_FOLDER: &str = "raw";
pub(crate) const NOTE_EXTENSIONS: [&str; 4] = ["md", "markdown", "mdx", "mdc"];

/// Whether a file of this name or path is a Markdown note.
pub fn is_note_name(path: &str) -> bool {
    extension(path).is_some_and(|it| NOTE_EXTENSIONS.iter().any(|m| it.eq_ignore_ascii_case(m)))
}

/// Whether this stands at the top of the wiki and is not its inbox, so that it is worth no mention.
pub fn is_wiki_page(path: &str) -> bool {
    folder(path) == OUTPUT_FOLDER && !file_name(path).starts_with(INBOX_FOLDER)
}

pub(crate) fn file_name(path: &str) -> &str {
    last_slash(path).map_or(path, |slash| &path[slash + 1..])
}

/// Empty for a file at the top.
pub(crate) fn folder(path: &str) -> &str {
    &path[..last_slash(path).unwrap_or(0)]
}

fn last_slash(path: &str) -> Option<usize> {
    memchr::memrchr(b'/', path.as_bytes())
}

pub(crate) fn extension(path: &str) -> Option<&str> {
    let last = path.bytes().rposition(|byte| matches!(byte, b'.' | b'/'))?;
    path[last..].strip_prefix('.')
}

/// The file's name, without the extension if it is a note's.
pub(crate) fn note_name(path: &str) -> &str {
    let name = file_name(path);
    let ending = extension(name).filter(|_| is_note_name(name)).map_or(0, |it| it.len() + 1);
    if ending < name.len() { &name[..name.len() - ending] } else { name }
}

pub(crate) fn origin(path: &str) -> Origin {
    let mut folders = folder(path).split('/');
    // Sync tools name their copies "Agent Wiki 2" or "INBOX (1)".
    let mut next_is = |name: &str| {
        folders
            .next()
            .and_then(|it| it.get(..name.len()))
            .is_some_and(|it| it.eq_ignore_ascii_case(name))
    };
    if path.split_once('/').is_some_and(|(top, _)| top.eq_ignore_ascii_case(RAW_FOLDER)) {
        Origin::Sourced
    } else if next_is(OUTPUT_FOLDER) && next_is(INBOX_FOLDER) {
        Origin::Captured
    } else {
        Origin::Stated
    }
}
