//! Which bullets and paragraphs take the kind of their heading, and which are no entries at all.

use crate::extract::draft::Draft;
use crate::extract::reading::fields::FIELDS;
use crate::extract::reading::ident;
use crate::extract::reading::lead::{self, Lead};
use crate::extract::rules::prompt;
use crate::extract::scope::Scope;
use crate::extract::verdict::{Reason, Rule};
use crate::extract::wording::{self, Line};
use crate::model::{Kind, Style};
use crate::note::{Block, BlockKind};
use crate::vocabulary::{Class, Vocabulary, is_filler};

/// What else stands in a block's section.
#[derive(Clone, Copy, Default)]
pub(in crate::extract) struct Company {
    /// Lists, tables or headings, which would be the entries.
    pub(in crate::extract) has_structure: bool,
    /// A bullet that says "never" or "always", in a handover.
    pub(in crate::extract) has_rule: bool,
    pub(in crate::extract) paragraphs_taken: usize,
}

/// Why a block is no entry under any heading.
pub(in crate::extract) fn noise(block: Block<'_>, vocabulary: &Vocabulary) -> Option<Reason> {
    let text = block.text();
    if is_filler(text) {
        return Some(Reason::Filler);
    }
    let is_link = |style| matches!(style, Style::Link(_));
    let linked = lead::letters_in(block.inline(), is_link);
    let is_only_links = linked > 0 && linked + 8 >= lead::letters(text);
    let may_point = linked > 0 && !block.is_item() && text.len() < 160;
    let points = vocabulary.opening(text, Class::ABOUT_THE_NOTE).is_some()
        || may_point && vocabulary.find(text, Class::ABOUT_THE_NOTE).is_some();
    (points || is_only_links && (!block.is_item() || leads_within_note(block)))
        .then_some(Reason::Navigation)
}

/// Whether a bullet tells the reader to check or try something.
pub(in crate::extract) fn is_step(item: Block<'_>, vocabulary: &Vocabulary) -> bool {
    vocabulary.opening(item.text(), Class::STEP).is_some()
}

fn leads_within_note(block: Block<'_>) -> bool {
    block.inline().marks().any(|(style, _)| match style {
        Style::Link(link) => {
            block.note().links.get(link as usize).is_some_and(|it| it.target.is_empty())
        }
        _ => false,
    })
}

