//! Diagrams, trees and pasted prompts, which a page shows whole in a fence.

use crate::markdown::fence;
use crate::model::{Entry, Inline, Kind, NoteId};
use crate::note::BlockKind;
use crate::project::Project;
use crate::text::fold::words;
use crate::text::head;

/// In bytes. A longer block is cut at a line.
const LONGEST: usize = 16_000;

pub(super) struct Verbatim {
    language: String,
    text: String,
}

impl Verbatim {
    /// The entry's text, without the part that only repeats what the block shows.
    pub(super) fn caption<'a>(&self, entry: &'a Entry) -> Inline<'a> {
        let text = entry.text.inline();
        let repeats = |rest: &str| {
            entry.kind == Kind::Architecture || words(rest).take(5).eq(words(&self.text).take(5))
        };
        text.bold_lead().filter(|(_, rest)| repeats(rest.as_str())).map_or(text, |(lead, _)| lead)
    }

    pub(super) fn fenced(&self) -> String {
        if self.text.len() <= LONGEST {
            return fence(&self.language, &self.text);
        }
        let head = head(&self.text, LONGEST);
        fence("text", head.rsplit_once('\n').map_or(head, |(lines, _)| lines))
            + "The rest is in the note."
    }
}

/// Copies blocks out of notes. It keeps the last note's lines, since entries come note by note.
pub(super) struct Copier<'a> {
    project: &'a Project,
    note: Option<NoteId>,
    lines: Vec<&'a str>,
}

impl<'a> Copier<'a> {
    pub(super) fn new(project: &'a Project) -> Self {
        Self { project, note: None, lines: Vec::new() }
    }

    pub(super) fn copy(&mut self, entry: &Entry) -> Option<Verbatim> {
        let note = &self.project.notes[entry.place.note];
        let block = note.block(entry.verbatim?);
        if block.kind() == BlockKind::Fence {
            return Some(Verbatim {
                language: block.label().to_owned(),
                text: block.text().trim_start_matches('\n').to_owned(),
            });
        }
        if self.note.replace(entry.place.note) != self.note {
            self.lines = note.source.lines().collect();
        }
        // A heading is the entry's title already.
        let first = if block.is_heading() { block.last_line() } else { block.line() - 1 };
        let lines = self.lines.get(first as usize..block.end_line() as usize)?;
        let is_quote = matches!(block.kind(), BlockKind::Quote | BlockKind::Callout);
        let unquote = |line: &'a str| match line.trim_start().strip_prefix('>').filter(|_| is_quote)
        {
            Some(quoted) => quoted.strip_prefix(' ').unwrap_or(quoted),
            None => line,
        };
        let text = lines.iter().copied().map(unquote).collect::<Vec<_>>().join("\n");
        Some(Verbatim { language: "text".to_owned(), text: text.trim_matches('\n').to_owned() })
    }
}
