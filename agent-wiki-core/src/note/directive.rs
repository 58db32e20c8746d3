//! The words of an `agent-wiki` comment or property.

use crate::model::config::NOTE_WORDS;
use crate::model::{Kind, Status};

/// An `<!-- agent-wiki: … -->` comment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Directive {
    /// In lower case.
    pub(crate) words: String,
    pub(crate) line: u32,
}

/// What one word of a directive asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Kind(Kind),
    Status(Status),
    Rule,
    NoEntry,
    /// Rules out the kinds that follow.
    Not,
    /// Hides the whole note, since no less is sure to cover what its author meant.
    Hide,
    /// A role or standing, as `[notes]` spells it. `rules` is [`Self::Rule`].
    NoteWord(&'static str),
    Pin,
    Unknown,
}

pub(crate) fn orders(words: &str) -> impl Iterator<Item = Order> {
    words.split([' ', ',', '-']).filter(|word| !word.is_empty()).map(|word| {
        let is = |name: &str| word.trim_end_matches('s').eq_ignore_ascii_case(name);
        let kind = Kind::ALL.iter().copied().find(|it| is(it.name())).map(Order::Kind);
        let status = Status::ALL.iter().copied().find(|it| is(it.name())).map(Order::Status);
        kind.or(status).unwrap_or(match word {
            _ if is("rule") => Order::Rule,
            _ if is("none") || is("skip") => Order::NoEntry,
            _ if is("not") || is("no") => Order::Not,
            _ if is("ignore") || is("private") => Order::Hide,
            _ if is("pin") => Order::Pin,
            _ => {
                let known = NOTE_WORDS.iter().find(|it| is(it.trim_end_matches('s')));
                known.map_or(Order::Unknown, |word| Order::NoteWord(word))
            }
        })
    })
}
