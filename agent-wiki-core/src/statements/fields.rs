//! The named parts of a record, such as Status, Context, Cause and Fix, however they are written:
//! as headings, as labelled lines or bullets, or as the rows of a two-column table.

use super::label::{self, Label};
use crate::model::{Inline, Kind};
use crate::note::{Block, BlockKind};
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary, is_filler};

pub(crate) const FIELDS: Class = Class::all(&[
    Class::CHOICE,
    Class::REASON,
    Class::CONTEXT,
    Class::OPTIONS,
    Class::SYMPTOM,
    Class::CAUSE,
    Class::FIX,
    Class::WORKAROUND,
    Class::ANSWER,
    Class::STATUS,
    Class::DATE,
    Class::DETAIL,
    Class::SUPERSEDES,
    Class::REPLACED_BY,
]);

/// No record has more; a section that does is a list of records.
const MOST: usize = 48;

#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub(crate) class: Class,
    pub(crate) name: Inline<'a>,
    /// What follows the name in its own block.
    pub(crate) rest: Inline<'a>,
    pub(crate) block: Block<'a>,
    /// How many bytes of its block's text it and the later fields take, unless it opens the block.
    tail: usize,
}

#[derive(Clone, Default)]
pub(crate) struct Fields<'a>(Vec<Field<'a>>);

impl<'a> Field<'a> {
    /// The field that `block` opens with.
    pub(crate) fn opening(block: Block<'a>, vocabulary: &Vocabulary) -> Option<Self> {
        let text = label::without_ornament(block.inline());
        let (name, class, rest) = match block.kind() {
            BlockKind::Fence | BlockKind::Table => return None,
            BlockKind::Row => {
                let mut cells = block.cells();
                let name = cells.next()?;
                (name, vocabulary.whole(name.as_str()), cells.next()?)
            }
            _ => match Label::of(text, vocabulary).filter(|lead| lead.class.has(FIELDS)) {
                Some(Label { name, class, rest }) => (name, class, rest),
                None if block.is_heading() || block.children().next().is_some() => {
                    let bare = text.as_str().split(['(', '（', '/']).next().unwrap_or_default();
                    (text, vocabulary.whole(bare), Inline::default())
                }
                None => return None,
            },
        };
        // The "A:" that a "B:" follows is an option, and no answer.
        let is_option = name.len() == 1
            && block.next_sibling().is_some_and(|it| {
                it.text().starts_with(['B', 'b'])
                    && !it.text()[1..].starts_with(char::is_alphabetic)
            });
        (class.has(FIELDS) && !is_option).then_some(Self { class, name, rest, block, tail: 0 })
    }

    /// The blocks that hold more of its value.
    pub(crate) fn body(self) -> impl Iterator<Item = Block<'a>> {
        let is_lead_in = self.block.kind() == BlockKind::Paragraph
            && (self.rest.is_empty() || label::ends_in_colon(self.rest.as_str()));
        let next = self.block.next_sibling().filter(|it| is_lead_in && !it.is_heading());
        let list = std::iter::successors(next, |it| it.next_sibling().filter(|it| it.is_item()));
        self.block.descendants().chain(list).filter(|block| {
            matches!(block.kind(), BlockKind::Paragraph | BlockKind::Item { .. })
                && !block.text().is_empty()
        })
    }

    /// Its first words.
    pub(crate) fn value(self) -> Inline<'a> {
        if self.rest.is_empty() {
            self.body().next().map(Block::inline).or_else(|| self.pasted()).unwrap_or_default()
        } else {
            self.rest
        }
    }

    /// The first line of an error or a command that was pasted in place of words.
    fn pasted(self) -> Option<Inline<'a>> {
        let below = self.block.children().next().or(self.block.next_sibling())?;
        let is_wanted = self.class.has(Class::SYMPTOM | Class::FIX | Class::WORKAROUND);
        let code = Some(below.text()).filter(|_| is_wanted && below.kind() == BlockKind::Fence)?;
        let line = head(code, 400).lines().find(|it| it.contains(char::is_alphabetic))?;
        Some(Inline::plain(line.trim_start_matches([' ', '#', '/'])))
    }

    pub(crate) fn is_filled(self) -> bool {
        !is_filler(self.value().as_str())
    }
}

