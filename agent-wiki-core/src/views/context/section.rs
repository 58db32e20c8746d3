//! The sections of a briefing, and which one a statement belongs in.

use crate::model::{Entry, Kind, Origin, Role};
use crate::standing::{Facts, Part};

/// In the order in which they are shown. The weights know the first eight, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Section {
    Purpose,
    Focus,
    Rules,
    Architecture,
    Commands,
    Decisions,
    Bugs,
    Questions,
    Other,
    Prompts,
    Captured,
}

impl Section {
    pub(super) const ALL: [Self; 11] = [
        Self::Purpose,
        Self::Focus,
        Self::Rules,
        Self::Architecture,
        Self::Commands,
        Self::Decisions,
        Self::Bugs,
        Self::Questions,
        Self::Other,
        Self::Prompts,
        Self::Captured,
    ];

    /// An entry's kind decides, then a heading that names a part, then the weights.
    pub(super) fn of(entry: Option<&Entry>, facts: &Facts, role: Role) -> Self {
        let weighed = facts.section.map_or(Self::Other, |at| Self::ALL[usize::from(at)]);
        match (entry.map(|it| (it.origin, it.kind)), facts.part) {
            (Some((Origin::Captured, _)), _) => Self::Captured,
            (Some((_, Kind::Decision)), _) => Self::Decisions,
            (Some((_, Kind::Bug)), _) => Self::Bugs,
            (Some((_, Kind::Question)), _) => Self::Questions,
            (_, Part::Focus) => Self::Focus,
            (_, Part::Commands) if weighed != Self::Rules => Self::Commands,
            (Some((_, Kind::Architecture)), _) if weighed != Self::Purpose => Self::Architecture,
            (Some((_, Kind::Prompt)), _) if entry.is_some_and(|it| !it.is_agent_rule) => {
                Self::Prompts
            }
            (Some((_, Kind::Prompt)), _) if weighed != Self::Commands => Self::Rules,
            (_, Part::Rules) => Self::Rules,
            // Only what an overview says is about the whole project.
            _ if weighed == Self::Purpose && !matches!(role, Role::Overview | Role::Rules) => {
                Self::Other
            }
            // A day's or a plan's work is the focus only where its author says so.
            _ if weighed == Self::Focus
                && !matches!(role, Role::Overview | Role::Rules | Role::Status) =>
            {
                Self::Other
            }
            _ => weighed,
        }
    }

    /// Its name in JSON.
    pub(super) fn name(self) -> &'static str {
        self.words().0
    }

    /// What stands before its first line.
    pub(super) fn heading(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Purpose => ("purpose", "\n"),
            Self::Focus => ("focus", "\n## Current focus\n"),
            Self::Rules => ("rules", "\n## Rules for agents\n"),
            Self::Architecture => ("architecture", "\n## Architecture\n"),
            Self::Commands => ("commands", "\n## Build, test and run\n"),
            Self::Decisions => ("decisions", "\n## Current decisions\n"),
            Self::Bugs => ("bugs", "\n## Open bugs and gotchas\n"),
            Self::Questions => ("questions", "\n## Open questions\n"),
            Self::Other => ("other", "\n## Also worth knowing\n"),
            Self::Prompts => ("prompts", "\n## Prompts and agent set-up on file\n"),
            Self::Captured => ("captured", "\n## Captured from sessions (the notes win)\n"),
        }
    }
}
