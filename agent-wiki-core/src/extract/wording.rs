//! Puts an entry's index line together from the author's words, so that it stands alone.

use super::reading::fields::{Field, Fields};
use super::reading::lead;
use crate::model::{Inline, Kind, Rich, Style};
use crate::note::{Block, BlockKind};
use crate::text::fold::is_cjk;
use crate::text::sentences::shorten;
use crate::vocabulary::Class;

/// Lengths in Latin letters: of a whole line, of its main statement and of a reason or a fix.
pub(super) const LINE: usize = 400;
pub(super) const STATEMENT: usize = 260;
const REMARK: usize = 170;

/// An index line under construction.
#[derive(Default)]
pub(super) struct Line(Rich);

impl Line {
    pub(super) fn titled(title: Inline<'_>) -> Self {
        let mut line = Self::default();
        let title = shorten(title, bytes_for(title.as_str(), STATEMENT));
        let title = lead::trim_end(title.inline());
        if !title.is_empty() {
            line.0.push_styled(Style::Strong, title);
        }
        line
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.as_str().is_empty()
    }

    /// Appends at most `letters` of `text`, after `joint` unless punctuation is there already.
    pub(super) fn add(&mut self, joint: &str, text: Inline<'_>, letters: usize) {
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
    pub(super) fn add_list<'a>(&mut self, blocks: impl Iterator<Item = Block<'a>>, letters: usize) {
        let limit = self.length() + letters;
        for (index, block) in blocks.enumerate() {
            let room = limit.saturating_sub(self.length());
            let text = lead::without_ornament(block.inline());
            if room < 60 && bytes_for(text.as_str(), room) < text.len() {
                self.0.push_str(if self.0.as_str().ends_with('…') { "" } else { " …" });
                break;
            }
            self.add(if index == 0 { ": " } else { "; " }, text, room);
        }
    }

    /// Appends a paragraph, and the start of the list that it leads into.
    pub(super) fn add_paragraph(&mut self, block: Block<'_>) {
        self.add(". ", block.inline(), STATEMENT);
        if lead::ends_in_colon(self.0.as_str()) {
            self.add_list(list_after(block), REMARK);
        }
    }

    pub(super) fn add_statement(&mut self, field: Field<'_>) {
        self.add_value(". ", field, STATEMENT);
    }

    /// Appends a field under the name that the author gave it.
    pub(super) fn add_remark(&mut self, field: Field<'_>) {
        self.add(". ", lead::trim_end(field.name), REMARK);
        self.add_value(": ", field, REMARK);
    }

    /// Appends the fields that a reader of the index wants: the reason, the fix, the answer.
    pub(super) fn add_outcome(&mut self, kind: Kind, fields: &Fields<'_>) {
        let wanted: &[Class] = match kind {
            Kind::Decision | Kind::Architecture => &[Class::REASON],
            Kind::Bug => &[Class::FIX, Class::WORKAROUND, Class::CAUSE],
            Kind::Question => &[Class::ANSWER, Class::CHOICE],
            Kind::Prompt => &[],
        };
        let outcome = wanted.iter().find_map(|&class| fields.filled(class));
        let is_new =
            |field: &Field<'_>| !self.0.as_str().contains(lead::head(field.value().as_str(), 24));
        if let Some(field) = outcome.filter(is_new) {
            self.add_remark(field);
        }
    }

    pub(super) fn finish(self) -> Rich {
        self.0
    }

    fn add_value(&mut self, joint: &str, field: Field<'_>, letters: usize) {
        let (before, value) = (self.length(), lead::undated(field.value()).1);
        self.add(joint, value, letters);
        let mut rest = field.body().skip(usize::from(field.rest.is_empty())).peekable();
        let is_list = field.rest.is_empty() && field.body().next().is_some_and(Block::is_item);
        if rest.peek().is_some() && (is_list || lead::ends_in_colon(value.as_str())) {
            let room = letters.saturating_sub(self.length() - before);
            if is_list && !self.0.as_str().ends_with(['.', ':', '…', '。', ';']) {
                self.0.push_str(";");
            }
            self.add_list(rest.take_while(|block| block.is_item()), room);
        }
    }

    pub(super) fn length(&self) -> usize {
        self.0.as_str().chars().map(width).sum()
    }
}

/// A bullet with its children, or a paragraph with the list that it leads into.
pub(super) fn of_block(
    kind: Kind,
    block: Block<'_>,
    words: Inline<'_>,
    fields: &Fields<'_>,
) -> Rich {
    let mut line = Line::default();
    if fields.has(Class::all(&[
        Class::CHOICE,
        Class::REASON,
        Class::SYMPTOM,
        Class::CAUSE,
        Class::FIX,
        Class::WORKAROUND,
        Class::ANSWER,
    ])) {
        line.add("", fields.before_first(block, words), STATEMENT);
        let main = if kind == Kind::Decision { Class::CHOICE } else { Class::SYMPTOM };
        if let Some(field) = fields.filled(main).filter(|_| kind != Kind::Question) {
            line.add_statement(field);
        }
        line.add_outcome(kind, fields);
        return line.finish();
    }
    line.add("", words, LINE);
    let room = LINE.saturating_sub(line.length());
    if block.kind() == BlockKind::Paragraph && lead::ends_in_colon(words.as_str()) {
        line.add_list(list_after(block), room);
    } else {
        line.add_list(block.descendants().filter(|it| is_prose(*it)), room);
    }
    line.finish()
}

/// The bullets that follow a paragraph.
pub(super) fn list_after(block: Block<'_>) -> impl Iterator<Item = Block<'_>> {
    std::iter::successors(block.next_sibling(), |it| it.next_sibling())
        .take_while(|it| it.is_item())
        .take(64)
}

pub(super) fn is_prose(block: Block<'_>) -> bool {
    matches!(block.kind(), BlockKind::Paragraph | BlockKind::Item { .. })
        && !block.text().is_empty()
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
