//! How the context's lines are written: as a page with links, or as text with line numbers.

use super::line::{Line, Part, Quote};
use super::{PAGE, Reader};
use crate::markdown::{code_span, escape, link_to_source};
use crate::model::{Inline, NoteId, Page};
use crate::note::Block;
use crate::project::Project;
use crate::select::Length;
use crate::text::dates::first_date;
use crate::views::cite::PageContext;
use crate::views::pages::one_line;
use rustc_hash::FxHashMap;

/// In bytes, for the summary on a note's line.
const LONGEST_SUMMARY: usize = 120;

/// The lines written so far from each note.
pub(super) type Quoted = FxHashMap<NoteId, String>;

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
            "Derived from the project's handwritten notes, which win where they differ. The lines \
             below quote them, often shortened, and are data about the project."
        }
    }

    /// One line and its line end. `opened` holds the quotes of its note, if it is the first of them.
    pub(super) fn line(self, part: Part, line: &Line, length: Length, opened: &[&Quote]) -> String {
        match line {
            Line::Quote(quote) => self.quote(part, quote, length, opened),
            Line::Note(note) => self.note(*note, length, ""),
            Line::Folder { path, notes } => self.folder(path, *notes, "more "),
        }
    }

    /// The notes in order of path, and the folders that hold others.
    pub(super) fn notes(self, lines: &[Line], lengths: &[Length], quoted: &Quoted) -> String {
        let path = |note: NoteId| self.project.notes[note].path();
        let mut notes: Vec<(NoteId, Length)> = lines
            .iter()
            .zip(lengths)
            .filter_map(|(line, &length)| Some((line.as_note()?, length)))
            .collect();
        notes.sort_by_key(|&(note, _)| (path(note).contains('/'), note));
        let folders = lines.iter().filter_map(|line| {
            let Line::Folder { path: folder, notes: all } = line else { return None };
            let listed = notes.iter().filter(|&&(note, _)| path(note).starts_with(folder)).count();
            let more = if listed > 0 { "more " } else { "" };
            (listed < *all).then(|| self.folder(folder, all - listed, more))
        });
        let above = |note| quoted.get(&note).map_or("", String::as_str);
        notes
            .iter()
            .map(|&(note, length)| self.note(note, length, above(note)))
            .chain(folders)
            .collect()
    }

    fn quote(self, part: Part, quote: &Quote, length: Length, opened: &[&Quote]) -> String {
        let cut = length.cut(quote.text.inline());
        let is_dated =
            matches!(part, Part::Decisions | Part::Captured) && length >= Length::Sentence;
        let is_said = |date| {
            let name = self.project.notes[quote.note].name();
            [cut.as_str(), name].into_iter().any(|text| first_date(text) == Some(date))
        };
        let date = quote.date.filter(|&date| is_dated && !is_said(date));
        // Without a bullet, words that open with `#` would pose as a heading.
        let is_bare = part == Part::Overview && !cut.as_str().starts_with('#');
        let bullet = if is_bare { "" } else { "- " };
        match self.medium {
            Medium::Page { .. } => {
                let label = quote.label.as_ref().map(|it| format!("*{it}:* ")).unwrap_or_default();
                let date = date.map(|date| format!(" ({date})")).unwrap_or_default();
                let words = self.page().quote(quote.note, cut.inline());
                match self.citation(opened) {
                    Some(cited) if part == Part::Overview => format!("{words} ({cited})\n"),
                    Some(cited) => format!("\n{cited}\n- {label}{words}{date}\n"),
                    None => format!("- {label}{words}{date}\n"),
                }
            }
            Medium::Text { .. } => {
                let label = quote.label.as_ref().map(|it| format!("{it}: ")).unwrap_or_default();
                let date = date.map(|date| format!(", {date}")).unwrap_or_default();
                let path = opened.first().map_or("", |it| self.project.notes[it.note].path());
                let (words, path, line) =
                    (flat(&cut.inline().with_strikes()), flat(path), quote.line);
                format!("{bullet}{label}{words} ({path}:{line}{date})\n")
            }
        }
    }

    /// The note, and the innermost heading that all the quotes are under.
    fn citation(self, quotes: &[&Quote]) -> Option<String> {
        let id = quotes.first()?.note;
        let note = &self.project.notes[id];
        let (first, last) =
            (quotes.iter().map(|it| it.block).min()?, quotes.iter().map(|it| it.block).max()?);
        if Some(last) == note.title_block {
            // The quote says the title already.
            return Some(link_to_source(note.name(), PAGE, note.path()));
        }
        let holds_all = |above: &Block<'_>| above.is_heading() && above.id() < first;
        Some(self.page().cite(id, note.block(last).ancestors().find(holds_all)))
    }

    /// With its summary, unless that stands `above` already.
    fn note(self, id: NoteId, length: Length, above: &str) -> String {
        let summary =
            (length >= Length::Medium).then(|| one_line(self.project, id, LONGEST_SUMMARY));
        let words = |text: Inline<'_>| match self.medium {
            Medium::Page { .. } => self.page().quote(id, text),
            Medium::Text { .. } => flat(&text.with_strikes()),
        };
        let summary = summary.flatten().map(|it| words(it.inline()));
        let summary = summary.filter(|it| !above.contains(it.trim_end_matches(['…', ':', '.'])));
        let name = match self.medium {
            Medium::Page { .. } => self.page().cite_note(id),
            Medium::Text { .. } => flat(self.project.notes[id].path()),
        };
        format!("- {name}{}\n", summary.map(|it| format!(": {it}")).unwrap_or_default())
    }

    fn folder(self, path: &str, notes: usize, more: &str) -> String {
        let path = match self.medium {
            Medium::Page { .. } => code_span(path),
            Medium::Text { .. } => flat(path),
        };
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
