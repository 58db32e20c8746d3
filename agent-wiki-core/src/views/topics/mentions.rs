//! What the notes that have no entry on a topic say about it.

use crate::markdown::PageContext;
use crate::model::{Entry, Inline, NoteId, Rich, Style};
use crate::note::{Block, BlockKind};
use crate::project::Project;
use crate::project::topics::{Mention, Topic};
use crate::text::sentences::{sentence_ends, shorten};
use crate::vocabulary::words;
use std::collections::BTreeSet;

const MOST_MENTIONS: usize = 10;
/// In bytes.
const LONGEST_QUOTE: usize = 240;
/// With fewer words beside its links, a line only points somewhere.
const FEWEST_WORDS: usize = 4;

pub(super) fn section(page: PageContext<'_>, topic: &Topic<'_>) -> String {
    let project = page.project;
    let cited: BTreeSet<_> =
        topic.entries.iter().map(|&id| project.entries()[id].place.note).collect();
    let mut others = topic.mentions.iter().filter(|mention| !cited.contains(&mention.note));
    let lines: String = others.by_ref().take(MOST_MENTIONS).map(|it| line(page, *it)).collect();
    match others.count() {
        _ if lines.is_empty() => lines,
        0 => format!("\n## Mentions\n\n{lines}"),
        more => format!("\n## Mentions\n\n{lines}- … and {more} more\n"),
    }
}

fn line(page: PageContext<'_>, Mention { note, at }: Mention) -> String {
    let quote = at.and_then(|(block, offset)| {
        let block = page.project.notes[note].block(block);
        let sentence =
            sentence_at(block, offset).filter(|_| is_current(page.project, note, block))?;
        Some((page.cite(note, block.heading()), page.quote(note, sentence.inline())))
    });
    match quote {
        Some((citation, sentence)) => format!("- {citation}: {sentence}\n"),
        None => format!("- {}\n", page.cite_note(note)),
    }
}

/// Words from inside a replaced decision or a fixed bug would read as if they still held.
fn is_current(project: &Project, note: NoteId, block: Block<'_>) -> bool {
    let covers = |entry: &Entry| {
        (entry.place.line..=entry.place.end_line).contains(&block.line())
            || Some(entry.place.block) == block.note().title_block
    };
    !project.dead_repeats().covers(note, block.line())
        && !project.entries_of(note).iter().any(|entry| entry.is_dead() && covers(entry))
}

/// The sentence around an offset, if it says something and shows the subject.
fn sentence_at(block: Block<'_>, offset: usize) -> Option<Rich> {
    let is_task = matches!(block.kind(), BlockKind::Item { task: Some(_), .. });
    if is_task || !matches!(block.kind(), BlockKind::Paragraph | BlockKind::Item { .. }) {
        return None;
    }
    let text = block.inline();
    let (mut start, mut end) = (0, text.len());
    for boundary in sentence_ends(text.as_str()) {
        if boundary > offset {
            end = boundary;
            break;
        }
        start = boundary;
    }
    let sentence = text.slice(start..end);
    let short = shorten(sentence, LONGEST_QUOTE);
    (short.as_str().len() > offset - start && says_something(short.inline())).then_some(short)
}

fn says_something(sentence: Inline<'_>) -> bool {
    let text = sentence.as_str();
    let count = |text: &str| words(text).count();
    let linked =
        sentence.marks().filter(|(style, _)| matches!(style, Style::Link(_) | Style::Code));
    !sentence.marks().any(|(style, _)| style == Style::Strike)
        && count(text) >= FEWEST_WORDS + linked.map(|(_, range)| count(&text[range])).sum::<usize>()
}
