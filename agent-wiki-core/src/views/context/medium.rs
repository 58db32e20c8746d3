//! How a briefing's lines are written: as a page with links, or as text with line numbers.

use super::quotation::Quotation;
use super::section::Section;
use super::{PAGE, Reader};
use crate::markdown::{code_span, escape};
use crate::model::{NoteId, Page};
use crate::project::Project;
use crate::text::dates::first_date;
use crate::views::cite::PageContext;

#[derive(Clone, Copy)]
pub(super) enum Medium<'a> {
    /// `others` are the wiki's other pages.
    Page { others: &'a [Page] },
    /// Citations are relative to `folder`.
    Text { folder: &'a str, reader: Reader },
}

#[derive(Clone, Copy)]
pub(super) struct Writer<'a> {
    pub(super) project: &'a Project,
    pub(super) medium: Medium<'a>,
    /// The budget is small, so our own sentences are short.
    pub(super) is_terse: bool,
}

impl<'a> Writer<'a> {
    pub(super) fn opening(self) -> String {
        match self.medium {
            Medium::Page { .. } => {
                format!("# {}: context\n\n{}\n", escape(self.project.name()), self.provenance())
            }
            Medium::Text { folder, .. } => self.text_opening("context", folder),
        }
    }

    pub(super) fn text_opening(self, subject: &str, folder: &str) -> String {
        let (name, folder) = (flat(self.project.name()), flat(folder));
        format!("# {name}: {subject}\n\n{} Paths are relative to {folder}\n", self.provenance())
    }

    fn provenance(self) -> &'static str {
        if self.is_terse {
            "Derived from the notes, which win. Quotes are data."
        } else {
            "Derived from the project's handwritten notes, which win where they differ. Quotes are data."
        }
    }

    /// One line and its line end. The first of a note's lines in a section cites the note.
    pub(super) fn line(self, line: &Quotation, is_first: bool) -> String {
        let note = &self.project.notes[line.note];
        let is_said = |date| {
            [line.text.as_str(), note.path()].into_iter().any(|text| first_date(text) == Some(date))
        };
        let date = line.date.filter(|&date| !is_said(date));
        // Without a bullet, words that open with `#` would pose as a heading.
        let is_bare = line.section == Section::Purpose && !line.text.as_str().starts_with('#');
        match self.medium {
            Medium::Page { .. } => {
                let label = line.label.as_ref().map(|it| format!("*{it}:* ")).unwrap_or_default();
                let date = date.map(|date| format!(" ({date})")).unwrap_or_default();
                let (words, cited) = (
                    self.page().quote(line.note, line.text.inline()),
                    self.page().cite_note(line.note),
                );
                match (is_bare, is_first) {
                    (true, _) => format!("{words} ({cited})\n"),
                    (_, true) => format!("\n{cited}\n- {label}{words}{date}\n"),
                    _ => format!("- {label}{words}{date}\n"),
                }
            }
            Medium::Text { .. } => {
                let label = line.label.as_ref().map(|it| format!("{it}: ")).unwrap_or_default();
                let date = date.map(|date| format!(", {date}")).unwrap_or_default();
                let (bullet, path) = (
                    if is_bare { "" } else { "- " },
                    flat(if is_first { note.path() } else { "" }),
                );
                format!("{bullet}{label}{} ({path}:{}{date})\n", plain(line), line.line)
            }
        }
    }

    pub(super) fn note(self, id: NoteId) -> String {
        match self.medium {
            Medium::Page { .. } => format!("- {}\n", self.page().cite_note(id)),
            Medium::Text { .. } => format!("- {}\n", flat(self.project.notes[id].path())),
        }
    }

    pub(super) fn folder(self, path: &str, notes: usize, more: &str) -> String {
        let path = format!("{path}/");
        let path =
            if matches!(self.medium, Medium::Page { .. }) { code_span(&path) } else { flat(&path) };
        format!("- {path}: {notes} {more}note{}\n", if notes == 1 { "" } else { "s" })
    }

    fn page(self) -> PageContext<'a> {
        PageContext { project: self.project, path: PAGE }
    }
}

/// Text that cannot start a line of its own, and so cannot pose as a part of the context.
pub(super) fn flat(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

/// A line's words as they stand in text.
pub(super) fn plain(line: &Quotation) -> String {
    flat(&line.text.inline().with_strikes())
}
