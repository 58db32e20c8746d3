//! An entry's index line, for each shape of statement.

use super::wording::{self, LINE, STATEMENT, Wording};
use crate::model::{Inline, Kind, Rich};
use crate::note::{Block, BlockKind};
use crate::statements::fields::{FIELDS, Field, Fields, columns};
use crate::statements::label::{self, Label};
use crate::statements::{
    Form, Record, Rule, Statement, addresses_model, first_pasted, ident, is_pasted, is_prose,
    names_in_diagram, opening_words,
};
use crate::text::dates::find_date;
use crate::text::sentences::sentence_ends;
use crate::text::{fold, head};
use crate::vocabulary::{Class, Vocabulary, is_filler};

/// The line, and any block that the entry's page shows whole.
pub(super) fn of<'a>(
    it: &Statement<'a, '_>,
    kind: Kind,
    rule: Rule,
    fields: &Fields<'_>,
) -> (Rich, Option<Block<'a>>) {
    let (block, frame, vocabulary) = (it.block, it.frame, it.source.vocabulary);
    let heading =
        || block.heading().map(|it| label::without_ornament(it.inline())).unwrap_or_default();
    let (title, text, verbatim) = match &it.form {
        Form::Record(record) if kind == Kind::Prompt => return of_prompt(record, vocabulary),
        Form::Record(record) => return (of_record(kind, record, vocabulary), None),
        Form::Series(items) if rule == Rule::Series => {
            let lead_in = Some(block).filter(|it| it.kind() == BlockKind::Paragraph);
            return (
                wording::of_series(
                    frame.negation.or(frame.subject).unwrap_or_else(heading),
                    lead_in,
                    items,
                ),
                None,
            );
        }
        _ if rule == Rule::Diagram => {
            let names = names_in_diagram(head(block.text(), 8000));
            (
                Some(heading()).filter(|it| it.len() <= 2 * names.len()),
                Inline::plain(&names).into(),
                Some(block),
            )
        }
        _ if kind == Kind::Prompt && is_pasted(block) || block.kind() == BlockKind::Fence => {
            return (Wording::of(Inline::default(), opening_words(block), STATEMENT), Some(block));
        }
        _ if block.kind() == BlockKind::Row => {
            (frame.negation, of_row(block, Some(kind), vocabulary), None)
        }
        _ => {
            // The first paragraph on a part often takes its subject from the heading.
            let opens_part = kind == Kind::Architecture
                && block.kind() == BlockKind::Paragraph
                && it.siblings.before == 0
                && it.text.bold_lead().is_none();
            let subject = frame
                .subject
                .filter(|subject| opens_part && !it.text.as_str().contains(subject.as_str()));
            (frame.negation.or(subject), of_prose(it, kind, rule, fields), None)
        }
    };
    (title.map_or(text.clone(), |title| Wording::of(title, text.inline(), LINE)), verbatim)
}

fn of_prose(it: &Statement<'_, '_>, kind: Kind, rule: Rule, fields: &Fields<'_>) -> Rich {
    // The index shows the kind and the status itself, so their labels go.
    let is_shown = |label: &Label<'_>| {
        let has_colon = it.text.as_str()[..it.text.len() - label.rest.len()].contains(':');
        let is_status = has_colon
            && label.class.has(Class::STATUSES)
            && !label.class.has(Class::FIXED | Class::REPLACED_BY | Class::BUG_WEAK);
        let is_kind = label.class.has(Class::label(kind) | Class::SYMPTOM)
            && !label.name.as_str().contains(char::is_numeric);
        let goes_on = !has_colon
            && it.source.vocabulary.opening(label.rest.as_str(), Class::IN_EXCHANGE).is_some();
        kind != Kind::Architecture && !label.rest.is_empty() && (is_status || (is_kind && !goes_on))
    };
    let words = it.label.filter(is_shown).map_or(it.text, |it| it.rest);
    let text = words.as_str();
    let telling = Class::CHOSE | Class::DECIDED | Class::UNDECIDED | Class::CAVEAT;
    let phrase = (rule == Rule::Phrase && text.len() > LINE)
        .then(|| it.source.vocabulary.find(text, telling))
        .flatten();
    match phrase.and_then(|it| sentence_ends(text).take_while(|&end| end <= it.range.start).last())
    {
        // The sentence that tells the kind, after the first, which says what it is about.
        Some(start) if start > STATEMENT => {
            let mut line = Wording::default();
            line.add("", words, 1);
            line.add(" ", words.after(start), STATEMENT);
            line.finish()
        }
        _ => wording::of_block(kind, it.block, words, fields, it.source.vocabulary),
    }
}

