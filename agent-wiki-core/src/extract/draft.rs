//! An entry as a rule makes it, before it has a place in the project.

use super::Found;
use super::reading::fields::Fields;
use super::reading::ident::{self, Ident};
use super::reading::{lead, mention, status};
use super::scope::{Genre, Scope};
use super::section::{Prose, list_after};
use super::verdict::Rule;
use super::wording::{self, Line};
use crate::model::{BlockId, Entry, Inline, Kind, NoteId, Place, Rich, Status};
use crate::note::Block;
use crate::text::dates::{find_date, first_date};
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary};
use jiff::civil::Date;

pub(crate) struct Draft<'a> {
    pub(crate) kind: Kind,
    pub(crate) rule: Rule,
    pub(crate) text: Rich,
    pub(crate) start: Block<'a>,
    pub(crate) end_line: u32,
    /// Only where the entry says so itself.
    pub(crate) status: Option<Status>,
    /// Whether that status rests on nothing but a Fix or an Answer field.
    pub(crate) is_inferred: bool,
    pub(crate) date: Option<Date>,
    pub(crate) ident: Option<Ident>,
    pub(crate) verbatim: Option<BlockId>,
    pub(crate) extent: Extent,
}

/// How much of its note an entry is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Extent {
    Block,
    Section,
    Note,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(kind: Kind, rule: Rule, start: Block<'a>, text: Rich) -> Self {
        Self {
            kind,
            rule,
            text,
            start,
            end_line: start.end_line(),
            status: None,
            is_inferred: false,
            date: None,
            ident: None,
            verbatim: None,
            extent: Extent::Block,
        }
    }

    /// A bullet with its children, or a paragraph. `words` is its text without any label.
    pub(crate) fn of_prose(
        (kind, rule): (Kind, Rule),
        prose: &Prose<'a>,
        words: Inline<'a>,
        scope: &Scope<'_>,
        vocabulary: &Vocabulary,
    ) -> Self {
        let block = prose.block;
        let has_status = status::default_for(kind).is_some();
        let fields =
            if has_status { Fields::of_block(block, vocabulary) } else { Fields::default() };
        // The index shows the status itself, so "Proposed: drop it" needs no label there.
        let is_status = |it: &lead::Lead<'_>| {
            status::meaning(it.class, kind).is_some()
                && !it.class.has(Class::FIXED | Class::REPLACED_BY | Class::BUG_WEAK)
                && prose.words.as_str()[..prose.words.len() - it.rest.len()].contains(':')
        };
        let words = prose
            .lead
            .filter(|it| is_status(it) && !it.rest.is_empty())
            .map_or(words, |it| it.rest);
        let mut draft =
            Self::new(kind, rule, block, wording::of_block(kind, block, words, &fields));
        let list = list_after(block).take_while(|_| prose.leads_in());
        draft.end_line = list.last().unwrap_or(block).end_line().max(fields.end_line());
        draft.date = prose.date.or_else(|| remarked_date(block.text()));
        let named = ident::opening(prose.words.as_str().trim_start_matches('['), vocabulary);
        draft.ident = named.map(|named| named.ident);
        if has_status {
            let marked = status::of_marks(block.inline(), kind, vocabulary).or_else(|| {
                prose.date.and_then(|_| status::of_marks(prose.words, kind, vocabulary))
            });
            // A card that was moved to a board's "Done" keeps its empty box.
            let is_moved = scope.genre == Genre::Kanban && scope.status.is_some();
            let task = prose.task().filter(|&mark| mark != ' ' || !is_moved);
            let ticked = task.and_then(|mark| status::of_task(mark, kind));
            let remarks = block.children().take(12).map(Block::inline);
            let remarked =
                || remarks.filter_map(|it| status::of_opening(it, kind, vocabulary)).last();
            draft.status = dead(marked).or(ticked).or(marked).or_else(remarked);
            draft.read_fields(&fields, scope, vocabulary);
            let latest = block.children().take(12).last().unwrap_or(block);
            if kind == Kind::Bug
                && dead(draft.status).is_some()
                && status::came_back(latest.text(), vocabulary)
            {
                draft.status = Some(Status::Open);
            }
        }
        draft
    }

    /// Takes the status and the date from the entry's fields, which outrank its marks.
    pub(crate) fn read_fields(
        &mut self,
        fields: &Fields<'_>,
        scope: &Scope<'_>,
        vocabulary: &Vocabulary,
    ) {
        let kind = self.kind;
        let date_in =
            |class| fields.all(class).find_map(|it| first_date(head(it.value().as_str(), 80)));
        self.date = date_in(Class::DATE).or(self.date);
        let said = fields.all(Class::STATUS).find_map(|field| {
            // adr-tools keeps "Accepted", and writes "Superseded by" on a line below it.
            let lines =
                std::iter::once(field.value()).chain(field.body().take(4).map(Block::inline));
            let mut said = lines.filter_map(|line| status::of_value(line, kind, vocabulary));
            let first = said.next()?;
            Some(said.find(|it| *it == Status::Superseded).unwrap_or(first))
        });
        let replaced =
            fields.filled(Class::REPLACED_BY).and(status::meaning(Class::SUPERSEDED, kind));
        // Whoever strikes out a decision may well leave its "Status: accepted" as it was.
        let struck = dead(self.status).filter(|_| kind == Kind::Decision);
        let stated = replaced.or(dead(said)).or(struck).or(said).or(self.status);
        self.status = stated.or_else(|| match kind {
            Kind::Bug => repaired(fields, scope, vocabulary),
            Kind::Question => {
                fields.filled(Class::ANSWER | Class::CHOICE).and(Some(Status::Resolved))
            }
            _ => None,
        });
        self.is_inferred = self.status != stated && scope.status != self.status;
        if kind == Kind::Decision && !self.status.is_some_and(Status::is_dead) {
            self.date = self.date.or_else(|| date_in(Class::STATUS));
        }
    }

    /// A lesson that tells what one had to do is about a fault of the past.
    fn looks_back(&self, scope: &Scope<'_>, vocabulary: &Vocabulary) -> Option<Status> {
        let is_lesson = self.kind == Kind::Bug && scope.classes.has(Class::BUG_PERHAPS);
        let text = Some(head(self.text.as_str(), 400)).filter(|_| is_lesson)?;
        vocabulary.find(text, Class::REPAIRED).map(|_| Status::Resolved)
    }

    /// Without "Non-goals" before it, "A watch app" would say the opposite of what was decided.
    fn text_in(self, scope: &Scope<'_>) -> Rich {
        let is_below = scope.kind() == Some(self.kind) && self.rule != Rule::Series;
        let Some(negation) = scope.negation.filter(|_| is_below) else { return self.text };
        let mut line = Line::titled(negation);
        line.add(": ", self.text.inline(), wording::LINE);
        line.finish()
    }

    /// A note that has its title among its properties starts there.
    fn line(&self) -> u32 {
        let note = self.start.note();
        let is_titled_above = self.extent == Extent::Note && note.title_block.is_none();
        let title = note.properties.iter().find(|it| is_titled_above && it.key == "title");
        title.map_or(self.start.line(), |it| it.line)
    }

    /// How other notes call it. In a folder of ADRs, record 7 is "ADR 7".
    fn label(&self) -> Option<String> {
        let ident = self.ident.as_ref()?;
        let mut folders = self.start.note().path().rsplit('/').skip(1);
        let is_adr = self.extent == Extent::Note
            && folders
                .next()
                .is_some_and(|it| ["adr", "adrs"].contains(&it.to_lowercase().as_str()));
        match ident.series.as_str() {
            "" => is_adr.then(|| format!("ADR {}", ident.number)),
            _ => Some(ident.to_string()),
        }
    }

    /// Adds what the entry inherits.
    pub(crate) fn finish(self, note: NoteId, scope: &Scope<'_>, vocabulary: &Vocabulary) -> Found {
        let Self { kind, start, end_line, extent, is_inferred, .. } = self;
        let inherited = scope.status.or_else(|| self.looks_back(scope, vocabulary));
        let inherited = inherited.filter(|_| scope.kind() == Some(kind));
        let forced = scope.forced_status.and_then(|it| status::meaning(Class::status(it), kind));
        // What says "accepted" under "Superseded" was so once, and is replaced all the same.
        let retired = dead(inherited).filter(|_| kind == Kind::Decision);
        let retired =
            retired.or(status::meaning(Class::SUPERSEDED, kind).filter(|_| scope.is_retired));
        let said = forced.or(dead(self.status)).or(retired).or(self.status);
        let is_listed_rule = self.verbatim.is_none() && scope.classes.has(Class::RULES);
        let ident = self.ident.clone();
        let status = said.or(inherited).or(status::default_for(kind));
        let mut entry = Entry {
            kind,
            status,
            place: Place { line: self.line(), end_line, ..start.note().place(note, start) },
            date: self.date.or(scope.date),
            origin: start.note().origin,
            rule: self.rule.name(),
            also: Vec::new(),
            label: self.label(),
            verbatim: self.verbatim,
            retired_by: None,
            retires: Vec::new(),
            is_agent_rule: kind == Kind::Prompt
                && (matches!(self.rule, Rule::ForAgents | Rule::Series | Rule::Record)
                    || is_listed_rule),
            text: self.text_in(scope),
        };
        if dead(status).is_none() {
            entry.text = entry.text.without_struck();
        }
        let mentions = mention::in_entry(&entry, start.note(), extent, vocabulary);
        Found {
            entry,
            ident,
            extent,
            states_status: said.is_some() && !is_inferred,
            is_inferred,
            mentions,
        }
    }
}

