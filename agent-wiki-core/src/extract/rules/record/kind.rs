//! Whether a section is a record, and of which kind: by its label, its list or its fields.

use super::{DESCRIBING, naming};
use crate::extract::reading::fields::{Field, Fields};
use crate::extract::reading::lead;
use crate::extract::reading::title::{Title, WORD};
use crate::extract::rules::{agent_rule, evidence};
use crate::extract::scope::{Genre, Scope, Topic};
use crate::extract::section::{Section, is_real_heading};
use crate::extract::verdict::Rule;
use crate::model::Kind;
use crate::note::{Block, BlockKind};
use crate::vocabulary::{Class, Vocabulary, is_filler};

pub(super) fn of(
    section: &Section<'_, '_>,
    fields: &Fields<'_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<(Kind, Rule)> {
    let (title, shape) = (&section.title, shape(fields));
    if scope.genre == Genre::Meeting && is_conclusion(section, scope) {
        return Some((Kind::Decision, Rule::Record));
    }
    let is_no_record = Class::ASIDE_ALONE | Class::TEMPLATE;
    if ((holds_several(fields) || title.phrase.has(is_no_record)) && !title.has_ident())
        || is_unfilled(title, fields, vocabulary)
    {
        return None;
    }
    if let Some(kind) = by_label(section, fields, scope, vocabulary) {
        return Some((scope.kind().filter(|_| scope.is_forced()).unwrap_or(kind), Rule::Record));
    }
    if agent_rule::is_lesson(title.name.as_str(), scope, vocabulary) && !section.is_note() {
        return Some((Kind::Prompt, Rule::AgentRule));
    }
    if let Some(kind) = by_singular(section, scope, vocabulary) {
        return Some((kind, Rule::Record));
    }
    if fields.has(Class::CAUSE) && is_post_mortem(section, vocabulary) {
        return Some((Kind::Bug, Rule::Record));
    }
    if section.is_note() && is_proposal(section, fields, vocabulary) {
        return Some((Kind::Decision, Rule::Record));
    }
    // "Decisions" is a list whatever it holds, but "Bug" and "1. Record decisions" may be records.
    let is_keyword =
        title.exact_keyword().is_some() && title.weight <= 2 * WORD && !title.has_ident();
    let is_one = title.phrase.has(Class::DECISION_LABEL | Class::BUG_LABEL | Class::SYMPTOM)
        || (section.is_note() && title.is_numbered);
    if is_keyword && !(is_one && shape.is_some()) {
        return None;
    }
    match scope.topic {
        Topic::Kind(Kind::Decision, _)
            if shape == Some(Kind::Bug) && fields.has(Class::CAUSE) && !title.has_ident() =>
        {
            Some((Kind::Bug, Rule::Record))
        }
        Topic::Kind(kind, rule) if scope.lists_cases() => {
            let is_described = fields.has(DESCRIBING) && (title.weight > 0 || shape.is_some());
            let is_record = title.has_ident()
                || is_described
                || naming::names_one_thing(kind, section, scope, vocabulary);
            let is_borne_out =
                shape.is_some() || evidence::suffices(section.start, scope, vocabulary);
            (is_record && is_borne_out && !holds_records(section, kind, vocabulary))
                .then_some((kind, rule))
        }
        Topic::Kind(Kind::Architecture, rule)
            if shape.is_none() && is_form(section, vocabulary) =>
        {
            Some((Kind::Architecture, rule))
        }
        _ => by_fields(
            section,
            fields,
            shape.or_else(|| ruled(section, fields, scope, vocabulary)),
            vocabulary,
        )
        .map(|kind| (kind, Rule::Record)),
    }
}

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

/// A "Conclusion" that belongs to no topic's record.
fn is_conclusion(section: &Section<'_, '_>, scope: &Scope<'_>) -> bool {
    let title = &section.title;
    title.phrase.has(Class::CHOICE)
        && title.keyword.is_none()
        && !section.is_note()
        && !scope.is_forced()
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
    let is_ruling = |it: Field<'_>| it.class.has(Class::CHOICE) || it.class.has(Class::ANSWER);
    (is_topic && fields.all(Class::CHOICE | Class::FIX).any(is_ruling)).then_some(Kind::Decision)
}

