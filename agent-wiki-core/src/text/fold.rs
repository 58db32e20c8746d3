//! Makes strings comparable however they were typed or saved.

pub(crate) use crate::model::spelling::{fold_case, nfc};
use unicode_normalization::UnicodeNormalization;

/// Text as a reader compares it: in lower case, without accents or width variants.
pub(crate) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_into(text, &mut folded);
    folded
}

/// Appends the [`fold`] of `text`, for callers that reuse a buffer.
pub(crate) fn fold_into(mut text: &str, out: &mut String) {
    // Only accents compose with ASCII, and they are dropped, so each run can be folded alone.
    while !text.is_empty() {
        let run =
            |text: &str, ends: fn(u8) -> bool| text.bytes().position(ends).unwrap_or(text.len());
        let (plain, rest) = text.split_at(run(text, |byte| !byte.is_ascii()));
        let start = out.len();
        out.push_str(plain);
        out[start..].make_ascii_lowercase();
        let (wide, rest) = rest.split_at(run(rest, |byte| byte.is_ascii()));
        if !wide.is_empty() {
            fold_wide(wide, out);
        }
        text = rest;
    }
}

fn fold_wide(text: &str, out: &mut String) {
    // Recomposed, because Hangul and voiced kana decompose too, and those parts are no accents.
    for letter in text.nfkd().filter(|&c| !is_accent(c)).nfc().flat_map(char::to_lowercase) {
        match letter {
            'ß' => out.push_str("ss"),
            'ı' => out.push('i'),
            'ς' => out.push('σ'),
            '’' => out.push('\''),
            other => out.push(other),
        }
    }
}

/// Latin, Greek and Cyrillic accents, Hebrew points, and the selectors that follow emoji.
fn is_accent(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5bd}' | '\u{5bf}' | '\u{5c1}'..='\u{5c2}')
        || matches!(c, '\u{fe00}'..='\u{fe0f}')
}

/// Han, kana and Hangul, in which spaces do not mark the words.
pub(crate) fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{30fa}' | '\u{30fc}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
        || matches!(c, '\u{ac00}'..='\u{d7a3}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3134f}')
}

/// A text's length in Latin letters. A Han character says about as much as three.
pub(crate) fn width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        text.chars().map(|c| if is_cjk(c) { 3 } else { 1 }).sum()
    }
}

/// The runs of letters and digits.
pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The folded letters and digits alone, so that `my_app` equals `My App`.
pub(crate) fn letters(text: &str) -> String {
    if text.is_ascii() {
        let mut letters = text.to_ascii_lowercase().into_bytes();
        letters.retain(u8::is_ascii_alphanumeric);
        return String::from_utf8(letters).unwrap_or_default();
    }
    let mut letters = fold(text);
    letters.retain(char::is_alphanumeric);
    letters
}

/// A part of a file name that every platform accepts: lower-case words and hyphens, never empty.
pub(crate) fn slug(text: &str) -> String {
    const LONGEST: usize = 60;
    let slug = words(&fold(text)).collect::<Vec<_>>().join("-");
    match slug[..slug.floor_char_boundary(LONGEST)].trim_end_matches('-') {
        "" => "note".to_owned(),
        short => short.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_drops_case_and_accents_but_keeps_syllables_whole() {
        assert_eq!(fold("Décisions İLE Größe ＡＰＩ"), "decisions ile grosse api");
        assert_eq!(fold("バグ 결정"), "バグ 결정");
        assert_eq!(fold_case("Cafe\u{301}"), "café");
    }

    #[test]
    fn slugs_are_short_and_never_empty() {
        assert_eq!(slug("ops/Night Shift (v2)"), "ops-night-shift-v2");
        assert_eq!(slug("🙂"), "note");
        assert_eq!(slug(&"語".repeat(100)), "語".repeat(20));
    }
}
