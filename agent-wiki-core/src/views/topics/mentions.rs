//! What the notes that have no entry on a topic say about it.

use crate::model::{Inline, Rich, Style};
use crate::note::{Block, BlockKind};
use crate::project::topics::{Mention, Topic};
use crate::text::sentences::{sentence_ends, shorten};
use crate::views::cite::PageContext;
use crate::vocabulary::words;
use std::collections::BTreeSet;

const MOST_MENTIONS: usize = 10;
/// How many mentions are searched for those with a sentence.
const MOST_TRIED: usize = 40;
/// In bytes.
const LONGEST_QUOTE: usize = 240;
/// With fewer words beside its links, a line only points somewhere.
const FEWEST_WORDS: usize = 4;

pub(super) fn section(page: PageContext<'_>, topic: &Topic<'_>) -> String {
    let project = page.project;
    let cited: BTreeSet<_> =
        topic.entries.iter().map(|&id| project.entries()[id].place.note).collect();
    let others: Vec<_> = topic.mentions.iter().filter(|it| !cited.contains(&it.note)).collect();
    let mut shown: Vec<_> =
        others.iter().take(MOST_TRIED).map(|it| (it.note, quote(page, **it))).collect();
    // A sentence tells more than the name of a note does.
    shown.sort_by_key(|(note, quote)| (quote.is_none(), project.note_validity(*note).standing));
    let line = |(note, quote): (_, Option<_>)| {
        format!("- {}\n", quote.unwrap_or_else(|| page.cite_with_caveat(note)))
    };
    let lines: String = shown.into_iter().take(MOST_MENTIONS).map(line).collect();
    match others.len().saturating_sub(MOST_MENTIONS) {
        _ if lines.is_empty() => lines,
        0 => format!("\n## Mentions\n\n{lines}"),
        more => format!("\n## Mentions\n\n{lines}- … and {more} more\n"),
    }
}

/// The citation and the sentence, where there is one worth quoting.
fn quote(page: PageContext<'_>, Mention { note, at }: Mention) -> Option<String> {
    let (block, offset) = at?;
    let block = page.project.notes[note].block(block);
    let sentence = sentence_at(block, offset)
        .filter(|_| page.project.validity(note, block.id()).is_current())
        .filter(|_| page.project.entry_at(note, block.id()).is_none_or(|it| it.report.is_none()))?;
    Some(format!("{}: {}", page.cite(note, block.heading()), page.quote(note, sentence.inline())))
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
