//! An entry's status by its own note, read in the same way from a bullet, a row and a section, and
//! the marks that retire any statement.

use super::status_words::{self as words, meaning};
use crate::entries::Verdict;
use crate::model::{Entry, Inline, Kind, Role, Status, path};
use crate::note::{Block, BlockKind};
use crate::roles::signals::task;
use crate::statements::fields::{Field, Fields, columns};
use crate::statements::title::{Title, WORD};
use crate::statements::{Form, Record, Rule, Source, Statement, label, repair};
use crate::text::head;
use crate::vocabulary::{Certainty, Class, Vocabulary, is_filler};

/// So many blocks of an entry are read for remarks on it.
const MOST_REMARKS: usize = 24;

/// The status that a heading, a lane or a folder gives to the entries of one kind below it.
pub(super) type Lane = Option<(Kind, Status)>;

/// What retires a block whatever it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Struck,
    Heading,
    Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StatusSource {
    /// A mark, a field or a phrase in the entry or its note.
    Stated,
    /// It has a Fix or an Answer.
    Inferred,
    /// What it stands under.
    Inherited,
    Default,
}

impl Mark {
    pub(super) fn reason(self) -> &'static str {
        match self {
            Self::Struck => "it is struck out",
            Self::Heading => "its heading is marked as superseded",
            Self::Note => "its note is marked as superseded",
        }
    }

    pub(super) fn of_block(block: Block<'_>, vocabulary: &Vocabulary) -> Option<Self> {
        let text = block.inline();
        if words::is_struck(text) && !words::is_rewritten(text, vocabulary) {
            return Some(Self::Struck);
        }
        // `[DEPRECATED] Rules` and `Architecture (old, superseded)`, but not a changelog's "Deprecated".
        let heading =
            Some(text.as_str()).filter(|it| block.is_heading() && it.contains([' ', '(']))?;
        vocabulary.find(heading, Class::SUPERSEDED)?;
        let remark = heading
            .strip_suffix(')')
            .and_then(|it| it.rsplit(['(', ',']).next())
            .map(Inline::plain);
        let is_marked =
            |it| words::of_marks(it, Kind::Decision, vocabulary) == Some(Status::Superseded);
        (is_marked(text) || remark.is_some_and(is_marked)).then_some(Self::Heading)
    }
}

pub(super) fn mark(it: &Statement<'_, '_>) -> Option<Mark> {
    let may_be_marked = it.block.is_heading() || it.text.marks().next().is_some();
    may_be_marked.then(|| Mark::of_block(it.block, it.source.vocabulary))?
}

/// The values of the note's `status` property, and of a Status field right below its title.
fn stated_for_note<'a>(
    Source { note, vocabulary, .. }: Source<'a>,
) -> impl Iterator<Item = Inline<'a>> {
    let below_title = note.blocks().skip(note.title_block.map_or(0, |id| id as usize + 1));
    // Further down, or below a sentence, a Status line may belong to one entry.
    let is_header = |it: &Block<'_>| {
        !it.is_heading()
            && (it.text().is_empty()
                || it.kind() == BlockKind::Table
                || head(it.text(), 40).contains([':', '：', '|']))
    };
    let fields = Fields::among(below_title.take(8).take_while(is_header), vocabulary);
    let properties =
        note.properties.iter().filter(move |it| vocabulary.whole(&it.key).has(Class::STATUS));
    properties
        .flat_map(|it| &it.values)
        .map(|it| Inline::plain(it))
        .chain(fields.get(Class::STATUS).map(Field::value))
}

/// What a note says of itself as a whole.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NoteStatus {
    pub(super) mark: Option<Mark>,
    /// How far its work has come, as the signal `status` spells it.
    pub(super) progress: Option<&'static str>,
}

impl NoteStatus {
    pub(super) fn of(source: Source<'_>) -> Self {
        let stated: Vec<_> = stated_for_note(source).collect();
        let progress = stated.iter().find_map(|it| progress(it.as_str(), source.vocabulary));
        Self { mark: mark_of_note(source, &stated), progress }
    }
}