impl<'a> Fields<'a> {
    pub(crate) fn among(blocks: impl Iterator<Item = Block<'a>>, vocabulary: &Vocabulary) -> Self {
        let mut fields = Self::default();
        blocks.take(4 * MOST).for_each(|block| fields.read(block, vocabulary));
        fields
    }

    /// Those of a bullet or paragraph: on its later lines, in its children, or right after it.
    pub(crate) fn of_block(block: Block<'a>, vocabulary: &Vocabulary) -> Self {
        let mut fields = Self::among(block.children(), vocabulary);
        fields.read_lines(block, None, vocabulary);
        if block.kind() == BlockKind::Paragraph {
            let own = Field::opening(block, vocabulary).map(|field| field.class);
            // After a plain sentence, `Decision:` opens an entry of its own.
            let is_sentence =
                block.text().ends_with(['.', '。']) && block.inline().bold_lead().is_none();
            let mut ends =
                own.unwrap_or(if is_sentence { Class::DECISION_LABEL } else { Class::NONE });
            for next in block.later_siblings().take(8).take_while(|it| !it.is_heading()) {
                match Field::opening(next, vocabulary).filter(|it| !it.class.has(ends)) {
                    Some(field) if field.class.has(Class::DECISION_LABEL) => {
                        ends = ends | Class::DECISION_LABEL
                    }
                    Some(_) => {}
                    None => break,
                }
                fields.read(next, vocabulary);
            }
        }
        fields
    }

    pub(crate) fn of_row(row: Block<'a>, vocabulary: &Vocabulary) -> Self {
        let columns = row.parent().map(|table| columns(table, vocabulary)).unwrap_or_default();
        let named = columns.iter().zip(row.cells()).filter(|((_, class), _)| class.has(FIELDS));
        Self(
            named
                .map(|(&(name, class), rest)| Field { class, name, rest, block: row, tail: 0 })
                .collect(),
        )
    }

