//! What an entry is, whether it still holds, and how far it is trusted.

use serde::{Deserialize, Serialize};
use std::fmt;

/// The index that an entry belongs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// A choice that the project made, proposed, rejected or replaced.
    Decision,
    /// A defect, known issue, limitation or gotcha.
    Bug,
    /// How the system is built.
    Architecture,
    /// A prompt for a model, a rule for an agent, or harness set-up.
    Prompt,
    /// An undecided matter.
    Question,
}

impl Kind {
    /// Every kind, in the order that reports use.
    pub const ALL: &[Self] =
        &[Self::Decision, Self::Bug, Self::Architecture, Self::Prompt, Self::Question];

    /// The name in JSON and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Decision => "decision",
            Self::Bug => "bug",
            Self::Architecture => "architecture",
            Self::Prompt => "prompt",
            Self::Question => "question",
        }
    }
}

/// Where a decision, bug or question stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// A decision in force.
    Active,
    /// A decision not yet taken.
    Proposed,
    /// A decision turned down.
    Rejected,
    /// A decision that was replaced or withdrawn.
    Superseded,
    /// A bug or question that remains.
    Open,
    /// A bug that is fixed, or a question that is answered.
    Resolved,
}

impl Status {
    /// Every status.
    pub const ALL: &[Self] = &[
        Self::Active,
        Self::Proposed,
        Self::Rejected,
        Self::Superseded,
        Self::Open,
        Self::Resolved,
    ];

    /// The name in JSON and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Proposed => "proposed",
            Self::Rejected => "rejected",
            Self::Superseded => "superseded",
            Self::Open => "open",
            Self::Resolved => "resolved",
        }
    }

    /// Whether an entry with this status no longer holds.
    pub fn is_dead(self) -> bool {
        matches!(self, Self::Rejected | Self::Superseded | Self::Resolved)
    }
}

/// Where a note comes from. Sorts the most trusted first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Origin {
    /// A handwritten note.
    Stated,
    /// A clipping or document under `raw/`.
    Sourced,
    /// A note that `capture` or `remember` filed in `Agent Wiki/INBOX/`.
    Captured,
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
