//! Cuts a note into statements, once. Each block is one, with what it inherits from the headings
//! above it (its [`Frame`]) and with its clues on a scale. Nothing here decides what it is.

mod cues;
mod diagram;
pub(crate) mod fields;
mod frame;
pub(crate) mod ident;
pub(crate) mod label;
mod note_frame;
mod prompt;
mod reasons;
mod record;
mod series;
pub(crate) mod signals;
mod steering;
pub(crate) mod title;

pub(crate) use cues::{repair, tags};
pub(crate) use diagram::{drawing, names_in_diagram};
pub(crate) use frame::{Frame, Topic};
pub(crate) use prompt::{addresses_model, first_pasted, is_pasted, opening_words};
pub(crate) use reasons::{NoEntry, Rule};
pub(crate) use record::{Extent, Record};

use crate::model::{BlockId, Inline};
use crate::note::{BOLD_HEADING, Block, BlockKind, Note};
use crate::roles::Profile;
use crate::text::head;
use crate::vocabulary::{Class, Meaning, Phrases, Vocabulary, Word};
use crate::weights::{Scale, Signal};
use fields::Fields;
use jiff::civil::Date;
use label::Label;
use std::cell::OnceCell;
use steering::Steering;
use title::Title;

/// In bytes. Of a longer block only the start is read.
const LONGEST: usize = 2000;
/// So many of a block's words are clues.
const WEIGHED_WORDS: usize = 32;

const SAYS: Signal = Signal::new("says", "it has");
const OPENS: Signal = Signal::new("opens", "it opens with");
const LABEL: Signal = Signal::new("label", "its label is");
const PARENT: Signal = Signal::new("parent", "what leads into it has");
const HEADING: Signal = Signal::new("heading", "its heading has");
const HIGHER: Signal = Signal::new("higher", "a higher heading has");
const PATH: Signal = Signal::new("path", "its note's path has");

/// The note that is being cut.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) note: &'a Note,
    pub(crate) profile: &'a Profile,
    pub(crate) vocabulary: &'a Vocabulary,
}

/// One block, read once for all that later stages ask of it.
pub(crate) struct Statement<'a, 's> {
    pub(crate) source: Source<'a>,
    pub(crate) block: Block<'a>,
    /// The heading, bullet or lead-in that it stands under.
    pub(crate) above: Option<BlockId>,
    pub(crate) frame: &'s Frame<'a>,
    /// Whether a steering comment stands on this very block.
    pub(crate) is_steered: bool,
    /// Its text after any emoji and date, and that date.
    pub(crate) text: Inline<'a>,
    pub(crate) date: Option<Date>,
    pub(crate) label: Option<Label<'a>>,
    pub(crate) phrases: Phrases,
    /// The words of `text`, each with what it means alone.
    pub(crate) words: &'s [(Word, &'a Meaning)],
    pub(crate) form: Form<'a>,
    /// Whether it is a later item of a series.
    pub(crate) continues_series: bool,
    pub(crate) siblings: Siblings,
    noise: OnceCell<Option<NoEntry>>,
}

/// What a block is in its note's outline.
pub(crate) enum Form<'a> {
    Plain,
    /// A heading, or a line or bullet that stands for one, with the frame of what it groups.
    Group(Box<(Title<'a>, Frame<'a>)>),
    /// A heading that names one thing, with its section.
    Record(Box<Record<'a>>),
    /// The lead-in or the first item of a list whose items mean little apart, with those items.
    Series(Vec<Block<'a>>),
}

/// A block's place among those beside it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Siblings {
    pub(crate) before: usize,
    pub(crate) count: usize,
    /// Whether any is a bullet, a table or a heading.
    pub(crate) have_structure: bool,
}

/// The clues that a block inherits.
#[derive(Clone)]
struct Inherited {
    /// All of them, for a block that is no heading.
    all: Scale,
    /// Those of its note and its headings, as a subheading sees them.
    higher: Scale,
}

struct Cutter<'a, Visit> {
    source: Source<'a>,
    steering: Steering<'a>,
    words: Vec<(Word, &'a Meaning)>,
    /// The whole note as a record, until the block on which it starts takes it.
    whole: Option<Box<Record<'a>>>,
    visit: Visit,
}

/// Calls `visit` with each block in reading order, and with `blank` plus the block's clues.
pub(crate) fn cut<'a>(
    source: Source<'a>,
    blank: Scale,
    visit: impl FnMut(&Statement<'a, '_>, Scale),
) {
    let (frame, whole) = note_frame::of(source);
    let mut cutter =
        Cutter { source, steering: Steering::of(source.note), words: Vec::new(), whole, visit };
    let mut higher = blank;

    higher.classes(PATH, source.profile.named | source.profile.filed);
    cutter.blocks(
        source.note.top_blocks(),
        None,
        &frame,
        &Inherited { all: higher.clone(), higher },
    );
}