fn progress(value: &str, vocabulary: &Vocabulary) -> Option<&'static str> {
    let closed =
        Class::RESOLVED | Class::REJECTED | Class::DISMISSED | Class::ARCHIVE | Class::DELIVERED;
    let (term, certainty) = vocabulary.claims(head(value, 32), Class::STATUSES | closed).next()?;
    let is_whole = vocabulary.find(head(value, 80), Class::IN_PART | Class::COUNTED).is_none();
    Some(match term.class {
        class if certainty != Certainty::Asserted || class.has(Class::OPEN) => "open",
        class if class.has(closed) && is_whole => "closed",
        class if class.has(closed) => "partly-closed",
        class if class.has(Class::PROPOSED) => "proposed",
        _ => "accepted",
    })
}

/// By its status, or by a banner such as `> Superseded by [[New plan]]`.
fn mark_of_note(source: Source<'_>, stated: &[Inline<'_>]) -> Option<Mark> {
    let Source { note, vocabulary, .. } = source;
    let top = note
        .blocks()
        .take(4)
        .take_while(|it| !it.is_item() && (!it.is_heading() || Some(it.id()) == note.title_block));
    let banners = top
        .filter(|it| !it.is_heading())
        .map(|it| words::of_opening(it.inline(), Kind::Decision, vocabulary));
    let mut said =
        stated.iter().map(|&it| words::of_value(it, Kind::Decision, vocabulary)).chain(banners);
    let names_successor = note.properties.iter().any(|it| {
        vocabulary.whole(&it.key).has(Class::REPLACED_BY)
            && it.values.iter().any(|it| {
                it != "null"
                    && (it.contains(char::is_numeric) || it.contains("[[") || !is_filler(it))
            })
    });
    (names_successor || said.any(|it| it == Some(Status::Superseded))).then_some(Mark::Note)
}

/// `adr/superseded/`, `bugs/fixed/`, or `Rejected ideas.md`.
pub(super) fn lane_of_note(Source { note, profile, vocabulary }: Source<'_>) -> Lane {
    let kinds = [Kind::Question, Kind::Bug, Kind::Decision].into_iter();
    let kind = kinds
        .into_iter()
        .find(|&kind| profile.is_called(Class::keyword(kind) | Class::weak_keyword(kind)))?;
    let by_name = || {
        let name = Title::read(Inline::plain(&profile.name), vocabulary);
        name.keyword
            .filter(|_| name.ident.is_none())
            .and_then(|_| of_title(&name, kind, vocabulary))
    };
    let by_folder = meaning(vocabulary.whole(path::file_name(path::folder(note.path()))), kind);
    Some((kind, by_folder.or_else(by_name)?))
}

/// The lane of what stands below a statement.
pub(super) fn lane(it: &Statement<'_, '_>, outer: Lane) -> Lane {
    let Form::Group(group) = &it.form else { return outer.filter(|_| it.record().is_none()) };
    let (title, kind) = (&group.0, group.1.kind()?);
    let own = of_title(title, kind, it.source.vocabulary)
        .or_else(|| outcome_after(it.block, title, kind, it.source.vocabulary));
    own.map(|status| (kind, status)).or(outer.filter(|(outer, _)| *outer == kind))
}

/// "Resolved", "Bugs found and fixed", "Login (superseded)". "Open and closed" says nothing.
fn of_title(title: &Title<'_>, kind: Kind, vocabulary: &Vocabulary) -> Option<Status> {
    // A non-goal is a decision in force.
    if (title.classes.has(Class::OPEN) && title.classes.has(Class::RESOLVED))
        || title.classes.has(Class::NON_GOALS)
    {
        return None;
    }
    // "Current" and "confirmed" say no more in a heading than "list" does.
    let silent = Class::QUALIFIER
        | if kind == Kind::Decision { Class::NONE } else { Class::ACTIVE | Class::SUPERSEDED };
    let says_little = title.extra <= WORD || title.keyword.is_some_and(|it| it.extra <= 2 * WORD);
    let mut claims = vocabulary.claims(head(title.name.as_str(), 200), Class::STATUSES);
    if title.phrase.has(Class::DISMISSED)
        || (says_little
            && claims.any(|(it, _)| !it.class.has(silent) || it.class.has(Class::DECISION_LABEL)))
    {
        words::of_value(title.name, kind, vocabulary)
    } else {
        words::of_marks(title.whole, kind, vocabulary)
    }
}

