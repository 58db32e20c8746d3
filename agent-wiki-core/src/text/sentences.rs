//! Where text can be cut so that what remains still reads: at a sentence, a clause or a word.

use super::fold::{is_cjk, width};
use crate::model::{Inline, Rich, Style};
use crate::text::head;

const ABBREVIATIONS: &[&str] =
    &["e.g", "i.e", "vs", "cf", "approx", "incl", "resp", "z.b", "d.h", "bzw", "ca", "ex", "fig"];

/// The byte offsets just past each sentence's closing mark. The text's own end is not implied.
pub(crate) fn sentence_ends(text: &str) -> impl Iterator<Item = usize> {
    outside_brackets(text, |byte| matches!(byte, b'.' | b'!' | b'?')).filter_map(|(at, c)| {
        let rest = text[at + c.len_utf8()..].trim_start_matches(['"', '”', '’', '»', '」']);
        let spaced = rest.is_empty() || rest.starts_with([' ', '\n']);
        let ends = match c {
            '。' | '！' | '？' => true,
            '!' | '?' => spaced,
            '.' => spaced && !ends_in_abbreviation(&text[..at]),
            _ => false,
        };
        ends.then_some(text.len() - rest.len())
    })
}

/// The byte offsets just before each comma, semicolon, dash or bracket that ends a clause.
pub(crate) fn clause_ends(text: &str) -> impl Iterator<Item = usize> {
    outside_brackets(text, |byte| matches!(byte, b',' | b';' | b' ')).filter_map(|(at, c)| {
        let rest = &text[at + c.len_utf8()..];
        let ends = match c {
            '，' | '；' => true,
            ',' | ';' => rest.starts_with([' ', '\n']),
            ' ' => ["— ", "– ", "- ", "-- ", "("].iter().any(|mark| rest.starts_with(mark)),
            _ => false,
        };
        ends.then_some(at)
    })
}

/// The first sentences of `text` that fit in so many Latin letters, and at least one.
pub(crate) fn first_sentences(text: Inline<'_>, letters: usize) -> Inline<'_> {
    let text = text.trim();
    let fits = |end: &usize| width(&text.as_str()[..*end]) <= letters;
    if text.len() <= 4 * letters && fits(&text.len()) {
        return text;
    }
    let mut ends = sentence_ends(text.as_str());
    let first = ends.next().unwrap_or(text.len());
    text.before(ends.take_while(fits).last().unwrap_or(first))
}

/// `text` in at most `limit` bytes: its first whole sentences, else its first clauses or words and
/// an ellipsis. It is empty when not even one word fits.
pub(crate) fn shorten(text: Inline<'_>, limit: usize) -> Rich {
    let text = text.trim();
    if text.len() <= limit {
        return text.into();
    }
    // Looks a little past the limit, to see what follows a mark that stands right at it.
    let head = head(text.as_str(), limit + 4);
    let worthwhile = limit / 3;
    let last_within = |ends: &mut dyn Iterator<Item = usize>, most: usize| {
        ends.take_while(|&end| end <= most).last().filter(|&end| end >= worthwhile)
    };
    if let Some(end) = last_within(&mut sentence_ends(head), limit) {
        return text.before(end).into();
    }
    let room = limit.saturating_sub('…'.len_utf8());
    let end = last_within(&mut clause_ends(head), room)
        .unwrap_or_else(|| last_word_end(text.before(head.len()), room));
    let kept =
        text.as_str()[..end].trim_end_matches([' ', '\n', ',', ';', ':', '-', '—', '(', '…']);
    let mut short = Rich::from(text.before(kept.len()));
    if !kept.is_empty() {
        short.push_str("…");
    }
    short
}

fn last_word_end(text: Inline<'_>, most: usize) -> usize {
    let breaks = text.as_str().char_indices().filter(|&(_, c)| c.is_whitespace() || is_cjk(c));
    let end = breaks.map(|(at, _)| at).take_while(|&at| at <= most).last().unwrap_or(0);
    let cut_code =
        text.marks().find(|(style, range)| *style == Style::Code && range.contains(&end));
    cut_code.map_or(end, |(_, range)| range.start)
}

/// Outside code spans and round brackets, the ASCII marks that are wanted and all wide characters.
fn outside_brackets(
    text: &str,
    is_wanted: impl Fn(u8) -> bool,
) -> impl Iterator<Item = (usize, char)> {
    /// A bracket or backtick that stays open for longer than this was never meant to close.
    const LONGEST_ASIDE: usize = 240;
    /// The first byte of a character that takes three or more.
    const WIDE: u8 = 0xe0;
    let (bytes, mut next) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            let is_mark = |&it: &u8| is_wanted(it) || matches!(it, b'`' | b'(' | WIDE..);
            let at = next + bytes[next..].iter().position(is_mark)?;
            next = at + 1;
            let closer = match bytes[at] {
                b'`' => b'`',
                b'(' => b')',
                _ => return Some((at, text[at..].chars().next()?)),
            };
            let ahead = &bytes[next..text.len().min(at + LONGEST_ASIDE)];
            next += memchr::memchr(closer, ahead).map_or(0, |length| length + 1);
        }
    })
}

fn ends_in_abbreviation(text: &str) -> bool {
    let tail = &text[text.ceil_char_boundary(text.len().saturating_sub(8))..];
    let word = tail.rsplit([' ', '\n', '(']).next().unwrap_or(tail);
    let is_list_number = word.len() == text.len() && word.bytes().all(|b| b.is_ascii_digit());
    is_list_number
        || word.ends_with('.')
        || ABBREVIATIONS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn short(text: &str, limit: usize) -> String {
        shorten(Inline::plain(text), limit).as_str().to_owned()
    }

    #[test]
    fn prefers_a_sentence_then_a_clause_then_a_word() {
        assert_eq!(short("Keep it small. It starts faster.", 20), "Keep it small.");
        assert_eq!(short("Keep it small, since it starts faster", 24), "Keep it small…");
        assert_eq!(short("Keep every station database small", 24), "Keep every station…");
        assert_eq!(short("Antidisestablishmentarianism", 10), "");
        assert_eq!(short("缓存潮汐表。供应商限制调用次数。", 24), "缓存潮汐表。");
    }

    #[test]
    fn abbreviations_code_and_asides_end_no_sentence() {
        let text = "Use a cache, e.g. Redis (it is fast. Very) or `a. b` here. Done";
        assert_eq!(sentence_ends(text).collect::<Vec<_>>(), [text.len() - 5]);
    }
}
