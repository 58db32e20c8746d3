//! A heading that names one thing is one entry with its body: an ADR, a bug report, a question.
//! So is a whole note whose title does.

mod by_fields;
mod by_title;
mod kind;
mod naming;
mod text;

pub(super) use by_fields::shape;

use crate::extract::draft::Draft;
use crate::extract::reading::fields::{Field, Fields};
use crate::extract::reading::status;
use crate::extract::reading::title::Title;
use crate::extract::rules::heading;
use crate::extract::scope::{Genre, Scope, Topic};
use crate::extract::section::{Prose, Section, is_prose, is_real_heading};
use crate::model::{Inline, Kind, Status};
use crate::note::{Block, BlockKind};
use crate::text::dates::first_date;
use crate::vocabulary::{Class, Vocabulary, is_filler};

/// The fields that only a record has.
const DESCRIBING: Class = Class::all(&[
    Class::CHOICE,
    Class::STATUS,
    Class::SYMPTOM,
    Class::CAUSE,
    Class::FIX,
    Class::WORKAROUND,
    Class::ANSWER,
    Class::REASON,
    Class::CONTEXT,
    Class::OPTIONS,
]);

pub(crate) fn take<'a>(
    section: &Section<'a, '_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    let title = &section.title;
    match scope.topic {
        Topic::Closed(_) => return None,
        Topic::Inside(_) if !title.has_ident() => return None,
        _ => {}
    }
    let fields = Fields::among(section.blocks(), vocabulary);
    let (kind, rule) = kind::of(section, &fields, scope, vocabulary)?;
    let mut draft = Draft {
        end_line: section.end_line(),
        extent: section.extent,
        ident: title.ident.clone(),
        date: title.date,
        status: status::of_marks(title.whole, kind, vocabulary)
            .or_else(|| remarked(kind, section, vocabulary)),
        ..Draft::new(kind, rule, start(section), text::of(kind, section, &fields, vocabulary))
    };
    draft.read_fields(&fields, scope, vocabulary);
    if section.is_note() {
        read_properties(&mut draft, vocabulary);
    }
    if kind == Kind::Decision
        && !fields.has(Class::STATUS)
        && !draft.status.is_some_and(Status::is_dead)
    {
        draft.status = ruling(section, scope, vocabulary).or(draft.status);
    }
    draft.status = draft.status.or_else(|| heading::outcome_after(section, kind, vocabulary));
    draft.status = draft.status.or_else(|| implied(kind, section, &fields, scope, vocabulary));
    Some(draft)
}

/// An RFC without a title starts after the dates and numbers that head it.
fn start<'a>(section: &Section<'a, '_>) -> Block<'a> {
    if !(section.is_note() && section.start.is_item()) {
        return section.start;
    }
    let after_list = section.blocks().take(8).find(|it| !it.is_item());
    after_list.filter(|it| is_real_heading(*it)).unwrap_or(section.start)
}

/// The scope of a record's body.
pub(crate) fn inside<'a>(draft: &Draft<'_>, title: &Title<'_>, outer: Scope<'a>) -> Scope<'a> {
    let holds = !draft.status.or(outer.status).is_some_and(Status::is_dead);
    let is_of_architecture = title.classes.has(Class::ARCHITECTURE | Class::ARCHITECTURE_WEAK);
    // What a dead record lists, such as the lesser decisions of a replaced ADR, is dead with it.
    let topic = if holds || draft.kind != Kind::Decision {
        Topic::Inside(draft.kind)
    } else {
        Topic::RETIRED
    };
    Scope {
        date: draft.date.or(outer.date),
        classes: if is_of_architecture { Class::ARCHITECTURE } else { Class::NONE },
        subject: None,
        status: draft.status.filter(|_| draft.kind == Kind::Decision),
        forced_status: None,
        ..outer.with(topic)
    }
}

/// A Decision section that numbers several choices, each with a bold name, is too much for one
/// line. The record's own line shows the first.
pub(super) fn is_one_of_its_choices(prose: &Prose<'_>, scope: &Scope<'_>) -> bool {
    const FEWEST: usize = 3;
    let is_choice = |it: &Block<'_>| it.is_numbered() && it.inline().bold_lead().is_some();
    let in_decision =
        scope.topic == Topic::Inside(Kind::Decision) && scope.classes.has(Class::DECISION_LABEL);
    let block = prose.block;
    in_decision
        && is_choice(&block)
        && block.previous_sibling().is_some_and(|it| is_choice(&it))
        && block.parent().is_some_and(|it| {
            it.is_heading() && it.children().take(16).filter(is_choice).count() >= FEWEST
        })
}

