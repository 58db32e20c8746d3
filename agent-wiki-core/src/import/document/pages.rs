//! Lays out the text of a PDF under one heading for each page, which is what citations name.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::DocumentError;
use super::layout::{Layout, Style};
use crate::model::Finding;
use crate::note::Note;

/// How many unreadable pages a warning names.
const NAMED_PAGES: usize = 10;

/// `None` stands for a page that could not be read.
pub(super) fn read(path: &str, pages: &[Option<String>]) -> Result<Note, DocumentError> {
    let unread: Vec<usize> =
        (1..).zip(pages).filter(|(_, page)| page.is_none()).map(|(number, _)| number).collect();
    let (layout, page_starts) = lay_out(pages);
    let markdown = layout.finish().map_err(|error| match error {
        DocumentError::NoText if unread.len() < pages.len() => DocumentError::ScannedPdf,
        DocumentError::NoText => DocumentError::BrokenPdf,
        other => other,
    })?;
    let mut note = Note::read(path, markdown.as_bytes())?;
    note.page_starts = page_starts;
    if !unread.is_empty() {
        let named: Vec<String> = unread.iter().take(NAMED_PAGES).map(usize::to_string).collect();
        let more = if unread.len() > NAMED_PAGES { ", …" } else { "" };
        let message = format!(
            "{} of {} pages could not be read: {}{more}",
            unread.len(),
            pages.len(),
            named.join(", ")
        );
        note.warnings.push(Finding::warning("unreadable-page", note.path(), message));
    }
    Ok(note)
}

/// The text, and the line on which each page starts.
fn lay_out(pages: &[Option<String>]) -> (Layout, Vec<u32>) {
    let pages: Vec<String> =
        pages.iter().map(|page| without_ligatures(page.as_deref().unwrap_or_default())).collect();
    let mut page_starts = Vec::with_capacity(pages.len());
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for word in pages.iter().flat_map(|page| page.split(|c: char| !c.is_alphabetic())) {
        *counts.entry(word).or_default() += 1;
    }
    let mut layout = Layout::default();
    let mut line = 1;
    for (number, page) in (1..).zip(&pages) {
        page_starts.push(line as u32);
        if page.trim().is_empty() {
            continue;
        }
        layout.start(Style::Heading(2));
        layout.push(line, &format!("Page {number}"));
        layout.start(Style::Paragraph);
        line += 2;
        let mut rows = page.trim().lines().map(str::trim).peekable();
        while let Some(row) = rows.next() {
            if row.is_empty() {
                line += usize::from(layout.pending().is_none());
                layout.start(Style::Paragraph);
            } else if let Some(head) = rows.peek().and_then(|next| rejoined(row, next, &counts)) {
                layout.push(line, head);
            } else {
                layout.push(line, row);
                layout.space();
                line += 1;
            }
        }
        line += 1;
    }
    (layout, page_starts)
}

/// Spells out `ﬁ` and its kin, which typesetters use and nobody searches for.
fn without_ligatures(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{FB00}'..='\u{FB06}' => plain.extend(std::iter::once(c).nfkc()),
            _ => plain.push(c),
        }
    }
    plain
}

/// If `row` ends in half a word, the text to which `next` is joined.
///
/// The hyphen stays where both halves are words elsewhere in the document and the whole is not.
fn rejoined<'a>(row: &'a str, next: &str, counts: &FxHashMap<&str, usize>) -> Option<&'a str> {
    let head = row.strip_suffix(['-', '\u{AD}'])?;
    let first = head.rsplit(|c: char| !c.is_alphabetic()).next()?;
    let second = next.split(|c: char| !c.is_alphabetic()).next()?;
    if first.is_empty() || !second.starts_with(char::is_lowercase) {
        return None;
    }
    let count = |word: &str| counts.get(word).copied().unwrap_or(0);
    let is_compound =
        count(first) > 1 && count(second) > 1 && count(&[first, second].concat()) == 0;
    Some(if is_compound { row } else { head })
}
