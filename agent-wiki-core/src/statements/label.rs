//! What opens a line: ornaments, a date, and a label such as `Decision:` or `**Gotcha**`.

use crate::model::{Inline, Style};
use crate::text::fold::is_cjk;
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary};
use jiff::civil::Date;
use std::ops::Range;

const LONGEST_LABEL: usize = 72;
pub(crate) const SEPARATORS: [char; 13] =
    [' ', '\n', '\u{a0}', ':', '：', '—', '–', '-', '·', '|', '.', '、', ','];

/// A line of the form `name: rest`.
#[derive(Clone, Copy)]
pub(crate) struct Label<'a> {
    pub(crate) name: Inline<'a>,
    /// Of the name as one phrase, without any remark in brackets.
    pub(crate) class: Class,
    pub(crate) rest: Inline<'a>,
}

impl<'a> Label<'a> {
    pub(crate) fn of(text: Inline<'a>, vocabulary: &Vocabulary) -> Option<Self> {
        let (name, rest) = by_colon(text)
            .or_else(|| by_bold(text))
            .or_else(|| by_dash(text))
            .or_else(|| by_mark(text))?;
        let name = without_ornament(trim_end(name));
        let bare = name.as_str().split(['(', '（', '—', '–']).next().unwrap_or_default();
        Some(Self { name, class: vocabulary.whole(bare), rest })
    }

    /// `[name] rest`.
    pub(crate) fn bracketed(text: Inline<'a>, vocabulary: &Vocabulary) -> Option<Self> {
        let (name, rest) = text.as_str().starts_with(['[', '【']).then(|| by_mark(text))??;
        Some(Self { name, class: vocabulary.whole(name.as_str()), rest })
    }
}

fn by_colon(text: Inline<'_>) -> Option<(Inline<'_>, Inline<'_>)> {
    let head = head(text.as_str(), LONGEST_LABEL);
    let (at, mark) = marks(head, [':', '：', '\n']).next()?;
    let rest = &text.as_str()[at + mark.len_utf8()..];
    let ends_name = match mark {
        '：' => true,
        ':' => rest.chars().next().is_none_or(|c| c.is_whitespace() || c == ':' || is_cjk(c)),
        _ => false,
    };
    // In `**Why.** It fails: twice`, the name is the bold part.
    let bold_ends_earlier = bold_range(text).is_some_and(|bold| {
        let between = head.get(bold.end..at).unwrap_or_default().trim();
        !between.is_empty() && !between.starts_with(['(', '（'])
    });
    (ends_name && !bold_ends_earlier && head[..at].matches('`').count().is_multiple_of(2))
        .then(|| (text.before(at), trim_start(text.after(at))))
}

fn by_bold(text: Inline<'_>) -> Option<(Inline<'_>, Inline<'_>)> {
    let bold = bold_range(text)?;
    Some((text.slice(bold.clone()), trim_start(text.after(bold.end))))
}

/// The bold words that open the text, after any emoji or number.
fn bold_range(text: Inline<'_>) -> Option<Range<usize>> {
    let mut first_marks = text.marks().take(4);
    let (_, bold) = first_marks.find(|(style, _)| *style == Style::Strong)?;
    (!text.as_str()[..bold.start].contains(char::is_alphabetic)).then_some(bold)
}

fn by_dash(text: Inline<'_>) -> Option<(Inline<'_>, Inline<'_>)> {
    let head = head(text.as_str(), LONGEST_LABEL / 2);
    let (at, _) = marks(head, ['—', '–', '-']).find(|&(at, dash)| {
        head[..at].ends_with(' ') && head[at + dash.len_utf8()..].starts_with(' ')
    })?;
    Some((text.before(at), trim_start(text.after(at))))
}

/// `[bug] rest`, `【決定】rest` or `AGREED rest`.
fn by_mark(text: Inline<'_>) -> Option<(Inline<'_>, Inline<'_>)> {
    let head = head(text.as_str(), LONGEST_LABEL / 2);
    if let Some(inside) = head.strip_prefix(['[', '【']) {
        let (name, rest) = inside.split_once([']', '】'])?;
        let start = head.len() - inside.len();
        let rest = trim_start(text.after(head.len() - rest.len()));
        return Some((text.slice(start..start + name.len()), rest));
    }
    let (word, rest) = head.split_at(head.find(|c: char| !c.is_uppercase())?);
    (word.len() > 2 && rest.starts_with(' '))
        .then(|| (text.before(word.len()), trim_start(text.after(word.len()))))
}

/// Where any of the three characters stands. It runs on every line, so it skips by bytes.
pub(crate) fn marks(text: &str, wanted: [char; 3]) -> impl Iterator<Item = (usize, char)> {
    let [a, b, c] = wanted.map(|it| it.encode_utf8(&mut [0; 4]).as_bytes()[0]);
    memchr::memchr3_iter(a, b, c, text.as_bytes()).filter_map(move |at| {
        Some((at, text[at..].chars().next().filter(|it| wanted.contains(it))?))
    })
}

