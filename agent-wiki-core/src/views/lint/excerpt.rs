//! The source lines that findings show, without their private text and secrets.

use crate::model::{Finding, NoteId};
use crate::project::Project;
use crate::text::head;
use std::collections::BTreeMap;

/// The most characters of a line that are shown.
const WIDTH: usize = 110;
/// How many of them may come before the words in focus.
const LEAD: usize = 40;

/// How many bytes of a line are searched for them, since one line can hold many findings.
const SEARCHED: usize = 1 << 14;

/// Looks up lines of a project's notes.
#[derive(Debug)]
pub(super) struct Excerpts<'a> {
    project: &'a Project,
    lines: BTreeMap<NoteId, Vec<&'a str>>,
}

impl<'a> Excerpts<'a> {
    pub(super) fn of(project: &'a Project) -> Self {
        Self { project, lines: BTreeMap::new() }
    }

    pub(super) fn added_to(&mut self, finding: Finding) -> Finding {
        let Finding { path, line, focus, other, .. } = &finding;
        let excerpt = line.and_then(|line| self.line(path, line as usize, focus.as_deref()));
        let other_excerpt = other.as_ref().and_then(|it| self.line(it.path(), it.line(), None));
        Finding { excerpt, other_excerpt, ..finding }
    }

    /// A 1-based line of a note. A long one is cut to the part around `focus`.
    fn line(&mut self, path: &str, line: usize, focus: Option<&str>) -> Option<String> {
        let id = self.project.note_id(path)?;
        let split = || self.project.notes[id].source.split('\n').collect();
        let text = self.lines.entry(id).or_insert_with(split).get(line.checked_sub(1)?)?.trim();
        let end_after = |start: usize| {
            text[start..].char_indices().nth(WIDTH).map_or(text.len(), |(at, _)| start + at)
        };
        let hidden_focus = |focus: &str| {
            head(text, SEARCHED).find(focus).filter(|at| at + focus.len() > end_after(0))
        };
        let start = focus
            .and_then(hidden_focus)
            .map_or(0, |at| text[..at].char_indices().nth_back(LEAD).map_or(0, |(start, _)| start));
        let end = end_after(start);
        let cut = |is_cut: bool| if is_cut { "…" } else { "" };
        Some(format!("{}{}{}", cut(start > 0), &text[start..end], cut(end < text.len())))
    }
}
