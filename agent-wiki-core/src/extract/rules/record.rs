//! A heading that names one thing is one entry with its body: an ADR, a bug report, a question.
//! So is a whole note whose title does.

use crate::extract::draft::{Draft, Extent};
use crate::extract::reading::fields::{FIELDS, Field, Fields};
use crate::extract::reading::lead::{self, Lead};
use crate::extract::reading::status;
use crate::extract::reading::title::Title;
use crate::extract::rules::{heading, inherited};
use crate::extract::scope::{Scope, Topic};
use crate::extract::verdict::Rule;
use crate::extract::wording::{self, Line};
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

/// A heading with the blocks right below it, or a note with its title and its top blocks.
pub(in crate::extract) struct Section<'a, 't> {
    pub(in crate::extract) title: Title<'t>,
    pub(in crate::extract) start: Block<'a>,
    pub(in crate::extract) body: Vec<Block<'a>>,
    pub(in crate::extract) extent: Extent,
}

impl<'a> Section<'a, '_> {
    pub(in crate::extract) fn end_line(&self) -> u32 {
        self.body.last().map_or(0, |it| it.end_line()).max(self.start.end_line())
    }

    /// The headings below it that are not fields.
    fn subsections(&self, vocabulary: &Vocabulary) -> impl Iterator<Item = Block<'a>> {
        let headings = self.body.iter().copied().filter(|it| it.is_heading());
        headings.filter(move |it| Field::opening(*it, vocabulary).is_none())
    }
}

pub(in crate::extract) fn take<'a>(
    section: &Section<'a, '_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    let title = &section.title;
    let is_field = section.extent == Extent::Section
        && title.ident.is_none()
        && matches!(scope.topic, Topic::Inside(_));
    if matches!(scope.topic, Topic::Closed(_)) || is_field {
        return None;
    }
    let fields = Fields::among(section.body.iter().copied(), vocabulary);
    let (kind, rule) = kind(section, &fields, scope, vocabulary)?;
    let mut draft =
        Draft::new(kind, rule, section.start, text(kind, section, &fields, vocabulary).finish());
    draft.end_line = section.end_line();
    draft.extent = section.extent;
    draft.ident = title.ident.clone();
    draft.date = title.date;
    let remarks = section.body.iter().take(24).flat_map(|it| {
        std::iter::once(*it)
            .chain(it.children().take(1).filter(|_| !it.is_heading() && !it.is_item()))
    });
    let remarked = || {
        remarks
            .filter(|it| !it.is_item() || kind != Kind::Decision)
            .find_map(|it| status::of_opening(it.inline(), kind, vocabulary))
    };
    draft.status = status::of_marks(title.whole, kind, vocabulary).or_else(remarked);
    draft.read_fields(&fields, scope, vocabulary);
    if section.extent == Extent::Note {
        read_properties(&mut draft, vocabulary);
    }
    if kind == Kind::Bug && draft.status.is_none() && !scope.classes.has(Class::ADVICE) {
        let prose = section.body.iter().take(8).filter(|it| wording::is_prose(**it));
        draft.status = prose
            .filter_map(|it| status::of_marks(it.inline(), kind, vocabulary))
            .find(|it| it.is_dead());
    }
    if draft.status.is_none()
        && scope.status.is_none()
        && title.label.has(Class::PROPOSED)
        && !scope.classes.has(Class::PROPOSAL)
    {
        draft.status = status::meaning(Class::PROPOSED, kind);
    }
    Some(draft)
}

fn read_properties(draft: &mut Draft<'_>, vocabulary: &Vocabulary) {
    let note = draft.start.note();
    for property in &note.properties {
        let class = vocabulary.whole(&property.key);
        let Some(value) =
            property.values.first().filter(|it| !is_filler(it) || first_date(it).is_some())
        else {
            continue;
        };
        if class.has(Class::REPLACED_BY) {
            draft.status = status::meaning(Class::SUPERSEDED, draft.kind);
        } else if class.has(Class::STATUS) && !draft.status.is_some_and(Status::is_dead) {
            draft.status =
                status::of_value(Inline::plain(value), draft.kind, vocabulary).or(draft.status);
        } else if class.has(Class::DATE) {
            draft.date = draft.date.or(first_date(value));
        }
    }
}