/// "The bug" is fixed where the next heading is "The fix", and a "Question" where it is "Answer".
fn outcome_after(
    heading: Block<'_>,
    title: &Title<'_>,
    kind: Kind,
    vocabulary: &Vocabulary,
) -> Option<Status> {
    let (one, outcome) = match kind {
        Kind::Bug => (Class::BUG_LABEL | Class::SYMPTOM, Class::FIX),
        Kind::Question => (Class::QUESTION_LABEL, Class::ANSWER),
        _ => return None,
    };
    let mut fields =
        heading.later_siblings().take(2).map_while(|it| Field::opening(it, vocabulary));
    (title.phrase.has(one) && fields.any(|it| it.class.has(outcome) && it.is_filled()))
        .then_some(Status::Resolved)
}

/// Whether it tells of finished work: "Added…", "Completed: …", `✅`, `(done)`.
pub(super) fn is_done(it: &Statement<'_, '_>) -> bool {
    let is_marked = || {
        words::of_marks(it.block.inline(), Kind::Question, it.source.vocabulary)
            == Some(Status::Resolved)
    };
    it.opens_with(Class::DELIVERED | Class::FIXED | Class::REPAIRED)
        || it.label_class().has(Class::RESOLVED)
        || it.frame.part.has(Class::RESOLVED)
        || ((it.says(Class::RESOLVED | Class::FIXED) || !it.block.text().is_ascii()) && is_marked())
}

pub(super) fn of_entry(
    it: &Statement<'_, '_>,
    verdict: Verdict,
    entry: &Entry,
    fields: &Fields<'_>,
    lane: Lane,
    mark: Option<Mark>,
) -> (Option<Status>, StatusSource) {
    let (kind, vocabulary) = (verdict.kind, it.source.vocabulary);
    if !kind.has_status() {
        return (None, StatusSource::Default);
    }
    let lane = lane.filter(|(of, _)| *of == kind).map(|(_, status)| status);
    let forced = it.outer_frame().forced_status.and_then(|it| meaning(Class::status(it), kind));
    let (marked, in_field) = (marked(it, verdict, lane), in_fields(it, kind, fields));
    // Whoever strikes out a decision, or moves it under "Superseded", may well leave its status be.
    let overriding =
        [marked, lane].into_iter().flatten().find(|it| it.is_dead() && kind == Kind::Decision);
    let retired = mark
        .filter(|&it| it != Mark::Struck || marked.is_none())
        .and(meaning(Class::SUPERSEDED, kind));
    let stated =
        in_field.filter(|it| it.is_dead()).or(overriding).or(retired).or(in_field).or(marked);
    let (status, source) = match (forced.or(stated), implied(it, verdict, fields, lane), lane) {
        (Some(status), ..) => (status, StatusSource::Stated),
        (_, Some(status), lane) if lane != Some(status) => (status, StatusSource::Inferred),
        (.., Some(status)) => (status, StatusSource::Inherited),
        _ => (
            if kind == Kind::Decision { Status::Active } else { Status::Open },
            StatusSource::Default,
        ),
    };
    let blocks =
        (it.block.id()..it.source.note.blocks().len() as u32).map(|id| it.source.note.block(id));
    let texts = blocks
        .take_while(|it| it.line() <= entry.place.end_line)
        .take(MOST_REMARKS)
        .map(Block::text);
    if kind == Kind::Bug
        && status.is_dead()
        && forced.is_none()
        && mark.is_none_or(|it| it == Mark::Struck)
        && words::came_back(texts, vocabulary)
    {
        return (Some(Status::Open), StatusSource::Stated);
    }
    (Some(status), source)
}

