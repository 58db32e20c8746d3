//! What a block inherits from its note and from the headings above it.

use super::verdict::{Reason, Rule};
use crate::model::{Inline, Kind, Status};
use crate::vocabulary::Class;
use jiff::civil::Date;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    /// Only a block that names its own kind is an entry.
    Unknown,
    /// Every block is an entry of this kind, by this rule.
    Kind(Kind, Rule),
    /// Only a label or a keyword heading makes an entry.
    Aside(Reason),
    /// The body of an entry of this kind.
    Inside(Kind),
    /// Nothing is an entry, unless a directive says so.
    Closed(Reason),
}

#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) topic: Topic,
    /// The classes of the heading that set the topic.
    pub(super) classes: Class,
    pub(super) status: Option<Status>,
    /// What a directive says, which outranks the entry itself.
    pub(super) forced_status: Option<Status>,
    pub(super) date: Option<Date>,
    /// The nearest heading, unless that is only a keyword or a date.
    pub(super) subject: Option<Inline<'a>>,
    pub(super) genre: Genre,
    /// The keyword classes of the kinds that a directive rules out.
    pub(super) forbidden: Class,
}

/// What sort of note this is, where that changes how it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Genre {
    Plain,
    /// CLAUDE.md, AGENTS.md and the like.
    ForAgents,
    /// A handover, which mixes the state of things with rules for whoever goes on.
    Handoff,
    Meeting,
    /// A to-do list, a journal, a developer's notes.
    Jottings,
    Kanban,
}

impl Scope<'_> {
    pub(super) fn kind(&self) -> Option<Kind> {
        match self.topic {
            Topic::Kind(kind, _) => Some(kind),
            _ => None,
        }
    }

    pub(super) fn with(self, topic: Topic) -> Self {
        Self { topic, classes: Class::NONE, status: None, ..self }
    }

    pub(super) fn is_forced(&self) -> bool {
        matches!(self.topic, Topic::Kind(_, Rule::Directive))
    }

    /// Whether its blocks are rules for agents.
    pub(super) fn holds_rules(&self) -> bool {
        self.topic == Topic::Kind(Kind::Prompt, Rule::AgentRule)
    }

    /// Why a block that no rule took is left out.
    pub(super) fn reason(&self) -> Reason {
        match self.topic {
            Topic::Unknown => Reason::NoKind,
            Topic::Kind(..) => Reason::Elaboration,
            Topic::Inside(_) => Reason::PartOfEntry,
            Topic::Aside(reason) | Topic::Closed(reason) => reason,
        }
    }
}
