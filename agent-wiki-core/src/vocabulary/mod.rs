//! The words that notes are written in: one data file for each language, all active at once.

mod class;
mod kinds;
mod lookup;
mod meaning;
mod scan;
mod table;
mod words;

pub(crate) use class::Class;
pub(crate) use lookup::Lookup;
pub(crate) use meaning::Meaning;
pub(crate) use scan::{Certainty, Phrases};
pub(crate) use table::{Term, Vocabulary, is_number};
pub(crate) use words::{Word, extend, words};

fn whole(text: &str) -> Class {
    Vocabulary::built_in().whole(text)
}

pub(crate) fn is_negation(word: &str) -> bool {
    whole(word).has(Class::NEGATION)
}

/// Whether a block is what a template left behind, or says only "none so far".
pub(crate) fn is_filler(text: &str) -> bool {
    is_filler_with(text, Class::FILLER)
}

/// The same for a text that was scanned: stock phrases are looked for only if they are `mentioned`.
pub(crate) fn is_filler_with(text: &str, mentioned: Class) -> bool {
    const LONGEST: usize = 240;
    let text = text.trim();
    let is_bracketed = |&(open, close): &(char, char)| {
        let inside = text.strip_prefix(open).map(|it| it.trim_end_matches(['.', '?']));
        inside.is_some_and(|it| it.ends_with(close) && !it.trim_end_matches(close).contains(close))
    };
    let has_stock_phrase = || {
        mentioned.has(Class::FILLER) && Vocabulary::built_in().find(text, Class::FILLER).is_some()
    };
    !text.contains(char::is_alphabetic)
        || (text.len() <= LONGEST
            && ([('[', ']'), ('{', '}'), ('<', '>'), ('(', ')')].iter().any(is_bracketed)
                || says_nothing(text)
                || has_stock_phrase()))
}

/// Whether the first clause is made of the words of "none so far" alone.
fn says_nothing(text: &str) -> bool {
    if Vocabulary::built_in().opening(text, Class::NOTHING).is_none() {
        return false;
    }
    let clause = text.trim_start_matches(['(', '（']).split(['.', '—', '(', '。', '（']).next();
    let clause = clause.and_then(|it| it.split(" - ").next());
    let mut terms = Vocabulary::built_in().terms(clause.unwrap_or(text), Class::NOTHING).peekable();
    terms.peek().is_some() && terms.all(|term| term.class.has(Class::NOTHING))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_are_known_however_they_are_typed() {
        assert!(
            ["1. 📌 Project Overview:", "ÜBERSICHT"]
                .iter()
                .all(|it| whole(it).has(Class::OVERVIEW))
        );
        assert!(!whole("Overview of the tide tables").has(Class::OVERVIEW));
        assert!(whole("Текущий фокус").has(Class::FOCUS));
    }

    #[test]
    fn filler_says_nothing() {
        for text in ["None so far.", "(none)", "No known bugs yet", "[option 1]", "…", "暂无"] {
            assert!(is_filler(text), "{text}");
        }
        for text in ["None of the pumps start", "[auth] Tokens expire [early]", "No retry on 503"] {
            assert!(!is_filler(text), "{text}");
        }
    }
}
