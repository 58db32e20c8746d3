//! A note for the inbox, and whether it may take the place of what is there.

use super::marker::{self, Extent, Marked};
use std::cmp::Ordering;

/// A note that is ready to be filed.
#[derive(Clone, Debug)]
pub struct Draft {
    /// Its place in the wiki, such as `INBOX/2026-06-15-codex-5c1e09ab77d2.md`.
    pub path: String,
    pub(crate) extent: Option<Extent>,
    pub(crate) body: String,
}

/// What becomes of a draft, given the file at its path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Filing {
    /// Nothing is there: write this text.
    Create(String),
    /// An earlier state of the same note is there, unedited: replace it with this text.
    Update(String),
    /// The note already says the same.
    Unchanged,
    /// The file is left alone, for this reason.
    Keep(&'static str),
}

impl Draft {
    /// The note, with its marker.
    pub fn text(&self) -> String {
        marker::stamp(self.extent.as_ref(), &self.body)
    }

    /// Decides what to do about `existing`, the bytes at the draft's path.
    pub fn filing(&self, existing: Option<&[u8]>) -> Filing {
        // A power cut can leave a file that was just written empty.
        if existing.is_some_and(<[u8]>::is_empty) {
            return Filing::Update(self.text());
        }
        let (properties, extent, body) = match existing.map(marker::read) {
            None => return Filing::Create(self.text()),
            Some(Marked::Edited) => return Filing::Keep("its note was edited"),
            Some(Marked::UnknownVersion) => {
                return Filing::Keep("a newer agent-wiki filed its note");
            }
            Some(Marked::Intact { properties, extent, body }) => (properties, extent, body),
        };
        let growth = match (&self.extent, &extent) {
            _ if body.trim_end() == self.body.trim_end() => Ordering::Equal,
            (Some(new), Some(old)) if new.start == old.start => {
                (new.events, self.body.len()).cmp(&(old.events, body.len()))
            }
            _ => Ordering::Less,
        };
        match growth {
            Ordering::Greater => Filing::Update(format!("{properties}{}", self.text())),
            Ordering::Equal => Filing::Unchanged,
            Ordering::Less => Filing::Keep("its note holds more than the transcript does now"),
        }
    }
}
