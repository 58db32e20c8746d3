//! Puts an entry's index line together from the author's words, so that it stands alone.

use super::reading::fields::{Field, Fields};
use super::reading::lead;
use super::section::{is_prose, list_after};
use crate::model::{Inline, Kind, Rich, Style};
use crate::note::{Block, BlockKind};
use crate::text::fold::{self, is_cjk};
use crate::text::head;
use crate::text::sentences::{sentence_ends, shorten};
use crate::vocabulary::Class;

/// Lengths in Latin letters: of a whole line, of its main statement and of a reason or a fix.
pub(crate) const LINE: usize = 400;
pub(crate) const STATEMENT: usize = 260;
const REMARK: usize = 170;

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

/// An index line under construction.
#[derive(Default)]
pub(crate) struct Line(Rich);

impl Line {
    pub(crate) fn titled(title: Inline<'_>) -> Self {
        let mut line = Self::default();
        let title = shorten(title, bytes_for(title.as_str(), STATEMENT));
        let title = lead::trim_end(title.inline());
        if !title.is_empty() {
            line.0.push_styled(Style::Strong, title);
        }
        line
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.as_str().is_empty()
    }

    /// Appends at most `letters` of `text`, after `joint` unless punctuation is there already.
    pub(crate) fn add(&mut self, joint: &str, text: Inline<'_>, letters: usize) {
        let short = shorten(text, bytes_for(text.as_str(), letters));
        // One word may be longer than any line: an address, or text without spaces.
        let cut = text.before(bytes_for(text.as_str(), letters));
        let piece = if short.as_str().is_empty() && self.is_empty() { cut } else { short.inline() };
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

    /// Appends as many of the blocks as there is room for.
    pub(crate) fn add_list<'a>(&mut self, blocks: impl Iterator<Item = Block<'a>>, letters: usize) {
        self.add_items(": ", blocks, letters);
    }

    /// Appends bullets, or what the first cells of rows name.
    pub(crate) fn add_series(&mut self, members: &[Block<'_>]) {
        let room = LINE.saturating_sub(self.length()).max(REMARK);
        self.add_items(": ", members.iter().copied(), room);
    }

    fn add_items<'a>(
        &mut self,
        mut joint: &str,
        blocks: impl Iterator<Item = Block<'a>>,
        letters: usize,
    ) {
        /// With less room than this, an item is left out rather than cut.
        const LEAST: usize = 60;
        let limit = self.length() + letters;
        for block in blocks {
            let room = limit.saturating_sub(self.length());
            let is_row = block.kind() == BlockKind::Row;
            let text =
                lead::without_ornament(if is_row { first_cells(block) } else { block.inline() });
            if room < LEAST && bytes_for(text.as_str(), room) < text.len() {
                let is_closed = self.0.as_str().ends_with(['…', '.', '。', '?', '!']);
                return self.0.push_str(if is_closed { "" } else { " …" });
            }
            self.add(std::mem::replace(&mut joint, "; "), text, room);
        }
    }

    /// Appends a paragraph, and the start of the list that it leads into.
    pub(crate) fn add_paragraph(&mut self, block: Block<'_>) {
        self.add(". ", block.inline(), STATEMENT);
        if lead::ends_in_colon(self.0.as_str()) {
            self.add_list(list_after(block), REMARK);
        }
    }

    pub(crate) fn add_statement(&mut self, field: Field<'_>) {
        self.add_value(". ", field, STATEMENT);
    }

    /// Appends a field under the name that the author gave it.
    pub(crate) fn add_remark(&mut self, field: Field<'_>) {
        self.add(". ", lead::trim_end(field.name), REMARK);
        self.add_value(": ", field, REMARK);
    }

    /// Appends the fields that a reader of the index wants: the reason, the fix, the answer.
    pub(crate) fn add_outcome(&mut self, kind: Kind, fields: &Fields<'_>) {
        let wanted: &[Class] = match kind {
            Kind::Decision | Kind::Architecture => &[Class::REASON],
            Kind::Bug => &[Class::FIX, Class::WORKAROUND, Class::CAUSE],
            Kind::Question => &[Class::ANSWER, Class::CHOICE],
            Kind::Prompt => &[],
        };
        let outcome = wanted.iter().find_map(|&class| fields.filled(class));
        let is_new =
            |field: &Field<'_>| !self.0.as_str().contains(head(field.value().as_str(), 24));
        if let Some(field) = outcome.filter(|it| kind == Kind::Question || is_new(it)) {
            self.add_remark(field);
        }
    }