/// The kind that these fields give a record, wherever it stands.
pub(in crate::extract) fn shape(fields: &Fields<'_>) -> Option<Kind> {
    let decides = fields.all(Class::CHOICE).any(|it| {
        it.class.has(Class::DECISION_LABEL | Class::DECISION)
            || fields.has(Class::OPTIONS) && fields.has(Class::CONTEXT | Class::REASON)
    });
    let diagnoses = fields.has(Class::SYMPTOM)
        && fields.has(Class::CAUSE | Class::FIX | Class::WORKAROUND)
        || fields.has(Class::CAUSE) && fields.has(Class::FIX);
    if decides { Some(Kind::Decision) } else { diagnoses.then_some(Kind::Bug) }
}

fn kind(
    section: &Section<'_, '_>,
    fields: &Fields<'_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<(Kind, Rule)> {
    let title = &section.title;
    let inherited = match scope.topic {
        Topic::Kind(kind @ (Kind::Decision | Kind::Bug | Kind::Question), rule) => {
            Some((kind, rule))
        }
        _ => None,
    };
    let repeats = |class| {
        fields
            .all(class)
            .filter(|it| it.class.has(Class::DECISION_LABEL | Class::FIX | Class::STATUS))
            .nth(1)
            .is_some()
    };
    let is_list = (repeats(Class::CHOICE)
        || repeats(Class::STATUS)
        || repeats(Class::FIX) && fields.all(Class::SYMPTOM).nth(1).is_some())
        && !title.has_ident();
    if is_list || is_unfilled(title, fields, vocabulary) {
        return None;
    }
    if let Some(kind) = title.labelled_kind().filter(|&kind| kind != Kind::Prompt) {
        let is_faq = kind == Kind::Question
            && inherited.is_none_or(|(it, _)| it != kind)
            && !fields.has(Class::STATUS)
            && (!title.label.has(Class::QUESTION | Class::OPEN));
        let is_collection = title.ident.is_none()
            && section
                .subsections(vocabulary)
                .filter(|it| Title::read(it.inline(), vocabulary).labelled_kind() == Some(kind))
                .nth(1)
                .is_some();
        if !is_faq
            && !is_collection
            && (title.ident.is_some() || title.weight > 0 || title.keyword.is_none())
        {
            return Some(inherited.filter(|_| scope.is_forced()).unwrap_or((kind, Rule::Record)));
        }
    }
    let is_keyword = title.exact_keyword().is_some() && title.weight <= 4 && !title.has_ident();
    let is_singular = vocabulary
        .whole(title.name.as_str())
        .has(Class::DECISION_LABEL | Class::BUG_LABEL | Class::SYMPTOM);
    let shape = shape(fields);
    if is_keyword
        && !(is_singular && shape.is_some())
        && !(section.extent == Extent::Note && title.ident.is_some() && shape.is_some())
    {
        return None;
    }
    if let (Topic::Kind(Kind::Architecture, rule), None) = (scope.topic, shape) {
        let is_form = section.body.len() > 1
            && section.body.iter().all(|it| {
                it.kind() == BlockKind::Rule
                    || Field::opening(*it, vocabulary).is_some() && !it.is_heading()
            });
        if is_form && title.weight > 0 {
            return Some((Kind::Architecture, rule));
        }
    }
    let Some((kind, rule)) = inherited else {
        return by_fields(section, fields, shape, vocabulary).map(|kind| (kind, Rule::Record));
    };
    if shape == Some(Kind::Bug)
        && kind == Kind::Decision
        && fields.has(Class::CAUSE)
        && !title.has_ident()
        && !fields.has(Class::CHOICE)
    {
        return Some((Kind::Bug, Rule::Record));
    }
    let is_described = fields.has(DESCRIBING);
    let names_one = title.has_ident()
        || is_described && (title.weight > 0 || shape.is_some())
        || names_one_thing(kind, section, scope, vocabulary);
    names_one.then_some((kind, rule))
}

