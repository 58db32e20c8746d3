//! The ways in which an author says outright what a statement is.

use crate::model::{Kind, Style};
use crate::note::{Block, BlockKind};
use crate::statements::fields::{FIELDS, Field, Fields};
use crate::statements::label::{self, Label};
use crate::statements::title::PRECEDENCE;
use crate::statements::{
    Form, Rule, Statement, Topic, addresses_model, drawing, ident, is_pasted, tags,
};
use crate::text::fold::width;
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary, is_filler};

type Declaration = fn(&Statement<'_, '_>) -> Option<Kind>;

/// Where a statement names its own kind in several ways, the first counts.
const DECLARATIONS: [(Rule, Declaration); 8] = [
    (Rule::Callout, by_callout),
    (Rule::PastedPrompt, by_address),
    (Rule::Label, by_label),
    (Rule::Tag, by_tag),
    (Rule::Tag, by_marker),
    (Rule::Record, by_fields),
    (Rule::Phrase, by_choosing),
    (Rule::Diagram, by_diagram),
];

/// What the statement says of itself. `inside` is the kind of the record around it.
pub(super) fn by_itself(it: &Statement<'_, '_>, inside: Option<Kind>) -> Option<(Kind, Rule)> {
    if let Form::Record(record) = &it.form {
        return record.doubt.is_none().then_some((record.kind, record.rule));
    }
    if inside == Some(Kind::Decision) && is_one_of_its_choices(it) {
        return Some((Kind::Decision, Rule::Record));
    }
    let declared = DECLARATIONS.iter().find_map(|(rule, kind_of)| Some((kind_of(it)?, *rule)));
    // Within a record, "Decision:" is a field.
    declared.filter(|(kind, _)| inside != Some(*kind) || it.frame.kind().is_some())
}

/// What a keyword above the statement says of it. Prose beside a list, and all that has a sign
/// of being something else, is left to the weights.
pub(super) fn by_heading(it: &Statement<'_, '_>) -> Option<(Kind, Rule)> {
    let Topic::Named(kind, rule) = it.frame.topic else { return None };
    let (block, text, vocabulary) = (it.block, it.text.as_str(), it.source.vocabulary);
    let is_field = it.label_class().has(FIELDS)
        && !it.label_class().has(Class::label(kind) | Class::SYMPTOM | Class::DETAIL);
    let is_meant = match block.kind() {
        _ if it.record().is_some() => false,
        // Under one part of the architecture, tables and steps are mostly its details.
        shape
            if kind == Kind::Architecture
                && it.frame.subject.is_some()
                && !matches!(shape, BlockKind::Item { ordered: false, .. })
                && !matches!(it.form, Form::Series(_)) =>
        {
            false
        }
        BlockKind::Item { .. } if kind == Kind::Architecture && it.continues_series => false,
        BlockKind::Fence => kind == Kind::Prompt && !it.frame.holds_rules() && is_pasted(block),
        BlockKind::Row => !is_legend(block, vocabulary),
        BlockKind::Table => true,
        BlockKind::Item { .. } if kind.has_status() => {
            let is_step = kind == Kind::Bug && block.is_numbered() && it.opens_with(Class::STEP);
            // A memory bank's log grows at the end of the file, under whichever heading stands last.
            let is_logged = kind == Kind::Question
                && it.date.is_some()
                && block.text().starts_with('[')
                && !label::asks(text);
            !is_field && !is_step && !is_logged
        }
        BlockKind::Item { task, .. } => {
            task.is_none() && !block.text().starts_with(['✅', '🚧', '⏳', '⬜'])
        }
        _ if matches!(it.form, Form::Series(_)) => true,
        _ => {
            let is_headed = it.date.is_some()
                || it.text.bold_lead().is_some_and(|(_, rest)| rest.len() > 12)
                || ident::opening(text, vocabulary).is_some();
            let is_remark = block.parent().is_some_and(|above| above.kind() == BlockKind::Quote)
                || it
                    .text
                    .marks()
                    .any(|(style, range)| style == Style::Emphasis && range.len() == text.len());
            let stands_out = is_headed
                || if kind == Kind::Question {
                    label::asks(text)
                } else {
                    !it.siblings.have_structure
                };
            kind.has_status()
                && stands_out
                && !is_field
                && !is_remark
                && !label::ends_in_colon(text)
        }
    };
    // Under "Issues and open questions" each block says which it is.
    let (asks, names_defect) =
        (text.ends_with(['?', '？']), it.phrases.mentioned.has(Class::DEFECT));
    let kind = match kind {
        Kind::Bug | Kind::Decision | Kind::Architecture
            if asks && !(kind == Kind::Bug && names_defect) =>
        {
            Kind::Question
        }
        Kind::Question
            if it.frame.classes.has(Class::BUG | Class::BUG_WEAK)
                && !label::asks(text)
                && names_defect =>
        {
            Kind::Bug
        }
        _ => kind,
    };
    is_meant.then_some((kind, if matches!(it.form, Form::Series(_)) { Rule::Series } else { rule }))
}

