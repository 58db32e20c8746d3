//! What the table of phrases holds. The build script fills it by the same functions.

use super::class::Class;
use super::words::{extend, words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Meaning {
    pub(crate) is: Class,
    /// The classes of the longer phrases that start so.
    pub(crate) leads_to: Class,
}

impl Meaning {
    pub(crate) fn add(&mut self, other: Self) {
        *self = Self { is: self.is | other.is, leads_to: self.leads_to | other.leads_to };
    }
}

/// The hashes of a phrase's first word, its first two and so on, with what each then means.
pub(crate) fn beginnings(phrase: &str, class: Class) -> impl Iterator<Item = (u64, Meaning)> {
    let (mut words, mut hash) = (words(phrase).peekable(), 0);
    std::iter::from_fn(move || {
        hash = extend(hash, words.next()?.hash);
        let (is, leads_to) =
            if words.peek().is_some() { (Class::NONE, class) } else { (class, Class::NONE) };
        Some((hash, Meaning { is, leads_to }))
    })
}
