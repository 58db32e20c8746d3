//! A path that cannot leave the output folder.

use std::fmt;

use crate::model::path::INBOX_FOLDER;
use crate::safety::Refusal;

/// The folders of the output that hold generated pages.
pub(super) const PAGE_FOLDERS: [&str; 2] = ["SOURCE_SUMMARIES", "TOPICS"];
/// The folder of the output that keeps edited pages.
pub(super) const REPLACED_FOLDER: &str = ".replaced";
/// Every folder of the output in which something may be written.
pub const WRITTEN_FOLDERS: [&str; 4] =
    [PAGE_FOLDERS[0], PAGE_FOLDERS[1], REPLACED_FOLDER, INBOX_FOLDER];

/// The path of a file at the wiki's top or in one of its own folders. It cannot lead anywhere else.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OutputPath(String);

impl OutputPath {
    /// Checks a path that is relative to the output and written with `/`.
    #[doc(hidden)]
    pub fn new(path: &str) -> Result<Self, Refusal> {
        let path = Self(path.to_owned());
        let known_folder = path.folder().is_none_or(|folder| WRITTEN_FOLDERS.contains(&folder));
        if known_folder && is_portable_name(path.name()) {
            Ok(path)
        } else {
            Err(Refusal::UnsafePath(path.0))
        }
    }

    /// The folder below the output, if the file is not at its top.
    pub fn folder(&self) -> Option<&str> {
        self.0.split_once('/').map(|(folder, _)| folder)
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        self.0.split_once('/').map_or(&self.0, |(_, name)| name)
    }

    /// The whole path.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for OutputPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Whether `name` is a plain file name on Linux, macOS and Windows alike.
fn is_portable_name(name: &str) -> bool {
    (1..=255).contains(&name.len())
        && !name.ends_with(['.', ' '])
        && !name.contains(|c: char| {
            c.is_control() || matches!(c, '/' | '\\' | ':' | '*' | '?' | '"' | '<' | '>' | '|')
        })
        && !is_windows_device(name.split('.').next().unwrap_or(name))
}

fn is_windows_device(stem: &str) -> bool {
    let is_one_of =
        |names: &[&[u8]], stem: &[u8]| names.iter().any(|name| name.eq_ignore_ascii_case(stem));
    match stem.as_bytes() {
        [port @ .., b'1'..=b'9'] => is_one_of(&[b"com", b"lpt"], port),
        stem => is_one_of(&[b"con", b"prn", b"aux", b"nul"], stem),
    }
}
