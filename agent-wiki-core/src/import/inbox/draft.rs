//! A note for the inbox, and whether it may take the place of what is there.

use super::marker::{self, Extent, Marked};
use super::sections::SESSION_ID;
use crate::model::config::Config;
use crate::model::path::OUTPUT_FOLDER;
use crate::safety::Access;
use jiff::civil::Date;
use std::cmp::Ordering;

/// What to tell someone who files a note that [is excluded](Draft::is_excluded_by).
pub const EXCLUDED_INBOX: &str =
    "`exclude` in agent-wiki.toml covers the inbox, so no command will show what is filed.";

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

/// Whether a file of the inbox still has a name that `capture` or `remember` gave it.
pub fn is_filed_name(name: &str) -> bool {
    let hash = name.strip_suffix(".md").and_then(|stem| stem.rsplit_once('-')).map(|it| it.1);
    name.get(..10).is_some_and(|day| day.parse::<Date>().is_ok())
        && hash.is_some_and(|it| it.len() >= 8 && it.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

impl Draft {
    /// Whether the settings keep every command from reading it, once it is filed.
    pub fn is_excluded_by(&self, config: &Config) -> bool {
        config.file_access(&format!("{OUTPUT_FOLDER}/{}", self.path)) != Access::Read
    }

    /// Its path at the given try, from 1, for a note that may replace no other.
    pub fn numbered_path(&self, number: usize) -> String {
        match number {
            1 => self.path.clone(),
            _ => format!("{}-{number}.md", self.path.trim_end_matches(".md")),
        }
    }

    /// Whether `text`, a note under another name, was filed for the same session. It may have
    /// been edited since, so the marker decides only if the session's id is gone.
    pub(crate) fn was_filed_as(&self, text: &str) -> bool {
        fn session_id(text: &str) -> Option<&str> {
            let byline = text.lines().find(|line| line.starts_with("Captured from "))?;
            Some(byline.rsplit_once(SESSION_ID)?.1.trim_end())
        }
        match (session_id(&self.body), session_id(text)) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => self
                .extent
                .as_ref()
                .is_some_and(|it| text.contains(&format!(" start={} ", it.start))),
        }
    }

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
