//! The words that notes are written in: one data file for each language, all active at once.

mod class;
mod kinds;
mod scan;
mod slot;
mod table;
mod words;

pub(crate) use class::Class;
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
    const LONGEST: usize = 240;
    let text = text.trim();
    let bracketed =
        [('[', ']'), ('{', '}'), ('<', '>'), ('(', ')')].iter().any(|&(open, close)| {
            let inside = text.trim_end_matches(['.', '?']).strip_prefix(open);
            inside
                .and_then(|it| it.trim_end_matches(close).find(close).is_none().then_some(it))
                .is_some_and(|it| it.ends_with(close))
        });
    !text.contains(char::is_alphabetic)
        || (text.len() <= LONGEST
            && (bracketed
                || says_nothing(text)
                || Vocabulary::built_in().find(text, Class::FILLER).is_some()))
}

/// Whether the first clause is made of the words of "none so far" alone.
fn says_nothing(text: &str) -> bool {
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
