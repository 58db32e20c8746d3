//! How a remembered note names the entries that it replaces.
//!
//! It gives a hash of each one's words. That survives moved lines and renamed notes, lapses when
//! the words are edited, and tells nothing of a note that is later made private.

use super::marker::short_hash;
use crate::model::Place;
use crate::note::Note;

const OPENING: &str = "Replaces ";
const DIGITS: usize = 16;

/// The hash of what stands at `place`: its block and all below it, without markup or spaces.
pub(crate) fn fingerprint(note: &Note, place: &Place) -> String {
    let block = note.block(place.block);
    // One paragraph may hold several entries, each on a line of its own.
    let own = block.text().split('\n').skip(place.line.saturating_sub(block.line()) as usize);
    let own = own.take((place.end_line - place.line) as usize + 1);
    let below = block.descendants().take_while(|it| it.line() <= place.end_line);
    let words = own.chain(below.map(|it| it.text())).flat_map(str::split_whitespace);
    short_hash(&words.collect::<String>(), DIGITS)
}

/// The paragraph that names the replaced entries. It stands right below the note's date.
pub(crate) fn paragraph(fingerprints: &[String]) -> String {
    let spans: Vec<_> = fingerprints.iter().map(|it| format!("`{it}`")).collect();
    format!("{OPENING}{}.", spans.join(", "))
}

/// The fingerprints of the entries that a filed note replaces.
pub(crate) fn replaced(note: &Note) -> impl Iterator<Item = &str> {
    let paragraphs = super::sections::preamble(note).filter_map(|it| it.strip_prefix(OPENING));
    paragraphs.flat_map(|list| list.split('`').skip(1).step_by(2))
}