    /// A last sentence that leads into something not shown, as in "It looks like this:", goes.
    pub(crate) fn finish(self) -> Rich {
        let text = self.0.as_str();
        if !lead::ends_in_colon(text) {
            return self.0;
        }
        let whole = sentence_ends(text).last().filter(|&end| end > text.len() / 3);
        whole.map_or(lead::trim_end(self.0.inline()), |end| self.0.inline().before(end)).into()
    }

    fn add_value(&mut self, joint: &str, field: Field<'_>, letters: usize) {
        let (before, value) = (self.length(), lead::undated(field.value()).1);
        // "Use SQLite. use SQLite" says it twice.
        let said = fold::letters(self.0.as_str());
        if joint == ": "
            || value.len() > 2 * said.len()
            || !said.contains(&fold::letters(value.as_str()))
        {
            // What was written to follow "Decision:" opens no sentence.
            let goes_on = value.as_str().starts_with(|c: char| c.is_lowercase());
            self.add(if goes_on { ": " } else { joint }, value, letters);
        }
        let items =
            field.body().skip(usize::from(field.rest.is_empty())).take_while(|it| it.is_item());
        let is_list = field.rest.is_empty() && field.body().next().is_some_and(Block::is_item);
        let is_open = !value.as_str().ends_with(['.', '。', '!', '?']);
        if is_list || is_open {
            let room = letters.saturating_sub(self.length() - before);
            self.add_items(if is_list { "; " } else { ": " }, items, room);
        }
    }

    pub(crate) fn length(&self) -> usize {
        length(self.0.as_str())
    }
}

/// A bullet with its children, or a paragraph with the list that it leads into.
pub(crate) fn of_block(
    kind: Kind,
    block: Block<'_>,
    words: Inline<'_>,
    fields: &Fields<'_>,
) -> Rich {
    let mut line = Line::default();
    // Logseq writes a block's properties on the lines below it.
    let is_property =
        |line: &str| line.split_once(":: ").is_some_and(|(key, _)| !key.contains(' '));
    let head = head(words.as_str(), 4 * LINE);
    let properties = head.match_indices('\n').find(|(at, _)| is_property(&head[at + 1..]));
    if fields.has(TELLING) {
        line.add("", fields.before_first(block, words), STATEMENT);
        let main = if kind == Kind::Decision { Class::CHOICE } else { Class::SYMPTOM };
        if let Some(field) = fields.filled(main).filter(|_| kind != Kind::Question) {
            line.add_statement(field);
        }
        line.add_outcome(kind, fields);
        return line.finish();
    }
    line.add("", words.before(properties.map_or(words.len(), |(at, _)| at)), LINE);
    let room = LINE.saturating_sub(line.length());
    if block.kind() == BlockKind::Paragraph && lead::ends_in_colon(words.as_str()) {
        line.add_list(list_after(block), room);
    } else {
        line.add_list(block.descendants().filter(|it| is_prose(*it)), room);
    }
    line.finish()
}

/// A row up to the end of its second cell.
fn first_cells(row: Block<'_>) -> Inline<'_> {
    let cells = row.inline().marks().filter(|(style, _)| *style == Style::Cell);
    row.inline().before(cells.take(2).last().map_or(0, |(_, range)| range.end))
}

/// In Latin letters.
pub(crate) fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(width).sum() }
}

/// A Han character says about as much as three Latin letters.
fn width(c: char) -> usize {
    if is_cjk(c) { 3 } else { 1 }
}

/// How many bytes of `text` are as long as so many Latin letters.
fn bytes_for(text: &str, letters: usize) -> usize {
    if text.len() <= letters {
        return text.len();
    }
    let mut length = 0;
    let past = text.char_indices().find(|&(_, c)| {
        length += width(c);
        length > letters
    });
    past.map_or(text.len(), |(at, _)| at)
}
