//! Weighs what the author did not say outright. A judgement is the sum of the weights of its
//! clues: named signals, and the words and classes of words that stand in some place.

mod file;
mod table;

pub(crate) use file::{NOTE_OUTCOMES, STATEMENT_OUTCOMES, Totals};
#[cfg(feature = "fitting")]
pub(crate) use table::replace;

use crate::vocabulary::{Class, Word, extend};
use file::hash;
use table::Table;

/// Defines a function that puts signals on a [`Scale`]. Each has what it means to an owner, its
/// name, notes in which it must show (that is its test), and the expression that reads it.
///
/// An expression gives a `bool`, or a word where the signal has several values. In an example, a
/// line `@path` starts a further note.
macro_rules! signals {
    ($visibility:vis fn $weigh:ident($it:ident: $subject:ty);
     $(#[doc = $meaning:literal] $name:literal $(= $value:literal)? in $example:literal => $read:expr;)*) => {
        $visibility fn $weigh($it: $subject, scale: &mut $crate::weights::Scale) {
            $(scale.signal(const { $crate::weights::Signal::new($name, $meaning) }, $read);)*
        }

        #[cfg(test)]
        pub(crate) const EXAMPLES: &[(&str, &str)] = &[$((concat!($name $(, "=", $value)?), $example)),*];
    };
}
pub(crate) use signals;

/// A named fact, or the name of a place in which words stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Signal {
    name: &'static str,
    meaning: &'static str,
    key: u64,
}

impl Signal {
    pub(crate) const fn new(name: &'static str, meaning: &'static str) -> Self {
        Self { name, meaning, key: hash(0, name) }
    }
}

/// What a signal reads: nothing, a plain yes (the empty word), or one of its values.
pub(crate) trait Value {
    fn word(self) -> Option<&'static str>;
}

impl Value for bool {
    fn word(self) -> Option<&'static str> {
        self.then_some("")
    }
}

impl Value for &'static str {
    fn word(self) -> Option<&'static str> {
        Some(self)
    }
}

impl Value for Option<&'static str> {
    fn word(self) -> Option<&'static str> {
        self
    }
}

/// A count as one of a few values, each twice as wide as the one before.
pub(crate) fn roughly(count: usize) -> &'static str {
    const RANGES: [&str; 11] =
        ["0", "1", "2-3", "4-7", "8-15", "16-31", "32-63", "64-127", "128-255", "256-511", "512+"];
    RANGES[count.checked_ilog2().map_or(0, |power| power as usize + 1).min(RANGES.len() - 1)]
}

/// A share as one of a few values. There is none of nothing.
pub(crate) fn share(part: usize, whole: usize) -> Option<&'static str> {
    const SHARES: [&str; 5] = ["few", "some", "half", "most", "all"];
    let fifth = (5 * part).checked_div(whole)?;
    Some(if part == 0 { "none" } else { SHARES[fifth.min(SHARES.len() - 1)] })
}

/// One clue that was put on a scale.
#[derive(Clone, Debug)]
pub(crate) struct Clue {
    /// As the file of weights spells it.
    pub(crate) name: String,
    /// The same for an owner.
    pub(crate) meaning: String,
    pub(crate) weights: Totals,
}

/// Sums the weights of clues.
#[derive(Clone, Debug)]
pub(crate) struct Scale {
    table: &'static Table,
    pub(crate) totals: Totals,
    /// Kept only for `explain` and for fitting.
    pub(crate) clues: Option<Vec<Clue>>,
}

impl Scale {
    pub(crate) fn for_notes() -> Self {
        Self { table: &table::tables()[0], totals: Totals::default(), clues: None }
    }

    pub(crate) fn for_statements() -> Self {
        Self { table: &table::tables()[1], ..Self::for_notes() }
    }

    /// The same scale, which also keeps its clues.
    pub(crate) fn traced(self) -> Self {
        Self { clues: Some(Vec::new()), ..self }
    }

    #[inline]
    pub(crate) fn signal(&mut self, signal: Signal, value: impl Value) {
        let Signal { name, meaning, key } = signal;
        match value.word() {
            None => {}
            Some("") => self.add(key, || (name.to_owned(), meaning.to_owned())),
            Some(value) => self.add(hash(hash(key, "="), value), || {
                (format!("{name}={value}"), format!("{meaning}: {value}"))
            }),
        }
    }

    /// `word` stands in `text`. Code and numbers are particular to a project, and weigh nothing.
    #[inline]
    pub(crate) fn word(&mut self, place: Signal, word: Word, text: &str) {
        if !matches!(text.as_bytes()[word.start], b'`' | b'0'..=b'9') {
            self.add(extend(place.key, word.hash), || {
                let word = text[word.start..word.end].to_lowercase();
                (format!("{} \"{word}\"", place.name), format!("{} \"{word}\"", place.meaning))
            });
        }
    }

    pub(crate) fn classes(&mut self, place: Signal, classes: Class) {
        classes.bits().for_each(|bit| {
            self.add(extend(place.key, bit as u64), || {
                let name = Class::NAMES[bit];
                (format!("{} [{name}]", place.name), format!("{} a [{name}] word", place.meaning))
            });
        });
    }

    #[inline]
    fn add(&mut self, key: u64, describe: impl FnOnce() -> (String, String)) {
        let weights = *self.table.get(key);
        self.totals = std::array::from_fn(|at| self.totals[at].saturating_add(weights[at]));
        if let Some(clues) = &mut self.clues {
            keep(clues, weights, describe);
        }
    }
}

#[cold]
#[inline(never)]
fn keep(clues: &mut Vec<Clue>, weights: Totals, describe: impl FnOnce() -> (String, String)) {
    let (name, meaning) = describe();
    clues.push(Clue { name, meaning: meaning.trim_start().to_owned(), weights });
}
