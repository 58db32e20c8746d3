//! Shows one note, or a part of it, in a size that an agent's host will not cut.

use std::fmt::Write;
use std::ops::RangeInclusive;

use crate::model::{NoteId, Origin, Validity, path};
use crate::note::{Block, BlockKind, Note};
use crate::project::Project;
use crate::text::fold::letters;
use crate::text::head;

/// The bytes of a note's lines that one reading holds. Codex may cut a result at 10,000.
const TEXT_BYTES: usize = 7_500;
/// The bytes that a list of headings, or of lines that are not current, may add.
const LIST_BYTES: usize = 800;
/// How much of a path or heading is compared and shown.
const NAME_BYTES: usize = 200;

/// Which part of a note [`Project::read_note`] shows. The default is all of it.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct ReadOptions<'a> {
    heading: Option<&'a str>,
    line: Option<u32>,
    end_line: Option<u32>,
}

impl<'a> ReadOptions<'a> {
    /// Asks for the whole note.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only the section under this heading. A blank one asks for no section.
    pub fn heading(self, heading: &'a str) -> Self {
        Self { heading: Some(heading).filter(|it| !it.trim().is_empty()), ..self }
    }

    /// Only these lines, 1-based and inclusive. `None` leaves that end open.
    pub fn lines(self, line: Option<u32>, end_line: Option<u32>) -> Self {
        Self { line, end_line, ..self }
    }
}

#[derive(Clone, Copy)]
struct ReadRequest<'a> {
    path: &'a str,
    heading: Option<&'a str>,
    line: Option<u32>,
    end_line: Option<u32>,
}

/// Why nothing is shown. A private or excluded note gives the same answer as an absent one.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
#[non_exhaustive]
pub enum ReadNoteError {
    #[error("The project has no such note. Give a path as `search` cites it.{nearest}")]
    NoNote { nearest: String },
    #[error("{path} has no such heading.{outline}")]
    NoHeading { path: String, outline: String },
    #[error("No lines are in that range; it can run from {first} to {last}.")]
    NoLines { first: u32, last: u32 },
}

impl Project {
    /// A note's numbered lines, without private text and in under 10,000 bytes, and how to get what
    /// did not fit. `path` is a [name](Self::notes_named) that fits one note, and may end as a
    /// citation does: `:12`, `:12-20` or `#Heading`.
    pub fn read_note(
        &self,
        path: &str,
        options: &ReadOptions<'_>,
    ) -> Result<String, ReadNoteError> {
        let ReadOptions { heading, line, end_line } = *options;
        read_note(self, &ReadRequest { path, heading, line, end_line })
    }
}

fn read_note(project: &Project, request: &ReadRequest<'_>) -> Result<String, ReadNoteError> {
    let (id, request) = resolve(project, request)?;
    let note = &project.notes[id];
    let total = note.source.lines().count().max(1) as u32;
    let (first, last) = match request.heading {
        Some(heading) => section(note, heading).map(|block| (block.line(), block.end_line()))?,
        None => (1, total),
    };
    let wanted =
        request.line.unwrap_or(first).max(first)..=request.end_line.unwrap_or(last).min(last);
    if wanted.is_empty() {
        return Err(ReadNoteError::NoLines { first, last });
    }
    let (lines, shown) = numbered_lines(note, &wanted);
    let origin = match note.origin {
        Origin::Stated => "",
        Origin::Sourced => " (a source document, not the project's own word)",
        Origin::Captured => " (captured from an agent; handwritten notes win)",
    };
    let mut text =
        format!("{}, lines {}-{shown} of {total}{origin}\n{lines}", note.path(), wanted.start());
    text.push_str(&not_current(project, id, &(*wanted.start()..=shown)));
    if shown < *wanted.end() {
        write!(text, "\nMore follows: ask again with line={}.{}", shown + 1, outline(note, shown))
            .ok();
    }
    Ok(text)
}

/// The note that is meant, and the request with a `:12`, `:12-20` or `#Heading` taken off its path.
fn resolve<'a>(
    project: &Project,
    request: &ReadRequest<'a>,
) -> Result<(NoteId, ReadRequest<'a>), ReadNoteError> {
    let by_heading = || {
        let (path, heading) = request.path.split_once('#')?;
        Some(ReadRequest { path, heading: request.heading.or(Some(heading)), ..*request })
    };
    let by_lines = || {
        let (path, lines) = request.path.rsplit_once(':')?;
        let (line, end) =
            lines.split_once('-').map_or((lines, None), |(line, end)| (line, Some(end)));
        let line = request.line.or(line.parse().ok());
        let end_line = request.end_line.or(end.and_then(|end| end.parse().ok()));
        line.map(|_| ReadRequest { path, line, end_line, ..*request })
    };
    let mut readings = [Some(*request), by_lines(), by_heading()].into_iter().flatten();
    let found = readings.find_map(|reading| Some((find(project, reading.path)?, reading)));
    found.ok_or_else(|| ReadNoteError::NoNote { nearest: nearest(project, request.path) })
}

fn find(project: &Project, path: &str) -> Option<NoteId> {
    let [only] = project.notes_named(path.trim())[..] else { return None };
    project.note_id(only.path())
}

/// A sentence that names the notes whose names are most like this one, if any is.
fn nearest(project: &Project, path: &str) -> String {
    let wanted = letters(shortened(path::note_name(path)));
    let likeness = |note: &Note| strsim::jaro_winkler(&wanted, &letters(note.name()));
    let mut alike: Vec<_> =
        project.notes.iter().map(|note| (likeness(note), note.path())).collect();
    alike.retain(|(likeness, _)| *likeness > 0.85);
    alike.sort_by(|a, b| b.0.total_cmp(&a.0));
    let paths: Vec<_> = alike.iter().take(5).map(|(_, path)| *path).collect();
    if paths.is_empty() { String::new() } else { format!(" Nearest: {}", paths.join(", ")) }
}