impl<'a, Visit: FnMut(&Statement<'a, '_>, Scale)> Cutter<'a, Visit> {
    fn blocks(
        &mut self,
        blocks: impl Iterator<Item = Block<'a>> + Clone,
        parent: Option<BlockId>,
        outer: &Frame<'a>,
        inherited: &Inherited,
    ) {
        let is_structure =
            |it: Block<'_>| it.is_item() || it.is_heading() || it.kind() == BlockKind::Table;
        let (count, have_structure) = (blocks.clone().count(), blocks.clone().any(is_structure));
        // What a paragraph hands to the list after it, and a bold keyword to the bold dates after it.
        let mut led: Option<(BlockId, Frame<'a>, Inherited)> = None;
        let mut series_end = 0;
        for (before, block) in blocks.enumerate() {
            let lead_in =
                led.take().filter(|(id, ..)| self.goes_on_from(self.source.note.block(*id), block));
            let (above, frame, inherited) = lead_in
                .as_ref()
                .map_or((parent, outer, inherited), |(id, frame, clues)| (Some(*id), frame, clues));
            let steered = self.steering.on(block, frame);
            let frame = steered.as_ref().unwrap_or(frame);
            let (form, inner) = self.form(block, frame);
            let continues_series = block.id() <= series_end && before > 0;
            if let Form::Series(items) = &form {
                series_end = items.last().map_or(0, |it| it.id());
            }

            let mut scale =
                if block.is_heading() { &inherited.higher } else { &inherited.all }.clone();
            let vocabulary = self.source.vocabulary;
            let (date, text) = label::undated(block.inline(), vocabulary);
            let read =
                if block.kind() == BlockKind::Fence { "" } else { head(text.as_str(), LONGEST) };
            let phrases = vocabulary.scan(read, &mut self.words);
            self.put_words(SAYS, read, phrases, &mut scale);
            let label = Label::of(text, vocabulary).filter(|_| !read.is_empty());
            self.words.iter().take(1).for_each(|(word, _)| scale.word(OPENS, *word, read));
            scale.classes(OPENS, phrases.opening);
            scale.classes(LABEL, label.map_or(Class::NONE, |it| it.class));
            let statement = Statement {
                source: self.source,
                block,
                above,
                frame,
                is_steered: steered.is_some(),
                text,
                date,
                label,
                phrases,
                words: &self.words,
                form,
                continues_series,
                siblings: Siblings { before, count, have_structure },
                noise: OnceCell::new(),
            };
            signals::weigh(&statement, &mut scale);
            (self.visit)(&statement, scale);

            let leads_in = block.kind() == BlockKind::Paragraph
                && block.next_sibling().is_some_and(|it| self.goes_on_from(block, it));
            if leads_in || block.descendants().len() > 0 {
                let clues = self.handed_down(block, read, phrases, inherited);
                let inner = inner.as_ref().unwrap_or(frame);
                self.blocks(block.children(), Some(block.id()), inner, &clues);
                let is_bold_keyword =
                    block.is_heading() && !is_real_heading(block) && lead_in.is_none();
                if leads_in || is_bold_keyword {
                    led = Some((block.id(), *inner, clues));
                    continue;
                }
            }
            led = lead_in.filter(|_| block.is_item() || block.is_heading());
        }
    }

    /// Whether `block` stands under `lead_in`, though the outline has the two side by side.
    fn goes_on_from(&self, lead_in: Block<'_>, block: Block<'_>) -> bool {
        if lead_in.is_heading() {
            let is_date = |title: Title<'_>| title.date.is_some() && title.only_groups();
            let is_bold = block.is_heading() && !is_real_heading(block);
            return is_bold && is_date(Title::read(block.inline(), self.source.vocabulary));
        }
        let is_label =
            lead_in.text().len() < frame::LONGEST_LABEL && !lead_in.text().ends_with('.');
        !matches!(block.kind(), BlockKind::Heading { .. } | BlockKind::Paragraph | BlockKind::Rule)
            && (is_label || label::ends_in_colon(lead_in.text()))
    }

    /// What the block is, and the frame of what stands below it, if that is another.
    fn form(&mut self, block: Block<'a>, frame: &Frame<'a>) -> (Form<'a>, Option<Frame<'a>>) {
        let source = self.source;
        if let Some(mut whole) = self.whole.take_if(|it| it.start.id() == block.id()) {
            whole.list = self.steering.on(block, &whole.list).unwrap_or(whole.list);
            let inner = whole.list.inside(whole.kind, &whole.title);
            return (Form::Record(whole), Some(inner));
        }
        let group = |title, inner| (Form::Group(Box::new((title, inner))), Some(inner));
        if block.is_heading() {
            let title = Title::read(block.inline(), source.vocabulary);
            if Some(block.id()) == source.note.title_block && !frame.lists_in_titles(block) {
                let inner = note_frame::under_title(&title, frame, source);
                return group(title, inner);
            }
            let frame = &frame.past_template(&title, source);
            return match Record::of_section(block, title, frame, source) {
                Ok(record) => {
                    let inner = frame.inside(record.kind, &record.title);
                    (Form::Record(record), Some(inner))
                }
                Err(title) => {
                    let inner = frame.enter(&title, Rule::Heading, source);
                    group(*title, inner)
                }
            };
        }
        match frame.led_by(block, source) {
            Some((Some(title), inner)) => group(title, inner),
            led => {
                let inner = led.map(|(_, inner)| inner);
                let items = series::opened_by(block, inner.as_ref().unwrap_or(frame), source);
                (items.map_or(Form::Plain, Form::Series), inner)
            }
        }
    }

    fn put_words(&self, place: Signal, text: &str, phrases: Phrases, scale: &mut Scale) {
        self.words.iter().take(WEIGHED_WORDS).for_each(|(word, _)| scale.word(place, *word, text));
        scale.classes(place, phrases.asserted);
    }

    /// The clues of the blocks below the one that was just scanned. Only the nearest heading hands
    /// down its very words: those from further up tell more of a project than of a statement.
    fn handed_down(
        &self,
        block: Block<'_>,
        text: &str,
        phrases: Phrases,
        outer: &Inherited,
    ) -> Inherited {
        let mut inner = outer.clone();
        if block.is_heading() {
            inner.all = outer.higher.clone();
            self.put_words(HEADING, text, phrases, &mut inner.all);
            inner.higher.classes(HIGHER, phrases.asserted);
        } else {
            inner.all.classes(PARENT, phrases.asserted);
        }
        inner
    }
}

impl<'a> Statement<'a, '_> {
    /// The frame in which it stands. That of a note which is one record is the record's own body.
    pub(crate) fn outer_frame(&self) -> &Frame<'a> {
        if let Form::Record(record) = &self.form { &record.list } else { self.frame }
    }

    /// When it was written: by a Date field, by its own words, or by what it stands under.
    pub(crate) fn written(&self, fields: &Fields<'_>) -> Option<Date> {
        let vocabulary = self.source.vocabulary;
        let date_in =
            |class| fields.all(class).find_map(|it| vocabulary.date(head(it.value().as_str(), 80)));
        let own = || match &self.form {
            Form::Record(record) => {
                record.title.date.or_else(|| date_in(Class::STATUS).map(|it| it.0))
            }
            _ if self.block.kind() == BlockKind::Row => {
                let columns = fields::columns(self.block.parent()?, vocabulary);
                let mut cells = self
                    .block
                    .cells()
                    .zip(columns)
                    .filter(|(_, (_, class))| !class.has(Class::DUE));
                cells.find_map(|(cell, _)| label::opening_date(cell, vocabulary)).map(|it| it.0)
            }
            _ => self.date.or_else(|| label::remarked_date(self.block.text(), vocabulary)),
        };
        date_in(Class::DATE).map(|it| it.0).or_else(own).or(self.outer_frame().date)
    }

    /// Why it is no entry under any heading, if that is so.
    pub(crate) fn noise(&self) -> Option<NoEntry> {
        *self.noise.get_or_init(|| cues::noise(self))
    }

    /// The classes of its label.
    pub(crate) fn label_class(&self) -> Class {
        self.label.map_or(Class::NONE, |it| it.class)
    }

    /// The mark in its checkbox.
    pub(crate) fn task(&self) -> Option<char> {
        crate::roles::signals::task(self.block)
    }

    pub(crate) fn record(&self) -> Option<&Record<'a>> {
        if let Form::Record(record) = &self.form { Some(record) } else { None }
    }

    pub(crate) fn says(&self, class: Class) -> bool {
        self.phrases.asserted.has(class)
    }

    pub(crate) fn opens_with(&self, class: Class) -> bool {
        self.phrases.opening.has(class)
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

/// The bullets that follow a paragraph which ends in a colon.
pub(crate) fn list_after(block: Block<'_>) -> impl Iterator<Item = Block<'_>> {
    let leads_in = block.kind() == BlockKind::Paragraph && label::ends_in_colon(block.text());
    block.later_siblings().take_while(move |it| leads_in && it.is_item()).take(64)
}