pub(in crate::extract) fn take<'a>(
    (kind, rule): (Kind, Rule),
    block: Block<'a>,
    company: Company,
    scope: &Scope<'a>,
    vocabulary: &Vocabulary,
) -> Result<Draft<'a>, Reason> {
    let (date, words) = lead::undated(block.inline());
    let kind = if scope.is_forced() {
        kind
    } else {
        bug_or_question(kind, words.as_str(), scope, vocabulary)
    };
    let lead = Lead::of(words, vocabulary);
    let class = lead.map_or(Class::NONE, |it| it.class);
    let draft = |words| Draft::of_block((kind, rule), block, words, scope, vocabulary);
    if scope.is_forced() && !words.is_empty() {
        return Ok(draft(words));
    }
    if let Some(reason) = noise(block, vocabulary) {
        return Err(reason);
    }
    if lead.is_some_and(|it| {
        !it.rest.is_empty()
            && it.rest.as_str().contains(char::is_alphabetic)
            && is_filler(it.rest.as_str())
    }) && kind != Kind::Question
    {
        return Err(Reason::Filler);
    }
    let is_task = matches!(block.kind(), BlockKind::Item { task: Some(_), .. });
    if is_task
        && (kind == Kind::Architecture
            || kind == Kind::Prompt && !scope.classes.has(Class::RULES | Class::RULES_WEAK))
    {
        return Err(Reason::Aside);
    }
    if scope.holds_rules() {
        return if prompt::is_rule(block, scope, vocabulary) {
            Ok(draft(words))
        } else {
            Err(Reason::NoRule)
        };
    }
    let is_metadata = class.has(Class::STATUS | Class::DATE);
    let opens_entry =
        class.has(Class::label(kind)) || (kind == Kind::Bug && class.has(Class::SYMPTOM));
    let is_field = class.has(FIELDS) && !opens_entry && kind != Kind::Architecture;
    if is_metadata && kind != Kind::Architecture
        || is_field && (!block.is_item() || !class.has(Class::DETAIL))
    {
        return Err(Reason::Background);
    }
    if let Some(lead) = lead.filter(|it| opens_entry && !it.rest.is_empty()) {
        return Ok(draft(lead.rest));
    }
    // A memory bank's log grows at the end of the file, under whichever heading stands last.
    let is_logged = date.is_some() && block.text().starts_with('[') && kind == Kind::Question;
    if is_logged
        && !lead::asks(words.as_str())
        && vocabulary.find(words.as_str(), Class::DEFECT | Class::UNDECIDED | Class::OPEN).is_none()
    {
        return Err(Reason::Aside);
    }
    if kind == Kind::Bug
        && matches!(block.kind(), BlockKind::Item { ordered: true, task: None })
        && is_step(block, vocabulary)
        && block.parent().is_some_and(|it| {
            it.children().filter(|it| it.is_item()).take(3).all(|it| is_step(it, vocabulary))
        })
    {
        return Err(Reason::Aside);
    }
    if block.is_item() {
        return Ok(draft(words));
    }
    let is_headed = words.bold_lead().is_some()
        || date.is_some()
        || ident::opening(words.as_str(), vocabulary).is_some();
    let leads_in = lead::ends_in_colon(words.as_str()) && block.next_sibling().is_some();
    if kind == Kind::Architecture {
        return describes(block, is_headed, leads_in, company, scope)
            .map(|text| Draft::new(kind, rule, block, text));
    }
    let is_quoted = block.parent().is_some_and(|it| it.kind() == BlockKind::Quote);
    if (is_headed && !leads_in && !is_quoted)
        || (kind == Kind::Question && lead::asks(words.as_str()))
    {
        Ok(draft(words))
    } else if company.has_structure || is_metadata {
        Err(Reason::Introduction)
    } else if company.paragraphs_taken > 0 && matches!(kind, Kind::Prompt | Kind::Question) {
        Err(Reason::Elaboration)
    } else {
        Ok(draft(words))
    }
}

/// Under "Issues and open questions" each block says which it is, and a question is no bug.
fn bug_or_question(kind: Kind, text: &str, scope: &Scope<'_>, vocabulary: &Vocabulary) -> Kind {
    let is_mixed = scope.classes.has(Class::BUG | Class::BUG_WEAK);
    match kind {
        Kind::Bug
            if text.ends_with(['?', '？'])
                && !scope.classes.has(Class::ADVICE)
                && vocabulary.find(text, Class::DEFECT).is_none() =>
        {
            Kind::Question
        }
        Kind::Question
            if is_mixed && !lead::asks(text) && vocabulary.find(text, Class::DEFECT).is_some() =>
        {
            Kind::Bug
        }
        _ => kind,
    }
}

/// Of prose about the architecture, the index holds each section's opening and the bold claims.
fn describes(
    block: Block<'_>,
    is_headed: bool,
    leads_in: bool,
    company: Company,
    scope: &Scope<'_>,
) -> Result<crate::model::Rich, Reason> {
    const SHORTEST: usize = 30;
    let text = block.text();
    if text.len() < SHORTEST
        || (leads_in && crate::text::sentences::sentence_ends(text).next().is_none())
    {
        return Err(Reason::Introduction);
    }
    if !is_headed && company.paragraphs_taken > 0 {
        return Err(Reason::Elaboration);
    }
    let subject = scope.subject.filter(|it| {
        company.paragraphs_taken == 0
            && !is_headed
            && it.len() < text.len()
            && !text.contains(it.as_str())
    });
    let mut line = Line::titled(subject.unwrap_or_default());
    line.add(": ", lead::without_ornament(block.inline()), wording::LINE);
    Ok(line.finish())
}
