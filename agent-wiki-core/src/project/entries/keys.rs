//! The hashes by which entries that say the same thing find each other.

use crate::extract::{Extent, Found, Ident, Rule, idents_in};
use crate::model::{Kind, Style};
use crate::note::Note;
use crate::text::dates::find_date;
use crate::text::fold::is_cjk;
use crate::text::sentences::sentence_ends;
use crate::vocabulary::{Class, Vocabulary, extend, words};

pub(super) struct Keys {
    /// Of all its words, numbers and signs, in order.
    pub(super) wording: u64,
    /// For a bug or question: of the telling words of its opening, in any order or inflection.
    pub(super) gist: Option<u64>,
    /// Those words, one by one.
    pub(super) stems: Vec<u64>,
    /// The name by which a bug or question goes, such as `BUG-12`.
    pub(super) name: Option<Ident>,
}

/// Fewer words than these say too little to be sure that two entries are one.
pub(super) const FEWEST_WORDS: usize = 3;

impl Keys {
    pub(super) fn of(found: &Found, note: &Note, vocabulary: &Vocabulary) -> Self {
        let mut keys =
            Self { wording: wording(found, note), gist: None, stems: Vec::new(), name: None };
        let entry = &found.entry;
        if matches!(entry.kind, Kind::Bug | Kind::Question) {
            let text = entry.text();
            let title = entry.text.inline().marks().find(|(style, range)| {
                matches!(style, Style::Strong | Style::Strike) && range.start == 0
            });
            let title = title.map(|(_, range)| stems(&text[range], vocabulary));
            let (stems, count) = title
                .filter(|(_, count)| *count >= FEWEST_WORDS)
                .unwrap_or_else(|| stems(opening(text), vocabulary));
            keys.gist = (count >= FEWEST_WORDS)
                .then(|| stems.iter().copied().fold(entry.kind as u64, extend));
            keys.stems = stems;
            let mentioned = || {
                idents_in(text, vocabulary)
                    .next()
                    .filter(|_| entry.is_dead() && entry.rule == Rule::Repair.name())
            };
            keys.name = found.ident.clone().filter(|it| !it.series.is_empty()).or_else(mentioned);
        }
        keys
    }
}

fn wording(found: &Found, note: &Note) -> u64 {
    /// A label, a date or a status that the index line leaves out is no longer than this.
    const TRIMMINGS: usize = 48;
    let entry = &found.entry;
    if let Some(hash) = heading(found, note) {
        return hash;
    }
    let hash = hash_words(entry.kind as u64, entry.text());
    // Where the line is cut short, what follows the cut tells entries apart too.
    let ids = entry.place.block..note.blocks().len() as u32;
    let blocks = ids.map(|id| note.block(id)).take_while(|it| it.line() <= entry.place.end_line);
    let length: usize = blocks.clone().map(|it| it.text().len()).sum();
    if length > entry.text().len() + TRIMMINGS || entry.verbatim.is_some() {
        blocks.fold(hash, |hash, block| hash_words(hash, block.text()))
    } else {
        hash
    }
}

/// A log may repeat a record's heading under "Superseded", and say only why it no longer holds.
fn heading(found: &Found, note: &Note) -> Option<u64> {
    let Found { entry, extent, ident, .. } = found;
    let is_record = entry.kind == Kind::Decision && *extent == Extent::Section;
    let is_named = ident.as_ref().is_some_and(|it| !it.series.is_empty());
    let heading = note.block(entry.place.block).text();
    (is_record && is_named && words(heading).count() > FEWEST_WORDS)
        .then(|| hash_words(extend(u64::MAX, entry.place.note as u64), heading))
}

fn hash_words(mut hash: u64, text: &str) -> u64 {
    let mut end = 0;
    for word in words(text).map(Some).chain([None]) {
        let gap = &text[end..word.map_or(text.len(), |it| it.start)];
        if gap != " " {
            let is_minus = gap.ends_with(" -");
            let signs = gap.chars().filter(|&c| "<>=+#%$€£≤≥≠".contains(c) || c == '-' && is_minus);
            hash = signs.fold(hash, |hash, sign| extend(hash, sign.into()));
        }
        if let Some(word) = word {
            (hash, end) = (extend(hash, word.hash), word.end);
        }
    }
    hash
}

/// The first sentence, up to a dash or an arrow. A remark in brackets stays, as it may tell two apart.
fn opening(text: &str) -> &str {
    let sentence = &text[..sentence_ends(text).next().unwrap_or(text.len())];
    let dashes =
        [" — ", " – ", " - ", " → ", " -> ", "; "].iter().filter_map(|dash| sentence.find(dash));
    &sentence[..dashes.filter(|&at| at > 12).min().unwrap_or(sentence.len())]
}

/// The sorted telling words, and how many whole words they come to.
fn stems(text: &str, vocabulary: &Vocabulary) -> (Vec<u64>, usize) {
    const SILENT: [&str; 22] = [
        "the", "a", "an", "of", "in", "on", "for", "to", "is", "are", "was", "were", "where",
        "when", "that", "bug", "issue", "now", "der", "die", "das", "的",
    ];
    let status = Class::FIXED | Class::RESOLVED | Class::BUG_LABEL;
    let date = find_date(text).map_or(0..0, |(_, range)| range);
    let (mut stems, mut half_words, mut in_remark) = (Vec::new(), 0, false);
    for term in vocabulary.terms(text, status) {
        // All of "(fixed in 1.2)" is about the status.
        in_remark = term.class.has(Class::FIXED) && term.range.start > 0
            || in_remark && !text[..term.range.start].trim_end().ends_with([')', ':']);
        let word = &text[term.range.clone()];
        let is_silent = SILENT.iter().any(|it| it.eq_ignore_ascii_case(word));
        if !(in_remark || is_silent || term.class.has(status) || date.contains(&term.range.start)) {
            stems.extend(words(stem(word)).map(|it| it.hash));
            half_words += if word.starts_with(is_cjk) { 1 } else { 2 };
        }
    }
    stems.sort_unstable();
    stems.dedup();
    (stems, half_words / 2)
}

/// `drops`, `dropped` and `dropping` are all `drop`.
fn stem(word: &str) -> &str {
    let stem = ["ing", "ed", "es", "s", "e"].iter().find_map(|it| word.strip_suffix(it));
    let stem = stem.filter(|it| it.len() > 2).unwrap_or(word);
    match stem.as_bytes() {
        [_, _, .., a, b] if a == b && b.is_ascii_lowercase() => &stem[..stem.len() - 1],
        _ => stem,
    }
}
