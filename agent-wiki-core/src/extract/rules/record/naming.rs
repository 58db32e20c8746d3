//! Tells a heading without fields that names one entry from one that groups several.

use super::DESCRIBING;
use crate::extract::reading::fields::{FIELDS, Fields};
use crate::extract::reading::lead;
use crate::extract::reading::title::{Title, WORD};
use crate::extract::rules::{heading, noise};
use crate::extract::scope::{Scope, Topic};
use crate::extract::section::{Section, is_prose, is_real_heading};
use crate::extract::verdict::Rule;
use crate::model::Kind;
use crate::note::{Block, BlockKind};
use crate::vocabulary::{Class, Vocabulary, is_filler};

pub(super) fn names_one_thing(
    kind: Kind,
    section: &Section<'_, '_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> bool {
    let by_note =
        section.is_note().then(|| is_one_note(kind, section, scope, vocabulary)).flatten();
    by_note
        .or_else(|| by_title(kind, &section.title, vocabulary))
        .unwrap_or_else(|| by_body(kind, section, scope, vocabulary))
}

/// A note in a folder of decisions or bugs is one of them, unless it holds several.
fn is_one_note(
    kind: Kind,
    section: &Section<'_, '_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<bool> {
    let title = &section.title;
    let is_filed = match scope.topic {
        Topic::Kind(_, Rule::Property) => scope.classes.has(Class::label(kind) | Class::PROPOSAL),
        topic => matches!(topic, Topic::Kind(_, Rule::Folder)),
    };
    let names_list = |title: &Title<'_>| {
        let is_keyword =
            title.keyword.is_some_and(|it| it.kind == kind && (it.is_strong || it.weight == 0));
        is_keyword && !title.classes.has(Class::label(kind))
    };
    if !is_filed || section.is_folder_index() || names_list(title) || title.only_groups() {
        return Some(false);
    }
    let has_status = !section.start.note().property("status").is_empty();
    if has_status || title.ident.is_some() || scope.classes.has(Class::PROPOSAL) {
        return Some(true);
    }
    let holds_entries = |heading: &Block<'_>| {
        let title = Title::read(heading.inline(), vocabulary);
        title.ident.is_some()
            || title.date.is_some()
            || names_list(&title)
            || Fields::among(heading.children(), vocabulary).has(DESCRIBING)
    };
    section.subsections(vocabulary).next()?;
    Some(section.subsections(vocabulary).take(32).filter(holds_entries).nth(1).is_none())
}

fn by_title(kind: Kind, title: &Title<'_>, vocabulary: &Vocabulary) -> Option<bool> {
    // In a list of decisions, "Database" and "Testing" are subjects.
    let is_subject =
        title.classes.has(Class::HOW_TO | Class::ARCHITECTURE | Class::ARCHITECTURE_WEAK);
    let groups = (title.only_groups() && !is_subject)
        || title.exactly.has(Class::OPTIONS | Class::NAVIGATION | Class::TEMPLATE)
        || title.phrase.has(FIELDS | Class::OVERVIEW | Class::ASIDE_ALONE)
        || heading::is_aside(title, vocabulary);
    if groups {
        return Some(false);
    }
    // "How do I see the version?" on a troubleshooting page names no trouble.
    let trouble = Class::DEFECT | Class::NEGATION | Class::REASON;
    let name = title.name.as_str();
    lead::asks(name).then(|| kind != Kind::Bug || vocabulary.find(name, trouble).is_some())
}

/// Prose is the body of one entry. Bullets are entries, unless the heading is a statement.
fn by_body(
    kind: Kind,
    section: &Section<'_, '_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> bool {
    let title = &section.title;
    let is_plural = || {
        vocabulary
            .opening(title.name.as_str(), Class::BUG_WEAK | Class::BUG_PERHAPS)
            .is_some_and(|it| !it.class.has(Class::STATUSES | Class::BUG_LABEL))
    };
    let names_list = (title.weight <= 2 * WORD
        && title.keyword.is_some_and(|it| it.kind != Kind::Architecture))
        || (is_plural() && section.blocks().filter(|it| it.is_item()).nth(2).is_some());
    let names_defect = !names_list && vocabulary.find(title.name.as_str(), Class::DEFECT).is_some();
    let is_statement = title.weight >= 3 * WORD || names_defect;
    let items = || section.blocks().filter(|it| it.is_item());
    let Some(first) = section.blocks().next() else { return is_statement };
    if section.subsections(vocabulary).any(is_real_heading)
        || (is_prose(first) && is_filler(first.text()))
    {
        return false;
    }
    match kind {
        // Under "Troubleshooting", the steps to take belong to the trouble that the heading names.
        Kind::Bug if items().next().is_some_and(|it| noise::is_step(it, vocabulary)) => {
            is_statement || scope.classes.has(Class::ADVICE)
        }
        Kind::Question if items().filter(|it| lead::asks(it.text())).nth(1).is_some() => false,
        _ if first.kind() == BlockKind::Table
            && first.cells().count() > 2
            && kind != Kind::Decision =>
        {
            false
        }
        _ if first.is_heading() || first.kind() == BlockKind::Table => {
            is_statement && title.is_numbered
        }
        _ if first.is_item() => {
            let are_headed =
                items().filter(|it| it.inline().bold_lead().is_some()).nth(1).is_some();
            let is_enumerated = title.is_numbered || title.date.is_some();
            !names_list
                && if are_headed {
                    is_statement && is_enumerated
                } else {
                    is_statement || is_enumerated
                }
        }
        _ => {
            !names_list || !section.blocks().any(|it| it.is_item() || it.kind() == BlockKind::Table)
        }
    }
}