/// By a checkbox, struck words, an emoji, a marker such as `(fixed)`, or a remark below.
fn marked(
    it: &Statement<'_, '_>,
    Verdict { kind, rule, .. }: Verdict,
    lane: Option<Status>,
) -> Option<Status> {
    let vocabulary = it.source.vocabulary;
    let remark = |block: Block<'_>| words::of_opening(block.inline(), kind, vocabulary);
    if let Some(record) = it.record() {
        // Among a decision's bullets, "Replaced by a queue" is about one of its points.
        let lines =
            record.blocks().take(MOST_REMARKS).filter(|it| !it.is_item() || kind != Kind::Decision);
        let quoted = |it| {
            std::iter::once(it)
                .chain(Block::children(it).take(usize::from(!it.is_heading() && !it.is_item())))
        };
        let ruled = ruling(record, vocabulary).filter(|_| kind == Kind::Decision);
        return ruled
            .or_else(|| words::of_marks(record.title.whole, kind, vocabulary))
            .or_else(|| lines.flat_map(quoted).filter_map(remark).last());
    }
    if it.block.kind() == BlockKind::Row {
        // In a longer cell further on, only the opening counts.
        let said = it.block.cells().enumerate().filter_map(|(index, cell)| {
            let is_short = index < 3 || cell.len() < 24 || head(cell.as_str(), 24).contains('✅');
            if is_short {
                words::of_marks(cell, kind, vocabulary)
            } else {
                words::of_opening(cell, kind, vocabulary)
            }
        });
        return said.max_by_key(|status| status.is_dead());
    }
    let own = words::of_marks(it.block.inline(), kind, vocabulary)
        .or_else(|| it.date.and_then(|_| words::of_marks(it.text, kind, vocabulary)));
    // In running text, a word such as "done" is seldom about what a phrase has told.
    let own = own.filter(|it| rule != Rule::Phrase || it.is_dead());
    // A card that was moved to a board's "Done" keeps its empty box.
    let is_moved = lane.is_some() && !it.source.note.property("kanban-plugin").is_empty();
    let ticked = it
        .task()
        .filter(|&mark| mark != ' ' || !is_moved)
        .and_then(|mark| words::of_task(mark, kind));
    let by_label = || match rule {
        Rule::Repair => repair(it),
        Rule::Label
            if kind == Kind::Bug
                && vocabulary.asserts(it.label?.name.as_str(), Class::TO_FIX | Class::RESOLVED) =>
        {
            Some(Status::Resolved)
        }
        Rule::Label => meaning(it.label_class(), kind),
        _ => None,
    };
    own.filter(|it| it.is_dead())
        .or(ticked)
        .or(own)
        .or_else(|| it.block.children().take(MOST_REMARKS).filter_map(remark).last())
        .or_else(by_label)
}

/// By a Status field, column or property, or one that names a successor.
fn in_fields(it: &Statement<'_, '_>, kind: Kind, fields: &Fields<'_>) -> Option<Status> {
    let vocabulary = it.source.vocabulary;
    let by_property = || {
        let mut values =
            it.record().filter(|it| it.is_note()).map(|_| stated_for_note(it.source))?;
        values.find_map(|value| words::of_value(value, kind, vocabulary))
    };
    let said = fields.all(Class::STATUS).find_map(|field| latest(field, kind, vocabulary));
    let replaced = fields.filled(Class::REPLACED_BY).and(meaning(Class::SUPERSEDED, kind));
    replaced.or(said.filter(|it| it.is_dead())).or_else(by_property).or(said)
}

/// A status may be one word, a set of checkboxes, or a history in lines or rows.
fn latest(field: Field<'_>, kind: Kind, vocabulary: &Vocabulary) -> Option<Status> {
    let of_value = |it| words::of_value(it, kind, vocabulary);
    if field.body().next().is_some_and(|it| task(it).is_some()) {
        return field
            .body()
            .filter(|it| task(*it).is_some_and(|mark| mark != ' '))
            .filter_map(|it| of_value(it.inline()))
            .last();
    }
    let date_in = |text: Inline<'_>| vocabulary.date(head(text.as_str(), 80)).map(|(date, _)| date);
    let table = field
        .block
        .children()
        .chain(field.block.next_sibling())
        .next()
        .filter(|it| it.kind() == BlockKind::Table && field.rest.is_empty());
    let history: Vec<_> = if let Some(table) = table {
        let column = columns(table, vocabulary).iter().position(|it| it.1.has(Class::STATUS));
        let status = |row: Block<'_>| {
            row.cells()
                .skip(column.unwrap_or(0))
                .find_map(|it| words::of_value(it, kind, vocabulary))
        };
        table.children().filter_map(|row| Some((date_in(row.inline()), status(row)?))).collect()
    } else {
        let body = field.body().skip(usize::from(field.rest.is_empty())).take(8).map(Block::inline);
        let later = body.filter_map(|it| {
            Some((date_in(it), of_value(it).filter(|_| words::opens_with_status(it, vocabulary))?))
        });
        of_value(field.value())
            .map(|it| (date_in(field.value()), it))
            .into_iter()
            .chain(later)
            .collect()
    };
    // Without dates a history may run either way, but nothing follows "superseded".
    let is_dated = history.iter().all(|(date, _)| date.is_some());
    let rank = |&(date, status): &(_, Status)| {
        (
            Option::filter(date, |_| is_dated),
            !is_dated && status == Status::Superseded,
            status != Status::Proposed,
        )
    };
    history.into_iter().max_by_key(rank).map(|(_, status)| status)
}

