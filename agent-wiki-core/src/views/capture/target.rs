//! Finds the entries that a fact corrects: the one at a cited line, or the bug that it calls fixed.

use std::str::FromStr;

use crate::import::inbox::correction::fingerprint;
use crate::model::{Entry, Kind, Place, Status};
use crate::project::Project;
use crate::text::fold::{fold, nfc, words};

/// Fewer words than these could be the start of another bug, unless one of them is a number.
const FEWEST_WORDS: usize = 3;

/// A line of a note, as the commands cite it: `Bugs.md:12`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Citation {
    /// Relative to the source.
    pub path: String,
    line: u32,
}

/// Why a citation leads to no entry.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CitationError {
    /// It is not a path and a line.
    #[error("give a note and a line as `list` prints them, such as Bugs.md:12")]
    Malformed,
    /// The same for a note that is absent and one that is private.
    #[error("the project has no note \"{0}\"")]
    NoNote(String),
    /// The note has no entry on that line.
    #[error("no entry stands at {}:{}", .0.path, .0.line)]
    NoEntry(Citation),
}

impl FromStr for Citation {
    type Err = CitationError;

    /// Of a range of lines, the first counts.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (path, lines) = text.trim().rsplit_once(':').ok_or(CitationError::Malformed)?;
        let line = lines.split('-').next().and_then(|line| line.parse().ok());
        let line = line.filter(|&line| line > 0).ok_or(CitationError::Malformed)?;
        Ok(Self { path: nfc(path).into_owned(), line })
    }
}

/// The entry on the cited line. Of nested ones, the innermost.
pub(super) fn cited<'a>(project: &'a Project, at: &Citation) -> Result<&'a Entry, CitationError> {
    let with_slashes = || project.note_id(at.path.replace('\\', "/").trim_start_matches("./"));
    let note = project.note_id(&at.path).or_else(with_slashes);
    let note = note.ok_or_else(|| CitationError::NoNote(at.path.clone()))?;
    let all = project.entries().iter().flat_map(|it| places(it).map(move |place| (it, place)));
    all.filter(|(_, place)| place.note == note && (place.line..=place.end_line).contains(&at.line))
        .min_by_key(|(_, place)| place.end_line - place.line)
        .map(|(entry, _)| entry)
        .ok_or_else(|| CitationError::NoEntry(at.clone()))
}

/// The open bugs and questions that `fix` may speak of in their own words. It may add words at
/// the end or leave some out there; if some entries have just its words, only those are given.
pub(super) fn worded_like<'a>(project: &'a Project, fix: &str) -> Vec<&'a Entry> {
    let fix = telling_words(fix);
    let is_open = |it: &&Entry| {
        matches!(it.kind, Kind::Bug | Kind::Question) && it.status == Some(Status::Open)
    };
    let (mut same, mut alike) = (Vec::new(), Vec::new());
    for entry in project.entries().iter().filter(is_open) {
        let stated = telling_words(entry.text());
        let shorter = if fix.len() < stated.len() { &fix } else { &stated };
        let is_telling = shorter.len() >= FEWEST_WORDS
            || (shorter.len() > 1 && shorter.iter().any(|it| it.contains(char::is_numeric)));
        if stated == fix && !fix.is_empty() {
            same.push(entry);
        } else if is_telling && fix.starts_with(shorter) && stated.starts_with(shorter) {
            alike.push(entry);
        }
    }
    if same.is_empty() { alike } else { same }
}

fn telling_words(text: &str) -> Vec<String> {
    let folded = fold(text);
    words(&folded).filter(|it| !matches!(*it, "the" | "a" | "an")).map(str::to_owned).collect()
}

/// One for each place of each entry, so that no repeat comes back when another is edited.
pub(super) fn fingerprints(project: &Project, entries: &[&Entry]) -> Vec<String> {
    let all = entries.iter().flat_map(|entry| places(entry));
    let mut all: Vec<_> = all.map(|place| fingerprint(&project.notes[place.note], place)).collect();
    all.sort_unstable();
    all.dedup();
    all
}

fn places(entry: &Entry) -> impl Iterator<Item = &Place> {
    std::iter::once(&entry.place).chain(&entry.also)
}
