//! The fields that make a section a record, wherever it stands.

use crate::extract::reading::fields::{Field, Fields};
use crate::extract::scope::{Genre, Scope};
use crate::extract::section::{Section, is_real_heading};
use crate::model::Kind;
use crate::note::{Block, BlockKind};
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary};

/// The kind that these fields give a record, wherever it stands.
pub(crate) fn shape(fields: &Fields<'_>) -> Option<Kind> {
    // "Conclusion" and "Outcome" end many a text, and mark a decision only after options weighed.
    let weighs_options = fields.has(Class::OPTIONS) && fields.has(Class::CONTEXT | Class::REASON);
    let decides = fields.all(Class::CHOICE).any(|it| {
        weighs_options
            || it.class.has(Class::DECISION_LABEL | Class::DECISION)
            || it.name.as_str().contains("ecision")
    });
    let diagnoses = (fields.has(Class::SYMPTOM)
        && fields.has(Class::CAUSE | Class::FIX | Class::WORKAROUND))
        || (fields.has(Class::CAUSE) && fields.has(Class::FIX));
    if decides { Some(Kind::Decision) } else { diagnoses.then_some(Kind::Bug) }
}

/// Outside any list of its kind, only its fields make a section a record.
pub(super) fn by_fields(
    section: &Section<'_, '_>,
    fields: &Fields<'_>,
    shape: Option<Kind>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Kind> {
    let shape = shape.or_else(|| ruled(section, fields, scope, vocabulary));
    let title = &section.title;
    let names_defect = || vocabulary.find(title.name.as_str(), Class::DEFECT).is_some();
    let is_record = match (shape, section.is_note()) {
        (Some(Kind::Decision), true) => {
            let is_table = |it: Field<'_>| {
                it.block.children().next().is_some_and(|it| it.kind() == BlockKind::Table)
            };
            fields.has(Class::STATUS | Class::CONTEXT | Class::OPTIONS)
                && !fields.all(Class::CHOICE).any(is_table)
        }
        (Some(Kind::Decision), false) => title.weight > 0,
        // A design starts from a problem and a solution too.
        (Some(_), true) => fields.has(Class::CAUSE) || names_defect(),
        (Some(_), false) => true,
        (None, false) if fields.has(Class::SEVERITY) && title.weight > 0 => return Some(Kind::Bug),
        (None, _) => return by_status(section, fields, vocabulary),
    };
    shape.filter(|_| is_record)
}

/// In minutes, a topic with a Resolution or a Conclusion was decided.
fn ruled(
    section: &Section<'_, '_>,
    fields: &Fields<'_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Kind> {
    let is_topic = scope.genre == Genre::Meeting
        && !section.is_note()
        && is_real_heading(section.start)
        && !section.subsections(vocabulary).any(is_real_heading);
    let is_ruling = |it: Field<'_>| it.class.has(Class::CHOICE | Class::ANSWER);
    (is_topic && fields.all(Class::CHOICE | Class::FIX).any(is_ruling)).then_some(Kind::Decision)
}

/// A topic that was approved or rejected is a decision, and a defect that is open or fixed a bug.
fn by_status(
    section: &Section<'_, '_>,
    fields: &Fields<'_>,
    vocabulary: &Vocabulary,
) -> Option<Kind> {
    let title = &section.title;
    let value = fields.get(Class::STATUS).filter(|_| title.weight > 0)?.value();
    let verdict = vocabulary.opening(head(value.as_str(), 40), Class::STATUSES)?.class;
    // A page may be "approved" or a "draft" without deciding anything.
    let is_ruled_on = verdict.has(Class::REJECTED | Class::PROPOSED | Class::ACTIVE)
        && !verdict.has(Class::QUALIFIER | Class::RESOLVED)
        && (!section.is_note()
            || title.ident.is_some()
            || fields.has(Class::OPTIONS | Class::CONTEXT));
    let is_defect = fields.has(Class::SYMPTOM)
        || (title.has_ident() && vocabulary.find(title.name.as_str(), Class::DEFECT).is_some());
    if is_defect && verdict.has(Class::OPEN | Class::RESOLVED) {
        Some(Kind::Bug)
    } else {
        is_ruled_on.then_some(Kind::Decision)
    }
}

/// Whether a part of the architecture is described by fields alone, such as What and Why.
pub(super) fn is_form(section: &Section<'_, '_>, vocabulary: &Vocabulary) -> bool {
    let is_field = |it: Block<'_>| !it.is_heading() && Field::opening(it, vocabulary).is_some();
    section.title.weight > 0 && section.blocks().nth(1).is_some() && section.blocks().all(is_field)
}
