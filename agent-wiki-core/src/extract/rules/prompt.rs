//! A pasted prompt is one entry, whole. In a file for agents, each rule is one.

use crate::extract::draft::{Draft, Extent};
use crate::extract::reading::lead::{self, Lead};
use crate::extract::rules::inherited::Company;
use crate::extract::rules::record::Section;
use crate::extract::scope::{Genre, Scope, Topic};
use crate::extract::verdict::Rule;
use crate::extract::wording::{self, Line};
use crate::model::{Inline, Kind};
use crate::note::{Block, BlockKind};
use crate::vocabulary::{Class, Vocabulary};

const PROSE_LANGUAGES: [&str; 9] =
    ["", "text", "txt", "plain", "plaintext", "md", "markdown", "prompt", "xml"];

/// A heading that names one prompt, or a note that is one.
pub(in crate::extract) fn take_section<'a>(
    section: &Section<'a, '_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    if scope.genre == Genre::ForAgents
        || scope.holds_rules()
        || matches!(scope.topic, Topic::Closed(_))
    {
        return None;
    }
    let title = &section.title;
    let own = || {
        section.body.iter().copied().take_while(|it| {
            !it.is_heading() || it.kind() == BlockKind::Heading { level: crate::note::BOLD_HEADING }
        })
    };
    let pasted = own()
        .flat_map(|it| {
            std::iter::once(it).chain(it.children().take(4).filter(move |_| it.is_heading()))
        })
        .find(|it| is_pasted(*it));
    let prose = own().find(|it| wording::is_prose(*it));
    let addresses =
        |block: Option<Block<'_>>| block.is_some_and(|it| addresses_model(it, vocabulary));
    let in_list = scope.kind() == Some(Kind::Prompt);
    let names_list = title.classes.has(Class::RULES | Class::RULES_WEAK | Class::ASIDE)
        && title.weight <= 2
        || title.keyword.is_some_and(|it| it.kind != Kind::Prompt && it.weight == 0)
        || is_plural(title.name.as_str());
    let ends_in_prompt = || {
        vocabulary
            .terms(title.name.as_str(), Class::PROMPT_WEAK)
            .last()
            .is_some_and(|it| it.class.has(Class::PROMPT_LABEL))
    };
    let opens_with_prompt = || {
        pasted.is_some_and(|it| it.kind() == BlockKind::Fence)
            && title.classes.has(Class::PROMPT_LABEL)
    };
    let says_prompt = title.classes.has(Class::PROMPT_LABEL | Class::PROMPT)
        && (title.keyword.is_some_and(|it| it.kind == Kind::Prompt)
            || ends_in_prompt()
            || opens_with_prompt());
    let names_prompt = title.labelled_kind() == Some(Kind::Prompt)
        || (says_prompt && (pasted.is_some() || section.extent == Extent::Note) && !names_list);
    let has_subsections = section.body.iter().any(|it| it.is_heading());
    let takes = if section.extent == Extent::Note {
        let from_folder =
            in_list && matches!(scope.topic, Topic::Kind(_, Rule::Folder | Rule::Property));
        let is_index = section.start.note().name().eq_ignore_ascii_case("readme");
        let is_skill = section.start.note().name() == "SKILL";
        addresses(prose) || is_skill || (names_prompt || from_folder && !is_index) && !names_list
    } else {
        names_prompt
            || in_list
                && !names_list
                && (pasted.is_some()
                    || prose.is_some_and(|it| !it.is_item() && !lead::ends_in_colon(it.text()))
                        && !(has_subsections && own().count() <= 1))
    };
    let first = pasted
        .filter(|_| {
            !addresses(prose)
                && (section.extent != Extent::Note || addresses(pasted) || prose.is_none())
        })
        .or(prose)
        .or_else(|| {
            section.body.iter().flat_map(|it| it.descendants()).find(|it| wording::is_prose(*it))
        })
        .filter(|_| takes)?;
    let mut line = Line::titled(if section.start.is_heading() {
        lead::undated(title.whole).1
    } else {
        Inline::default()
    });
    line.add(": ", opening(first), wording::STATEMENT);
    let rule = match scope.topic {
        Topic::Kind(Kind::Prompt, rule) if !addresses(Some(first)) => rule,
        _ => Rule::PastedPrompt,
    };
    let end_line = if section.extent == Extent::Note {
        section.end_line()
    } else {
        own().last().map_or(first.end_line(), Block::end_line).max(first.end_line())
    };
    let draft = Draft::new(Kind::Prompt, rule, section.start, line.finish());
    Some(Draft {
        verbatim: Some(first)
            .filter(|it| is_pasted(*it))
            .or(Some(section.start)
                .filter(|it| it.is_heading() && own().count() > 1 && !has_subsections))
            .map(Block::id),
        end_line,
        extent: section.extent,
        date: title.date,
        ..draft
    })
}

