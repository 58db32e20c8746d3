//! `SOURCE_SUMMARIES/`: a page for each note, and their index.

use super::entry_list::status_words;
use super::lead::{dead_record, first_sentence, lead};
use crate::markdown::{
    code_span, escape, escape_inline, hashed_name, link_to_page, link_to_source, marker,
};
use crate::model::{NoteId, Origin, Page, Rich, path};
use crate::note::{Block, Note};
use crate::parallel;
use crate::project::Project;
use crate::text::sentences::shorten;
use crate::views::cite::PageContext;

pub(crate) const SUMMARY_INDEX: &str = "SOURCE_SUMMARIES/index.md";

/// How many headings, links and backlinks a summary lists.
const LONGEST_LIST: usize = 40;
/// In bytes, for a heading of the outline and a note's line in the index.
const LONGEST_LINE: usize = 160;

pub(crate) fn pages(project: &Project) -> Vec<Page> {
    // Every summary lies in one folder, so a note is cited alike in all of them.
    let page = PageContext { project, path: SUMMARY_INDEX };
    let citations = parallel::map(&project.notes, |id, _| page.cite_note(id));
    let summaries = parallel::map(&project.notes, |id, note| {
        (note.origin != Origin::Captured).then(|| {
            let path = summary_path(note);
            let lead = lead(project, id);
            let line = index_line(project, id, &path, &lead);
            let body = summary(PageContext { project, path: &path }, id, &lead, &citations);
            (marker::stamp(path, &body), (path::folder(note.path()), line))
        })
    });
    let (mut pages, mut lines): (Vec<_>, Vec<_>) = summaries.into_iter().flatten().unzip();
    lines.sort_by_key(|&(folder, _)| folder);

    let mut index = format!("# {}: notes\n", escape(&project.name));
    for group in lines.chunk_by(|a, b| a.0 == b.0) {
        index += &match group[0].0 {
            "" => "\n".to_owned(),
            folder => format!("\n## {}/\n\n", escape(folder)),
        };
        index.extend(group.iter().map(|(_, line)| line.as_str()));
    }
    pages.push(marker::stamp(SUMMARY_INDEX.to_owned(), &index));
    pages
}

fn summary_path(note: &Note) -> String {
    let words = format!("{}/{}", path::folder(note.path()), note.name());
    format!("SOURCE_SUMMARIES/{}", hashed_name(&words, note.path()))
}

fn index_line(project: &Project, id: NoteId, summary: &str, lead: &[Rich]) -> String {
    let page = PageContext { project, path: SUMMARY_INDEX };
    let note = &project.notes[id];
    let link = link_to_page(&note.title().replace('`', ""), SUMMARY_INDEX, summary);
    if let Some(status) = dead_record(project, id).and_then(|entry| status_words(page, entry)) {
        return format!("- {link}: *{status}.*\n");
    }
    match lead.first().and_then(|paragraph| first_sentence(paragraph, LONGEST_LINE)) {
        Some(sentence) => format!("- {link}: {}\n", escape_inline(sentence.inline())),
        None => format!("- {link}\n"),
    }
}

fn summary(page: PageContext<'_>, id: NoteId, lead: &[Rich], citations: &[String]) -> String {
    let project = page.project;
    let note = &project.notes[id];
    let source = link_to_source(note.path(), page.path, note.path());
    let mut body = format!("# {}\n\nSource: {source}", escape(&note.title().replace('`', "")));
    if note.origin == Origin::Sourced {
        body += &format!(", a document in {} that the project did not write", code_span("raw/"));
    }
    if !note.page_starts.is_empty() {
        body += &format!(" ({} pp.)", note.page_starts.len());
    }
    body += "\n";
    if let Some(status) = dead_record(project, id).and_then(|entry| status_words(page, entry)) {
        body += &format!("\n*{status}.* What follows no longer holds.\n");
    }
    for paragraph in lead {
        body.extend(["\n", &page.quote(id, paragraph.inline()), "\n"]);
    }
    let is_listed = |block: &Block<'_>| {
        block.is_heading() && Some(block.id()) != note.title_block && !block.text().is_empty()
    };
    let depth = |block: Block<'_>| block.ancestors().filter(is_listed).count();
    let outline: Vec<_> = note.blocks().filter(|it| is_listed(it) && depth(*it) < 2).collect();
    let heading = |block: &Block<'_>| {
        format!(
            "{}- {}",
            "  ".repeat(depth(*block)),
            escape_inline(shorten(block.inline(), LONGEST_LINE).inline())
        )
    };
    // The headings of a paged document are its page numbers.
    if note.page_starts.is_empty() {
        push_section(&mut body, "Outline", &outline, heading);
    }

    let links = project.links();
    let linked = |notes: &[NoteId]| -> Vec<NoteId> {
        notes.iter().copied().filter(|&it| project.notes[it].origin != Origin::Captured).collect()
    };
    let cite = |note: &NoteId| ["- ", &citations[*note]].concat();
    push_section(&mut body, "Links", &linked(links.outgoing(id)), cite);
    push_section(&mut body, "Backlinks", &linked(links.backlinks(id)), cite);
    body
}

fn push_section<T>(body: &mut String, heading: &str, items: &[T], line: impl Fn(&T) -> String) {
    if items.is_empty() {
        return;
    }
    body.extend(["\n## ", heading, "\n\n"]);
    items.iter().take(LONGEST_LIST).for_each(|item| body.extend([&line(item), "\n"]));
    if items.len() > LONGEST_LIST {
        *body += &format!("- … and {} more\n", items.len() - LONGEST_LIST);
    }
}