/// The heading that says just this, else the first that holds it. `A › B` is B below A.
fn section<'a>(note: &'a Note, heading: &str) -> Result<Block<'a>, ReadNoteError> {
    let says = |block: Block<'_>, wanted: &str| letters(block.text()) == wanted;
    let headings = || note.blocks().filter(|block| block.is_heading());
    let whole = letters(heading);
    let (above, own) = heading.rsplit_once(['›', '>']).unwrap_or(("", heading));
    let (above, own) = (letters(above.rsplit(['›', '>']).next().unwrap_or_default()), letters(own));
    let found = headings()
        .find(|&block| says(block, &whole))
        .or_else(|| {
            headings()
                .find(|&block| says(block, &own) && block.ancestors().any(|it| says(it, &above)))
        })
        .or_else(|| headings().find(|&block| says(block, &own)))
        .or_else(|| {
            headings().find(|block| !own.is_empty() && letters(block.text()).contains(&own))
        });
    found.ok_or_else(|| ReadNoteError::NoHeading {
        path: note.path().to_owned(),
        outline: outline(note, 0),
    })
}

/// As many of the lines as fit, less the blank ones, and the number of the last.
fn numbered_lines(note: &Note, wanted: &RangeInclusive<u32>) -> (String, u32) {
    let mut text = String::new();
    let lines = (1..=*wanted.end()).zip(note.source.lines()).skip(*wanted.start() as usize - 1);
    for (number, line) in lines.filter(|(_, line)| !line.trim().is_empty()) {
        if text.len() + line.len() <= TEXT_BYTES {
            writeln!(text, "{number}\t{}", line.trim_end()).ok();
        } else if text.is_empty() {
            let head = head(line, TEXT_BYTES);
            let head = head
                .rsplit_once(' ')
                .filter(|(words, _)| words.len() > TEXT_BYTES / 2)
                .map_or(head, |it| it.0);
            let rest = line.len() - head.len();
            return (
                format!(
                    "{number}\t{head} … [{rest} more bytes on this line; `search` reads them]\n"
                ),
                number,
            );
        } else {
            return (text, number - 1);
        }
    }
    (text, *wanted.end())
}

/// Says which of the lines no longer hold, since often only another note tells.
fn not_current(project: &Project, note: NoteId, shown: &RangeInclusive<u32>) -> String {
    let whole = project.note_validity(note);
    let is_shown = |it: &Block<'_>| {
        !it.text().is_empty() && it.line() <= *shown.end() && it.last_line() >= *shown.start()
    };
    let blocks = project.notes[note].blocks().filter(is_shown);
    let blocks: Vec<_> = blocks.map(|it| (it, project.validity(note, it.id()))).collect();
    let reported = blocks.iter().filter_map(|(block, _)| {
        let entry = project.entry_at(note, block.id())?;
        let mut places = entry.also.iter().chain([&entry.place]);
        let is_first = block.id() == blocks[0].0.id()
            || places.any(|it| (it.note, it.block) == (note, block.id()));
        Some(format!(
            "line {}, {}",
            block.line(),
            entry.report.as_ref().filter(|_| is_first)?.cited()
        ))
    });
    let is_alike = |a: &Validity, b: &Validity| (a.standing, a.reason) == (b.standing, b.reason);
    let runs = blocks
        .chunk_by(|a, b| a.1 == b.1)
        .filter(|run| !run[0].1.is_current() && !is_alike(&run[0].1, whole));
    let mut runs: Vec<_> = runs.collect();
    // If not all fit, the retired matter most.
    runs.sort_by_key(|run| std::cmp::Reverse(run[0].1.standing));
    let runs =
        runs.into_iter().map(|run| match (run[0].0.line(), run[run.len() - 1].0.last_line()) {
            (first, last) if first == last => format!("line {first} is {}", run[0].1),
            (first, last) => format!("lines {first}-{last} are {}", run[0].1),
        });
    let date = whole.date.or(project.profile(note).last_date);
    let whole = (!whole.is_current())
        .then(|| format!("the note is {}", Validity { date, ..whole.clone() }));
    listed("\nNo longer current: ", whole.into_iter().chain(runs))
        + &listed("\nIn doubt: ", reported)
}

/// The headings after a line, without the deeper ones if there are many.
fn outline(note: &Note, after: u32) -> String {
    const MANY: usize = 30;
    let headings = |deepest: u8| {
        note.blocks().filter(move |block| {
            block.line() > after
                && matches!(block.kind(), BlockKind::Heading { level } if level <= deepest)
        })
    };
    let deepest = (2..=7).rev().find(|&level| headings(level).nth(MANY).is_none()).unwrap_or(2);
    let deepest = if headings(deepest).next().is_some() { deepest } else { deepest + 1 };
    listed(
        " Headings: ",
        headings(deepest)
            .map(|block| format!("{} (line {})", shortened(block.text()), block.line())),
    )
}

/// `lead` and as many items as fit; nothing if there are none.
fn listed(lead: &str, items: impl Iterator<Item = String>) -> String {
    let mut text = String::new();
    for item in items {
        text.push_str(if text.is_empty() { lead } else { "; " });
        if text.len() + item.len() > LIST_BYTES {
            text.push('…');
            break;
        }
        text.push_str(&item);
    }
    text
}

fn shortened(name: &str) -> &str {
    head(name, NAME_BYTES)
}
