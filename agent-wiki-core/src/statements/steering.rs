//! The author's last word: `<!-- agent-wiki: bug resolved -->` above or beside a block, or the
//! same words in the note's `agent-wiki` property.

use super::{Frame, NoEntry, Rule, Topic};
use crate::model::{BlockId, Kind};
use crate::note::{Block, Note, Order, orders};
use crate::vocabulary::Class;

/// The steering comments of a note, by the block that each governs.
pub(super) struct Steering<'a>(Vec<(BlockId, &'a str)>);

impl<'a> Steering<'a> {
    pub(super) fn of(note: &'a Note) -> Self {
        let mut blocks = note.blocks().peekable();
        let placed = note.directives.iter().filter_map(|directive| {
            while blocks.next_if(|it| it.last_line().max(it.line()) < directive.line).is_some() {}
            Some((blocks.peek()?.id(), directive.words.as_str()))
        });
        Self(placed.collect())
    }

    /// The frame of `block`, if a comment governs it.
    pub(super) fn on<'f>(&self, block: Block<'_>, frame: &Frame<'f>) -> Option<Frame<'f>> {
        let first = self.0.partition_point(|(id, _)| *id < block.id());
        let mut own = self.0[first..].iter().take_while(|(id, _)| *id == block.id()).peekable();
        if own.peek().is_some() {
            return Some(own.fold(*frame, |frame, (_, words)| apply(words, frame)));
        }
        // What stands between `<!-- KEY-RULES:START -->` and its end is pinned rules.
        let is_key_rule =
            block.note().key_rules.as_ref()?.contains(&block.line()) && !block.is_heading();
        let rules = frame.with(Topic::Named(Kind::Prompt, Rule::ForAgents));
        (is_key_rule && !frame.is_pinned).then_some(Frame {
            classes: Class::RULES,
            is_pinned: true,
            ..rules
        })
    }
}

pub(super) fn apply<'f>(words: &str, mut frame: Frame<'f>) -> Frame<'f> {
    let mut is_denied = false;
    let forced = |frame: Frame<'f>, kind| Frame {
        forbidden: Class::NONE,
        ..frame.with(Topic::Named(kind, Rule::Directive))
    };
    for order in orders(words) {
        match order {
            Order::Kind(kind) if is_denied => {
                frame.forbidden = frame.forbidden | Class::keyword(kind)
            }
            Order::Kind(kind) => frame = forced(frame, kind),
            Order::Rule => frame = Frame { classes: Class::RULES, ..forced(frame, Kind::Prompt) },
            Order::NoEntry | Order::Hide => frame = frame.with(Topic::Closed(NoEntry::Forbidden)),
            Order::Not => is_denied = true,
            Order::Status(status) => frame.forced_status = Some(status),
            Order::Pin => frame.is_pinned = true,
            Order::NoteWord(word) => {
                frame.ordered_standing = word.parse().ok().or(frame.ordered_standing)
            }
            _ => {}
        }
    }
    frame
}