/// Outside any list of its kind, only its fields make a section a record.
fn by_fields(
    section: &Section<'_, '_>,
    fields: &Fields<'_>,
    shape: Option<Kind>,
    vocabulary: &Vocabulary,
) -> Option<Kind> {
    let title = &section.title;
    let is_note = section.extent == Extent::Note;
    let value = fields.get(Class::STATUS).map(|it| it.value()).unwrap_or_default();
    let verdict = vocabulary
        .find(lead::head(value.as_str(), 40), Class::STATUSES)
        .map_or(Class::NONE, |it| it.class);
    let is_ruled_on = verdict.has(Class::REJECTED | Class::PROPOSED | Class::ACTIVE)
        && !verdict.has(Class::QUALIFIER);
    let has_defect = || vocabulary.find(title.name.as_str(), Class::DEFECT).is_some();
    match shape {
        Some(Kind::Decision) if is_note => {
            fields.has(Class::STATUS | Class::CONTEXT | Class::OPTIONS).then_some(Kind::Decision)
        }
        Some(Kind::Decision) => (title.weight > 0).then_some(Kind::Decision),
        // A design starts from a problem and a solution too.
        Some(Kind::Bug) if is_note => {
            (fields.has(Class::CAUSE) || has_defect()).then_some(Kind::Bug)
        }
        Some(kind) => Some(kind),
        None if title.weight == 0 => None,
        None if is_note
            && fields.has(Class::SYMPTOM)
            && verdict.has(Class::OPEN | Class::RESOLVED) =>
        {
            Some(Kind::Bug)
        }
        None if is_ruled_on && (!is_note || fields.has(Class::OPTIONS)) => Some(Kind::Decision),
        None if title.has_ident() && verdict.has(Class::OPEN | Class::RESOLVED) && has_defect() => {
            Some(Kind::Bug)
        }
        None => None,
    }
}

/// Whether a heading without fields, in a list of `kind`, is an entry and not a group of them.
fn names_one_thing(
    kind: Kind,
    section: &Section<'_, '_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> bool {
    let title = &section.title;
    if section.extent == Extent::Note {
        let from_folder = matches!(scope.topic, Topic::Kind(_, Rule::Folder | Rule::Property));
        let is_index = ["readme", "index"]
            .iter()
            .any(|it| section.start.note().name().eq_ignore_ascii_case(it));
        let has_status = !section.start.note().property("status").is_empty();
        let is_singular = |text: &str| {
            vocabulary
                .terms(text, Class::label(kind) | Class::keyword(kind))
                .any(|it| it.class.has(Class::label(kind)))
        };
        let names_list = title.keyword.is_some_and(|it| {
            it.kind == kind && (it.is_strong || it.weight == 0) && !is_singular(title.name.as_str())
        });
        if !from_folder || is_index || names_list || title.only_groups() {
            return false;
        }
        let is_record = |heading: Block<'_>| {
            let title = Title::read(heading.inline(), vocabulary);
            title.ident.is_some()
                || title.date.is_some()
                || title.keyword.is_some_and(|it| it.kind == kind && it.is_strong)
                || Fields::among(heading.children(), vocabulary).has(DESCRIBING)
        };
        let mut subsections = section.subsections(vocabulary).peekable();
        if subsections.peek().is_some()
            && !has_status
            && title.ident.is_none()
            && !scope.classes.has(Class::PROPOSAL)
        {
            return subsections.take(32).filter(|it| is_record(*it)).nth(1).is_none();
        }
        if title.ident.is_some() || has_status || scope.classes.has(Class::PROPOSAL) {
            return true;
        }
    }
    let is_aside = title.exactly.has(Class::OPTIONS | Class::NAVIGATION | Class::TEMPLATE)
        || heading::is_aside(title, vocabulary);
    let is_field = vocabulary.whole(title.name.as_str()).has(FIELDS | Class::OVERVIEW);
    let names_list = title.keyword.is_some_and(|it| {
        it.weight <= 4
            && title.weight <= 4
            && (it.kind != Kind::Architecture || kind == Kind::Architecture)
    });
    if title.only_groups()
        && !title.classes.has(Class::HOW_TO | Class::ARCHITECTURE | Class::ARCHITECTURE_WEAK)
        || is_aside
        || is_field
    {
        return false;
    }
    if lead::asks(title.name.as_str()) {
        // "How do I see the version?" on a troubleshooting page names no trouble.
        return kind != Kind::Bug
            || vocabulary
                .find(title.name.as_str(), Class::DEFECT | Class::NEGATION | Class::REASON)
                .is_some();
    }
    let mut body = section.body.iter().filter(|it| it.kind() != BlockKind::Rule);
    let is_statement = title.weight >= 6
        || vocabulary.find(title.name.as_str(), Class::DEFECT).is_some() && !names_list;
    let has_subsections = section
        .subsections(vocabulary)
        .any(|it| it.kind() != BlockKind::Heading { level: crate::note::BOLD_HEADING });
    match body.next() {
        None => is_statement,
        Some(_) if has_subsections => false,
        Some(first) if wording::is_prose(*first) && is_filler(first.text()) => false,
        // Under "Troubleshooting", the steps to take belong to the trouble that the heading names.
        Some(_)
            if kind == Kind::Bug
                && section
                    .body
                    .iter()
                    .find(|it| it.is_item())
                    .is_some_and(|it| inherited::is_step(*it, vocabulary)) =>
        {
            scope.classes.has(Class::ADVICE) || is_statement
        }
        Some(first) if first.is_heading() || first.kind() == BlockKind::Table => {
            is_statement && title.is_numbered
        }
        Some(_)
            if kind == Kind::Question
                && section
                    .body
                    .iter()
                    .filter(|it| it.is_item() && lead::asks(it.text()))
                    .nth(1)
                    .is_some() =>
        {
            false
        }
        Some(first) if first.is_item() => {
            let bold_leads =
                section.body.iter().filter(|it| it.inline().bold_lead().is_some()).count();
            let is_enumerated = title.is_numbered || title.date.is_some();
            !names_list
                && (is_statement || is_enumerated && bold_leads < 2)
                && (bold_leads < 2 || is_enumerated)
        }
        Some(_) => {
            !(names_list
                && section.body.iter().any(|it| it.is_item() || it.kind() == BlockKind::Table))
        }
    }
}

