//! Finds the entries of one note. `walk` goes down its outline and asks the `rules`, which use
//! `reading` to understand a line and `wording` to put an index line together.

mod draft;
mod reading;
mod rules;
mod scope;
mod section;
mod verdict;
mod walk;
mod wording;

pub(crate) use draft::Extent;
pub(crate) use reading::ident::{Ident, idents_in};
pub(crate) use reading::mention::{Direction, Mention, Pointer};
pub(crate) use rules::tag::tags;

pub(crate) use verdict::{Reason, Rule, Verdict};

use crate::import::inbox;
use crate::model::config::Config;
use crate::model::{Entry, Inline, Kind, NoteId, Origin, Status};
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
    /// Whether it counts as resolved only because it has a Fix or an Answer.
    pub(crate) is_inferred: bool,
    pub(crate) mentions: Vec<Mention>,
}

/// The entries of one note taken alone, in order of line.
pub(crate) fn entries(note: &Note, id: NoteId, config: &Config) -> Vec<Entry> {
    find(note, id, &Vocabulary::configured(config)).into_iter().map(|found| found.entry).collect()
}

pub(crate) fn find(note: &Note, id: NoteId, vocabulary: &Vocabulary) -> Vec<Found> {
    unruled(note, id, vocabulary)
        .map_or_else(|| Walk::over(note, id, vocabulary, None).found, |(found, _)| found)
}

/// The entries, and why the other blocks are none.
pub(crate) fn judge(
    note: &Note,
    id: NoteId,
    vocabulary: &Vocabulary,
) -> (Vec<Found>, Vec<Verdict>) {
    if let Some((found, reason)) = unruled(note, id, vocabulary) {
        return (found, note.top_blocks().map(|it| Verdict { block: it.id(), reason }).collect());
    }
    let walk = Walk::over(note, id, vocabulary, Some(Vec::new()));
    (walk.found, walk.verdicts.unwrap_or_default())
}

/// The kind for which a heading is a keyword and nothing more.
pub(crate) fn heading_kind(heading: &str) -> Option<Kind> {
    Title::read(Inline::plain(heading), Vocabulary::built_in()).exact_keyword()
}

/// Whether the note says of itself that it is superseded.
pub(crate) fn is_retired(note: &Note) -> bool {
    rules::retired::is_retired(note, Vocabulary::built_in())
}

/// Whether a mark such as `(done)` or a tick says that what the text names is finished.
pub(crate) fn is_marked_done(text: Inline<'_>) -> bool {
    reading::status::of_marks(text, Kind::Question, Vocabulary::built_in())
        == Some(Status::Resolved)
}

/// The entries of a note that the rules do not read, and why its other blocks are none.
fn unruled(note: &Note, id: NoteId, vocabulary: &Vocabulary) -> Option<(Vec<Found>, Reason)> {
    if note.origin == Origin::Sourced {
        return Some((Vec::new(), Reason::Sourced));
    }
    let found = |entry| {
        let mentions = reading::mention::in_entry(&entry, note, Extent::Block, vocabulary);
        Found {
            entry,
            ident: None,
            extent: Extent::Block,
            states_status: false,
            is_inferred: false,
            mentions,
        }
    };
    note.is_filed
        .then(|| (inbox::entries(note, id).into_iter().map(found).collect(), Reason::Filed))
}
