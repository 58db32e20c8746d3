//! The words of an `agent-wiki` comment or property.

use crate::model::config::NOTE_WORDS;
use crate::model::{Kind, Status};
use crate::text::fold;

/// An `<!-- agent-wiki: … -->` comment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Directive {
    /// In lower case.
    pub(crate) words: String,
    pub(crate) line: u32,
}

impl Directive {
    /// `comment` is what stands between a comment's signs.
    pub(super) fn read(comment: &str, line: impl FnOnce() -> u32) -> Option<Self> {
        let (key, rest) = comment.split_at_checked("agent-wiki".len())?;
        let words = rest.trim_start().strip_prefix(':')?;
        key.eq_ignore_ascii_case("agent-wiki")
            .then(|| Self { words: words.trim().to_lowercase(), line: line() })
    }
}

/// Whether what a comment or property says to `agent-wiki` hides the note.
pub(super) fn hides_note(said: &str) -> bool {
    // Further on, these may be part of a reason.
    const OPENING_WORDS: [&str; 8] =
        ["hide", "hidden", "secret", "confidential", "exclude", "excluded", "false", "off"];
    let mut words = fold::words(said);
    let first = words.next().unwrap_or_default().to_ascii_lowercase();
    OPENING_WORDS.contains(&&*first)
        || (first == "no" && words.next().is_none())
        || orders(said).any(|order| order == Order::Hide)
}

/// Whether a comment tells `agent-wiki` to hide the note, on any of its lines and however the name
/// is joined, or says nothing but "private".
pub(super) fn comment_hides_note(comment: &str) -> bool {
    let comment = comment.to_ascii_lowercase();
    if !comment.contains("wiki") && !comment.contains("private") {
        return false;
    }
    let addresses_us = |(at, _): (usize, &str)| {
        let name = comment[..at].trim_end_matches(['-', '_', ' ']);
        let (before, said) = (name.strip_suffix("agent")?, &comment[at + "wiki".len()..]);
        let opens_line =
            before.trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|it| it == '\n');
        let is_order = opens_line && said.trim_start().starts_with([':', '=']);
        Some(hides_note(if is_order {
            crate::text::head(said, 2000)
        } else {
            fold::words(said).next()?
        }))
    };
    let words: Vec<_> = fold::words(&comment).take(3).collect();
    let is_bare =
        matches!(words[..], ["private"] | ["private", "true" | "yes" | "note" | "start" | "begin"]);
    (is_bare && !comment.starts_with('#'))
        || comment.match_indices("wiki").filter_map(addresses_us).take(100).any(|hides| hides)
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
    fold::words(words).map(|word| {
        let is = |name: &str| word.trim_end_matches('s').eq_ignore_ascii_case(name);
        let is_near =
            |name: &&str| word.len() < 10 && strsim::osa_distance(&word.to_lowercase(), name) <= 1;
        let kind = Kind::ALL.iter().copied().find(|it| is(it.name())).map(Order::Kind);
        let status = Status::ALL.iter().copied().find(|it| is(it.name())).map(Order::Status);
        kind.or(status).unwrap_or(match word {
            _ if is("rule") => Order::Rule,
            _ if is("none") || is("skip") => Order::NoEntry,
            _ if is("not") || is("no") => Order::Not,
            _ if ["ignore", "private"].iter().any(is_near) => Order::Hide,
            _ if is("pin") => Order::Pin,
            _ => {
                let known = NOTE_WORDS.iter().find(|it| is(it.trim_end_matches('s')));
                known.map_or(Order::Unknown, |word| Order::NoteWord(word))
            }
        })
    })
}
