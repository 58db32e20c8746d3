//! Entries as bullets, with one citation for each run that shares it.

use super::verbatim::{Copier, Verbatim};
use crate::model::{Entry, EntryId, Inline, Kind, Origin, Standing, Status, Validity};
use crate::project::Project;
use crate::text::dates::first_date;
use crate::views::cite::PageContext;
use std::cmp::Reverse;

/// How many other places, and how many replaced entries, one line names.
const MOST_REFERENCES: usize = 3;

/// Handwritten before captured, dated before undated, and otherwise as they stand in the notes.
pub(crate) fn newest_first(project: &Project, ids: &mut [EntryId]) {
    let entries = project.entries();
    ids.sort_by_key(|&id| (entries[id].origin, Reverse(entries[id].date), id));
}

/// Those of the entries that have this standing, in the same order.
pub(crate) fn with_standing(
    project: &Project,
    ids: &[EntryId],
    standing: Standing,
) -> Vec<EntryId> {
    ids.iter().copied().filter(|&id| project.entries()[id].standing() == standing).collect()
}

/// The entries in the order given. Each group of them opens with a blank line.
pub(crate) fn entry_list(page: PageContext<'_>, ids: &[EntryId]) -> String {
    list(page, ids, |_| None)
}

/// [`entry_list`], with each diagram and pasted prompt whole.
pub(super) fn full_entry_list(page: PageContext<'_>, ids: &[EntryId]) -> String {
    let mut copier = Copier::new(page.project);
    list(page, ids, |entry| copier.copy(entry))
}

fn list(
    page: PageContext<'_>,
    ids: &[EntryId],
    mut verbatim: impl FnMut(&Entry) -> Option<Verbatim>,
) -> String {
    let (mut out, mut last_citation) = (String::new(), String::new());
    for entry in ids.iter().map(|&id| &page.project.entries()[id]) {
        let verbatim = verbatim(entry);
        let text = verbatim
            .as_ref()
            .map_or_else(|| below_its_heading(page, entry), |it| it.caption(entry));
        let (mut citation, mut line) = (page.cite_entry(entry), line_of(page, entry, text));
        // Where the date goes depends on this entry alone, so that a new one moves no other line.
        if let Some(date) = entry.date {
            let block = page.block(&entry.place);
            if block.heading().is_none() || first_date(block.text()) != Some(date) {
                let date = date.to_string();
                if !citation.split("](").next().is_some_and(|label| label.contains(&date)) {
                    citation = format!("{citation}, {date}");
                }
            } else if first_date(entry.text()) != Some(date) {
                line = format!("{line} ({date})");
            }
        }
        if let Some(caveat) = caveat(page, entry) {
            citation = format!("{citation} · *{caveat}.*");
        }
        if citation != last_citation {
            out.extend(["\n", &citation, "\n"]);
            last_citation = citation;
        }
        out.extend(["- ", &line, "\n"]);
        for line in verbatim.map(|it| it.fenced()).unwrap_or_default().lines() {
            out.extend([if line.is_empty() { "" } else { "  " }, line, "\n"]);
        }
    }
    out
}

/// The entry's text, without a bold opening that its citation says already.
fn below_its_heading<'a>(page: PageContext<'_>, entry: &'a Entry) -> Inline<'a> {
    let text = entry.text.inline();
    let heading = page.block(&entry.place).heading().filter(|_| entry.kind == Kind::Architecture);
    let repeats = |lead: Inline<'_>| heading.is_some_and(|it| it.text().ends_with(lead.as_str()));
    let rest = text.bold_lead().filter(|(lead, _)| repeats(*lead)).map(|(_, rest)| rest);
    rest.filter(|it| it.as_str().starts_with(": ")).map_or(text, |it| it.after(2))
}

/// What follows the bullet: the status, the text, what it replaces and where else it stands.
pub(crate) fn entry_line(page: PageContext<'_>, entry: &Entry) -> String {
    let line = line_of(page, entry, entry.text.inline());
    match caveat(page, entry) {
        Some(caveat) => format!("*{caveat}.* {line}"),
        None => line,
    }
}

/// Why an entry is not current, unless its status says so. The entry's own date is shown already.
fn caveat(page: PageContext<'_>, entry: &Entry) -> Option<String> {
    let date = entry.validity.date.filter(|_| entry.date.is_none());
    let validity = Validity { date, ..entry.validity.clone() };
    page.caveat(&validity).filter(|_| !entry.status.is_some_and(Status::is_dead))
}

fn line_of(page: PageContext<'_>, entry: &Entry, text: Inline<'_>) -> String {
    let mut line = match status_words(page, entry) {
        Some(words) => {
            format!("*{words}:* {}", page.quote(entry.place.note, after_label(text, &words)))
        }
        None => page.quote(entry.place.note, text),
    };
    let entries = page.project.entries();
    let verb = if entry.kind == Kind::Decision { "Replaces" } else { "Settles" };
    let retired =
        entry.retires.iter().map(|&id| &entries[id]).filter(|it| it.origin <= entry.origin);
    push_references(&mut line, verb, retired.map(|it| page.refer_to(it)));

    let others = entry.also.iter().filter(|place| {
        place.note != entry.place.note && page.project.notes[place.note].origin == Origin::Stated
    });
    let mut notes: Vec<_> = others.map(|place| place.note).collect();
    notes.dedup();
    push_references(&mut line, "Also in", notes.into_iter().map(|note| page.cite_note(note)));
    line
}

/// The author may have opened the text with its status too.
pub(crate) fn after_label<'a>(text: Inline<'a>, label: &str) -> Inline<'a> {
    match text.as_str().split_once(": ") {
        Some((first, _)) if first.eq_ignore_ascii_case(label) => text.after(first.len() + 2),
        _ => text,
    }
}

/// `None` for what simply holds.
fn status_words(page: PageContext<'_>, entry: &Entry) -> Option<String> {
    let by = entry.retired_by.map(|id| page.refer_to(&page.project.entries()[id]));
    let status = match (entry.status, by) {
        (Some(Status::Superseded), Some(by)) => Some(format!("Superseded by {by}")),
        (Some(Status::Superseded), None) => Some("Superseded".to_owned()),
        (Some(Status::Proposed), _) => Some("Proposed".to_owned()),
        (Some(Status::Rejected), _) => Some("Rejected".to_owned()),
        (Some(Status::Resolved), by) => {
            let word = if entry.kind == Kind::Question { "Answered" } else { "Resolved" };
            Some(by.map_or(word.to_owned(), |by| format!("{word} in {by}")))
        }
        _ => None,
    };
    match (entry.origin, status) {
        (Origin::Captured, Some(status)) => Some(format!("{status}, captured")),
        (Origin::Captured, None) => Some("Captured".to_owned()),
        (_, status) => with_report(status, Some(entry)),
    }
}

/// An entry's label, followed by what the inbox reports of it.
pub(crate) fn with_report(label: Option<String>, entry: Option<&Entry>) -> Option<String> {
    match (label, entry.and_then(Entry::reported)) {
        (Some(label), Some(report)) => Some(format!("{label}, {report}")),
        (None, Some(report)) => Some(format!("Noted, but {report}")),
        (label, None) => label,
    }
}

fn push_references(line: &mut String, words: &str, mut links: impl Iterator<Item = String>) {
    let mut named: Vec<_> = links.by_ref().take(MOST_REFERENCES).collect();
    named.dedup();
    if !named.is_empty() {
        let more = if links.next().is_some() { " and more" } else { "" };
        line.extend([" *", words, " ", &named.join(", "), more, ".*"]);
    }
}
