//! The small closed sets that JSON, flags and settings spell by name.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// A word that names no value of the set that it was parsed as.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {set} `{word}`; the choices are {choices}")]
pub struct UnknownName {
    set: &'static str,
    word: String,
    choices: String,
}

impl UnknownName {
    pub(crate) fn new(set: &'static str, word: &str, choices: &[&str]) -> Self {
        Self { set, word: word.to_owned(), choices: choices.join(", ") }
    }
}

macro_rules! named {
    ($(#[$doc:meta])* $set:ident $noun:literal { $($(#[$each:meta])* $value:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum $set {
            $($(#[$each])* #[serde(rename = $name)] $value,)*
        }

        impl $set {
            /// Every value, in the order that reports use.
            pub const ALL: &[Self] = &[$(Self::$value),*];

            /// The name in JSON and on the command line.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$value => $name,)*
                }
            }
        }

        impl fmt::Display for $set {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.pad(self.name())
            }
        }

        impl FromStr for $set {
            type Err = UnknownName;

            fn from_str(word: &str) -> Result<Self, UnknownName> {
                let found = Self::ALL.iter().copied().find(|it| it.name() == word);
                found.ok_or_else(|| UnknownName::new($noun, word, &[$($name),*]))
            }
        }
    };
}

named! {
    /// The index that an entry belongs in.
    Kind "kind" {
        /// A choice that the project made, proposed, rejected or replaced.
        Decision = "decision",
        /// A defect, known issue, limitation or gotcha.
        Bug = "bug",
        /// How the system is built.
        Architecture = "architecture",
        /// A prompt for a model, a rule for an agent, or harness set-up.
        Prompt = "prompt",
        /// An undecided matter.
        Question = "question",
    }
}

named! {
    /// What the notes say has become of a decision, bug or question.
    Status "status" {
        /// A decision in force.
        Active = "active",
        /// A decision not yet taken.
        Proposed = "proposed",
        /// A decision turned down.
        Rejected = "rejected",
        /// A decision that was replaced or withdrawn.
        Superseded = "superseded",
        /// A bug or question that remains.
        Open = "open",
        /// A bug that is fixed, or a question that is answered.
        Resolved = "resolved",
    }
}

named! {
    /// Whether a statement or a note still holds.
    Standing "standing" {
        /// Nothing speaks against it.
        Current = "current",
        /// It tells of an earlier state, as the problem of a finished plan does.
        Historical = "historical",
        /// The notes say that it no longer holds.
        Retired = "retired",
    }
}

named! {
    /// Where a note comes from. Sorts the most trusted first.
    Origin "origin" {
        /// A handwritten note.
        Stated = "stated",
        /// A clipping or document under `raw/`.
        Sourced = "sourced",
        /// A note that `capture` or `remember` filed in `Agent Wiki/INBOX/`.
        Captured = "captured",
    }
}

named! {
    /// What a note mostly is.
    Role "role" {
        /// Says what the project as a whole is.
        Overview = "overview",
        /// Standing instructions for agents or contributors.
        Rules = "rules",
        /// Decisions, bugs, lessons or questions, kept as such.
        Record = "record",
        /// How the system is built or must behave.
        Design = "design",
        /// Where the work stands: a roadmap, a to-do list, a handoff.
        Status = "status",
        /// One piece of work: a proposal, a review, a report.
        Plan = "plan",
        /// What happened on some days: a daily note, minutes.
        Journal = "journal",
        /// What each release changed.
        Changelog = "changelog",
        /// How to install, use, test or run the project.
        Guide = "guide",
        /// Not about the project's own state, such as study notes.
        Reading = "reading",
        /// No statement of the authors: a template, test data, a licence.
        Filler = "filler",
    }
}

named! {
    /// How much a finding matters. Sorts the gravest first.
    Severity "severity" {
        /// Certainly wrong.
        Error = "error",
        /// Probably wrong.
        Warning = "warning",
        /// Worth a look.
        Info = "info",
    }
}

impl Kind {
    /// Whether its entries have a status.
    pub(crate) fn has_status(self) -> bool {
        matches!(self, Self::Decision | Self::Bug | Self::Question)
    }
}

impl Status {
    /// Whether an entry with this status no longer holds.
    pub fn is_dead(self) -> bool {
        matches!(self, Self::Rejected | Self::Superseded | Self::Resolved)
    }
}

impl Role {
    /// Whether such a note gives no entries and nothing to a briefing. It stays searchable.
    pub fn is_set_aside(self) -> bool {
        matches!(self, Self::Reading | Self::Filler)
    }
}
