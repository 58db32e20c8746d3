//! The parts of the context, and the lines that each could show.

use crate::model::{BlockId, Entry, Inline, Kind, NoteId, Origin, Rich, Status};
use crate::note::Block;
use crate::views::pages::after_label;
use jiff::civil::Date;

/// In the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Overview,
    Focus,
    Rules,
    Questions,
    Decisions,
    Bugs,
    Architecture,
    Prompts,
    Captured,
    Notes,
}

impl Part {
    pub(super) const ALL: [Self; 10] = [
        Self::Overview,
        Self::Focus,
        Self::Rules,
        Self::Questions,
        Self::Decisions,
        Self::Bugs,
        Self::Architecture,
        Self::Prompts,
        Self::Captured,
        Self::Notes,
    ];

    /// What stands before its first line.
    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::Overview => "\n",
            Self::Focus => "\n## Current focus\n",
            Self::Rules => "\n## Rules for agents\n",
            Self::Questions => "\n## Open questions\n",
            Self::Decisions => "\n## Current decisions\n",
            Self::Bugs => "\n## Open bugs and gotchas\n",
            Self::Architecture => "\n## Architecture\n",
            Self::Prompts => "\n## Prompts and agent set-up on file\n",
            Self::Captured => "\n## Captured from sessions (the notes win)\n",
            Self::Notes => "\n## Notes\n",
        }
    }
}

pub(super) enum Line {
    Quote(Quote),
    Note(NoteId),
    /// Stands for those of a folder's notes that have no line of their own.
    Folder {
        path: String,
        notes: usize,
    },
}

/// The author's words, and where they stand.
pub(super) struct Quote {
    pub(super) note: NoteId,
    pub(super) block: BlockId,
    pub(super) line: u32,
    pub(super) text: Rich,
    /// What the reader must know before the words, such as `Proposed`.
    pub(super) label: Option<String>,
    pub(super) date: Option<Date>,
    /// The kind of entry that it is, if it is one.
    pub(super) kind: Option<Kind>,
}

impl Line {
    pub(super) fn as_quote(&self) -> Option<&Quote> {
        if let Self::Quote(quote) = self { Some(quote) } else { None }
    }

    pub(super) fn as_note(&self) -> Option<NoteId> {
        if let Self::Note(note) = self { Some(*note) } else { None }
    }
}

impl Quote {
    pub(super) fn of_entry(entry: &Entry) -> Self {
        let is_proposed = entry.status == Some(Status::Proposed);
        let text = entry.text.inline();
        let label = match entry.origin {
            Origin::Captured if is_proposed => Some("Captured proposal".to_owned()),
            Origin::Captured => Some(format!("Captured {}", entry.kind)),
            _ => is_proposed.then(|| "Proposed".to_owned()),
        };
        Self {
            note: entry.place.note,
            block: entry.place.block,
            line: entry.place.line,
            text: if is_proposed { after_label(text, "Proposed") } else { text }.into(),
            label,
            date: entry.date,
            kind: Some(entry.kind),
        }
    }

    pub(super) fn of_block(note: NoteId, block: Block<'_>, text: Inline<'_>) -> Self {
        let (line, text) = (block.line(), text.into());
        Self { note, block: block.id(), line, text, label: None, date: None, kind: None }
    }
}