/// A row's cells. Those after the first that says something carry their column's name.
pub(crate) fn of_row(row: Block<'_>, kind: Option<Kind>, vocabulary: &Vocabulary) -> Rich {
    /// In bytes: a cell that is a mark or a word, and no sentence.
    const SHORT: usize = 24;
    let columns = row.parent().map(|table| columns(table, vocabulary)).unwrap_or_default();
    // The date and the status of an entry are shown apart from its text.
    let says_something = |(text, (_, class)): &(Inline<'_>, (Inline<'_>, Class))| {
        let is_date =
            || find_date(text.as_str()).is_some_and(|(_, range)| range.len() + 2 >= text.len());
        !(is_filler(text.as_str())
            || (text.len() < SHORT
                && (is_date() || (kind.is_some_and(Kind::has_status) && class.has(Class::STATUS)))))
    };
    let cells: Vec<_> = row.cells().zip(columns).filter(says_something).collect();
    let is_name = |text: &Inline<'_>| {
        text.len() <= 3
            || ident::opening(text.as_str(), vocabulary).is_some_and(|it| it.end + 1 >= text.len())
    };
    let main = cells.iter().position(|(text, _)| !is_name(text)).unwrap_or(0);
    let mut line = Wording::default();
    for (index, (text, (name, class))) in
        cells.iter().enumerate().skip(if kind == Some(Kind::Decision) { main } else { 0 })
    {
        if line.width() + text.len().min(STATEMENT) > LINE {
            break;
        }
        let is_remark =
            class.has(FIELDS) && !class.has(Class::OVERVIEW | Class::CHOICE | Class::SYMPTOM);
        let joint = match index.checked_sub(main + 1) {
            None => " ",
            Some(0) if !is_remark => ": ",
            Some(_) if name.is_empty() => "; ",
            Some(_) => {
                line.add(". ", *name, STATEMENT);
                ": "
            }
        };
        line.add(joint, label::without_ornament(*text), STATEMENT);
    }
    line.finish()
}

fn of_prompt<'a>(record: &Record<'a>, vocabulary: &Vocabulary) -> (Rich, Option<Block<'a>>) {
    let prose = record
        .blocks()
        .flat_map(|it| std::iter::once(it).chain(it.descendants()))
        .find(|it| is_prose(*it));
    // The pasted block is the prompt, unless the prose is, and merely quotes a sample.
    let pasted = first_pasted(&record.body)
        .filter(|_| !prose.is_some_and(|it| addresses_model(it, vocabulary)));
    let heading = Some(record.start).filter(|it| it.is_heading());
    let title =
        heading.map_or(Inline::default(), |_| label::undated(record.title.whole, vocabulary).1);
    let line =
        Wording::of(title, pasted.or(prose).map(opening_words).unwrap_or_default(), STATEMENT);
    (line, pasted.or(heading.filter(|it| it.descendants().len() > 1)))
}

/// Its title, the choice or the symptom, and the reason or the fix.
fn of_record(kind: Kind, record: &Record<'_>, vocabulary: &Vocabulary) -> Rich {
    let Record { title, fields, .. } = record;
    // A bug keeps its `BUG-12`, by which people search. An ADR's number is in its citation.
    let name =
        if kind != Kind::Decision && title.ident.as_ref().is_some_and(|it| !it.series.is_empty()) {
            label::undated(title.whole, vocabulary).1
        } else if title.phrase.has(FIELDS)
            || (title.extra == 0 && title.keyword.is_some_and(|it| it.kind == kind))
        {
            Inline::default()
        } else {
            title.name
        };
    let mut line = Wording::titled(name);
    let main: &[Class] = match kind {
        Kind::Decision => &[Class::CHOICE, Class::FIX, Class::OVERVIEW],
        Kind::Bug => &[Class::SYMPTOM, Class::OVERVIEW],
        _ => &[Class::OVERVIEW],
    };
    if let Some(field) = main.iter().find_map(|&class| fields.filled(class)) {
        line.add_value(". ", field, STATEMENT, vocabulary);
        line.add(
            ": ",
            chosen_option(field, fields).map(Block::inline).unwrap_or_default(),
            STATEMENT,
        );
    } else {
        // A note may say what it is about only under its first heading.
        let below = record.blocks().filter(|it| it.is_heading()).take(4).flat_map(Block::children);
        let is_said = |it: &Block<'_>| {
            let is_field = Label::of(it.inline(), vocabulary)
                .is_some_and(|it| it.class.has(FIELDS | Class::STATUSES));
            let is_remark =
                vocabulary.opening(it.text(), Class::REPLACED_BY | Class::ABOUT_THE_NOTE).is_some()
                    || vocabulary.whole(it.text()).has(Class::STATUSES);
            is_prose(*it) && !is_filler(it.text()) && !is_field && !is_remark
        };
        let mut prose = record.blocks().chain(below).take(48).filter(is_said).peekable();
        match prose.next_if(|it| !it.is_item()) {
            Some(paragraph) => line.add_paragraph(paragraph),
            None => line.add_list(": ", prose.take_while(|it| it.is_item()), STATEMENT),
        }
    }
    line.add_outcome(kind, fields, vocabulary);
    if line.width() == 0 {
        line.add("", title.whole, STATEMENT);
    }
    line.finish()
}

/// "Decision: option 2" says nothing without the second of the options.
fn chosen_option<'a>(choice: Field<'_>, fields: &Fields<'a>) -> Option<Block<'a>> {
    let value =
        Some(choice.value().as_str()).filter(|it| it.len() < 24 && fold::words(it).count() == 2)?;
    let index = match fold::words(value).nth(1)?.as_bytes() {
        [digit @ b'1'..=b'9'] => digit - b'1',
        [letter @ b'A'..=b'F'] => letter - b'A',
        _ => return None,
    };
    let options = fields.get(Class::OPTIONS)?.body();
    options.filter(|it| it.is_item() && !it.parent().is_some_and(Block::is_item)).nth(index.into())
}
