//! The telling words of a statement, as hashes by which statements meet.

use crate::statements::Statement;
use crate::vocabulary::{Class, extend};

/// So many telling words are kept of a block.
const MOST_TERMS: usize = 16;
/// Words about a subject's state, and not about the subject.
const UNTELLING: Class = Class::all(&[
    Class::SILENT,
    Class::NEGATION,
    Class::NOT_YET,
    Class::AT_PRESENT,
    Class::DELIVERED,
    Class::RESOLVED,
    Class::TO_FIX,
]);

/// A word by its first letters, so that its inflections meet. Code counts whole.
pub(super) fn term(word: &str) -> u32 {
    let word = if word.starts_with('`') { word.trim_matches('`') } else { word };
    let is_plain = word.bytes().fold(true, |all, byte| all & byte.is_ascii_alphabetic());
    let stem = if is_plain { crate::text::head(word, 6).trim_end_matches('s') } else { word };
    let chunks = stem.as_bytes().chunks(size_of::<u64>());
    let packed = |chunk: &[u8]| {
        chunk.iter().fold(0, |all, it| all << 8 | u64::from(it.to_ascii_lowercase()))
    };
    chunks.map(packed).fold(0, extend) as u32
}

pub(super) fn push_terms(it: &Statement<'_, '_>, terms: &mut Vec<u32>) {
    let start = terms.len();
    for (word, meaning) in it.words {
        let word = &it.text.as_str()[word.start..word.end];
        let is_telling = word.len() > 2
            && !meaning.is.has(UNTELLING)
            && !word.starts_with(|c: char| c.is_ascii_digit());
        if let Some(term) = is_telling.then(|| term(word)).filter(|it| !terms[start..].contains(it))
        {
            terms.push(term);
        }
        if terms.len() - start == MOST_TERMS {
            return;
        }
    }
}
