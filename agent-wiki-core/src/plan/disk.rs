//! What the output folder holds before a run, as plain values.

use std::collections::BTreeMap;

/// What stands at a path.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// What this is, for the message that says it is in the way.
    pub(super) fn describe(&self) -> &str {
        match self {
            Self::File(_) => "a file that agent-wiki did not write",
            Self::Folder => "a folder",
            Self::Unreadable(what) | Self::Other(what) => what,
        }
    }
}

/// All that stands at the output's top and in its page folders, by relative path.
pub type Disk = BTreeMap<String, OnDisk>;
