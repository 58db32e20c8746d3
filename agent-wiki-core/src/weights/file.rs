//! Reads `weights.txt`, which `eval/fit.py` writes. The build script does so too.

use crate::vocabulary::{Class, Lookup, extend, words};

/// One sum for each outcome of a table.
pub(crate) type Totals = [i16; 16];

/// The roles, in their own order, then whether a note tells of an earlier state.
pub(crate) const NOTE_OUTCOMES: &[&str] = &[
    "overview",
    "rules",
    "record",
    "design",
    "status",
    "plan",
    "journal",
    "changelog",
    "guide",
    "reading",
    "filler",
    "historical",
];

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

/// Continues a hash with some text (FNV-1a), at compile time where it can.
pub(crate) const fn hash(mut hash: u64, text: &str) -> u64 {
    let mut at = 0;
    while at < text.len() {
        hash = (hash ^ text.as_bytes()[at] as u64).wrapping_mul(0x0100_0000_01b3);
        at += 1;
    }
    hash
}

/// The tables for notes and for statements, or the faulty line.
#[allow(dead_code, reason = "the library itself reads a file only for fitting")]
pub(crate) fn read(text: &str) -> Result<[(Lookup, Vec<Totals>); 2], &str> {
    let (notes, statements) = text.split_once("\n[statements]\n").ok_or("no [statements]")?;
    let (_, notes) = notes.split_once("[notes]").ok_or("no [notes]")?;
    Ok([table(notes, NOTE_OUTCOMES)?, table(statements, STATEMENT_OUTCOMES)?])
}

fn table<'a>(lines: &'a str, outcomes: &[&str]) -> Result<(Lookup, Vec<Totals>), &'a str> {
    let rows = lines.lines().filter(|line| !line.is_empty());
    let rows = rows.map(|line| row(line, outcomes).ok_or(line)).collect::<Result<_, _>>()?;
    Lookup::of(&rows).ok_or("too many lines")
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
        extend(hash(0, place), Class::named(class.strip_suffix(']')?)?.bits().next()? as u64)
    } else {
        hash(0, clue)
    };
    Some((key, totals))
}
