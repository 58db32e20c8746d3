//! A single block that names its own kind: by a label, a tag, an inline field, a callout's type,
//! or the fields of a record.

use crate::extract::draft::Draft;
use crate::extract::reading::fields::{Field, Fields};
use crate::extract::reading::lead::{self, Lead};
use crate::extract::reading::title::PRECEDENCE;
use crate::extract::reading::{ident, status};
use crate::extract::rules::record;
use crate::extract::scope::{Scope, Topic};
use crate::extract::verdict::Rule;
use crate::model::{Inline, Kind, Style};
use crate::note::{Block, BlockKind};
use crate::vocabulary::{Class, Vocabulary, is_filler};

pub(in crate::extract) fn take<'a>(
    block: Block<'a>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    let (_, words) = lead::undated(block.inline());
    let lead = Lead::of(words, vocabulary);
    let (kind, rule, words) = by_label(block, lead, scope, vocabulary)
        .or_else(|| Some((by_tag(block, vocabulary)?, Rule::Tag, words)))
        .or_else(|| by_fields(block, lead, words, scope, vocabulary))?;
    if scope.topic == Topic::Inside(kind) || (scope.kind() == Some(kind) && rule == Rule::Record) {
        return None;
    }
    let mut draft = Draft::of_block((kind, rule), block, words, scope, vocabulary);
    let said = lead.filter(|_| rule == Rule::Label).and_then(|it| status::meaning(it.class, kind));
    draft.status = draft.status.or(said);
    Some(draft)
}

fn labelled_kind(class: Class) -> Option<Kind> {
    PRECEDENCE.into_iter().find(|&kind| class.has(Class::label(kind)))
}

fn by_label<'a>(
    block: Block<'a>,
    lead: Option<Lead<'a>>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<(Kind, Rule, Inline<'a>)> {
    let lead = lead?;
    let named =
        ident::opening(lead.name.as_str(), vocabulary).filter(|it| it.end == lead.name.len());
    let class = named.as_ref().map_or(lead.class, |it| it.class);
    let is_repair = scope.kind().is_none() && lead.name.as_str().eq_ignore_ascii_case("fixed");
    let kind = labelled_kind(class).or(is_repair.then_some(Kind::Bug))?;
    let has_more = block.children().next().is_some()
        || block.next_sibling().is_some_and(|it| it.is_item() && !block.is_item());
    if is_filler(lead.rest.as_str()) && !(lead.rest.is_empty() && has_more && block.is_item()) {
        return None;
    }
    let in_its_list = scope.kind() == Some(kind);
    let fits = match kind {
        // A question with its answer is a FAQ, and `Q3: ship it` is a plan.
        Kind::Question
            if !in_its_list && !class.has(Class::QUESTION | Class::OPEN | Class::QUESTION_WEAK) =>
        {
            lead::asks(lead.rest.as_str())
                && !Fields::of_block(block, vocabulary).has(Class::ANSWER)
                && !is_answered_next(block, vocabulary)
                && scope.topic != Topic::Aside(crate::extract::verdict::Reason::Aside)
        }
        Kind::Architecture => scope.topic == Topic::Unknown || scope.holds_rules(),
        Kind::Prompt => lead.rest.len() > 20,
        // In a list of questions, "Decided:" is the answer to one.
        Kind::Decision => scope.kind() != Some(Kind::Question) || block.is_item(),
        _ => true,
    };
    let keeps_label = kind == Kind::Architecture
        || named.is_some_and(|it| !it.ident.series.is_empty())
        || lead.rest.as_str().starts_with("to ");
    let words = if keeps_label { lead::undated(block.inline()).1 } else { lead.rest };
    fits.then_some((kind, Rule::Label, words))
}

fn is_answered_next(block: Block<'_>, vocabulary: &Vocabulary) -> bool {
    let next = block.next_sibling().and_then(|it| Field::opening(it, vocabulary));
    next.is_some_and(|field| field.class.has(Class::ANSWER))
}

/// `#decision`, `#type/bug`, `[type:: decision]`, or a checkbox such as `[?]`.
fn by_tag(block: Block<'_>, vocabulary: &Vocabulary) -> Option<Kind> {
    if matches!(block.kind(), BlockKind::Item { task: Some('?'), .. }) {
        return Some(Kind::Question);
    }
    let text = block.text();
    let fields = memchr::memchr_iter(b':', text.as_bytes()).filter_map(|at| {
        let value = text[at..].strip_prefix("::").filter(|_| text[..at].ends_with("type"))?;
        lead::head(value, 40).split([']', ')', '\n']).find(|it| it.contains(char::is_alphabetic))
    });
    let mut names = tags(block).map(|tag| tag.rsplit('/').next().unwrap_or(tag)).chain(fields);
    let kind =
        names.find_map(|name| labelled_kind(vocabulary.whole(name)).filter(|_| name.len() > 2))?;
    // A line of nothing but tags files the note, and says nothing itself.
    let tagged: usize = tags(block).map(lead::letters).sum();
    (lead::letters(text) > tagged + 8).then_some(kind)
}

/// The `#tags` of a block, without the `#`.
pub(crate) fn tags(block: Block<'_>) -> impl Iterator<Item = &str> {
    let text = block.text();
    memchr::memchr_iter(b'#', text.as_bytes()).take(64).filter_map(move |at| {
        let rest = &text[at + 1..];
        let length = rest.find(|c: char| !c.is_alphanumeric() && !"-_/".contains(c));
        let tag = &rest[..length.unwrap_or(rest.len())];
        let opens_word = text[..at].chars().next_back().is_none_or(char::is_whitespace);
        let is_tag = opens_word && tag.contains(char::is_alphabetic);
        (is_tag && !block.inline().has_style_at(Style::Code, at)).then_some(tag)
    })
}

/// A bullet whose children are a Cause and a Fix, or `Problem: …` with its solution after it.
fn by_fields<'a>(
    block: Block<'a>,
    lead: Option<Lead<'a>>,
    words: Inline<'a>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<(Kind, Rule, Inline<'a>)> {
    let symptom = lead.filter(|it| it.class.has(Class::SYMPTOM));
    if matches!(scope.topic, Topic::Inside(_))
        || symptom.is_none() && block.children().next().is_none()
    {
        return None;
    }
    let fields = Fields::of_block(block, vocabulary);
    match symptom {
        Some(symptom) => fields.has(Class::CAUSE | Class::FIX | Class::WORKAROUND).then_some((
            Kind::Bug,
            Rule::Record,
            symptom.rest,
        )),
        None if matches!(scope.kind(), Some(Kind::Decision | Kind::Bug | Kind::Question)) => None,
        None => Some((record::shape(&fields)?, Rule::Record, words)),
    }
}

/// The kind that a callout's type names.
pub(in crate::extract) fn callout_kind(
    callout: Block<'_>,
    vocabulary: &Vocabulary,
) -> Option<Kind> {
    labelled_kind(vocabulary.whole(callout.label()))
}
