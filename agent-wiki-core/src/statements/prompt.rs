//! A pasted prompt is one statement, whole: a fence, a quotation, a section or a note.

use super::title::Title;
use super::{Frame, Rule, Source, Topic, is_prose, is_real_heading, label};
use crate::model::{Inline, Kind};
use crate::note::{Block, BlockKind};
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary};

const PROSE_LANGUAGES: [&str; 9] =
    ["", "text", "txt", "plain", "plaintext", "md", "markdown", "prompt", "xml"];
/// The properties that hosts ask of a slash command.
const COMMAND_KEYS: [&str; 2] = ["allowed-tools", "argument-hint"];
/// The folders in which hosts look for commands, subagents and skills.
const HOST_FOLDERS: [&str; 3] = ["commands", "agents", "skills"];

/// The rule by which a section or a note is one prompt.
pub(super) fn rule_of_section(
    title: &Title<'_>,
    body: &[Block<'_>],
    is_note: bool,
    frame: &Frame<'_>,
    source: Source<'_>,
) -> Option<Rule> {
    let Source { note, profile, vocabulary } = source;
    let is_listed = matches!(frame.topic, Topic::Named(Kind::Prompt, _));
    let is_called_so = (title.classes | title.label).has(Class::PROMPT | Class::PROMPT_LABEL);
    if profile.is_for_agents || frame.holds_rules() || !(is_note || is_listed || is_called_so) {
        return None;
    }
    let prose =
        body.iter().copied().take_while(|it| !is_real_heading(*it)).find(|it| is_prose(*it));
    let addresses = prose.is_some_and(|it| addresses_model(it, vocabulary));
    let has_pasted = first_pasted(body).is_some();
    let is_one = || {
        let names_other = title.exact_keyword().is_some_and(|kind| kind != Kind::Prompt)
            || (title.extra == 0
                && title.classes.has(Class::RULES | Class::RULES_WEAK | Class::ASIDE));
        !names_other && vocabulary.find(title.name.as_str(), Class::PROMPT_LIST).is_none()
    };
    let ends_in_prompt =
        title.extra > 0 && vocabulary.closing(title.name.as_str(), Class::PROMPT_LABEL).is_some();
    let is_prompt = if is_note {
        let has = |key: &&str| !note.property(key).is_empty();
        let is_hosted = has(&"description")
            && note.path().rsplit('/').nth(1).is_some_and(|it| HOST_FOLDERS.contains(&it));
        let is_filed = is_listed
            && matches!(frame.topic.rule(), Some(Rule::Folder | Rule::Property))
            && !profile.named.has(Class::FRONT_PAGE);
        addresses
            || note.name() == "SKILL"
            || COMMAND_KEYS.iter().any(has)
            || is_hosted
            || ((is_filed || ends_in_prompt) && is_one())
    } else {
        let lists_prompts = |text| {
            label::ends_in_colon(text)
                && vocabulary.opening(text, Class::COMMAND | Class::ADDRESS).is_none()
        };
        let is_written_out = prose.is_some_and(|it| !it.is_item() && !lists_prompts(it.text()))
            && !body.iter().copied().any(is_real_heading);
        (has_pasted || ((is_listed || ends_in_prompt) && is_written_out)) && is_one()
    };
    let rule = frame.topic.rule().filter(|_| is_listed && !addresses);
    (is_prompt || title.labelled_kind() == Some(Kind::Prompt))
        .then_some(rule.unwrap_or(Rule::PastedPrompt))
}

/// The first fence or quotation before any subsection. A bold line may own it.
pub(crate) fn first_pasted<'a>(body: &[Block<'a>]) -> Option<Block<'a>> {
    let own = body.iter().copied().take_while(|it| !is_real_heading(*it));
    let below = |it: Block<'a>| it.children().take(if it.is_heading() { 4 } else { 0 });
    own.flat_map(|it| std::iter::once(it).chain(below(it))).find(|it| is_pasted(*it))
}

/// Whether it is a fence of prose, or a quotation.
pub(crate) fn is_pasted(block: Block<'_>) -> bool {
    match block.kind() {
        BlockKind::Fence => PROSE_LANGUAGES.contains(&block.label()) && block.text().len() > 20,
        BlockKind::Quote => {
            block.children().next().is_some_and(|it| it.kind() == BlockKind::Paragraph)
        }
        _ => false,
    }
}

/// A block's text, or for a quotation that of its first paragraph.
pub(crate) fn opening_words(block: Block<'_>) -> Inline<'_> {
    let own = Some(block).filter(|it| !it.text().is_empty());
    own.or_else(|| block.children().next()).map(Block::inline).unwrap_or_default().trim()
}

/// Whether it opens with "You are…" or the like.
pub(crate) fn addresses_model(block: Block<'_>, vocabulary: &Vocabulary) -> bool {
    vocabulary.opening(head(opening_words(block).as_str(), 120), Class::ADDRESS).is_some()
}
