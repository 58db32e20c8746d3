//! What the project is, from the note that says so. Left out rather than wrong.

use super::lead::{is_dead_note, lead_of};
use crate::model::{NoteId, Origin, Rich, path};
use crate::note::{Block, Note};
use crate::parallel;
use crate::project::Project;
use crate::text::fold::letters;
use crate::vocabulary::{Class, Vocabulary, is_overview};

/// The best rank of a note that is not at the top.
const IN_A_FOLDER: u8 = 4;

/// The paragraphs that introduce the project, and their note.
pub(crate) fn overview(project: &Project) -> Option<(NoteId, Vec<Rich>)> {
    let name = letters(&project.name);
    let ranks = parallel::map(&project.notes, |id, note| Some((rank(note, &name)?, id)));
    let mut candidates: Vec<_> = ranks.into_iter().flatten().collect();
    candidates.sort_unstable();
    // Where several folders each have one, none is known to be about the whole project.
    let ranks = candidates.chunk_by(|a, b| a.0 == b.0);
    let trusted = ranks.filter(|alike| alike.len() == 1 || alike[0].0 < IN_A_FOLDER).flatten();
    trusted.copied().find_map(|(_, id)| Some((id, introduction(project, id)?)))
}

/// Lower is better. An `Overview.md` or README in a folder is about that folder.
fn rank(note: &Note, project: &str) -> Option<u8> {
    let folder = path::folder(note.path());
    if note.origin != Origin::Stated {
        return None;
    }
    let name = letters(note.name());
    let name = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_top = folder.is_empty();
    let without_project = name.strip_prefix(project).filter(|_| !project.is_empty());
    let is_named_overview = is_overview(note.name()) || without_project.is_some_and(is_overview);
    if is_named_overview && (name.contains("project") || without_project.is_some()) {
        Some(if is_top { 0 } else { IN_A_FOLDER })
    } else if is_named_overview {
        is_top.then_some(1)
    } else if without_project == Some("") {
        Some(if is_top { 2 } else { IN_A_FOLDER + 1 })
    } else {
        (is_top && ["readme", "index", "home"].contains(&name)).then_some(3)
    }
}

/// The text under the title, else under a heading such as "Overview".
fn introduction(project: &Project, id: NoteId) -> Option<Vec<Rich>> {
    let note = &project.notes[id];
    let first_heading = note.blocks().next().filter(|it| it.is_heading()).map(Block::id);
    let is_opening = |block: &Block<'_>| {
        block.heading().is_none_or(|it| {
            [note.title_block, first_heading].contains(&Some(it.id())) && !names_a_kind(it)
        })
    };
    let is_overview_section =
        |block: &Block<'_>| block.heading().is_some_and(|it| is_overview(it.text()));
    let is_about_the_project = |block: &Block<'_>| {
        Vocabulary::built_in().opening(block.text(), Class::ABOUT_THE_NOTE).is_none()
    };
    let blocks = note.blocks().take(400).filter(is_about_the_project);
    let opening = lead_of(project, id, blocks.clone().filter(is_opening));
    let section = lead_of(project, id, blocks.filter(is_overview_section));
    let size = |paragraphs: &[Rich]| paragraphs.iter().map(|it| it.as_str().len()).sum::<usize>();
    // A tagline under the title says less than the section.
    let best = if size(&opening) >= size(&section).min(80) { opening } else { section };
    (!best.is_empty() && !is_dead_note(project, id)).then_some(best)
}

/// A README that is titled "Decisions" introduces those.
fn names_a_kind(heading: Block<'_>) -> bool {
    let kinds = Class::DECISION | Class::BUG | Class::QUESTION | Class::PROMPT;
    Vocabulary::built_in().whole(heading.text()).has(kinds)
}
