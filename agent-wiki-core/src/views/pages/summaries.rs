//! `SOURCE_SUMMARIES/`: a page for each note, and their index.

use super::lead::{Lead, first_sentence, lead};
use crate::markdown::{
    code_span, escape, escape_inline, hashed_name, link_to_page, link_to_source, marker,
};
use crate::model::{NoteId, Origin, Page, Role, Standing, path};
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
const USUAL_PAGE: usize = 4096;

pub(crate) fn pages(project: &Project) -> Vec<Page> {
    // Every summary lies in one folder, so a note is cited alike in all of them.
    let page = PageContext { project, path: SUMMARY_INDEX };
    let citations = parallel::map(&project.notes, |id, _| format!("- {}", page.cite_note(id)));
    let summaries = parallel::map(&project.notes, |id, note| {
        (note.origin != Origin::Captured).then(|| {
            let path = summary_path(note);
            let lead = lead(project, id);
            let line = index_line(project, id, &path, &lead);
            let body = summary(PageContext { project, path: &path }, id, &lead, &citations);
            (marker::stamp(path, &body), ((shelf(project, id), path::folder(note.path())), line))
        })
    });
    let (mut pages, mut lines): (Vec<_>, Vec<_>) = summaries.into_iter().flatten().unzip();
    lines.sort_by_key(|&(place, _)| place);

    let mut index = format!("# {}: notes\n", escape(&project.name));
    for shelf in lines.chunk_by(|a, b| a.0.0 == b.0.0) {
        index += &format!("\n## {}\n", shelf[0].0.0.1);
        for group in shelf.chunk_by(|a, b| a.0 == b.0) {
            index += &match group[0].0.1 {
                "" => "\n".to_owned(),
                folder => format!("\n{}\n", code_span(&format!("{folder}/"))),
            };
            index.extend(group.iter().map(|(_, line)| line.as_str()));
        }
    }
    pages.push(marker::stamp(SUMMARY_INDEX.to_owned(), &index));
    pages
}

/// The place of a note's section in the index, and its heading. The current notes go by role.
fn shelf(project: &Project, note: NoteId) -> ((Standing, Option<Role>), &'static str) {
    let (standing, role) = (project.note_validity(note).standing, project.profile(note).role);
    let heading = match (standing, role) {
        (Standing::Historical, _) => "Historical",
        (Standing::Retired, _) => "No longer current",
        (_, Role::Overview) => "Overview",
        (_, Role::Rules) => "Rules",
        (_, Role::Record) => "Records",
        (_, Role::Design) => "Design",
        (_, Role::Status) => "Status",
        (_, Role::Plan) => "Plans and reports",
        (_, Role::Journal) => "Journals",
        (_, Role::Changelog) => "Changelogs",
        (_, Role::Guide) => "Guides",
        (_, Role::Reading) => "Reading (set aside)",
        (_, Role::Filler) => "Templates and filler (set aside)",
    };
    ((standing, (standing == Standing::Current).then_some(role)), heading)
}

fn summary_path(note: &Note) -> String {
    let words = format!("{}/{}", path::folder(note.path()), note.name());
    format!("SOURCE_SUMMARIES/{}", hashed_name(&words, note.path()))
}

fn index_line(project: &Project, id: NoteId, summary: &str, lead: &Lead) -> String {
    let page = PageContext { project, path: SUMMARY_INDEX };
    let note = &project.notes[id];
    let link = link_to_page(&note.title().replace('`', ""), SUMMARY_INDEX, summary);
    let sentence = lead.texts.first().and_then(|text| first_sentence(text, LONGEST_LINE));
    match (page.note_caveat(id), sentence.filter(|_| lead.caveat.is_none())) {
        (Some(caveat), _) => format!("- {link} · *{caveat}.*\n"),
        (None, Some(sentence)) => format!("- {link}: {}\n", escape_inline(sentence.inline())),
        _ => format!("- {link}\n"),
    }
}

fn summary(page: PageContext<'_>, id: NoteId, lead: &Lead, citations: &[String]) -> String {
    let project = page.project;
    let note = &project.notes[id];
    let source = link_to_source(note.path(), page.path, note.path());
    let mut body = String::with_capacity(USUAL_PAGE);
    body.extend(["# ", &escape(&note.title().replace('`', "")), "\n\nSource: ", &source]);
    if note.origin == Origin::Sourced {
        body += &format!(", a document in {} that the project did not write", code_span("raw/"));
    }
    if !note.page_starts.is_empty() {
        body += &format!(" ({} pp.)", note.page_starts.len());
    }
    body += "\n";
    if let Some(caveat) = page.note_caveat(id).or_else(|| page.caveat(lead.caveat.as_ref()?)) {
        body += &format!("\n*{caveat}.*\n");
    }
    for (at, text) in lead.texts.iter().enumerate() {
        let gap = if at == 0 || !lead.are_bullets { "\n" } else { "" };
        let bullet = if lead.are_bullets { "- " } else { "" };
        body.extend([gap, bullet, &page.quote(id, text.inline()), "\n"]);
    }
    let is_listed = |block: &Block<'_>| {
        block.is_heading() && Some(block.id()) != note.title_block && !block.text().is_empty()
    };
    let depth = |block: Block<'_>| block.ancestors().filter(is_listed).count();
    let outline: Vec<_> = note.blocks().filter(|it| is_listed(it) && depth(*it) < 2).collect();
    let heading = |block: &Block<'_>| {
        let words = escape_inline(shorten(block.inline(), LONGEST_LINE).inline());
        // A heading may be a whole decision or bug.
        let entry = project
            .entry_at(id, block.id())
            .filter(|it| (it.place.note, it.place.block) == (id, block.id()));
        let past = entry.filter(|it| it.standing() > project.note_validity(id).standing);
        let caveat = past.and_then(|it| page.caveat(&it.validity)).map(|it| format!(" · *{it}*"));
        format!("{}- {words}{}", "  ".repeat(depth(*block)), caveat.unwrap_or_default())
    };
    // The headings of a paged document are its page numbers.
    if note.page_starts.is_empty() {
        push_section(&mut body, "Outline", &outline, heading);
    }

    let links = project.links();
    let linked = |notes: &[NoteId]| -> Vec<NoteId> {
        notes.iter().copied().filter(|&it| project.notes[it].origin != Origin::Captured).collect()
    };
    let cite = |note: &NoteId| &citations[*note];
    push_section(&mut body, "Links", &linked(links.outgoing(id)), cite);
    push_section(&mut body, "Backlinks", &linked(links.backlinks(id)), cite);
    body
}

fn push_section<T, Line: AsRef<str>>(
    body: &mut String,
    heading: &str,
    items: &[T],
    line: impl Fn(&T) -> Line,
) {
    if items.is_empty() {
        return;
    }
    body.extend(["\n## ", heading, "\n\n"]);
    items.iter().take(LONGEST_LIST).for_each(|item| body.extend([line(item).as_ref(), "\n"]));
    if items.len() > LONGEST_LIST {
        *body += &format!("- … and {} more\n", items.len() - LONGEST_LIST);
    }
}