/// A row of a legend, a count by severity, or the note's own Status and Date.
fn is_legend(row: Block<'_>, vocabulary: &Vocabulary) -> bool {
    let worded = row.cells().filter(|it| it.as_str().contains(char::is_alphabetic)).count();
    let is_named_field = row.cells().next().is_some_and(|it| {
        vocabulary.whole(it.as_str()).has(Class::STATUSES | Class::QUALIFIER | FIELDS)
    });
    let has_count = row.cells().skip(1).any(|it| it.as_str().parse::<u32>().is_ok());
    (worded <= 2 && is_named_field) || (worded == 1 && has_count)
}

/// A Decision section that numbers several choices, each with a bold name, is too much for one
/// line. The record's own line shows the first.
fn is_one_of_its_choices(it: &Statement<'_, '_>) -> bool {
    let is_choice = |it: &Block<'_>| it.is_numbered() && it.inline().bold_lead().is_some();
    it.frame.part.has(Class::CHOICE)
        && is_choice(&it.block)
        && it.block.previous_sibling().is_some_and(|it| is_choice(&it))
        && it.block.parent().is_some_and(|it| {
            it.is_heading() && it.children().take(16).filter(is_choice).count() >= 3
        })
}

fn kind_of_label(class: Class) -> Option<Kind> {
    PRECEDENCE.into_iter().find(|&kind| class.has(Class::label(kind)))
}

/// `> [!bug] …`, or each bullet of one that has no title. A question with its answer is a FAQ.
fn by_callout(it: &Statement<'_, '_>) -> Option<Kind> {
    let holds_list = |callout: Block<'_>| {
        callout.text().is_empty() && callout.children().next().is_some_and(Block::is_item)
    };
    let callout = match it.block.kind() {
        BlockKind::Callout => Some(it.block).filter(|it| !holds_list(*it))?,
        _ => it
            .block
            .parent()
            .filter(|above| above.kind() == BlockKind::Callout && holds_list(*above))?,
    };
    let is_answered =
        label::asks(callout.text()) && callout.children().any(|it| !label::asks(it.text()));
    let kind = kind_of_label(it.source.vocabulary.whole(callout.label()))?;
    (kind != Kind::Question || !is_answered || it.frame.kind() == Some(kind)).then_some(kind)
}

fn by_address(it: &Statement<'_, '_>) -> Option<Kind> {
    (is_pasted(it.block) && addresses_model(it.block, it.source.vocabulary)).then_some(Kind::Prompt)
}

/// `Decision: …`, `**Gotcha** …`, `BUG-12: …`, `Known gaps: …`.
fn by_label(it: &Statement<'_, '_>) -> Option<Kind> {
    let vocabulary = it.source.vocabulary;
    let Label { name, class, rest } =
        it.label.filter(|_| !matches!(it.block.kind(), BlockKind::Row | BlockKind::Table))?;
    let named = ident::opening(name.as_str(), vocabulary).filter(|it| it.end == name.len());
    let by_keyword = || {
        let kinds = [Kind::Question, Kind::Bug, Kind::Decision].into_iter();
        kinds
            .filter(|_| !it.frame.lists_cases() && width(rest.as_str()) >= 32)
            .find(|&kind| class.has(Class::keyword(kind)))
    };
    let kind = kind_of_label(named.map_or(class, |it| it.class)).or_else(by_keyword)?;
    // The `ADR` of a link called "ADR Tools" labels nothing.
    let is_linked = it.text.marks().any(|(style, range)| {
        matches!(style, Style::Link(_)) && range.start == 0 && range.end > name.len() + 1
    });
    let goes_on_below = rest.is_empty() && it.block.children().next().is_some();
    let fits = match kind {
        _ if (is_linked && !it.text.as_str().contains(':'))
            || (is_filler(rest.as_str()) && !goes_on_below) =>
        {
            false
        }
        // A question with its answer is a FAQ, and `Q3: ship it` is a plan.
        Kind::Question => {
            let says_open = class.has(Class::QUESTION | Class::QUESTION_WEAK | Class::OPEN)
                || it.opens_with(Class::OPEN);
            let next = || it.block.next_sibling().and_then(|next| Field::opening(next, vocabulary));
            let is_answered = || {
                next().is_some_and(|it| it.class.has(Class::ANSWER))
                    || Fields::of_block(it.block, vocabulary).has(Class::ANSWER)
            };
            it.frame.kind() == Some(kind)
                || says_open
                || (label::asks(rest.as_str()) && !is_answered())
        }
        // `Architecture: arm64` tells of a processor, and `Prompt: $` of a shell.
        Kind::Architecture => rest.as_str().contains(' ') && !it.frame.lists_cases(),
        Kind::Prompt => rest.len() > 20,
        // In a list of questions, "Decided:" answers one.
        Kind::Decision => it.frame.kind() != Some(Kind::Question),
        Kind::Bug => true,
    };
    fits.then_some(kind)
}

