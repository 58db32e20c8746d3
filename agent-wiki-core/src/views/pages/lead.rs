//! The first real paragraphs of a note: no badges, contents, fields, filler or retired statements.

use crate::import::document::DocumentFormat;
use crate::model::{Inline, NoteId, Rich, Standing, Style, Validity};
use crate::note::{Block, BlockKind};
use crate::project::Project;
use crate::text::fold::is_cjk;
use crate::text::sentences::{sentence_ends, shorten};
use crate::vocabulary::{Class, Vocabulary, is_filler};

/// Headings under which nothing introduces the note.
const NO_PROSE: Class = Class::all(&[Class::NAVIGATION, Class::STATUS, Class::DATE]);
const MOST_PARAGRAPHS: usize = 3;
const MOST_BULLETS: usize = 5;
/// In bytes, for all paragraphs together.
const LONGEST: usize = 600;
/// A paragraph further down than this many blocks does not introduce the note.
const DEEPEST_START: usize = 120;

/// What opens a note.
#[derive(Default)]
pub(super) struct Lead {
    /// From one section. Where the note has no paragraphs, these are its bullets.
    pub(super) texts: Vec<Rich>,
    pub(super) are_bullets: bool,
    /// Why they are not current, where the note as a whole is.
    pub(super) caveat: Option<Validity>,
}

pub(super) fn lead(project: &Project, note: NoteId) -> Lead {
    // Data has no prose, so its first records stand for it.
    if let Some(DocumentFormat::Table | DocumentFormat::Json) =
        DocumentFormat::of(project.notes[note].path())
    {
        let records = project.notes[note].blocks().take(MOST_PARAGRAPHS);
        return Lead {
            texts: records.map(|it| shorten(it.inline(), LONGEST / 2)).collect(),
            ..Lead::default()
        };
    }
    // A note that is not current as a whole says so above its summary.
    let own = project.note_validity(note).standing;
    let past = || opening(project, note, Standing::Historical).filter(|_| own == Standing::Current);
    opening(project, note, own).or_else(past).unwrap_or_default()
}

pub(super) fn first_sentence(paragraph: &Rich, limit: usize) -> Option<Rich> {
    const SHORTEST: usize = 25;
    let end = sentence_ends(paragraph.as_str()).find(|&end| end >= SHORTEST);
    let sentence =
        shorten(paragraph.inline().before(end.unwrap_or(paragraph.as_str().len())), limit);
    (!sentence.as_str().is_empty()).then_some(sentence)
}

/// The first texts whose standing is `worst` or better.
fn opening<'a>(project: &'a Project, id: NoteId, worst: Standing) -> Option<Lead> {
    let note = &project.notes[id];
    // What stands under one bug's or decision's heading is about that, not about the note.
    let is_detail = |block: Block<'_>| {
        project
            .entry_at(id, block.id())
            .filter(|it| it.status.is_some() && it.place.note == id)
            .is_some_and(|entry| {
                let start = entry.place.block;
                start != block.id() && start > note.title_block.unwrap_or(0)
            })
    };
    let holding = |(block, text): (Block<'a>, Rich)| {
        let is_reported = project.entry_at(id, block.id()).is_some_and(|it| it.report.is_some());
        let validity = project.validity(id, block.id());
        (!is_reported && validity.standing <= worst).then_some((block, text, validity))
    };
    let blocks = note.blocks().take(DEEPEST_START);
    let paragraphs = blocks
        .clone()
        .filter(|&it| it.kind() == BlockKind::Paragraph && !is_detail(it) && is_in_prose(it))
        .filter_map(|it| Some((it, with_its_list(project, id, it, real_text(it)?))));
    let bullets = blocks
        .filter(|&it| it.is_item() && !is_detail(it) && is_in_prose(it))
        .filter_map(|it| Some((it, with_its_box(it, real_text(it)?))));
    let own = project.note_validity(id).standing;
    first_section(paragraphs.filter_map(holding).take(MOST_PARAGRAPHS), own)
        .or_else(|| first_section(bullets.filter_map(holding).take(MOST_BULLETS), own))
}

/// A task reads as a fact without its box.
fn with_its_box(block: Block<'_>, text: Inline<'_>) -> Rich {
    let mut line = Rich::default();
    if let BlockKind::Item { task: Some(mark), .. } = block.kind() {
        line.push_str(if mark == ' ' { "☐ " } else { "☑ " });
    }
    line.push(text);
    line
}

/// As many texts of the first one's section as fit. `own` is their note's standing.
fn first_section<'a>(
    texts: impl Iterator<Item = (Block<'a>, Rich, Validity)>,
    own: Standing,
) -> Option<Lead> {
    let (mut lead, mut room, mut first) = (Lead::default(), LONGEST, None);
    let section = |block: Block<'_>| block.heading().map(Block::id);
    for (block, text, validity) in texts {
        if section(*first.get_or_insert(block)) != section(block)
            || (!lead.texts.is_empty() && text.as_str().len() > room)
        {
            break;
        }
        let short = shorten(text.inline(), room);
        room = room.saturating_sub(text.as_str().len());
        if !short.as_str().is_empty() {
            lead.texts.push(short);
            lead.caveat = lead.caveat.or(Some(validity).filter(|it| it.standing > own));
        }
    }
    lead.are_bullets = first?.is_item();
    (!lead.texts.is_empty()).then_some(lead)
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
    let has_url = text.contains("://");
    let is_url = |word: &str| has_url && word.contains("://");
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
fn with_its_list(project: &Project, note: NoteId, block: Block<'_>, text: Inline<'_>) -> Rich {
    let mut joined = Rich::from(text);
    if text.as_str().ends_with([':', '：']) {
        let standing = project.validity(note, block.id()).standing;
        let items = block
            .later_siblings()
            .take(12)
            .take_while(|&it| is_plain_bullet(it))
            .filter(|it| project.validity(note, it.id()).standing <= standing)
            .map(|it| it.inline());
        for (index, item) in items.filter(|it| !it.has_style_at(Style::Strike, 0)).enumerate() {
            let is_closed = index == 0 || joined.as_str().ends_with(['.', ';', ',', '。', '；']);
            joined.push_str(if is_closed { " " } else { "; " });
            joined.push(shorten(item, LONGEST).inline());
        }
    }
    joined
}
