//! The titles that make a section a record, wherever it stands.

use crate::extract::reading::fields::Fields;
use crate::extract::reading::title::Title;
use crate::extract::scope::{Genre, Scope, Topic};
use crate::extract::section::{Section, is_real_heading};
use crate::model::Kind;
use crate::vocabulary::{Class, Vocabulary};

/// `ADR 7`, `Bug: login loops`, `Proposal - Mount drives`.
pub(super) fn by_label(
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

/// "The rotation bug", "Storage decision" and "Payments (decided in May)" name one thing.
pub(super) fn by_singular(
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

/// A "Conclusion" that belongs to no topic's record.
pub(super) fn is_conclusion(section: &Section<'_, '_>, scope: &Scope<'_>) -> bool {
    let title = &section.title;
    title.phrase.has(Class::CHOICE)
        && title.keyword.is_none()
        && !section.is_note()
        && !scope.is_forced()
}

pub(super) fn is_post_mortem(section: &Section<'_, '_>, vocabulary: &Vocabulary) -> bool {
    section.is_note() && vocabulary.find(section.title.whole.as_str(), Class::POST_MORTEM).is_some()
}

/// An RFC has no one heading that marks it, but it has several of these.
pub(super) fn is_proposal(
    section: &Section<'_, '_>,
    fields: &Fields<'_>,
    vocabulary: &Vocabulary,
) -> bool {
    let headings = section.blocks().take(32).filter(|it| it.is_heading());
    let argues = fields.has(Class::REASON) && fields.has(Class::OVERVIEW);
    let has = |class| headings.clone().any(|it| vocabulary.whole(it.text()).has(class));
    (argues && has(Class::OPTIONS | Class::BUG_WEAK | Class::QUESTION))
        || (fields.has(Class::SYMPTOM | Class::REASON | Class::OVERVIEW) && has(Class::PROPOSAL))
}

/// Whether headings below it name entries of the kind, so that it is their list.
pub(super) fn holds_records(
    section: &Section<'_, '_>,
    kind: Kind,
    vocabulary: &Vocabulary,
) -> bool {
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