fn dead(status: Option<Status>) -> Option<Status> {
    status.filter(|status| status.is_dead())
}

/// A Fix field closes a bug, but not where it is a plan for a known issue or advice to a reader.
fn repaired(fields: &Fields<'_>, scope: &Scope<'_>, vocabulary: &Vocabulary) -> Option<Status> {
    let fix = fields.filled(Class::FIX)?;
    status::of_opening(fix.value(), Kind::Bug, vocabulary).or_else(|| {
        let is_plan = scope.classes.has(Class::KNOWN)
            || scope.status == Some(Status::Open)
            || scope.genre == Genre::Meeting;
        let asks_reader = vocabulary.opening(fix.value().as_str(), Class::STEP).is_some();
        let is_diagnosed = (fields.has(Class::CAUSE) && !asks_reader)
            || fix.name.as_str().eq_ignore_ascii_case("fix");
        let is_advice = scope.classes.has(Class::ADVICE) && !is_diagnosed;
        let is_done = fix.class.has(Class::FIXED)
            || status::tells_of_repair(fix.value().as_str(), vocabulary);
        (is_done || !(is_plan || is_advice)).then_some(Status::Resolved)
    })
}

/// A date that dates the entry, as in `(2026-06-15)`, and not one that the entry talks about.
fn remarked_date(text: &str) -> Option<Date> {
    let text = head(text, 2000);
    let (date, range) = find_date(text)?;
    let (before, after) = (&text[..range.start], text[range.end..].trim_start());
    let in_brackets = before.rfind(['(', '（', '[', '{']).is_some_and(|open| {
        before.len() - open < 24 && !before[open..].contains([')', '）', ']', '}'])
    });
    let closes = after.trim_end_matches('.').is_empty()
        && before.trim_end().ends_with(['—', '–', '-', '|', '➕', '.']);
    (in_brackets || closes).then_some(date)
}
