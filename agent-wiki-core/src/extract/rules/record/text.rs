//! A record's index line: its title, the choice or the symptom, and the reason or the fix.

use crate::extract::reading::fields::{FIELDS, Field, Fields};
use crate::extract::reading::lead::{self, Lead};
use crate::extract::reading::status;
use crate::extract::rules::noise;
use crate::extract::section::{Section, is_prose};
use crate::extract::wording::{Line, STATEMENT};
use crate::model::{Inline, Kind, Rich};
use crate::note::Block;
use crate::text::fold;
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary};

pub(super) fn of(
    kind: Kind,
    section: &Section<'_, '_>,
    fields: &Fields<'_>,
    vocabulary: &Vocabulary,
) -> Rich {
    let mut line = Line::titled(name(kind, section));
    let main: &[Class] = match kind {
        Kind::Decision => &[Class::CHOICE, Class::FIX, Class::OVERVIEW],
        Kind::Bug => &[Class::SYMPTOM, Class::OVERVIEW],
        Kind::Architecture => &[Class::DETAIL],
        _ => &[Class::OVERVIEW],
    };
    if let Some(field) = main.iter().find_map(|&class| fields.filled(class)) {
        line.add_statement(field);
        if let Some(option) = chosen_option(field, fields) {
            line.add(": ", option.inline(), STATEMENT);
        }
    } else {
        let mut prose = prose(kind, section, vocabulary).peekable();
        match prose.next_if(|it| !it.is_item()) {
            Some(paragraph) => line.add_paragraph(paragraph),
            None => line.add_list(prose.take_while(|it| it.is_item()), STATEMENT),
        }
    }
    line.add_outcome(kind, fields);
    if line.is_empty() {
        line.add("", section.title.whole, STATEMENT);
    }
    line.finish()
}

/// "Decision: option 2" says nothing without the second of the options.
fn chosen_option<'a>(choice: Field<'_>, fields: &Fields<'a>) -> Option<Block<'a>> {
    let value = choice.value().as_str();
    let words: Vec<_> = fold::words(head(value, 24)).collect();
    let (&[_, name], true) = (&words[..], value.len() < 24) else { return None };
    let index = match name.as_bytes() {
        [digit @ b'1'..=b'9'] => digit - b'1',
        [letter @ b'A'..=b'F'] => letter - b'A',
        _ => return None,
    };
    let mut options = fields
        .get(Class::OPTIONS)?
        .body()
        .filter(|it| it.is_item() && !it.parent().is_some_and(Block::is_item));
    options.nth(index.into())
}

/// A bug keeps its `BUG-12`, by which people search. An ADR's number is in its citation.
fn name<'t>(kind: Kind, section: &Section<'_, 't>) -> Inline<'t> {
    let title = &section.title;
    if kind != Kind::Decision && title.ident.as_ref().is_some_and(|it| !it.series.is_empty()) {
        lead::undated(title.whole).1
    } else if title.phrase.has(FIELDS)
        || (title.weight == 0 && title.keyword.is_some_and(|it| it.kind == kind))
    {
        Inline::default()
    } else {
        title.name
    }
}

/// Its own words. A note may say what it is about only under "The trap", or under its first heading.
fn prose<'a>(
    kind: Kind,
    section: &Section<'a, '_>,
    vocabulary: &Vocabulary,
) -> impl Iterator<Item = Block<'a>> {
    const MOST: usize = 24;
    let headings = || section.blocks().filter(|it| it.is_heading()).take(MOST);
    let is_gist =
        |it: &Block<'_>| vocabulary.find(it.text(), Class::label(kind) | Class::OVERVIEW).is_some();
    let below = headings()
        .find(is_gist)
        .or_else(|| headings().next())
        .into_iter()
        .flat_map(Block::children);
    section.blocks().take(MOST).chain(below.take(MOST)).filter(move |block| {
        is_prose(*block)
            && noise::reason(*block, vocabulary).is_none()
            && Lead::of(block.inline(), vocabulary).is_none_or(|it| !it.class.has(FIELDS))
            && status::of_opening(block.inline(), kind, vocabulary).is_none()
    })
}