/// What the entry's parts imply where it states no status.
fn implied(
    it: &Statement<'_, '_>,
    Verdict { kind, rule, .. }: Verdict,
    fields: &Fields<'_>,
    lane: Option<Status>,
) -> Option<Status> {
    let (frame, vocabulary) = (it.outer_frame(), it.source.vocabulary);
    let is_meeting = it.source.profile.is_called(Class::MEETING);
    let settled =
        || it.record().and_then(|record| outcome_after(it.block, &record.title, kind, vocabulary));
    match kind {
        Kind::Question => fields
            .filled(Class::ANSWER | Class::CHOICE)
            .and(Some(Status::Resolved))
            .or_else(settled),
        Kind::Decision => it.record().and_then(|record| {
            // A proposal that lies among the merged RFCs is one no longer.
            let is_proposal = record.title.phrase.has(Class::RECOMMENDATION)
                || (record.title.label.has(Class::PROPOSED) && !frame.classes.has(Class::PROPOSAL));
            (is_proposal && lane.is_none() && !is_meeting).then_some(Status::Proposed)
        }),
        _ => {
            // Under "Known issues" a Fix is a plan, and in a troubleshooting guide it is advice.
            let is_plan =
                frame.classes.has(Class::KNOWN) || lane == Some(Status::Open) || is_meeting;
            let is_guide = frame.classes.has(Class::ADVICE)
                || rule == Rule::Columns
                || (frame.kind().is_none() && it.source.profile.role == Role::Guide);
            let by_fix = |fix: Field<'_>| {
                let text = fix.value().as_str();
                let is_diagnosed = (fields.has(Class::CAUSE) || fix.class.has(Class::TO_FIX))
                    && vocabulary.opening(text, Class::STEP).is_none();
                let was_done = fix.class.has(Class::FIXED)
                    || crate::text::fold::words(text)
                        .next()
                        .is_some_and(|it| vocabulary.is_past_tense(it));
                was_done
                    || vocabulary.asserts(head(text, 1200), Class::FIXED)
                    || !(is_plan || (is_guide && !is_diagnosed))
            };
            let is_lesson = frame.classes.has(Class::BUG_PERHAPS)
                && (it.says(Class::REPAIRED) || fields.has(Class::CONTEXT | Class::CAUSE));
            let is_told_fixed = it.record().is_some_and(|record| {
                let mut prose = record
                    .blocks()
                    .take(8)
                    .filter(|it| crate::statements::is_prose(*it) && (is_plan || !is_guide));
                prose.any(|it| {
                    words::of_marks(it.inline(), kind, vocabulary).is_some_and(Status::is_dead)
                }) || (record.is_note() && it.source.profile.titled.has(Class::POST_MORTEM))
            });
            (fields.filled(Class::FIX).is_some_and(by_fix) || is_lesson || is_told_fixed)
                .then_some(Status::Resolved)
                .or_else(settled)
        }
    }
}

/// What became of a proposal, where a Resolution or a Decision below it opens with a status.
fn ruling(record: &Record<'_>, vocabulary: &Vocabulary) -> Option<Status> {
    let text = record.fields.get(Class::CHOICE | Class::ANSWER)?.value().as_str();
    let said = vocabulary.opening(text, Class::STATUSES)?;
    // "Rejected Redis in favour of SQLite" is a choice that stands.
    let stands_alone =
        !text[said.range.end..].trim_start_matches(' ').starts_with(char::is_alphanumeric);
    meaning(said.class, Kind::Decision).filter(|_| stands_alone && !label::asks(text))
}
