//! Finds the entries of one note. `walk` goes down its outline and asks the `rules`, which use
//! `reading` to understand a line and `wording` to put an index line together.

mod draft;
mod reading;
mod rules;
mod scope;
mod verdict;
mod walk;
mod wording;

pub(crate) use draft::Extent;
pub(crate) use reading::ident::Ident;
pub(crate) use reading::mention::{Direction, Mention, Pointer};
pub(crate) use rules::label::tags;
pub(crate) use rules::note::note_date;
pub(crate) use verdict::{Reason, Rule, Verdict};

use crate::model::config::Config;
use crate::model::{Entry, Inline, Kind, NoteId};
use crate::note::Note;
use crate::vocabulary::Vocabulary;
use reading::title::Title;
use walk::Walk;

/// An entry, with what the project needs to relate it to others.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) entry: Entry,
    pub(crate) ident: Option<Ident>,
    pub(crate) extent: Extent,
    /// Whether the entry gives its status itself, and does not merely inherit it.
    pub(crate) states_status: bool,
    pub(crate) mentions: Vec<Mention>,
}

/// The entries of one note taken alone, in order of line.
pub(crate) fn entries(note: &Note, id: NoteId, config: &Config) -> Vec<Entry> {
    find(note, id, &Vocabulary::configured(config)).into_iter().map(|found| found.entry).collect()
}

pub(crate) fn find(note: &Note, id: NoteId, vocabulary: &Vocabulary) -> Vec<Found> {
    Walk::over(note, id, vocabulary, None).found
}

/// The entries, and why the other blocks are none.
pub(crate) fn judge(
    note: &Note,
    id: NoteId,
    vocabulary: &Vocabulary,
) -> (Vec<Found>, Vec<Verdict>) {
    let walk = Walk::over(note, id, vocabulary, Some(Vec::new()));
    (walk.found, walk.verdicts.unwrap_or_default())
}

/// The kind for which a heading is a keyword and nothing more.
pub(crate) fn heading_kind(heading: &str) -> Option<Kind> {
    Title::read(Inline::plain(heading), Vocabulary::built_in()).exact_keyword()
}