/// A fence or a quotation that opens with "You are", or any in a list of prompts.
pub(in crate::extract) fn take_pasted<'a>(
    block: Block<'a>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    let rule = match scope.topic {
        Topic::Inside(Kind::Prompt) | Topic::Closed(_) => return None,
        Topic::Kind(Kind::Prompt, Rule::Directive) => Rule::Directive,
        _ if !is_pasted(block) => return None,
        _ if addresses_model(block, vocabulary) => Rule::PastedPrompt,
        Topic::Kind(Kind::Prompt, rule)
            if rule != Rule::AgentRule
                && (block.kind() == BlockKind::Fence || block.previous_sibling().is_some()) =>
        {
            rule
        }
        _ => return None,
    };
    let mut line = Line::default();
    line.add("", opening(block), wording::STATEMENT);
    Some(Draft {
        verbatim: Some(block.id()),
        ..Draft::new(Kind::Prompt, rule, block, line.finish())
    })
}

/// Whether a block in a file for agents tells them what to do, and does not merely describe.
pub(in crate::extract) fn is_rule(
    block: Block<'_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> bool {
    let text = lead::without_ornament(block.inline());
    let leads_in = !block.is_item() && lead::ends_in_colon(text.as_str());
    let under_rules = scope.classes.has(Class::RULES | Class::RULES_WEAK);
    let commands = |text: Inline<'_>| vocabulary.opening(text.as_str(), Class::COMMAND).is_some();
    let says_rule = || {
        vocabulary.find(lead::head(text.as_str(), 1000), Class::RULE_WORD).is_some()
            || commands(text)
            || Lead::of(text, vocabulary)
                .is_some_and(|it| commands(it.rest) || it.class.has(Class::RULES_WEAK))
    };
    under_rules && !leads_in || says_rule() && !(leads_in && under_rules)
}

/// In a handover, a list that says "never" or "always" is a list of rules.
pub(in crate::extract) fn take_handed_over<'a>(
    block: Block<'a>,
    scope: &Scope<'_>,
    company: Company,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    let takes = company.has_rule
        && block.is_item()
        && scope.topic == Topic::Unknown
        && is_rule(block, scope, vocabulary);
    takes.then(|| {
        Draft::of_block((Kind::Prompt, Rule::AgentRule), block, block.inline(), scope, vocabulary)
    })
}

pub(in crate::extract) fn forbids(block: Block<'_>, vocabulary: &Vocabulary) -> bool {
    block.is_item() && vocabulary.opening(block.text(), Class::RULE_WORD).is_some()
}

fn is_plural(name: &str) -> bool {
    let name = name.to_lowercase();
    ["prompts", "library", "промпты", "promptlar", "פרומפטים", "集"]
        .iter()
        .any(|it| name.contains(it))
}

fn is_pasted(block: Block<'_>) -> bool {
    match block.kind() {
        BlockKind::Fence => PROSE_LANGUAGES.contains(&block.label()) && block.text().len() > 20,
        BlockKind::Quote => {
            block.children().next().is_some_and(|it| it.kind() == BlockKind::Paragraph)
        }
        _ => false,
    }
}

fn opening(block: Block<'_>) -> Inline<'_> {
    let own = Some(block).filter(|it| !it.text().is_empty());
    own.or_else(|| block.children().next()).map(Block::inline).unwrap_or_default().trim()
}

fn addresses_model(block: Block<'_>, vocabulary: &Vocabulary) -> bool {
    vocabulary.opening(lead::head(opening(block).as_str(), 120), Class::ADDRESS).is_some()
}
