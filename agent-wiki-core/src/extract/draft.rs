//! An entry as a rule makes it, before it has a place in the project.

use super::reading::fields::Fields;
use super::reading::ident::{self, Ident};
use super::reading::{lead, status};
use super::scope::Scope;
use super::verdict::Rule;
use super::wording;
use crate::model::{BlockId, Inline, Kind, Rich, Status};
use crate::note::{Block, BlockKind};
use crate::text::dates::{find_date, first_date};
use crate::vocabulary::{Class, Vocabulary};
use jiff::civil::Date;

pub(super) struct Draft<'a> {
    pub(super) kind: Kind,
    pub(super) rule: Rule,
    pub(super) text: Rich,
    pub(super) start: Block<'a>,
    pub(super) end_line: u32,
    /// Only where the entry says so itself.
    pub(super) status: Option<Status>,
    pub(super) date: Option<Date>,
    pub(super) ident: Option<Ident>,
    pub(super) verbatim: Option<BlockId>,
    pub(super) extent: Extent,
}

/// How much of its note an entry is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Extent {
    Block,
    Section,
    Note,
}

impl<'a> Draft<'a> {
    pub(super) fn new(kind: Kind, rule: Rule, start: Block<'a>, text: Rich) -> Self {
        Self {
            kind,
            rule,
            text,
            start,
            end_line: start.end_line(),
            status: None,
            date: None,
            ident: None,
            verbatim: None,
            extent: Extent::Block,
        }
    }

    /// A bullet with its children, or a paragraph. `words` is its text without any label.
    pub(super) fn of_block(
        (kind, rule): (Kind, Rule),
        block: Block<'a>,
        words: Inline<'a>,
        scope: &Scope<'_>,
        vocabulary: &Vocabulary,
    ) -> Self {
        let fields = match kind {
            Kind::Architecture | Kind::Prompt => Fields::default(),
            _ => Fields::of_block(block, vocabulary),
        };
        let mut draft =
            Self::new(kind, rule, block, wording::of_block(kind, block, words, &fields));
        if block.kind() == BlockKind::Paragraph && lead::ends_in_colon(words.as_str()) {
            draft.end_line = wording::list_after(block).last().unwrap_or(block).end_line();
        }
        draft.end_line = draft.end_line.max(fields.end_line());
        draft.date = lead::undated(block.inline()).0.or_else(|| remarked_date(block.text()));
        let named = lead::undated(block.inline()).1.as_str().trim_start_matches('[');
        draft.ident = ident::opening(named, vocabulary).map(|named| named.ident);
        if status::default_for(kind).is_some() {
            let task = match block.kind() {
                BlockKind::Item { task: Some(mark), .. } => status::of_task(mark, kind),
                _ => None,
            };
            let marked = status::of_marks(block.inline(), kind, vocabulary);
            let by_child = || {
                let verdicts = block.children().take(12).map(Block::inline);
                verdicts.filter_map(|it| status::of_opening(it, kind, vocabulary)).last()
            };
            draft.status = marked.filter(|it| it.is_dead()).or(task).or(marked).or_else(by_child);
            draft.read_fields(&fields, scope, vocabulary);
        }
        draft
    }

    /// Takes the status and the date from the entry's fields, which outrank its marks.
    pub(super) fn read_fields(
        &mut self,
        fields: &Fields<'_>,
        scope: &Scope<'_>,
        vocabulary: &Vocabulary,
    ) {
        let dates = fields.all(Class::DATE).chain(
            fields
                .all(Class::STATUS)
                .filter(|_| self.kind == Kind::Decision && self.date.is_none()),
        );
        self.date =
            dates.into_iter().find_map(|field| first_date(field.value().as_str())).or(self.date);
        let said = fields.all(Class::STATUS).find_map(|field| {
            let later = field.body().take(4).map(Block::inline);
            let mut lines = std::iter::once(field.value())
                .chain(later)
                .filter_map(|it| status::of_value(it, self.kind, vocabulary));
            let first = lines.next()?;
            Some(lines.find(|it| *it == Status::Superseded).unwrap_or(first))
        });
        let struck_out = self.status.filter(|it| it.is_dead() && self.kind == Kind::Decision);
        let replaced =
            fields.filled(Class::REPLACED_BY).and(status::meaning(Class::SUPERSEDED, self.kind));
        self.status =
            replaced.or(said.filter(|it| it.is_dead())).or(struck_out).or(said).or(self.status);
        if self.status.is_none() {
            self.status = match self.kind {
                Kind::Bug => repaired(fields, scope, vocabulary),
                Kind::Question => answered(fields),
                _ => None,
            };
        }
    }
}

/// A Fix field closes a bug, but not where fixes are advice or the heading says "open".
fn repaired(fields: &Fields<'_>, scope: &Scope<'_>, vocabulary: &Vocabulary) -> Option<Status> {
    let fix = fields.filled(Class::FIX)?;
    let value = fix.value();
    if let Some(status) = status::of_opening(value, Kind::Bug, vocabulary) {
        return Some(status);
    }
    let is_current = scope.classes.has(Class::KNOWN) || scope.status == Some(Status::Open);
    let is_advice = is_current
        || (scope.classes.has(Class::ADVICE)
            && !fields.has(Class::CAUSE)
            && !fix.name.as_str().eq_ignore_ascii_case("fix"));
    let is_done =
        fix.class.has(Class::FIXED) || status::tells_of_repair(value.as_str(), vocabulary);
    (!is_advice || is_done).then_some(Status::Resolved)
}

fn answered(fields: &Fields<'_>) -> Option<Status> {
    fields.filled(Class::ANSWER | Class::CHOICE).map(|_| Status::Resolved)
}

/// A date that dates the entry, as in `(2026-06-15)`, and not one that the entry talks about.
fn remarked_date(text: &str) -> Option<Date> {
    let text = lead::head(text, 2000);
    let (date, range) = find_date(text)?;
    let (before, after) = (&text[..range.start], text[range.end..].trim_start());
    let in_brackets = before
        .rfind(['(', '（', '['])
        .is_some_and(|open| before.len() - open < 24 && !before[open..].contains([')', '）', ']']));
    let closes = after.trim_end_matches('.').is_empty()
        && before.trim_end().ends_with(['—', '–', '-', '|', '➕', '.']);
    (in_brackets || closes).then_some(date)
}
