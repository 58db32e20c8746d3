//! Finds dates in their usual spellings. Where day and month could be swapped, there is none,
//! unless the caller knows their order.

use super::fold::{fold, words};
use jiff::civil::Date;
use memchr::memmem::Finder;
use std::ops::Range;
use std::sync::LazyLock;

/// A line for each month, with its names and abbreviations in the ten languages, folded.
const MONTHS: &str = include_str!("months.txt");

/// Which number comes first in a date such as `03/04/2026`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DayOrder {
    DayFirst,
    MonthFirst,
}

impl DayOrder {
    /// The order of each date in `text` that can be read one way only.
    pub(crate) fn shown_by(text: &str) -> impl Iterator<Item = Self> {
        static YEARS: LazyLock<[Finder<'_>; 2]> = LazyLock::new(|| ["/20", "-20"].map(Finder::new));
        YEARS.iter().flat_map(|it| it.find_iter(text.as_bytes())).map(|at| at + 1).filter_map(
            |at| {
                let (before, second) = last_word(&text[..at])?;
                let is_date =
                    leading_number(&text[at..]).0.len() == 4 && before.ends_with(['/', '-']);
                match (small(last_word(before).filter(|_| is_date)?.1)?, small(second)?) {
                    (13..=31, 1..=12) => Some(Self::DayFirst),
                    (1..=12, 13..=31) => Some(Self::MonthFirst),
                    _ => None,
                }
            },
        )
    }
}

/// The first date in `text`.
pub(crate) fn first_date(text: &str) -> Option<Date> {
    find_date(text).map(|(date, _)| date)
}

/// The first date in `text`, and where it stands.
pub(crate) fn find_date(text: &str) -> Option<(Date, Range<usize>)> {
    find_dates(text, None).next()
}

/// The date of a note such as `2026/March/16.md` or `2026-03/16 Monday.md`.
pub(crate) fn date_by_folders(folders: &str, name: &str) -> Option<Date> {
    let near = || folders.rsplit('/').take(2).flat_map(words);
    let year = near().find(|it| it.len() == 4 && it.starts_with("20"))?.parse().ok()?;
    let month = near().find_map(month).or_else(|| near().find_map(small))?;
    let mut numbers = words(name).filter_map(day);
    let is_a_day = name.len() <= 16 && !name.contains(['-', '_']);
    Date::new(year, month, numbers.next().filter(|_| is_a_day && numbers.next().is_none())?).ok()
}

/// The first day of the month that `March 2026` names.
pub(crate) fn first_month(text: &str) -> Option<Date> {
    words(text).zip(words(text).skip(1)).find_map(|(name, year)| {
        let year = year.parse().ok().filter(|it| (2000..2100).contains(it))?;
        Date::new(year, month(name)?, 1).ok()
    })
}

/// Every date in `text`, and where it stands.
pub(crate) fn find_dates(
    text: &str,
    order: Option<DayOrder>,
) -> impl Iterator<Item = (Date, Range<usize>)> {
    let bytes = text.as_bytes();
    // Every spelling has a year, so only the neighbourhood of a year is looked at.
    memchr::memchr2_iter(b'1', b'2', bytes).filter_map(move |start| {
        let opens_number = start == 0 || !bytes[start - 1].is_ascii_digit();
        if !opens_number || !matches!(bytes.get(start..start + 2), Some(b"19" | b"20")) {
            return None;
        }
        let (digits, rest) = leading_number(&text[start..]);
        let year = digits.get(..4)?.parse().ok()?;
        let (month, day, range) = match digits.len() {
            4 => year_first(rest)
                .map(|(month, day, rest)| (month, day, start..text.len() - rest.len()))
                .or_else(|| {
                    let (month, day, before) = year_last(&text[..start], order)?;
                    Some((month, day, before.len()..start + 4))
                })?,
            // A timestamp goes on with the hour, the minute and perhaps the second.
            8 | 12 | 14 if !text[..start].ends_with(|c: char| c.is_alphabetic() || c == '#') => (
                digits[4..6].parse().ok()?,
                digits[6..8].parse().ok()?,
                start..start + digits.len(),
            ),
            _ => return None,
        };
        Some((Date::new(year, month, day).ok()?, range))
    })
}

/// What follows the year in `2026-06-15`, `2026/6/15` or `2026年6月15日`.
fn year_first(text: &str) -> Option<(i8, i8, &str)> {
    let text = if text.starts_with(" 年") { text.trim_start() } else { text };
    let separator = text.chars().next().filter(|c| "-/._年".contains(*c))?;
    let (month, rest) = leading_number(text[separator.len_utf8()..].trim_start());
    let rest = match separator {
        '年' => rest.trim_start().strip_prefix('月')?.trim_start(),
        // A path may part the year otherwise than the day: `2026/06-15`.
        '/' => rest.strip_prefix(['/', '-'])?,
        _ => rest.strip_prefix(separator)?,
    };
    let (day, rest) = leading_number(rest);
    Some((small(month)?, small(day)?, rest.strip_prefix('日').unwrap_or(rest)))
}

/// What precedes the year in `15.06.2026`, `6/15/2026`, `15 June 2026` or `June 15th, 2026`.
fn year_last(text: &str, order: Option<DayOrder>) -> Option<(i8, i8, &str)> {
    let (before, second) = last_word(text)?;
    let (before, first) = last_word(before)?;
    if before.ends_with(|c: char| c.is_alphanumeric()) {
        return None;
    }
    match (day(first), day(second)) {
        (Some(day), None) => Some((month(second)?, day, before)),
        (None, Some(day)) => Some((month(first)?, day, before)),
        (Some(first), Some(second)) => match text.chars().next_back()? {
            // With dots the day always comes first.
            '.' => Some((second, first, before)),
            '/' | '-' if first > 12 || first == second => Some((second, first, before)),
            '/' | '-' if second > 12 => Some((first, second, before)),
            '/' | '-' if order? == DayOrder::DayFirst => Some((second, first, before)),
            '/' | '-' => Some((first, second, before)),
            _ => None,
        },
        (None, None) => None,
    }
}

/// The text before the last word, and that word. The "de" of `15 de junio de 2026` is passed over.
fn last_word(text: &str) -> Option<(&str, &str)> {
    const LONGEST: usize = 32;
    let text = text.strip_suffix(" de ").or(text.strip_suffix(" of ")).unwrap_or(text);
    let window = text.ceil_char_boundary(text.len().saturating_sub(LONGEST));
    let tail = text[window..].trim_end_matches([' ', ',', '.', '/', '-']);
    let start = window + tail.trim_end_matches(char::is_alphanumeric).len();
    let word = &text[start..window + tail.len()];
    (!word.is_empty()).then(|| (&text[..start], word))
}

fn leading_number(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn small(digits: &str) -> Option<i8> {
    digits.parse().ok().filter(|_| digits.len() <= 2)
}

fn day(word: &str) -> Option<i8> {
    let (digits, ending) = leading_number(word);
    small(digits).filter(|_| ["", "st", "nd", "rd", "th", "er", "º"].contains(&ending))
}

fn month(word: &str) -> Option<i8> {
    // Hebrew writes "in June" as one word.
    let word = fold(word.strip_prefix('ב').unwrap_or(word));
    let index = MONTHS.lines().position(|names| names.split(' ').any(|name| name == word))?;
    Some(index as i8 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_spellings_give_one_date() {
        for spelling in [
            "2026-06-15",
            "2026/6/15",
            "2026/06-15",
            "20260615",
            "202606151430",
            "2026年6月15日",
            "15.06.2026",
            "15/06/2026",
            "6/15/2026",
            "15 June 2026",
            "June 15th, 2026",
            "Jun. 15, 2026",
            "15. Juni 2026",
            "15 de junio de 2026",
            "15 июня 2026",
            "15 Haziran 2026",
            "15 ביוני 2026",
        ] {
            let text = format!("Update ({spelling}) here");
            let (date, range) = find_date(&text).unwrap_or_else(|| panic!("none in {text}"));
            assert_eq!((date.to_string().as_str(), &text[range]), ("2026-06-15", spelling));
        }
    }

    #[test]
    fn nothing_is_guessed() {
        for text in ["03/04/2026", "June 2026", "2026-13-01", "port 2026", "#20260615", "1 2 2026"]
        {
            assert_eq!(first_date(text), None, "{text}");
        }
    }
}
