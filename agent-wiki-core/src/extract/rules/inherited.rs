//! Which bullets and paragraphs take the kind of their heading, and which are no entries at all.

use super::noise::{self, is_step, maps_note};
use super::{agent_rule, evidence};
use crate::extract::draft::Draft;
use crate::extract::reading::fields::FIELDS;
use crate::extract::reading::{ident, lead, status};
use crate::extract::scope::{Genre, Scope};
use crate::extract::section::Prose;
use crate::extract::verdict::{Reason, Rule};
use crate::extract::wording::{self, Line};
use crate::model::{Kind, Rich, Style};
use crate::note::{Block, BlockKind};
use crate::text::sentences::sentence_ends;
use crate::vocabulary::{Class, Vocabulary, is_filler};

/// Emoji that stand for a checkbox.
const PROGRESS: [char; 4] = ['✅', '🚧', '⏳', '⬜'];

/// What else stands beside a block.
#[derive(Clone, Copy, Default)]
pub(crate) struct Company {
    /// Lists, tables or headings, which would be the entries.
    has_structure: bool,
    /// A numbered list of things to check or try.
    has_steps: bool,
    /// A bullet that says "never" or "always", in a note that agents read.
    pub(super) has_rule: bool,
    pub(crate) paragraphs_taken: usize,
}

impl Company {
    pub(crate) fn of<'a>(
        mut blocks: impl Iterator<Item = Block<'a>> + Clone,
        scope: &Scope<'_>,
        vocabulary: &Vocabulary,
    ) -> Self {
        let mut first_items = blocks.clone().filter(|it| it.is_item()).take(3).peekable();
        let is_numbered_step = |it: Block<'_>| it.is_numbered() && is_step(it, vocabulary);
        Self {
            has_steps: scope.kind() == Some(Kind::Bug)
                && first_items.peek().is_some()
                && first_items.all(is_numbered_step),
            has_rule: matches!(scope.genre, Genre::Handoff | Genre::ForAgents)
                && blocks.clone().any(|it| agent_rule::is_strict(it, vocabulary)),
            has_structure: blocks
                .any(|it| it.is_item() || it.is_heading() || it.kind() == BlockKind::Table),
            paragraphs_taken: 0,
        }
    }
}

pub(super) fn take<'a>(
    (kind, rule): (Kind, Rule),
    prose: &Prose<'a>,
    scope: &Scope<'a>,
    company: Company,
    vocabulary: &Vocabulary,
) -> Result<Draft<'a>, Reason> {
    let draft = |kind, words| Draft::of_prose((kind, rule), prose, words, scope, vocabulary);
    if scope.is_forced() && !prose.words.is_empty() {
        return Ok(draft(kind, prose.words));
    }
    if let Some(reason) = noise::reason(prose.block, vocabulary)
        .or_else(|| misfit(kind, prose, scope, company, vocabulary))
    {
        return Err(reason);
    }
    if prose.block.is_item() && agent_rule::is_lesson(prose.words.as_str(), scope, vocabulary) {
        return Ok(agent_rule::draft(prose, scope, vocabulary));
    }
    if !evidence::suffices(prose.block, scope, vocabulary) {
        return Err(Reason::NoEvidence);
    }
    if kind != Kind::Prompt && agent_rule::is_order(prose, scope, vocabulary) {
        return Ok(agent_rule::draft(prose, scope, vocabulary));
    }
    let kind = bug_or_question(kind, prose.words.as_str(), scope, vocabulary);
    if let Some(lead) = prose.lead.filter(|it| opens_entry(kind, it.class) && !it.rest.is_empty()) {
        return Ok(draft(kind, if kind == Kind::Architecture { prose.words } else { lead.rest }));
    }
    if prose.block.is_item() || scope.holds_rules() {
        return Ok(draft(kind, prose.words));
    }
    if kind == Kind::Architecture {
        return Ok(Draft::new(
            kind,
            rule,
            prose.block,
            described(prose, scope, company, vocabulary)?,
        ));
    }
    let is_quoted = prose.block.parent().is_some_and(|it| it.kind() == BlockKind::Quote);
    let stands_out = is_headed(prose, vocabulary) && !prose.leads_in() && !is_quoted;
    if stands_out || (kind == Kind::Question && lead::asks(prose.words.as_str())) {
        Ok(draft(kind, prose.words))
    } else if company.has_structure {
        Err(Reason::Introduction)
    } else if company.paragraphs_taken > 0 && matches!(kind, Kind::Prompt | Kind::Question) {
        Err(Reason::Elaboration)
    } else {
        Ok(draft(kind, prose.words))
    }
}

