//! The two things that rules judge: a section, and a bullet or paragraph.

use super::draft::Extent;
use super::reading::fields::Field;
use super::reading::lead::{self, Lead};
use super::reading::title::Title;
use crate::model::Inline;
use crate::note::{BOLD_HEADING, Block, BlockKind};
use crate::vocabulary::{Class, Vocabulary};
use jiff::civil::Date;

/// A heading with the blocks right below it, or a note with its title and its top blocks.
pub(crate) struct Section<'a, 't> {
    pub(crate) title: Title<'t>,
    pub(crate) start: Block<'a>,
    pub(crate) body: Vec<Block<'a>>,
    pub(crate) extent: Extent,
}

/// A bullet or a paragraph, with what opens it read once for all rules.
#[derive(Clone, Copy)]
pub(crate) struct Prose<'a> {
    pub(crate) block: Block<'a>,
    pub(crate) date: Option<Date>,
    /// Its text after any emoji and date.
    pub(crate) words: Inline<'a>,
    pub(crate) lead: Option<Lead<'a>>,
}

impl<'a> Section<'a, 'a> {
    pub(crate) fn under(heading: Block<'a>, vocabulary: &Vocabulary) -> Self {
        let title = Title::read(heading.inline(), vocabulary);
        Self { title, start: heading, body: heading.children().collect(), extent: Extent::Section }
    }
}

impl<'a> Section<'a, '_> {
    pub(crate) fn is_note(&self) -> bool {
        self.extent == Extent::Note
    }

    /// Whether it is a note that introduces its folder.
    pub(crate) fn is_folder_index(&self) -> bool {
        let name = self.start.note().name();
        self.is_note() && ["readme", "index"].iter().any(|it| name.eq_ignore_ascii_case(it))
    }

    pub(crate) fn end_line(&self) -> u32 {
        self.body.last().map_or(0, |it| it.end_line()).max(self.start.end_line())
    }

    pub(crate) fn blocks(&self) -> impl Iterator<Item = Block<'a>> + Clone {
        self.body.iter().copied().filter(|block| block.kind() != BlockKind::Rule)
    }

    /// The headings below it that are not fields.
    pub(crate) fn subsections(&self, vocabulary: &Vocabulary) -> impl Iterator<Item = Block<'a>> {
        self.blocks().filter(move |it| it.is_heading() && Field::opening(*it, vocabulary).is_none())
    }
}

impl<'a> Prose<'a> {
    pub(crate) fn read(block: Block<'a>, vocabulary: &Vocabulary) -> Self {
        let (date, words) = lead::undated(block.inline());
        Self { block, date, words, lead: Lead::of(words, vocabulary) }
    }

    /// The classes of its label.
    pub(crate) fn label(&self) -> Class {
        self.lead.map_or(Class::NONE, |lead| lead.class)
    }

    /// The mark in its checkbox.
    pub(crate) fn task(&self) -> Option<char> {
        match self.block.kind() {
            BlockKind::Item { task, .. } => task,
            _ => None,
        }
    }

    /// Whether it is a paragraph that ends in a colon.
    pub(crate) fn leads_in(&self) -> bool {
        !self.block.is_item() && lead::ends_in_colon(self.words.as_str())
    }
}

/// A heading that is written with `#` or underlined, and is not merely a line in bold.
pub(crate) fn is_real_heading(block: Block<'_>) -> bool {
    matches!(block.kind(), BlockKind::Heading { level } if level < BOLD_HEADING)
}

pub(crate) fn is_prose(block: Block<'_>) -> bool {
    matches!(block.kind(), BlockKind::Paragraph | BlockKind::Item { .. })
        && !block.text().is_empty()
}

/// The bullets that follow a paragraph.
pub(crate) fn list_after(block: Block<'_>) -> impl Iterator<Item = Block<'_>> {
    const MOST: usize = 64;
    block.later_siblings().take_while(|it| it.is_item()).take(MOST)
}
