//! Hides the block that a tag stands on: a heading's section, an item with its children, a
//! paragraph with the list that it leads into, a quote, or a row.

use super::Visible;
use crate::note::line::{CONFLICT_SIGNS, lines_from, list_marker};
use crate::note::{Block, BlockKind, Note};
use std::ops::RangeInclusive;

/// Empties the blocks on the `tagged` lines. `None` where a tag is meant for the whole note.
pub(super) fn remove(
    visible: &mut Visible<'_>,
    tagged: &[u32],
    parse: impl FnOnce(String) -> Note,
) -> Option<()> {
    let note = parse(without_conflict_lines(&visible.text));
    let (blocks, lines): (Vec<_>, Vec<_>) =
        (note.blocks().collect(), visible.text.split('\n').collect());
    let mut is_hidden = vec![false; lines.len() + 2];
    let mut rows = Vec::new();
    for &line in tagged {
        let block = *blocks.get(blocks.partition_point(|it| it.line() <= line).checked_sub(1)?)?;
        if is_hidden[line as usize] && tagged.last() != Some(&line) {
            continue;
        }
        let reach = reach(block, line, &lines)?;
        let end = (*reach.end().max(&line) as usize).min(lines.len());
        is_hidden[*reach.start() as usize..=end].fill(true);
        rows.extend((block.kind() == BlockKind::Row).then_some(line));
    }
    let emptied = lines.iter().zip(1..).map(|(&text, line)| match is_hidden[line as usize] {
        false => text,
        // A blank line would end the table.
        true if rows.binary_search(&line).is_ok() && !is_hidden[line as usize - 2] => "| |",
        true => "",
    });
    let text = emptied.collect::<Vec<_>>().join("\n");
    // A steering comment for a hidden block must not pass to the next one.
    visible.directives.retain(|directive| {
        let next = blocks.get(blocks.partition_point(|it| it.line() < directive.line));
        let is_alone = lines[directive.line as usize - 1].trim().is_empty();
        let governed = next.filter(|_| is_alone).map_or(directive.line, |it| it.line());
        !is_hidden[governed as usize]
    });
    visible.text = text.into();
    Some(())
}

/// The parser leaves both sides of a merge conflict out, and a tag may stand in either.
fn without_conflict_lines(text: &str) -> String {
    let has_conflict = text.contains("<<<<<<<");
    let is_edge = |line: &str| has_conflict && CONFLICT_SIGNS.iter().any(|it| line.starts_with(it));
    text.split('\n')
        .map(|line| if is_edge(line) { "" } else { line })
        .collect::<Vec<_>>()
        .join("\n")
}

/// `block` is the last that starts on or before the tag's line.
fn reach(block: Block<'_>, line: u32, lines: &[&str]) -> Option<RangeInclusive<u32>> {
    let (above, own) = (&lines[..line as usize - 1], lines[line as usize - 1]);
    let is_alone = is_only_tags(own);
    let is_set_apart = above.last().is_none_or(|it| it.trim().is_empty());
    let container = block.parent().filter(|parent| !parent.is_heading());
    let is_loose = is_alone && !own.starts_with([' ', '\t', '>']);
    let starts_paragraph = block.kind() == BlockKind::Paragraph && block.line() == line;
    let target = if is_loose && list_marker(own).is_some() {
        // Logseq keeps a page's tags in its first bullet.
        block.previous_sibling().or(block.parent())?;
        block
    } else if is_loose && (is_set_apart || starts_paragraph || block.is_heading()) {
        let is_last = lines[line as usize..].iter().all(|it| it.trim().is_empty());
        let section = Some(block).filter(|it| it.is_heading()).or(block.heading());
        section.filter(|_| !is_last && !own.contains("::"))?
    } else {
        let is_quote = |it: &Block<'_>| matches!(it.kind(), BlockKind::Quote | BlockKind::Callout);
        container
            .filter(|it| is_alone && block.line() == line || is_quote(it) && !block.is_item())
            .unwrap_or(block)
    };
    if block.note().title_block == Some(target.id()) {
        return None;
    }
    Some(target.line()..=led_into(target).unwrap_or(target).end_line())
}

/// The last block of the list, table or code that a paragraph introduces.
fn led_into(paragraph: Block<'_>) -> Option<Block<'_>> {
    let first = paragraph.next_sibling().filter(|_| paragraph.kind() == BlockKind::Paragraph)?;
    let mut words = paragraph.text().split_whitespace().rev();
    let last_word = words.find(|it| !it.starts_with('#') || it.ends_with(':'));
    let leads = last_word.is_some_and(|it| it.ends_with([':', '：']));
    if !(leads || first.line() == paragraph.end_line() + 1) || first.is_heading() {
        return None;
    }
    Some(paragraph.later_siblings().take_while(|it| it.is_item()).last().unwrap_or(first))
}

/// Whether a line holds nothing but tags, or one field.
fn is_only_tags(line: &str) -> bool {
    let content = lines_from(line, 0).next().unwrap_or_default().content;
    let mut words =
        list_marker(content).map_or(content, |it| it.rest).split_whitespace().peekable();
    let is_label = |word: &&str| word.trim_matches(['*', '_', ':']).eq_ignore_ascii_case("tags");
    let is_tag = |word: &str| word.starts_with('#') && !word.trim_start_matches('#').is_empty();
    let is_field =
        words.peek().is_some_and(|word| word.ends_with("::") && !word.starts_with(['[', '(']));
    words.next_if(is_label);
    is_field || words.all(is_tag)
}
