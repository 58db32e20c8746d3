//! The author's last word: `<!-- agent-wiki: bug resolved -->` above or beside a block, or the
//! same words in the note's `agent-wiki` property.

use crate::extract::scope::{Scope, Topic};
use crate::extract::verdict::{Reason, Rule};
use crate::model::{BlockId, Kind};
use crate::note::{Block, Note, Order, orders};
use crate::vocabulary::Class;

/// The directives of a note, by the block that each governs.
pub(crate) struct Directives<'a>(Vec<(BlockId, &'a str)>);

impl<'a> Directives<'a> {
    pub(crate) fn of(note: &'a Note) -> Self {
        let mut blocks = note.blocks().peekable();
        let placed = note.directives.iter().filter_map(|directive| {
            while blocks.next_if(|it| it.last_line().max(it.line()) < directive.line).is_some() {}
            Some((blocks.peek()?.id(), directive.words.as_str()))
        });
        Self(placed.collect())
    }

    /// The scope of `block`, if a directive governs it.
    pub(crate) fn on<'s>(&self, block: Block<'_>, scope: Scope<'s>) -> Option<Scope<'s>> {
        let first = self.0.partition_point(|(id, _)| *id < block.id());
        let mut own = self.0[first..].iter().take_while(|(id, _)| *id == block.id()).peekable();
        if own.peek().is_none() {
            return key_rule(block, scope);
        }
        Some(own.fold(scope, |scope, (_, words)| apply(words, scope)))
    }

    /// Whether one governs a block below `block`.
    pub(crate) fn any_below(&self, block: Block<'_>) -> bool {
        let first = self.0.partition_point(|(id, _)| *id <= block.id());
        self.0
            .get(first)
            .is_some_and(|(id, _)| (*id - block.id()) as usize <= block.descendants().len())
    }
}

/// What stands between `<!-- KEY-RULES:START -->` and its end is rules for agents.
fn key_rule<'s>(block: Block<'_>, scope: Scope<'s>) -> Option<Scope<'s>> {
    let is_marked = block.note().key_rules.as_ref()?.contains(&block.line()) && !block.is_heading();
    is_marked.then(|| Scope { classes: Class::RULES, ..scope.with(Topic::RULES) })
}

pub(crate) fn apply<'s>(words: &str, mut scope: Scope<'s>) -> Scope<'s> {
    let mut is_denied = false;
    let forced = |scope: Scope<'s>, kind| scope.with(Topic::Kind(kind, Rule::Directive));
    for order in orders(words) {
        match order {
            Order::Kind(kind) if is_denied => {
                scope.forbidden = scope.forbidden | Class::keyword(kind)
            }
            Order::Kind(kind) => scope = Scope { forbidden: Class::NONE, ..forced(scope, kind) },
            Order::Rule => scope = Scope { classes: Class::RULES, ..forced(scope, Kind::Prompt) },
            Order::NoEntry | Order::Hide => scope = scope.with(Topic::Closed(Reason::Forbidden)),
            Order::Not => is_denied = true,
            Order::Status(status) => scope.forced_status = Some(status),
            Order::NoteWord(_) | Order::Pin | Order::Unknown => {}
        }
    }
    scope
}
