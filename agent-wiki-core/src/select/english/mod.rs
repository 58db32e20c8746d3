//! What search knows of English: stems, irregular forms, and the words used for one another.

use frostem::{Algorithm, Stemmer};
use std::borrow::Cow;

const IRREGULAR: &str = include_str!("irregular.txt");
const RELATED: &str = include_str!("related.txt");

/// `word` is folded.
pub(super) fn stem(word: &str) -> Cow<'_, str> {
    /// No word is this long, so it is a hash or an identifier.
    const LONGEST: usize = 40;
    if word.len() > LONGEST {
        return Cow::Borrowed(word);
    }
    Stemmer::new(Algorithm::English).stem(word)
}

/// What every word of this stem starts with: `retri` comes from `retry`, `hope` from `hoping`.
pub(super) fn root(stem: &str) -> &str {
    stem.strip_suffix(['i', 'e', 'l']).filter(|root| root.len() >= 2).unwrap_or(stem)
}

/// The lines of a word table, each a group of words that stand for one another.
pub(super) struct Groups {
    /// Every word with the index of its line.
    words: Vec<(Cow<'static, str>, usize)>,
    lines: Vec<&'static str>,
}

impl Groups {
    pub(super) fn irregular() -> Self {
        Self::read(IRREGULAR)
    }

    pub(super) fn related() -> Self {
        Self::read(RELATED)
    }

    fn read(table: &'static str) -> Self {
        let lines: Vec<_> = table.lines().filter(|line| !line.starts_with('#')).collect();
        let numbered = lines.iter().enumerate();
        let words = numbered.flat_map(|(at, line)| members(line).map(move |word| (word, at)));
        Self { words: words.collect(), lines }
    }

    /// The stems of all the words that share a line with a word of this stem.
    pub(super) fn beside(&self, wanted: &str) -> impl Iterator<Item = String> {
        let root = root(wanted);
        self.words
            .iter()
            .filter(move |(word, _)| word.starts_with(root) && stem(word) == wanted)
            .flat_map(|&(_, line)| members(self.lines[line]))
            .map(|word| stem(&word).into_owned())
    }
}

/// A phrase is compared as one word, so its hyphens go.
fn members(line: &'static str) -> impl Iterator<Item = Cow<'static, str>> {
    line.split_ascii_whitespace()
        .map(|word| if word.contains('-') { word.replace('-', "").into() } else { word.into() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_word_can_be_found_by_its_root() {
        for (word, _) in Groups::related().words.iter().chain(&Groups::irregular().words) {
            assert!(word.starts_with(root(&stem(word))), "{word}");
            assert!(word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit()), "{word}");
        }
    }
}