/// "The rotation bug", "Storage decision" and "Payments (decided in May)" name one thing.
fn by_singular(
    section: &Section<'_, '_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Kind> {
    let title = &section.title;
    let remark = title.name.as_str().split_once(['(', '（']).map_or("", |(_, it)| it);
    let says_so = |text| {
        vocabulary
            .opening(text, Class::DECISION_LABEL)
            .is_some_and(|it| it.class.has(Class::ACTIVE))
    };
    let is_decided = says_so(remark) || (title.weight > 0 && says_so(title.name.as_str()));
    let keyword = title.keyword.filter(|it| it.is_singular && it.weight > 0).map(|it| it.kind);
    let is_decided = is_decided && title.keyword.is_none();
    let kind =
        keyword.or((is_decided || argues(section, scope, vocabulary)).then_some(Kind::Decision))?;
    let is_free = !scope.is_forced() && !scope.lists_cases() && !scope.holds_rules();
    let is_one = matches!(kind, Kind::Decision | Kind::Bug)
        && section.blocks().next().is_some()
        && !holds_records(section, kind, vocabulary);
    (is_free && is_one).then_some(kind)
}

/// "Why SQLite over files", or a report's "Recommendation".
fn argues(section: &Section<'_, '_>, scope: &Scope<'_>, vocabulary: &Vocabulary) -> bool {
    let name = section.title.name.as_str();
    let is_reason = vocabulary.opening(name, Class::WHY).is_some()
        && vocabulary.find(name, Class::VERSUS).is_some();
    let recommends =
        section.title.phrase.has(Class::RECOMMENDATION) && scope.topic == Topic::Unknown;
    is_real_heading(section.start) && (is_reason || recommends)
}

pub(super) fn is_post_mortem(section: &Section<'_, '_>, vocabulary: &Vocabulary) -> bool {
    section.is_note() && vocabulary.find(section.title.whole.as_str(), Class::POST_MORTEM).is_some()
}

/// An RFC has no one heading that marks it, but it has several of these.
fn is_proposal(section: &Section<'_, '_>, fields: &Fields<'_>, vocabulary: &Vocabulary) -> bool {
    let headings = section.blocks().take(32).filter(|it| it.is_heading());
    let argues = fields.has(Class::REASON) && fields.has(Class::OVERVIEW);
    let has = |class| headings.clone().any(|it| vocabulary.whole(it.text()).has(class));
    (argues && has(Class::OPTIONS | Class::BUG_WEAK | Class::QUESTION))
        || (fields.has(Class::SYMPTOM | Class::REASON | Class::OVERVIEW) && has(Class::PROPOSAL))
}

/// Whether headings below it name entries of the kind, so that it is their list.
fn holds_records(section: &Section<'_, '_>, kind: Kind, vocabulary: &Vocabulary) -> bool {
    let titles = section
        .blocks()
        .filter(|it| is_real_heading(*it))
        .take(16)
        .map(|it| Title::read(it.inline(), vocabulary));
    let is_record = |it: Title<'_>| {
        it.labelled_kind() == Some(kind) || (kind == Kind::Bug && it.label.has(Class::SYMPTOM))
    };
    section.title.ident.is_none() && titles.into_iter().any(is_record)
}

/// Whether a field that a record has once comes twice.
fn holds_several(fields: &Fields<'_>) -> bool {
    let twice = |class| fields.all(class).nth(1).is_some();
    twice(Class::DECISION_LABEL)
        || twice(Class::STATUS)
        || (twice(Class::SYMPTOM) && twice(Class::FIX))
}

/// Whether it is a form that nobody filled in.
fn is_unfilled(title: &Title<'_>, fields: &Fields<'_>, vocabulary: &Vocabulary) -> bool {
    let offers_statuses = fields.get(Class::STATUS).is_some_and(|field| {
        let value = lead::head(field.value().as_str(), 200);
        let statuses =
            vocabulary.terms(value, Class::STATUSES).filter(|it| it.class.has(Class::STATUSES));
        value.contains(['|', '/']) && statuses.count() > 2
    });
    let name = title.name.as_str();
    offers_statuses || (name.contains(char::is_alphabetic) && is_filler(name))
}

/// `ADR 7`, `Bug: login loops`, `Proposal - Mount drives`.
fn by_label(
    section: &Section<'_, '_>,
    fields: &Fields<'_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Kind> {
    let title = &section.title;
    if title.label.has(Class::RULE_LABEL) && title.has_ident() {
        let is_for_agents = matches!(scope.genre, Genre::ForAgents | Genre::Handoff);
        return Some(if is_for_agents { Kind::Prompt } else { Kind::Decision });
    }
    let kind = title.labelled_kind().filter(|&kind| kind != Kind::Prompt)?;
    let says_open = title.label.has(Class::QUESTION | Class::OPEN) || fields.has(Class::STATUS);
    let is_faq = kind == Kind::Question && scope.kind() != Some(kind) && !says_open;
    let is_index = || {
        let titles = section.subsections(vocabulary).map(|it| Title::read(it.inline(), vocabulary));
        (title.weight == 0 && title.keyword.is_some())
            || titles.filter(|it| it.labelled_kind() == Some(kind)).nth(1).is_some()
    };
    (!is_faq && (title.ident.is_some() || !is_index())).then_some(kind)
}

/// Outside any list of its kind, only its fields make a section a record.
fn by_fields(
    section: &Section<'_, '_>,
    fields: &Fields<'_>,
    shape: Option<Kind>,
    vocabulary: &Vocabulary,
) -> Option<Kind> {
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

/// A topic that was approved or rejected is a decision, and a defect that is open or fixed a bug.
fn by_status(
    section: &Section<'_, '_>,
    fields: &Fields<'_>,
    vocabulary: &Vocabulary,
) -> Option<Kind> {
    let title = &section.title;
    let value = fields.get(Class::STATUS).filter(|_| title.weight > 0)?.value();
    let verdict = vocabulary.opening(lead::head(value.as_str(), 40), Class::STATUSES)?.class;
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
fn is_form(section: &Section<'_, '_>, vocabulary: &Vocabulary) -> bool {
    let is_field = |it: Block<'_>| !it.is_heading() && Field::opening(it, vocabulary).is_some();
    section.title.weight > 0 && section.blocks().nth(1).is_some() && section.blocks().all(is_field)
}
