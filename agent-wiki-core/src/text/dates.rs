//! Finds dates in their usual spellings. Where day and month could be swapped, there is none.

use super::fold::fold;
use jiff::civil::Date;
use std::ops::Range;

/// For each month, its names and abbreviations in the ten languages, folded.
const MONTHS: [&str; 12] = [
    "january jan januar janvier janv enero ene janeiro января январь янв ocak ינואר",
    "february feb februar fevrier fevr fev febrero fevereiro февраля февраль фев subat פברואר",
    "march mar marz mars marzo marco марта март мар mart מרץ",
    "april apr avril avr abril abr апреля апрель апр nisan אפריל",
    "may mai mayo maio мая маи mayis מאי",
    "june jun juni juin junio junho июня июнь haziran יוני",
    "july jul juli juillet juil julio julho июля июль temmuz יולי",
    "august aug aout agosto ago августа август авг agustos אוגוסט",
    "september sep sept septembre septiembre setembro сентября сентябрь сен eylul ספטמבר",
    "october oct oktober okt octobre octubre outubro октября октябрь окт ekim אוקטובר",
    "november nov novembre noviembre novembro ноября ноябрь kasim נובמבר",
    "december dec dezember dez decembre diciembre dic dezembro декабря декабрь дек aralik דצמבר",
];

/// The first date in `text`.
pub(crate) fn first_date(text: &str) -> Option<Date> {
    find_date(text).map(|(date, _)| date)
}

/// The first date in `text`, and where it stands.
pub(crate) fn find_date(text: &str) -> Option<(Date, Range<usize>)> {
    let bytes = text.as_bytes();
    // Every spelling has a year, so only the neighbourhood of a year is looked at.
    memchr::memchr2_iter(b'1', b'2', bytes).find_map(|start| {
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
                    let (month, day, before) = year_last(&text[..start])?;
                    Some((month, day, before.len()..start + 4))
                })?,
            8 if !text[..start].ends_with(|c: char| c.is_alphabetic() || c == '#') => {
                (digits[4..6].parse().ok()?, digits[6..].parse().ok()?, start..start + 8)
            }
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
fn year_last(text: &str) -> Option<(i8, i8, &str)> {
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
    let index = MONTHS.iter().position(|names| names.split(' ').any(|name| name == word))?;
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
