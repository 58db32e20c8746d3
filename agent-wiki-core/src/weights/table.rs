//! Reads `weights.txt`, which `eval/fit.py` writes.

use super::Totals;
use crate::model::Role;
use crate::model::config::NOTE_WORDS;
use crate::vocabulary::{Class, extend, words};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

pub(super) const OUTCOMES: usize = 16;

/// The roles, in their own order, then whether a note tells of an earlier state.
pub(crate) const NOTE_OUTCOMES: &[&str] = NOTE_WORDS.split_at(Role::ALL.len() + 1).0;

/// The kinds, in their own order, two scores, and the sections of a briefing in theirs.
pub(crate) const STATEMENT_OUTCOMES: &[&str] = &[
    "decision",
    "bug",
    "architecture",
    "prompt",
    "question",
    "historical",
    "salience",
    "as-purpose",
    "as-focus",
    "as-rule",
    "as-architecture",
    "as-howto",
    "as-decision",
    "as-bug",
    "as-question",
];

pub(super) type Table = FxHashMap<u64, Totals>;

pub(super) struct Tables {
    pub(super) notes: Table,
    pub(super) statements: Table,
}

static TABLES: OnceLock<Tables> = OnceLock::new();

pub(super) fn tables() -> &'static Tables {
    TABLES.get_or_init(|| parse(include_str!("weights.txt")).expect("a test reads the same file"))
}

/// Makes this process use other weights. It fails with the faulty line, or once any were used.
#[cfg(feature = "fitting")]
pub(crate) fn replace(text: &str) -> Result<(), &str> {
    TABLES.set(parse(text)?).map_err(|_| "weights are in use already")
}

/// Continues a hash with some text (FNV-1a), at compile time where it can.
pub(super) const fn hash(mut hash: u64, text: &str) -> u64 {
    let mut at = 0;
    while at < text.len() {
        hash = (hash ^ text.as_bytes()[at] as u64).wrapping_mul(0x0100_0000_01b3);
        at += 1;
    }
    hash
}

fn parse(text: &str) -> Result<Tables, &str> {
    let (notes, statements) = text.split_once("\n[statements]\n").ok_or("no [statements]")?;
    let (_, notes) = notes.split_once("[notes]").ok_or("no [notes]")?;
    Ok(Tables {
        notes: table(notes, NOTE_OUTCOMES)?,
        statements: table(statements, STATEMENT_OUTCOMES)?,
    })
}

fn table<'a>(lines: &'a str, outcomes: &[&str]) -> Result<Table, &'a str> {
    let rows = lines.lines().filter(|line| !line.is_empty());
    rows.map(|line| row(line, outcomes).ok_or(line)).collect()
}

/// `clue: outcome +3, outcome -12`
fn row(line: &str, outcomes: &[&str]) -> Option<(u64, Totals)> {
    let (clue, weights) = line.split_once(": ")?;
    let mut totals = Totals::default();
    for weight in weights.split(", ") {
        let (outcome, number) = weight.split_once(' ')?;
        totals[outcomes.iter().position(|it| *it == outcome)?] = number.parse().ok()?;
    }
    let key = if let Some((place, word)) = clue.split_once(" \"") {
        extend(hash(0, place), words(word).next()?.hash)
    } else if let Some((place, class)) = clue.split_once(" [") {
        extend(hash(0, place), Class::named(class.strip_suffix(']')?)?.names().next()?.0)
    } else {
        hash(0, clue)
    };
    Some((key, totals))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Kind;

    #[test]
    fn the_weights_are_read_and_a_faulty_line_is_named() {
        assert!(!tables().notes.is_empty() && !tables().statements.is_empty());
        assert_eq!(
            parse("[notes]\n\n[statements]\nbullet: bugs +3").err(),
            Some("bullet: bugs +3")
        );
    }

    #[test]
    fn outcomes_are_in_the_order_of_their_enums() {
        assert!(Role::ALL.iter().all(|&it| NOTE_OUTCOMES[it as usize] == it.name()));
        assert!(Kind::ALL.iter().all(|&it| STATEMENT_OUTCOMES[it as usize] == it.name()));
    }
}