/// `#decision`, `[type:: bug]`, or the checkbox `[?]`.
fn by_tag(it: &Statement<'_, '_>) -> Option<Kind> {
    if it.task() == Some('?') {
        return Some(Kind::Question);
    }
    let (text, vocabulary) =
        (Some(it.block.text()).filter(|_| !it.words.is_empty())?, it.source.vocabulary);
    let fields = memchr::memchr_iter(b':', text.as_bytes()).filter_map(|at| {
        let value = text[at..].strip_prefix("::")?;
        vocabulary
            .closing(&text[text.ceil_char_boundary(at.saturating_sub(12))..at], Class::TYPE)?;
        head(value, 40).split([']', ')', '\n']).find(|it| it.contains(char::is_alphabetic))
    });
    let names = tags(it.block).map(|tag| tag.rsplit('/').next().unwrap_or(tag)).chain(fields);
    let kind = names
        .filter(|name| name.len() > 2)
        .find_map(|name| kind_of_label(vocabulary.whole(name)))?;
    // A line of nothing but tags files the note, and says nothing itself.
    let own = text
        .split_whitespace()
        .filter(|it| !it.starts_with('#') && it.contains(char::is_alphabetic));
    let is_short_bullet =
        it.block.is_item() && own.count() > 1 && !it.opens_with(Class::SEE | Class::NOTHING);
    let tagged: usize = tags(it.block).map(label::letters).sum();
    (label::letters(text) > tagged + 8 || is_short_bullet).then_some(kind)
}

/// spec-kit's `[NEEDS CLARIFICATION: cash or card?]`, anywhere in a sentence.
fn by_marker(it: &Statement<'_, '_>) -> Option<Kind> {
    let text = Some(it.text.as_str()).filter(|_| it.phrases.mentioned.has(Class::CLARIFY))?;
    let mut markers =
        text.match_indices(['[', '(']).filter(|(at, _)| !it.text.has_style_at(Style::Code, *at));
    let asks = |(at, _): (usize, &str)| {
        let inside = text[at + 1..].split([']', ')']).next().unwrap_or_default();
        let matter = it
            .source
            .vocabulary
            .opening(inside, Class::CLARIFY)
            .map(|marker| &inside[marker.range.end..]);
        matter.is_some_and(|it| label::letters(it) > 3)
    };
    markers.any(asks).then_some(Kind::Question)
}

/// A bullet whose children are a Cause and a Fix, or `Problem: …` with its solution after it.
fn by_fields(it: &Statement<'_, '_>) -> Option<Kind> {
    let fields = || Fields::of_block(it.block, it.source.vocabulary);
    if it.frame.record.is_some() || it.frame.lists_cases() || !crate::statements::is_prose(it.block)
    {
        None
    } else if it.label_class().has(Class::SYMPTOM) {
        fields().has(Class::CAUSE | Class::FIX | Class::WORKAROUND).then_some(Kind::Bug)
    } else {
        (it.block.descendants().len() > 1).then(|| fields().shape())?
    }
}

/// "We decided to…" is a decision under any heading that does not list bugs or questions.
fn by_choosing(it: &Statement<'_, '_>) -> Option<Kind> {
    let is_free =
        !it.frame.lists_cases() && it.frame.topic != Topic::Background && it.frame.record.is_none();
    (it.says(Class::CHOSE) && is_free && !label::asks(it.text.as_str())).then_some(Kind::Decision)
}

/// Under an architecture heading, any drawing.
fn by_diagram(it: &Statement<'_, '_>) -> Option<Kind> {
    let is_named = matches!(it.frame.topic, Topic::Named(Kind::Architecture, _));
    (is_named && drawing(it.block).is_some()).then_some(Kind::Architecture)
}