/// A line of the body that opens with a status, such as `> Superseded by ADR 7`.
fn remarked(kind: Kind, section: &Section<'_, '_>, vocabulary: &Vocabulary) -> Option<Status> {
    let is_quote = |it: Block<'_>| matches!(it.kind(), BlockKind::Quote | BlockKind::Callout);
    let quoted =
        |it| std::iter::once(it).chain(Block::children(it).take(usize::from(is_quote(it))));
    // Among a decision's bullets, "Replaced by a queue" is about one of its points.
    let lines = section.blocks().take(24).filter(|it| !it.is_item() || kind != Kind::Decision);
    lines.flat_map(quoted).find_map(|it| status::of_opening(it.inline(), kind, vocabulary))
}

/// What became of a proposal, where a Resolution or a Decision below it says so.
fn ruling(section: &Section<'_, '_>, scope: &Scope<'_>, vocabulary: &Vocabulary) -> Option<Status> {
    let rules = Class::CHOICE | Class::ANSWER | Class::DECISION;
    let words = section.blocks().take(24).find_map(|block| {
        let is_list = block.is_heading() && vocabulary.whole(block.text()).has(rules);
        let listed = block.children().next().filter(|_| is_list).map(Block::inline);
        listed.or_else(|| {
            Some(Field::opening(block, vocabulary).filter(|it| it.class.has(rules))?.value())
        })
    })?;
    let said = vocabulary.opening(words.as_str(), Class::STATUSES).filter(|term| {
        // "Rejected Redis in favour of SQLite" is a choice that stands.
        !words.as_str()[term.range.end..].trim_start_matches(' ').starts_with(char::is_alphanumeric)
    });
    let said = said.and_then(|it| status::meaning(it.class, Kind::Decision));
    said.or((scope.genre == Genre::Meeting).then_some(Status::Active))
}

fn read_properties(draft: &mut Draft<'_>, vocabulary: &Vocabulary) {
    for property in &draft.start.note().properties {
        let class = vocabulary.whole(&property.key);
        let Some(value) = property.values.first() else { continue };
        let is_given = value.contains(|c: char| c.is_ascii_digit()) || !is_filler(value);
        draft.is_inferred &= !class.has(Class::STATUS);
        if class.has(Class::REPLACED_BY) && is_given && value != "null" {
            draft.status = status::meaning(Class::SUPERSEDED, draft.kind);
        } else if class.has(Class::STATUS) && !draft.status.is_some_and(Status::is_dead) {
            draft.status =
                status::of_value(Inline::plain(value), draft.kind, vocabulary).or(draft.status);
        } else if class.has(Class::DATE) {
            draft.date = draft.date.or(first_date(value));
        }
    }
}

/// The status of a record that states none: a bug's prose may tell of its fix.
fn implied(
    kind: Kind,
    section: &Section<'_, '_>,
    fields: &Fields<'_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Status> {
    let prose = section.blocks().take(8).filter(|it| is_prose(*it));
    let is_looked_back_on =
        scope.classes.has(Class::BUG_PERHAPS) && fields.has(Class::CONTEXT | Class::CAUSE);
    // A proposal that lies among the merged RFCs is one no longer.
    let is_proposal = section.title.phrase.has(Class::RECOMMENDATION)
        || (section.title.label.has(Class::PROPOSED) && !scope.classes.has(Class::PROPOSAL));
    match kind {
        Kind::Bug if by_title::is_post_mortem(section, vocabulary) || is_looked_back_on => {
            Some(Status::Resolved)
        }
        Kind::Bug if scope.classes.has(Class::KNOWN) || !scope.classes.has(Class::ADVICE) => prose
            .filter_map(|it| status::of_marks(it.inline(), kind, vocabulary))
            .find(|it| it.is_dead()),
        Kind::Decision if is_proposal && scope.status.is_none() => Some(Status::Proposed),
        _ => None,
    }
}