/// Without the separators that open it. The dot of `.env` and the dash of `--force` stay.
pub(crate) fn trim_start(text: Inline<'_>) -> Inline<'_> {
    let all = text.as_str();
    let cut = all.len() - all.trim_start_matches(SEPARATORS).len();
    let kept = all[..cut].trim_end_matches(['.', '-']);
    text.after(if kept.is_empty() || cut == all.len() { cut } else { kept.len() })
}

pub(crate) fn trim_end(text: Inline<'_>) -> Inline<'_> {
    text.before(text.as_str().trim_end_matches(SEPARATORS).len())
}

/// Without the emoji that open it.
pub(crate) fn without_ornament(text: Inline<'_>) -> Inline<'_> {
    let is_ornament = |c| matches!(c, ' ' | '\u{200d}' | '\u{fe0f}' | '\u{2300}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}');
    text.after(text.len() - text.as_str().trim_start_matches(is_ornament).len())
}

/// The date that opens a line of a log, and the text after it and any time of day.
pub(crate) fn opening_date<'a>(
    text: Inline<'a>,
    vocabulary: &Vocabulary,
) -> Option<(Date, Inline<'a>)> {
    let (date, range) = vocabulary.date(head(text.as_str(), 48))?;
    if text.as_str()[..range.start].contains(char::is_alphanumeric) {
        return None;
    }
    let rest = &text.as_str()[range.end..];
    let time = rest.strip_prefix([' ', 'T']).filter(|it| head(it, 3).contains(':'));
    let time = time.filter(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    let rest =
        time.map_or(rest, |it| it.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':'));
    let rest = rest.trim_start_matches([']', ')', '）', '】']);
    Some((date, trim_start(text.after(text.len() - rest.len()))))
}

/// A block's text as its entry shows it, and the date that opened it.
pub(crate) fn undated<'a>(text: Inline<'a>, vocabulary: &Vocabulary) -> (Option<Date>, Inline<'a>) {
    let text = without_ornament(text);
    opening_date(text, vocabulary)
        .map_or((None, text), |(date, rest)| (Some(date), without_ornament(rest)))
}

pub(crate) fn ends_in_colon(text: &str) -> bool {
    text.trim_end().ends_with([':', '：'])
}

pub(crate) fn asks(text: &str) -> bool {
    text.match_indices(['?', '？']).any(|(at, mark)| {
        mark != "?" || !text[at + 1..].starts_with(|c: char| c.is_alphanumeric() || c == '`')
    })
}

/// How many of the text's letters and digits stand in links.
pub(crate) fn linked_letters(text: Inline<'_>) -> usize {
    let links = text.marks().filter(|(style, _)| matches!(style, Style::Link(_)));
    links.map(|(_, range)| letters(&text.as_str()[range])).sum()
}

pub(crate) fn letters(text: &str) -> usize {
    if text.is_ascii() {
        return text.bytes().filter(u8::is_ascii_alphanumeric).count();
    }
    text.chars().filter(|c| c.is_alphanumeric()).count()
}

/// A date that dates the line, as in `(2026-06-15)`, and not one that the line talks about.
pub(super) fn remarked_date(text: &str, vocabulary: &Vocabulary) -> Option<Date> {
    let text = head(text, 2000);
    let (date, range) = vocabulary.date(text)?;
    let (before, after) = (&text[..range.start], text[range.end..].trim_start());
    let in_brackets = before.rfind(['(', '（', '[', '{']).is_some_and(|open| {
        before.len() - open < 24 && !before[open..].contains([')', '）', ']', '}'])
    });
    let closes = after.trim_end_matches('.').is_empty()
        && before.trim_end().ends_with(['—', '–', '-', '|', '.']);
    (in_brackets || closes || before.trim_end().ends_with('➕')).then_some(date)
}

/// Splits off `3.`, `3)`, `0007-` or `2.1`. The number of `2.1` is its last.
pub(crate) fn without_number<'a>(
    text: Inline<'a>,
    vocabulary: &Vocabulary,
) -> (Option<u32>, Inline<'a>) {
    let all = text.as_str();
    let rest = all.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let digits = &all[..all.len() - rest.len()];
    let is_marked = digits.ends_with('.')
        || digits.starts_with('0')
        || rest.starts_with([')', '、', ':', '．', '\u{fe0f}'])
        || [" —", " –", " -", " ·"].iter().any(|dash| rest.starts_with(dash))
        || (digits.contains('.') && rest.starts_with(' '));
    let number = digits.trim_end_matches('.').rsplit('.').next().and_then(|it| it.parse().ok());
    if number.is_none() || !is_marked || opening_date(text, vocabulary).is_some() {
        return (None, text);
    }
    let rest = rest.trim_start_matches([')', '．', '_', '\u{fe0f}', '\u{20e3}']);
    (number, without_ornament(trim_start(text.after(all.len() - rest.len()))))
}
