//! The first real paragraphs of a note: no badges, contents, fields, filler or dead entries.

use crate::import::document::DocumentFormat;
use crate::model::{Entry, Inline, NoteId, Rich, Standing, Style};
use crate::note::{Block, BlockKind};
use crate::project::Project;
use crate::text::fold::is_cjk;
use crate::text::sentences::{sentence_ends, shorten};
use crate::vocabulary::{Class, Vocabulary, is_filler};

/// Headings under which nothing introduces the note.
const NO_PROSE: Class = Class::all(&[Class::NAVIGATION, Class::STATUS, Class::DATE]);
const MOST_PARAGRAPHS: usize = 3;
/// In bytes, for all paragraphs together.
const LONGEST: usize = 600;
/// A paragraph further down than this many blocks does not introduce the note.
const DEEPEST_START: usize = 120;

/// The note's opening paragraphs, from one section. Where it has none, its opening bullets.
pub(crate) fn lead(project: &Project, note: NoteId) -> Vec<Rich> {
    let blocks = project.notes[note].blocks();
    match DocumentFormat::of(project.notes[note].path()) {
        // Data has no prose, so its first records stand for it.
        Some(DocumentFormat::Table | DocumentFormat::Json) => {
            blocks.take(MOST_PARAGRAPHS).map(|it| shorten(it.inline(), LONGEST / 2)).collect()
        }
        _ => lead_of(project, note, blocks),
    }
}

pub(super) fn first_sentence(paragraph: &Rich, limit: usize) -> Option<Rich> {
    const SHORTEST: usize = 25;
    let end = sentence_ends(paragraph.as_str()).find(|&end| end >= SHORTEST);
    let sentence =
        shorten(paragraph.inline().before(end.unwrap_or(paragraph.as_str().len())), limit);
    (!sentence.as_str().is_empty()).then_some(sentence)
}

/// The entry that is the whole note, if it no longer holds.
pub(super) fn dead_record(project: &Project, note: NoteId) -> Option<&Entry> {
    let is_whole = |entry: &&Entry| {
        let first = project.notes[note].title_block.unwrap_or(0);
        entry.place.block <= first && entry.label.is_some()
            || Some(entry.place.block) == project.notes[note].title_block
    };
    project.entries_of(note).first().filter(is_whole).filter(|entry| entry.is_dead())
}

pub(super) fn lead_of<'a>(
    project: &Project,
    note: NoteId,
    blocks: impl Iterator<Item = Block<'a>> + Clone,
) -> Vec<Rich> {
    let record = dead_record(project, note).map(|entry| &entry.place);
    let entries = project.entries_of(note);
    let covering = |block: Block<'_>| {
        let line = block.line();
        let begun = entries.iter().take_while(move |entry| entry.place.line <= line);
        begun.filter(move |entry| line <= entry.place.end_line && Some(&entry.place) != record)
    };
    // A note that is retired as a whole says so above its summary.
    let is_retired = |block: Block<'_>| {
        project.note_validity(note).standing != Standing::Retired
            && project.validity(note, block.id()).standing == Standing::Retired
    };
    let is_reported =
        |block: Block<'_>| project.entry_at(note, block.id()).is_some_and(|it| it.report.is_some());
    let blocks = blocks.take(DEEPEST_START);
    let is_candidate = |&it: &Block<'_>| is_in_prose(it) && !is_retired(it) && !is_reported(it);

    // What stands under one bug's or decision's heading is about that, not about the note.
    let is_detail = |block: Block<'_>| {
        covering(block).any(|entry| {
            let start = entry.place.block;
            entry.status.is_some()
                && start != block.id()
                && Some(start) != project.notes[note].title_block
        })
    };
    let paragraphs = blocks
        .clone()
        .filter(|&it| it.kind() == BlockKind::Paragraph && !is_detail(it))
        .filter(is_candidate);
    // Bullets that are entries stand in an index already.
    let bullets = blocks
        .filter(|&it| is_plain_bullet(it) && covering(it).next().is_none())
        .filter(is_candidate);
    let introduces = |block: Block<'a>| Some((block, with_its_list(block, real_text(block)?)));
    let mut lead = first_section(paragraphs.filter_map(introduces));
    if lead.is_empty() {
        lead = first_section(bullets.filter_map(|block| Some((block, real_text(block)?.into()))));
    }
    lead
}

