//! What a block inherits from its note and from the headings above it.

use super::verdict::{Reason, Rule};
use crate::model::{Inline, Kind, Status};
use crate::vocabulary::Class;
use jiff::civil::Date;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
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
pub(crate) struct Scope<'a> {
    pub(crate) topic: Topic,
    /// The classes of the words of the headings that set the topic.
    pub(crate) classes: Class,
    /// Whether the keyword was a loose one, so that each block must bear the kind out.
    pub(crate) is_loose: bool,
    pub(crate) status: Option<Status>,
    /// What a directive says, which outranks the entry itself.
    pub(crate) forced_status: Option<Status>,
    /// Whether its note, or a heading above, says that all of it is superseded.
    pub(crate) is_retired: bool,
    pub(crate) date: Option<Date>,
    /// The nearest heading, unless that is only a keyword or a date.
    pub(crate) subject: Option<Inline<'a>>,
    /// The words above that turn its blocks into their opposite: "Non-goals", "Never do this:".
    pub(crate) negation: Option<Inline<'a>>,
    pub(crate) genre: Genre,
    /// The keyword classes of the kinds that a directive rules out.
    pub(crate) forbidden: Class,
}

/// What sort of note this is, where that changes how it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Genre {
    Plain,
    /// CLAUDE.md, AGENTS.md and the like.
    ForAgents,
    /// A handover or the like, which mixes the state of things with rules for whoever goes on.
    Handoff,
    Meeting,
    /// A to-do list, a journal, a developer's notes.
    Jottings,
    Kanban,
}

impl Topic {
    pub(crate) const RULES: Self = Self::Kind(Kind::Prompt, Rule::ForAgents);
    pub(crate) const RETIRED: Self = Self::Closed(Reason::PartOfEntry);
}

impl Scope<'_> {
    pub(crate) fn of_note(date: Option<Date>) -> Self {
        Self {
            topic: Topic::Unknown,
            classes: Class::NONE,
            is_loose: false,
            status: None,
            forced_status: None,
            is_retired: false,
            date,
            subject: None,
            negation: None,
            genre: Genre::Plain,
            forbidden: Class::NONE,
        }
    }

    /// Whether its entries have a status: decisions, bugs or questions.
    pub(crate) fn lists_cases(&self) -> bool {
        matches!(self.kind(), Some(Kind::Decision | Kind::Bug | Kind::Question))
    }

    /// Whether a heading above calls its blocks rules.
    pub(crate) fn names_rules(&self) -> bool {
        self.classes.has(Class::RULES | Class::RULES_WEAK)
    }

    pub(crate) fn kind(&self) -> Option<Kind> {
        match self.topic {
            Topic::Kind(kind, _) => Some(kind),
            _ => None,
        }
    }

    pub(crate) fn with(self, topic: Topic) -> Self {
        Self { topic, classes: Class::NONE, is_loose: false, negation: None, status: None, ..self }
    }

    pub(crate) fn is_forced(&self) -> bool {
        matches!(self.topic, Topic::Kind(_, Rule::Directive))
    }

    /// Whether its blocks are rules for agents.
    pub(crate) fn holds_rules(&self) -> bool {
        self.topic == Topic::RULES
    }

    /// Why a block that no rule took is left out.
    pub(crate) fn reason(&self) -> Reason {
        match self.topic {
            Topic::Unknown => Reason::NoKind,
            Topic::Kind(..) => Reason::Elaboration,
            Topic::Inside(_) => Reason::PartOfEntry,
            Topic::Aside(reason) | Topic::Closed(reason) => reason,
        }
    }
}
