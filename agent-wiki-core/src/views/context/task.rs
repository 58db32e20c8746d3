//! `context --for`: the decisions, bugs and passages that bear on one task or file.

use super::excerpts::{Excerpts, Part};
use super::medium::{Medium, Writer, flat};
use super::{ContextItem, Reader, TERSE_BELOW, file};
use crate::model::{BlockId, Entry, NoteId, Origin, Standing, path};
use crate::project::Project;
use crate::select::{File, Filter, Passage, Query, Ranking, only_points, rank};
use crate::text::fold::letters;
use crate::text::head;
use rustc_hash::FxHashMap;

/// A passage that matches less than this share of what the best one does only shares a word.
const LEAST_SHARE: f32 = 0.45;
/// About the shortest line, in bytes, which bounds how many passages are worth ranking.
const SHORT_LINE: usize = 60;
/// Where the notes lack a part of the task, so many passages may have just one of its words.
const MOST_OF_ONE_WORD: usize = 2;
/// How many absent words are named, and how many bytes of each.
const MOST_ABSENT: usize = 6;
const LONGEST_WORD: usize = 60;

/// The best passages in at most `bytes`, where those hold at least the opening and closing lines.
pub(super) fn context(
    project: &Project,
    task: &str,
    (folder, reader): (&str, Reader),
    loaded: &[NoteId],
    bytes: usize,
) -> (String, Vec<ContextItem>) {
    let writer =
        Writer { project, medium: Medium::Text { folder, reader }, is_terse: bytes < TERSE_BELOW };
    let (passages, remark) = match File::of_task(task) {
        Some(file) => on_file(project, &file, loaded),
        None => on_words(project, task, loaded, bytes / SHORT_LINE + 1),
    };
    let opening = writer.text_opening("context for the task", folder);
    let (search, briefing) = match reader {
        Reader::Shell => ("`agent-wiki search`", "`agent-wiki context`"),
        Reader::Mcp => ("the `search` tool", "`context` without `for`"),
    };
    let closing = |found: &str| format!("\n{remark}{found}More: {search}.\n");
    if passages.is_empty() {
        let nothing = "Nothing in the notes matches well";
        return (
            format!("{opening}\n{remark}{nothing}. For what holds in general: {briefing}.\n"),
            Vec::new(),
        );
    }
    let longest = closing("Further matches were left out. ");
    let mut excerpts = Excerpts::new(project, bytes.saturating_sub(opening.len() + longest.len()));
    passages.iter().for_each(|(part, passage)| excerpts.offer(*part, passage));
    let closing = if excerpts.has_left_out { longest } else { closing("") };
    let (text, items) = excerpts.finish();
    (opening + &text + &closing, items)
}

/// The passages, and a sentence on what the notes lack.
type Found<'a> = (Vec<(Part, Passage<'a>)>, String);

fn on_file<'a>(project: &'a Project, file: &File, loaded: &[NoteId]) -> Found<'a> {
    let passages: Vec<_> =
        file::passages(project, file, loaded).into_iter().map(|(part, _, it)| (part, it)).collect();
    if !passages.is_empty() {
        return (passages, String::new());
    }
    // `Node.js` and `CI/CD` only look like paths, and a module's name may stand without its ending.
    let Ranking { mut passages, .. } =
        rank(project, &Query::parse(file.path()), &Filter::new(), SHORT_LINE);
    let name = letters(path::file_name(file.path()).split('.').next().unwrap_or_default());
    passages.retain(|it| {
        it.has_every_word && letters(&it.text).contains(&name) && !loaded.contains(&it.note)
    });
    let passages = passages.into_iter().map(|it| (Part::of(project, &it), it)).collect();
    (passages, format!("No note names {}. ", flat(head(file.path(), 2 * LONGEST_WORD))))
}

/// The best first, but the captured after all others.
fn on_words<'a>(project: &'a Project, task: &str, loaded: &[NoteId], limit: usize) -> Found<'a> {
    let Ranking { mut passages, absent, absent_share, .. } =
        rank(project, &Query::parse(task), &Filter::new(), limit);
    // A table of contents also names what is retired, and says nothing of it.
    passages.retain(|it| {
        !loaded.contains(&it.note)
            && (it.entry.is_some() || !it.block(project).is_some_and(only_points))
    });
    let least = LEAST_SHARE * passages.iter().map(|it| it.relevance).fold(0.0, f32::max);
    // "A helm chart" is not the chart on a dashboard.
    let mut of_one_word = match absent_share {
        0.5.. => 0,
        0.25.. => MOST_OF_ONE_WORD,
        _ => usize::MAX,
    };
    passages.retain(|it| {
        it.relevance >= least
            && (it.words > 1 || of_one_word.checked_sub(1).map(|left| of_one_word = left).is_some())
    });
    attribute_echoes(project, &mut passages);
    passages.sort_by_key(|passage| project.notes[passage.note].origin == Origin::Captured);
    let absent: Vec<_> = absent.iter().take(MOST_ABSENT).map(|it| head(it, LONGEST_WORD)).collect();
    let remark = if absent.is_empty() {
        String::new()
    } else {
        format!("These words occur in no note: {}. ", absent.join(", "))
    };
    (passages.into_iter().map(|it| (Part::of(project, &it), it)).collect(), remark)
}

/// Counts a passage of no entry as part of a retired one, if one of its blocks opens in the same words.
fn attribute_echoes<'a>(project: &'a Project, passages: &mut [Passage<'a>]) {
    /// In bytes of letters. Fewer could be the same by chance.
    const OPENING: usize = 30;
    let opening = |text: &str| {
        let letters = letters(head(text, 4 * OPENING));
        (letters.len() >= OPENING).then(|| head(&letters, OPENING).to_owned())
    };
    let retired = project.entries().iter().filter(|entry| entry.standing() == Standing::Retired);
    let retired: FxHashMap<String, &Entry> =
        retired.filter_map(|entry| Some((opening(entry.text())?, entry))).collect();
    for passage in passages.iter_mut().filter(|passage| passage.entry.is_none()) {
        let (note, Some(start)) = (&project.notes[passage.note], passage.start) else { continue };
        let blocks = (start..note.blocks().len() as BlockId).map(|id| note.block(id));
        let mut blocks = blocks.take_while(|block| block.line() <= passage.end_line);
        if let Some(&entry) = blocks.find_map(|block| retired.get(&opening(block.text())?)) {
            let place = &entry.place;
            (passage.note, passage.start, passage.line, passage.end_line) =
                (place.note, Some(place.block), place.line, place.end_line);
            (passage.entry, passage.validity) = (Some(entry), entry.validity.clone());
        }
    }
}