/// Why a block is no entry of this kind.
fn misfit(
    kind: Kind,
    prose: &Prose<'_>,
    scope: &Scope<'_>,
    company: Company,
    vocabulary: &Vocabulary,
) -> Option<Reason> {
    let (text, label) = (prose.words.as_str(), prose.label());
    let is_blank = |rest: &str| rest.contains(char::is_alphabetic) && is_filler(rest);
    if kind != Kind::Question && prose.lead.is_some_and(|it| is_blank(it.rest.as_str())) {
        return Some(Reason::Filler);
    }
    // `**Archived:** 2026-04-23`
    let is_stamp = |rest: &str| !rest.is_empty() && !rest.contains(char::is_alphabetic);
    if !prose.block.is_item() && prose.lead.is_some_and(|it| is_stamp(it.rest.as_str())) {
        return Some(Reason::Background);
    }
    if !prose.block.is_item() && !scope.holds_rules() && is_remark(prose.block) {
        return Some(Reason::Aside);
    }
    if prose.block.is_item() && maps_note(prose.block, kind, vocabulary) {
        return Some(Reason::Navigation);
    }
    let is_only_code = text.starts_with('`') && text.ends_with('`') && !text.contains(' ');
    let is_aside = match kind {
        Kind::Bug | Kind::Decision if is_only_code && prose.block.descendants().len() == 0 => true,
        Kind::Prompt if scope.holds_rules() && !status::is_struck(prose.block.inline()) => {
            let is_among_rules =
                company.has_rule && prose.block.is_item() && prose.task().is_none();
            let is_rule = is_among_rules || agent_rule::is_rule(prose, scope, vocabulary);
            return (!is_rule).then_some(Reason::NoRule);
        }
        Kind::Architecture | Kind::Prompt if status::is_struck(prose.block.inline()) => {
            return Some(Reason::Struck);
        }
        Kind::Architecture
            if scope.genre != Genre::ForAgents && is_step(prose.block, vocabulary) =>
        {
            true
        }
        Kind::Architecture => prose.task().is_some() || prose.block.text().starts_with(PROGRESS),
        Kind::Prompt => prose.task().is_some(),
        Kind::Bug => company.has_steps && prose.block.is_item(),
        // A memory bank's log grows at the end of the file, under whichever heading stands last.
        Kind::Question => {
            let is_logged = prose.date.is_some() && prose.block.text().starts_with('[');
            let matter = Class::DEFECT | Class::UNDECIDED | Class::OPEN;
            is_logged && !lead::asks(text) && vocabulary.find(text, matter).is_none()
        }
        Kind::Decision => false,
    };
    let may_be_subject = prose.block.is_item() && label.has(Class::DETAIL);
    let is_field = kind != Kind::Architecture
        && label.has(FIELDS)
        && !opens_entry(kind, label)
        && !may_be_subject;
    is_aside.then_some(Reason::Aside).or(is_field.then_some(Reason::Background))
}

/// A paragraph that is all in italics is a footer, or a word to whoever fills the note in.
fn is_remark(block: Block<'_>) -> bool {
    let whole = 0..block.text().len();
    block.inline().marks().any(|(style, range)| style == Style::Emphasis && range == whole)
        && !lead::asks(block.text())
}

fn opens_entry(kind: Kind, label: Class) -> bool {
    label.has(Class::label(kind)) || (kind == Kind::Bug && label.has(Class::SYMPTOM))
}

/// Under "Issues and open questions" each block says which it is, and a question is no bug.
fn bug_or_question(kind: Kind, text: &str, scope: &Scope<'_>, vocabulary: &Vocabulary) -> Kind {
    let names_defect = || vocabulary.find(text, Class::DEFECT).is_some();
    let is_mixed = scope.classes.has(Class::BUG | Class::BUG_WEAK);
    match kind {
        Kind::Bug if text.ends_with(['?', '？']) && !names_defect() => Kind::Question,
        Kind::Decision | Kind::Architecture if text.ends_with(['?', '？']) => Kind::Question,
        Kind::Question if is_mixed && !lead::asks(text) && names_defect() => Kind::Bug,
        _ => kind,
    }
}

/// Whether bold words, a date or a name such as `D-4` open a paragraph.
fn is_headed(prose: &Prose<'_>, vocabulary: &Vocabulary) -> bool {
    prose.date.is_some()
        || prose.words.bold_lead().is_some()
        || ident::opening(prose.words.as_str(), vocabulary).is_some()
}

/// Of prose about the architecture, the index holds each section's opening, the bold claims, and
/// the paragraphs that say what a part does.
fn described(
    prose: &Prose<'_>,
    scope: &Scope<'_>,
    company: Company,
    vocabulary: &Vocabulary,
) -> Result<Rich, Reason> {
    const SHORTEST: usize = 30;
    let text = prose.words.as_str();
    let first_sentence = sentence_ends(text).next();
    let announces = text.len() < 3 * SHORTEST && vocabulary.find(text, Class::FOLLOWING).is_some();
    if text.len() < SHORTEST || announces || (prose.leads_in() && first_sentence.is_none()) {
        return Err(Reason::Introduction);
    }
    let (is_first, is_headed) = (company.paragraphs_taken == 0, is_headed(prose, vocabulary));
    let opening = &text[..first_sentence.unwrap_or(text.len())];
    let is_defined =
        prose.lead.is_some_and(|it| it.rest.as_str().starts_with('`') && !it.class.has(FIELDS));
    if !is_first
        && !is_headed
        && !is_defined
        && vocabulary.find(opening, Class::STRUCTURE).is_none()
    {
        return Err(Reason::Elaboration);
    }
    let subject = scope.subject.filter(|it| {
        is_first && !is_headed && it.len() < text.len() && !text.contains(it.as_str())
    });
    let mut line = Line::titled(subject.unwrap_or_default());
    line.add(": ", prose.words, wording::LINE);
    Ok(line.finish())
}