fn first_section<'a>(texts: impl Iterator<Item = (Block<'a>, Rich)>) -> Vec<Rich> {
    let (mut lead, mut room, mut section) = (Vec::new(), LONGEST, None);
    for (block, text) in texts.take(MOST_PARAGRAPHS) {
        let heading = block.heading().map(Block::id);
        if *section.get_or_insert(heading) != heading
            || (!lead.is_empty() && text.as_str().len() > room)
        {
            break;
        }
        let short = shorten(text.inline(), room);
        room = room.saturating_sub(text.as_str().len());
        lead.extend(Some(short).filter(|it| !it.as_str().is_empty()));
    }
    lead
}

/// Under headings and in quotes, but in no list, table of contents or side remark.
fn is_in_prose(block: Block<'_>) -> bool {
    !block.is_heading()
        && block.ancestors().all(|above| match above.kind() {
            BlockKind::Heading { .. } => !Vocabulary::built_in().whole(above.text()).has(NO_PROSE),
            BlockKind::Callout => ["abstract", "summary", "tldr"].contains(&above.label()),
            kind => kind == BlockKind::Quote,
        })
}

fn is_plain_bullet(block: Block<'_>) -> bool {
    matches!(block.kind(), BlockKind::Item { task: None, .. })
}

/// The block's text without the fields that open it, if what is left is prose.
fn real_text(block: Block<'_>) -> Option<Inline<'_>> {
    let whole = block.inline();
    let fields = whole.as_str().split_inclusive('\n').take_while(|line| is_field(line));
    let text = whole.after(fields.map(str::len).sum()).trim();
    let text = text.before(text.as_str().floor_char_boundary(2 * LONGEST));
    let words = text.as_str();
    let marked: usize = text
        .marks()
        .filter(|(style, _)| matches!(style, Style::Link(_) | Style::Strike))
        .map(|(_, range)| weight(&words[range]))
        .sum();
    let is_template = words.contains("{{")
        || words.contains("<%")
        || (words.starts_with('{') && words.ends_with('}'));
    let own = weight(words).saturating_sub(marked);
    (own >= 2 && own * 2 >= marked && !is_template && !is_filler(words)).then_some(text)
}

/// About the number of words, without tags and URLs.
fn weight(text: &str) -> usize {
    let is_url = |word: &str| word.as_bytes().windows(3).any(|it| it == b"://");
    let is_word =
        |word: &&str| word.contains(char::is_alphabetic) && !word.starts_with('#') && !is_url(word);
    let ideographs = if text.is_ascii() { 0 } else { text.chars().filter(|&c| is_cjk(c)).count() };
    text.split_ascii_whitespace().filter(is_word).count() + ideographs / 2
}

/// `Status: accepted` and `Date: 2026-06-15`, but not `Goal: a whole sentence about it`.
fn is_field(line: &str) -> bool {
    line.split_once([':', '：']).is_some_and(|(key, value)| {
        let is_key = key.len() <= 30 && weight(key) <= 3 && !value.starts_with("//");
        let first_value = value.split(['|', '·']).next().unwrap_or(value);
        is_key && (value.starts_with(": ") || weight(first_value) <= 5)
    })
}

/// A paragraph that ends in a colon says little without the list that it introduces.
fn with_its_list(block: Block<'_>, text: Inline<'_>) -> Rich {
    let mut joined = Rich::from(text);
    if text.as_str().ends_with([':', '：']) {
        let items = block
            .later_siblings()
            .take(12)
            .take_while(|&it| is_plain_bullet(it))
            .map(|it| it.inline());
        for (index, item) in items.filter(|it| !it.has_style_at(Style::Strike, 0)).enumerate() {
            let is_closed = index == 0 || joined.as_str().ends_with(['.', ';', ',', '。', '；']);
            joined.push_str(if is_closed { " " } else { "; " });
            joined.push(shorten(item, LONGEST).inline());
        }
    }
    joined
}
