//! The hashes by which entries that say the same thing find each other.

use crate::model::{Entry, Kind, Style};
use crate::note::Note;
use crate::statements::Extent;
use crate::statements::ident::{Ident, idents_in};
use crate::text::dates::find_date;
use crate::text::fold::{fold, is_cjk};
use crate::text::sentences::sentence_ends;
use crate::vocabulary::{Class, Vocabulary, extend, words};
use frostem::{Algorithm, Stemmer};

/// Fewer words than these say too little to be sure that two entries are one.
pub(crate) const FEWEST_WORDS: usize = 3;

#[derive(Debug, Default)]
pub(crate) struct Keys {
    /// Of all its words, numbers and signs, in order.
    pub(crate) wording: u64,
    /// For a bug or question: the sorted telling words of its opening, and how many whole words they are.
    pub(crate) stems: Vec<u64>,
    pub(crate) word_count: usize,
    /// The name by which a bug or question goes, such as `BUG-12`.
    pub(crate) name: Option<Ident>,
}

impl Keys {
    pub(crate) fn of(
        entry: &Entry,
        ident: Option<&Ident>,
        extent: Extent,
        note: &Note,
        vocabulary: &Vocabulary,
    ) -> Self {
        let ident = ident.filter(|it| !it.series.is_empty());
        // A log may repeat a record's heading under "Superseded", and say only why it no longer holds.
        let heading = note.block(entry.place.block).text();
        let is_named_record = entry.kind == Kind::Decision
            && extent == Extent::Section
            && ident.is_some()
            && words(heading).count() > FEWEST_WORDS;
        let wording = if is_named_record {
            hash_words(extend(u64::MAX, entry.place.note as u64), heading)
        } else {
            wording(entry, note)
        };
        if !matches!(entry.kind, Kind::Bug | Kind::Question) {
            return Self { wording, ..Self::default() };
        }
        let text = entry.text();
        let title = entry.text.inline().marks().find(|(style, range)| {
            matches!(style, Style::Strong | Style::Strike) && range.start == 0
        });
        let title = title
            .map(|(_, range)| stems(&text[range], vocabulary))
            .filter(|(_, count)| *count >= FEWEST_WORDS);
        let (stems, word_count) = title.unwrap_or_else(|| stems(opening(text), vocabulary));
        let tells_of_fix = entry.is_dead() && vocabulary.opening(text, Class::RESOLVED).is_some();
        let name =
            ident.cloned().or_else(|| tells_of_fix.then(|| idents_in(text, vocabulary).next())?);
        Self { wording, stems, word_count, name }
    }
}

fn wording(entry: &Entry, note: &Note) -> u64 {
    /// A label, a date or a status that the index line leaves out is no longer than this.
    const TRIMMINGS: usize = 48;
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
    let silent = Class::FIXED
        | Class::RESOLVED
        | Class::BUG_LABEL
        | Class::SYMPTOM
        | Class::TO_FIX
        | Class::SILENT;
    let (date, stemmer) =
        (find_date(text).map_or(0..0, |(_, range)| range), Stemmer::new(Algorithm::English));
    let (mut stems, mut half_words, mut in_remark) = (Vec::new(), 0, false);
    for term in vocabulary.terms(text, silent) {
        // All of "(fixed in 1.2)" is about the status.
        in_remark = (term.class.has(Class::FIXED) && term.range.start > 0)
            || (in_remark && !text[..term.range.start].trim_end().ends_with([')', ':']));
        let word = &text[term.range.clone()];
        if !(in_remark || term.class.has(silent) || date.contains(&term.range.start)) {
            stems.extend(words(&stemmer.stem(&fold(word))).map(|it| it.hash));
            half_words += if word.starts_with(is_cjk) { 1 } else { 2 };
        }
    }
    stems.sort_unstable();
    stems.dedup();
    (stems, half_words / 2)
}
