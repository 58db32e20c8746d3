//! The few lengths at which an entry can be shown. Few, so that a small edit moves few lines.

use super::stop_words::is_in;
use crate::model::{Inline, Rich};
use crate::text::fold::{fold, words};
use crate::text::head;
use crate::text::sentences::{clause_ends, sentence_ends, shorten};

/// The shortest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Length {
    Clause,
    Sentence,
    Medium,
    Long,
    Whole,
}

/// A clause that opens with one of these says nothing without the next.
const OPENS_A_CONDITION: &str = "after although as because before by during for if in on once \
    since though to unless until when whenever where while with without";
/// A clause that opens with one of these limits the one before it.
const OPENS_A_LIMIT: &str = "but except if only or unless until";
/// No clause ends between these.
const BRACKETS: &[(char, char)] =
    &[('（', '）'), ('「', '」'), ('“', '”'), ('«', '»'), ('[', ']'), ('{', '}')];

impl Length {
    /// The text at this length. It is never shorter than at a lesser one.
    pub(crate) fn cut(self, text: Inline<'_>) -> Rich {
        let text = text.trim();
        let (lesser, own) = match self {
            Self::Clause => return opening(text, first_clause(text.as_str()), 140),
            Self::Sentence => (Self::Clause, opening(text, first_sentence(text.as_str()), 180)),
            Self::Medium => (Self::Sentence, shorten(text, 240)),
            Self::Long => (Self::Medium, shorten(text, 400)),
            Self::Whole => return text.into(),
        };
        if own.as_str().len() == text.len() {
            return own;
        }
        std::cmp::max_by_key(lesser.cut(text), own, |cut| cut.as_str().len())
    }
}

/// Less than this many bytes names nothing.
const LEAST: usize = 24;
/// The search for a first clause or sentence ends here.
const FURTHEST: usize = 400;

/// The text up to `end`, or what fits of that in `most` bytes.
fn opening(text: Inline<'_>, end: usize, most: usize) -> Rich {
    /// Cutting off less than this saves too little to be worth an ellipsis.
    const SLACK: usize = 12;
    if text.len() <= end.min(most) + SLACK {
        return text.into();
    }
    if end > most {
        let short = shorten(text, most);
        // One long word, such as a URL or a code span, is shown whole or not at all.
        let first_word = || text.before(text.as_str().find([' ', '\n']).unwrap_or(text.len()));
        return if short.as_str().is_empty() { first_word().into() } else { short };
    }
    let mut short = Rich::from(text.before(end).trim());
    if !short.as_str().ends_with(['.', '?', '!', '…', '。', '？', '！']) {
        short.push_str("…");
    }
    short
}

fn first_sentence(text: &str) -> usize {
    let head = head(text, FURTHEST);
    sentence_ends(head).find(|&end| end >= LEAST && end < head.len()).unwrap_or(text.len())
}

fn first_clause(text: &str) -> usize {
    let sentence = first_sentence(text);
    let head = head(text, sentence.min(FURTHEST));
    let opens_with =
        |list: &str, text: &str| words(text).next().is_some_and(|it| is_in(list, &fold(it)));
    let mut start = 0;
    for end in clause_ends(head) {
        // What follows a label such as `Retries:` is the clause.
        let clause = head[start..end].rsplit(": ").next().unwrap_or_default();
        let is_open =
            |&(open, close): &(char, char)| head[..end].rfind(open) > head[..end].rfind(close);
        let is_aside = head[end..].starts_with(" (") || BRACKETS.iter().any(is_open);
        let stands_alone = (start > 0 || !opens_with(OPENS_A_CONDITION, clause))
            && !opens_with(OPENS_A_LIMIT, &head[end..])
            && !is_aside;
        if end >= LEAST
            && stands_alone
            && (start > 0 || words(clause).nth(3).is_some() || !clause.is_ascii())
        {
            return end;
        }
        start = if is_aside { start } else { end };
    }
    sentence
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clause(text: &str) -> String {
        Length::Clause.cut(Inline::plain(text)).as_str().to_owned()
    }

    #[test]
    fn the_shortest_form_is_a_clause_that_holds_by_itself() {
        let why = ", because the provider allows 100 calls a day.";
        for kept in [
            "Cache tide tables for six hours",
            "When the station is offline for long, show the last reading",
            "Never restart the gateway by hand, unless the pager says so",
            "The gateway process (one for each harbour) owns the radio",
        ] {
            assert_eq!(clause(&format!("{kept}{why}")), format!("{kept}…"));
        }
        let trailing_off = "Every chart gets a name of its own…, and a number that never changes.";
        assert_eq!(clause(trailing_off), "Every chart gets a name of its own…");
        assert_eq!(clause("Use SQLite, not files."), "Use SQLite, not files.");
    }
}
