//! What a text says as a whole: the classes of all its phrases, and which of them it means.

use super::words::{Word, extend, words};
use super::{Class, Meaning, Term, Vocabulary};

const HEDGES: Class = Class::all(&[Class::NEGATION, Class::CONDITION]);
/// For how many words "not" or "if" holds.
const HEDGE_SPAN: u8 = 4;

/// Whether a phrase is meant, by the words just before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Certainty {
    Asserted,
    Negated,
    Conditional,
}

/// The classes of the phrases of one text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Phrases {
    pub(crate) mentioned: Class,
    /// Without those that follow a "not" or an "if".
    pub(crate) asserted: Class,
    pub(crate) opening: Class,
}

/// The last "not" or "if", for as long as it holds.
struct Hedge {
    certainty: Certainty,
    words_left: u8,
}

impl Hedge {
    const NONE: Self = Self { certainty: Certainty::Asserted, words_left: 0 };

    /// The certainty of the next phrase.
    fn advance(&mut self, follows_break: bool) -> Certainty {
        if follows_break || self.words_left == 0 {
            *self = Self::NONE;
        }
        self.words_left = self.words_left.saturating_sub(1);
        self.certainty
    }

    fn notice(&mut self, class: Class) {
        if class.has(HEDGES) {
            let is_negation = class.has(Class::NEGATION);
            self.certainty = if is_negation { Certainty::Negated } else { Certainty::Conditional };
            self.words_left = HEDGE_SPAN;
        }
    }
}

impl Vocabulary {
    /// The phrases of the `wanted` classes, each with its certainty.
    pub(crate) fn claims<'a>(
        &'a self,
        text: &'a str,
        wanted: Class,
    ) -> impl Iterator<Item = (Term, Certainty)> + 'a {
        let mut hedge = Hedge::NONE;
        self.terms(text, wanted | HEDGES).filter_map(move |term| {
            let certainty = hedge.advance(term.follows_break);
            if term.class.has(wanted) {
                return Some((term, certainty));
            }
            hedge.notice(term.class);
            None
        })
    }

    /// Whether the text holds a phrase of the class, and means it.
    pub(crate) fn asserts(&self, text: &str, wanted: Class) -> bool {
        self.claims(text, wanted).any(|(_, certainty)| certainty == Certainty::Asserted)
    }

    /// Reads all phrases at once, and leaves in `found` each word with what it means alone.
    pub(crate) fn scan<'a>(&'a self, text: &str, found: &mut Vec<(Word, &'a Meaning)>) -> Phrases {
        found.clear();
        for word in words(text) {
            found.push((word, self.meaning(extend(0, word.hash))));
        }
        let (mut phrases, mut hedge, mut muted_until) = (Phrases::default(), Hedge::NONE, 0);
        for (start, &(first, mut meaning)) in found.iter().enumerate() {
            let (mut classes, mut hash, mut end) = (Class::NONE, extend(0, first.hash), start + 1);
            loop {
                classes = classes | meaning.is;
                if meaning.is.has(Class::NEUTRAL) {
                    (classes, muted_until) = (meaning.is, end);
                }
                match found.get(end) {
                    Some((next, _)) if !meaning.leads_to.is_empty() && !next.follows_break => {
                        hash = extend(hash, next.hash);
                        (meaning, end) = (self.meaning(hash), end + 1);
                    }
                    _ => break,
                }
            }
            let certainty = hedge.advance(first.follows_break);
            if start < muted_until && !classes.has(Class::NEUTRAL) {
                continue;
            }
            phrases.mentioned = phrases.mentioned | classes;
            if certainty == Certainty::Asserted {
                phrases.asserted = phrases.asserted | classes;
            }
            if start == 0 {
                phrases.opening = classes;
            }
            hedge.notice(classes);
        }
        phrases
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_negated_or_neutral_phrase_is_not_asserted() {
        let scan = |text| Vocabulary::built_in().scan(text, &mut Vec::new());
        assert!(scan("It crashes").asserted.has(Class::DEFECT));
        let negated = scan("It never crashes");
        assert!(negated.mentioned.has(Class::FAILURE) && !negated.asserted.has(Class::FAILURE));
        assert!(!scan("The shell prompt").mentioned.has(Class::PROMPT_WEAK));
    }
}
