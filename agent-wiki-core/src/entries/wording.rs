//! Puts a line together from the author's whole sentences, so that it stands alone.

use crate::model::{Inline, Kind, Rich, Style};
use crate::note::{Block, BlockKind};
use crate::statements::fields::{Field, Fields};
use crate::statements::{is_prose, label, list_after};
use crate::text::fold::{self, width};
use crate::text::head;
use crate::text::sentences::{first_sentences, sentence_ends, shorten};
use crate::vocabulary::{Class, Vocabulary};

/// Lengths in Latin letters: of a whole line, of its main statement and of a reason or a fix.
pub(crate) const LINE: usize = 400;
pub(crate) const STATEMENT: usize = 260;
const REMARK: usize = 170;
/// In bytes. Only a sentence that is longer is ever cut.
const LONGEST_SENTENCE: usize = 700;
/// The fields that an index line shows.
const TELLING: Class = Class::all(&[
    Class::CHOICE,
    Class::REASON,
    Class::SYMPTOM,
    Class::CAUSE,
    Class::FIX,
    Class::WORKAROUND,
    Class::ANSWER,
]);

/// A line under construction.
#[derive(Default)]
pub(crate) struct Wording(Rich);

impl Wording {
    /// `**Title**: text`
    pub(crate) fn of(title: Inline<'_>, text: Inline<'_>, letters: usize) -> Rich {
        let mut line = Self::titled(title);
        line.add(": ", text, letters);
        line.finish()
    }

    pub(crate) fn titled(title: Inline<'_>) -> Self {
        let mut line = Self::default();
        let title = shorten(title, LONGEST_SENTENCE);
        let title = label::trim_end(title.inline());
        if !title.is_empty() {
            line.0.push_styled(Style::Strong, title);
        }
        line
    }

    pub(crate) fn width(&self) -> usize {
        width(self.0.as_str())
    }

    /// Appends the sentences of `text` that fit in `letters`, and at least one. `joint` stands
    /// before them unless punctuation is there already.
    pub(crate) fn add(&mut self, joint: &str, text: Inline<'_>, letters: usize) {
        let sentences = first_sentences(text, letters);
        let short = shorten(sentences, LONGEST_SENTENCE);
        // One word may be longer than any line: an address, or text without spaces.
        let piece = if short.as_str().is_empty() {
            sentences.before(head(sentences.as_str(), LINE).len())
        } else {
            short.inline()
        };
        if piece.is_empty() {
            return;
        }
        match self.0.as_str().chars().next_back() {
            None | Some('。' | '！' | '？' | '：' | '；') => {}
            Some('.' | '!' | '?' | ':' | ';' | ',' | '…') => self.0.push_str(" "),
            Some(_) => self.0.push_str(joint),
        }
        self.0.push(piece);
    }

    /// Appends as many bullets, or first cells of rows, as there is room for, and counts the rest.
    pub(crate) fn add_list<'a>(
        &mut self,
        mut joint: &str,
        mut blocks: impl Iterator<Item = Block<'a>>,
        letters: usize,
    ) {
        let (start, limit) = (self.width(), self.width() + letters);
        while let Some(block) = blocks.next() {
            let cells = block.inline().marks().filter(|(style, _)| *style == Style::Cell);
            let end = cells.take(2).last().map_or(block.text().len(), |(_, range)| range.end);
            let room = limit.saturating_sub(self.width());
            let text = first_sentences(label::without_ornament(block.inline().before(end)), room);
            let is_promised =
                self.width() == start && (start < REMARK || label::ends_in_colon(self.0.as_str()));
            if width(text.as_str()) > room && !is_promised {
                return self.0.push_str(&format!(" (+{})", 1 + blocks.count()));
            }
            self.add(std::mem::replace(&mut joint, "; "), text, room);
        }
    }

    /// Appends a paragraph, and the start of the list that it leads into.
    pub(crate) fn add_paragraph(&mut self, block: Block<'_>) {
        self.add(". ", block.inline(), STATEMENT);
        if label::ends_in_colon(self.0.as_str()) {
            self.add_list(": ", list_after(block), REMARK);
        }
    }

    /// Appends the field that a reader of the index wants: the reason, the fix or the answer.
    pub(crate) fn add_outcome(&mut self, kind: Kind, fields: &Fields<'_>, vocabulary: &Vocabulary) {
        let wanted: &[Class] = match kind {
            Kind::Bug => &[Class::FIX, Class::WORKAROUND, Class::CAUSE],
            Kind::Question => &[Class::ANSWER, Class::CHOICE],
            _ => &[Class::REASON],
        };
        let outcome = wanted.iter().find_map(|&class| fields.filled(class));
        let is_new =
            |field: &Field<'_>| !self.0.as_str().contains(head(field.value().as_str(), 24));
        if let Some(field) = outcome.filter(|it| kind == Kind::Question || is_new(it)) {
            self.add(". ", label::trim_end(field.name), REMARK);
            self.add_value(": ", field, REMARK, vocabulary);
        }
    }

    pub(crate) fn add_value(
        &mut self,
        joint: &str,
        field: Field<'_>,
        letters: usize,
        vocabulary: &Vocabulary,
    ) {
        let (before, value) = (self.width(), label::undated(field.value(), vocabulary).1);
        // "Use SQLite. use SQLite" says it twice.
        let said = fold::letters(self.0.as_str());
        if joint == ": "
            || value.len() > 2 * said.len()
            || !said.contains(&fold::letters(value.as_str()))
        {
            // What was written to follow "Decision:" opens no sentence.
            let goes_on = value.as_str().starts_with(char::is_lowercase);
            self.add(if goes_on { ": " } else { joint }, value, letters);
        }
        let items =
            field.body().skip(usize::from(field.rest.is_empty())).take_while(|it| it.is_item());
        let is_list = field.rest.is_empty() && field.body().next().is_some_and(Block::is_item);
        if is_list || !value.as_str().ends_with(['.', '。', '!', '?']) {
            self.add_list(
                if is_list { "; " } else { ": " },
                items,
                letters.saturating_sub(self.width() - before),
            );
        }
    }

    /// A last sentence that leads into something not shown, as in "It looks like this:", goes.
    pub(crate) fn finish(self) -> Rich {
        let text = self.0.as_str();
        if !label::ends_in_colon(text) {
            return self.0;
        }
        let whole = sentence_ends(text).last().filter(|&end| end > text.len() / 3);
        whole.map_or(label::trim_end(self.0.inline()), |end| self.0.inline().before(end)).into()
    }
}

