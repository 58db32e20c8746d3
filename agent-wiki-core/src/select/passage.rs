//! What a search finds.

use super::excerpt::{self, Excerpt};
use super::query::Query;
use super::score::Weights;
use crate::model::{BlockId, Entry, NoteId, Validity};
use crate::note::{Block, Property};
use crate::project::Project;
use std::ops::Range;

/// A short stretch of a note, all of one standing.
pub(crate) struct Passage<'a> {
    pub(crate) note: NoteId,
    /// The block on which it starts. A property has none.
    pub(crate) start: Option<BlockId>,
    pub(crate) line: u32,
    pub(crate) end_line: u32,
    /// Plain text on one line.
    pub(crate) text: String,
    /// Where the text matches, in order.
    pub(crate) matches: Vec<Range<usize>>,
    /// The entry that it is part of.
    pub(crate) entry: Option<&'a Entry>,
    pub(crate) validity: Validity,
    pub(crate) score: f32,
    /// How well its words match, whatever it is and wherever it stands.
    pub(crate) relevance: f32,
    /// How many of the query's telling words it has, with its headings, and whether that is all.
    pub(crate) words: u32,
    pub(crate) has_every_word: bool,
}

impl<'a> Passage<'a> {
    /// The part of one block that best matches the query. A heading brings its first words along.
    pub(crate) fn of_block(
        project: &'a Project,
        note: NoteId,
        block: Block<'_>,
        query: &Query,
    ) -> Self {
        let validity = project.validity(note, block.id());
        let may_join = |it: Block<'_>| {
            block.is_heading()
                && it.id() == block.id() + 1
                && project.validity(note, it.id()).standing == validity.standing
        };
        let excerpt = excerpt::around(block, None, may_join, query, &Weights::even(query));
        Self::of_excerpt(note, excerpt, project.entry_at(note, block.id()), validity)
    }

    pub(super) fn of_excerpt(
        note: NoteId,
        excerpt: Excerpt,
        entry: Option<&'a Entry>,
        validity: Validity,
    ) -> Self {
        let Excerpt { blocks, line, end_line, text, matches } = excerpt;
        let (start, score, relevance, words, has_every_word) =
            (Some(*blocks.start()), 0.0, 0.0, 0, false);
        Self {
            note,
            start,
            line,
            end_line,
            text,
            matches,
            entry,
            validity,
            score,
            relevance,
            words,
            has_every_word,
        }
    }

    pub(super) fn of_property(
        project: &Project,
        note: NoteId,
        property: &Property,
        query: &Query,
    ) -> Self {
        let excerpt = excerpt::of_property(&project.notes[note], property, query);
        let validity = project.note_validity(note);
        let date = validity.date.or(project.profile(note).last_date);
        Self {
            start: None,
            ..Self::of_excerpt(note, excerpt, None, Validity { date, ..validity.clone() })
        }
    }

    pub(crate) fn block<'p>(&self, project: &'p Project) -> Option<Block<'p>> {
        self.start.map(|id| project.notes[self.note].block(id))
    }

    /// Whether it lies further down in its entry, among the reasons or the options that were weighed.
    pub(crate) fn is_detail_of(&self, entry: &Entry) -> bool {
        entry.place.note == self.note && Some(entry.place.block) < self.start
    }
}