    pub(crate) fn get(&self, class: Class) -> Option<Field<'a>> {
        self.all(class).next()
    }

    pub(crate) fn filled(&self, class: Class) -> Option<Field<'a>> {
        self.all(class).find(|field| field.is_filled())
    }

    pub(crate) fn all(&self, class: Class) -> impl Iterator<Item = Field<'a>> {
        self.0.iter().copied().filter(move |field| field.class.has(class))
    }

    pub(crate) fn has(&self, class: Class) -> bool {
        self.get(class).is_some()
    }

    /// The kind that these fields give a record, wherever it stands.
    pub(crate) fn shape(&self) -> Option<Kind> {
        // "Conclusion" and "Outcome" end many a text, and mark a decision only after options weighed.
        let weighs_options = self.has(Class::OPTIONS) && self.has(Class::CONTEXT | Class::REASON);
        let decides =
            |it: Field<'_>| weighs_options || it.class.has(Class::DECISION_LABEL | Class::DECISION);
        let diagnoses = (self.has(Class::SYMPTOM)
            && self.has(Class::CAUSE | Class::FIX | Class::WORKAROUND))
            || (self.has(Class::CAUSE) && self.has(Class::FIX));
        if self.all(Class::CHOICE).any(decides) {
            Some(Kind::Decision)
        } else {
            diagnoses.then_some(Kind::Bug)
        }
    }

    /// `words`, which end `block`'s text, up to the first field on a later line.
    pub(crate) fn before_first<'w>(&self, block: Block<'_>, words: Inline<'w>) -> Inline<'w> {
        let own = self.0.iter().filter(|field| field.block.id() == block.id());
        let tail = own.map(|field| field.tail).max().unwrap_or(0);
        words.before(words.len().saturating_sub(tail))
    }

    /// The last line of any of them.
    pub(crate) fn end_line(&self) -> u32 {
        self.0.iter().map(|field| field.block.end_line()).max().unwrap_or(0)
    }

    fn read(&mut self, block: Block<'a>, vocabulary: &Vocabulary) {
        if self.0.len() >= MOST {
            return;
        }
        let opening = Field::opening(block, vocabulary);
        let holds_fields = match block.kind() {
            BlockKind::Heading { level } => {
                self.0.extend(opening);
                // A bold line owns all that follows it, the next labelled paragraph too.
                opening.is_some_and(|field| {
                    level == crate::note::BOLD_HEADING || field.class.has(Class::STATUS)
                })
            }
            BlockKind::Paragraph | BlockKind::Item { .. } | BlockKind::Row => {
                self.read_lines(block, opening, vocabulary);
                false
            }
            BlockKind::Table => {
                // The names stand either above one row of values, or down the first column.
                let names = columns(block, vocabulary);
                let are_above = block.descendants().len() == 1
                    && names.first().is_some_and(|it| it.1.has(FIELDS))
                    && names
                        .iter()
                        .filter(|it| it.1.has(Class::STATUS | Class::DATE | Class::DETAIL))
                        .count()
                        > 1
                    && !names.iter().any(|it| it.1.has(Class::SYMPTOM | Class::CHOICE));
                match (block.children().next(), &names[..]) {
                    (Some(row), _) if are_above => self.0.extend(Self::of_row(row, vocabulary).0),
                    (_, &[(name, class), (rest, other)])
                        if class.has(FIELDS) && !other.has(FIELDS) =>
                    {
                        self.0.push(Field { class, name, rest, block, tail: 0 });
                    }
                    _ => {}
                }
                names.len() == 2 && !are_above
            }
            BlockKind::Quote | BlockKind::Callout => true,
            BlockKind::Fence | BlockKind::Rule => false,
        };
        if holds_fields {
            block.children().take(MOST).for_each(|child| self.read(child, vocabulary));
        }
    }

    /// A field ends where a later line, or a later part of its line, opens the next.
    fn read_lines(
        &mut self,
        block: Block<'a>,
        opening: Option<Field<'a>>,
        vocabulary: &Vocabulary,
    ) {
        let text = block.inline();
        let head = head(text.as_str(), 4096);
        // An answer may follow its question on the same line: `Q: How long? → A: 30 days`.
        let breaks =
            label::marks(head, ['\n', '|', '·']).chain(label::marks(head, ['?', '？', '?']));
        let mut breaks: Vec<_> = breaks
            .take(MOST)
            .map(|(at, mark)| {
                let rest = head[at + mark.len_utf8()..]
                    .trim_start_matches([' ', '→', '⇒', '-', '=', '>', '—', '–']);
                (
                    if matches!(mark, '?' | '？') { at + mark.len_utf8() } else { at },
                    head.len() - rest.len(),
                )
            })
            .collect();
        breaks.sort_unstable();
        let mut open = opening;
        for (end, start) in breaks.into_iter().filter(|_| block.kind() != BlockKind::Row) {
            let line = label::without_ornament(text.after(start));
            let Some(Label { name, class, rest }) = Label::of(line, vocabulary) else { continue };
            // A wrapped sentence may happen to go on with "decision - and".
            let is_marked = line.as_str()[..line.len() - rest.len()].contains([':', '：'])
                || line.bold_lead().is_some();
            if class.has(FIELDS) && is_marked {
                self.0.extend(open.map(|field| {
                    let length = field.rest.len().saturating_sub(text.len() - end);
                    Field { rest: field.rest.before(length).trim(), ..field }
                }));
                open = Some(Field { class, name, rest, block, tail: text.len() - end });
            }
        }
        self.0.extend(open);
    }
}

/// A table's first column names, each with its classes.
pub(crate) fn columns<'a>(table: Block<'a>, vocabulary: &Vocabulary) -> Vec<(Inline<'a>, Class)> {
    let bare = |name: Inline<'a>| name.as_str().split(['/', '(', '（']).next().unwrap_or_default();
    table.cells().take(16).map(|name| (name, vocabulary.whole(bare(name)))).collect()
}