/// A bullet with its children, or a paragraph with the list that it leads into.
pub(super) fn of_block(
    kind: Kind,
    block: Block<'_>,
    words: Inline<'_>,
    fields: &Fields<'_>,
    vocabulary: &Vocabulary,
) -> Rich {
    let mut line = Wording::default();
    if fields.has(TELLING) {
        line.add("", fields.before_first(block, words), STATEMENT);
        let main = if kind == Kind::Decision { Class::CHOICE } else { Class::SYMPTOM };
        if let Some(field) = fields.filled(main).filter(|_| kind != Kind::Question) {
            line.add_value(". ", field, STATEMENT, vocabulary);
        }
        line.add_outcome(kind, fields, vocabulary);
    } else {
        line.add_block(block, words, LINE);
    }
    line.finish()
}

impl Wording {
    /// Appends `words`, which end the block's text, and the bullets that belong to the block.
    pub(crate) fn add_block(&mut self, block: Block<'_>, words: Inline<'_>, letters: usize) {
        // Logseq writes a block's properties on the lines below it.
        let is_property =
            |line: &str| line.split_once(":: ").is_some_and(|(key, _)| !key.contains([' ', '\n']));
        let text = head(words.as_str(), 4 * LINE);
        let properties = text.match_indices('\n').find(|(at, _)| is_property(&text[at + 1..]));
        let start = self.width();
        let words = words.before(properties.map_or(words.len(), |(at, _)| at));
        // Lines that each open with a bold label are apart, though Markdown runs them together.
        let labels = words.marks().filter(|(style, range)| {
            *style == Style::Strong && words.as_str()[..range.start].ends_with('\n')
        });
        let labels = labels.filter(|(_, range)| {
            words.as_str()[range.clone()].ends_with(':')
                || words.as_str()[range.end..].starts_with(':')
        });
        let mut done = 0;
        for end in labels.map(|(_, range)| range.start).chain([words.len()]) {
            if done == 0 || self.width() - start + (end - done) / 2 <= letters {
                self.add(if done == 0 { ": " } else { ". " }, words.slice(done..end), letters);
            }
            done = end;
        }
        let room = letters.saturating_sub(self.width() - start);
        if block.kind() != BlockKind::Paragraph {
            self.add_list(": ", block.descendants().filter(|it| is_prose(*it)).take(64), room);
        } else if label::ends_in_colon(self.0.as_str()) {
            self.add_list(": ", list_after(block), room);
        }
    }
}

/// Fragments as one line, after their subject and what leads into them.
pub(crate) fn of_series(
    subject: Inline<'_>,
    lead_in: Option<Block<'_>>,
    items: &[Block<'_>],
) -> Rich {
    let mut line = Wording::titled(label::without_ornament(subject));
    line.add(": ", lead_in.map(Block::inline).unwrap_or_default(), STATEMENT);
    line.add_list(": ", items.iter().copied(), LINE.saturating_sub(line.width()).max(REMARK));
    line.finish()
}