/// Whether it is a form that nobody filled in.
fn is_unfilled(title: &Title<'_>, fields: &Fields<'_>, vocabulary: &Vocabulary) -> bool {
    let name = title.name.as_str();
    let offers_statuses = fields.get(Class::STATUS).is_some_and(|field| {
        let value = field.value().as_str();
        value.contains(['|', '/'])
            && vocabulary
                .terms(lead::head(value, 200), Class::STATUSES)
                .filter(|it| it.class.has(Class::STATUSES))
                .nth(2)
                .is_some()
    });
    offers_statuses || (!name.is_empty() && name.contains(char::is_alphabetic) && is_filler(name))
}

fn text(
    kind: Kind,
    section: &Section<'_, '_>,
    fields: &Fields<'_>,
    vocabulary: &Vocabulary,
) -> Line {
    let title = &section.title;
    let keeps_ident =
        kind != Kind::Decision && title.ident.as_ref().is_some_and(|it| !it.series.is_empty());
    let name = if keeps_ident { lead::undated(title.whole).1 } else { title.name };
    let is_label = title.weight == 0 && title.keyword.is_some();
    let mut line = Line::titled(if is_label { Inline::default() } else { name });
    let main = match kind {
        Kind::Decision => fields.filled(Class::CHOICE).or_else(|| fields.filled(Class::FIX)),
        Kind::Bug => fields.filled(Class::SYMPTOM),
        Kind::Architecture => fields.filled(Class::DETAIL),
        _ => None,
    };
    let summary =
        || fields.all(Class::DETAIL).find(|it| it.class.has(Class::OVERVIEW) && it.is_filled());
    let is_words = |block: &Block<'_>| {
        wording::is_prose(*block)
            && inherited::noise(*block, vocabulary).is_none()
            && Lead::of(block.inline(), vocabulary).is_none_or(|it| !it.class.has(FIELDS))
            && status::of_opening(block.inline(), kind, vocabulary).is_none()
    };
    // A note may say what it is about only under "The trap", or under its first heading.
    let is_gist = |heading: &Block<'_>| {
        vocabulary.find(heading.text(), Class::label(kind) | Class::OVERVIEW).is_some()
    };
    let headings = || section.body.iter().copied().filter(|it| it.is_heading()).take(12);
    let below = headings()
        .find(is_gist)
        .or_else(|| headings().next())
        .into_iter()
        .flat_map(Block::children);
    let mut prose =
        section.body.iter().copied().take(24).chain(below.take(24)).filter(is_words).peekable();
    if let Some(field) = main.or_else(summary) {
        line.add_statement(field);
    } else if prose.peek().is_some_and(|it| it.is_item()) {
        line.add_list(prose.take_while(|it| it.is_item()), wording::STATEMENT);
    } else if let Some(first) = prose.next() {
        line.add_paragraph(first);
    }
    line.add_outcome(kind, fields);
    if line.is_empty() {
        line.add("", title.whole, wording::STATEMENT);
    }
    line
}
