//! What the output folder holds before a run, as plain values.

use std::collections::BTreeMap;

use super::manifest::MANIFEST_FILE;
use super::path::PAGE_FOLDERS;
use crate::model::path::is_note_name;

/// What stands at a path in a wiki's folder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnDisk {
    /// A regular file, with its bytes.
    File(Vec<u8>),
    /// A real folder.
    Folder,
    /// A file that could not be read, as a phrase with the cause.
    Unreadable(String),
    /// Anything else, as a phrase: "a symlink".
    Other(String),
}

impl OnDisk {
    /// The folders of a wiki whose files belong in a [`Disk`], beside those at its top.
    pub const FOLDERS: &[&str] = &PAGE_FOLDERS;

    /// Whether a file of this name may be one of ours. Any other need not be read: give it as
    /// [`Self::Other`].
    pub fn may_be_ours(name: &str) -> bool {
        is_note_name(name) || name == MANIFEST_FILE
    }

    /// What this is, for the message that says it is in the way.
    pub(super) fn describe(&self) -> &str {
        match self {
            Self::File(_) => "a file that agent-wiki did not write",
            Self::Folder => "a folder",
            Self::Unreadable(what) | Self::Other(what) => what,
        }
    }
}

/// All that stands at a wiki's top and in [its page folders](OnDisk::FOLDERS), by relative path.
pub type Disk = BTreeMap<String, OnDisk>;
