//! What the table of phrases holds, and where. The build script fills it by the same functions.

use super::class::Class;
use super::words::{extend, words};

/// Both are powers of two. The build fails if the phrases find no room.
pub(crate) const SLOTS: usize = 1 << 15;
pub(crate) const BUCKETS: usize = SLOTS / 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

/// The hashes of one bucket share a shift, which is chosen so that each has a slot to itself. A
/// look-up then needs no loop and no branch.
pub(crate) fn bucket(hash: u64) -> usize {
    (hash >> (u64::BITS - BUCKETS.ilog2())) as usize
}

pub(crate) fn slot(hash: u64, shift: u16) -> usize {
    extend(hash, shift.into()) as usize % SLOTS
}

/// What a slot holds: the hash, but for its top bits, and the index of its meaning.
pub(crate) fn filled(hash: u64, meaning: u16) -> u64 {
    hash << u16::BITS | u64::from(meaning)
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
