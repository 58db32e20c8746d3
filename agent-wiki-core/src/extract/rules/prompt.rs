//! A pasted prompt is one entry, whole: a fence, a quotation, a section or a note.

use crate::extract::draft::Draft;
use crate::extract::reading::lead;
use crate::extract::reading::title::{Title, WORD};
use crate::extract::scope::{Genre, Scope, Topic};
use crate::extract::section::{Section, is_prose, is_real_heading};
use crate::extract::verdict::Rule;
use crate::extract::wording::{self, Line};
use crate::model::{Inline, Kind, path};
use crate::note::{Block, BlockKind, Note};
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary};

const PROSE_LANGUAGES: [&str; 9] =
    ["", "text", "txt", "plain", "plaintext", "md", "markdown", "prompt", "xml"];

/// What a section holds before its first subsection.
struct Body<'a> {
    prose: Option<Block<'a>>,
    pasted: Option<Block<'a>>,
    last: Option<Block<'a>>,
    length: usize,
}

/// A heading that names one prompt, or a note that is one.
pub(crate) fn take_section<'a>(
    section: &Section<'a, '_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    let title = &section.title;
    let may_be_prompt = section.is_note()
        || scope.kind() == Some(Kind::Prompt)
        || (title.classes | title.label).has(Class::PROMPT | Class::PROMPT_LABEL);
    let is_taken = matches!(scope.topic, Topic::Closed(_))
        || (scope.topic == Topic::Inside(Kind::Prompt) && !title.has_ident());
    if !may_be_prompt || is_taken || scope.genre == Genre::ForAgents || scope.holds_rules() {
        return None;
    }
    let body = Body::of(section);
    if !is_prompt(section, &body, scope, vocabulary) {
        return None;
    }
    let first = body
        .first_words(vocabulary)
        .or_else(|| section.blocks().flat_map(Block::descendants).find(|it| is_prose(*it)))?;
    let heading = Some(section.start).filter(|it| it.is_heading());
    let mut line =
        Line::titled(heading.map_or(Inline::default(), |_| lead::undated(title.whole).1));
    line.add(": ", opening(first), wording::STATEMENT);
    let rule = match scope.topic {
        Topic::Kind(Kind::Prompt, rule) if !addresses_model(first, vocabulary) => rule,
        _ => Rule::PastedPrompt,
    };
    let is_all_one = section.is_note() || body.length == section.blocks().count();
    let end_line =
        if is_all_one { section.end_line() } else { body.last.unwrap_or(first).end_line() };
    let whole = heading.filter(|it| is_all_one && it.descendants().len() > 1);
    Some(Draft {
        verbatim: Some(first).filter(|it| is_pasted(*it)).or(whole).map(Block::id),
        end_line,
        extent: section.extent,
        date: title.date,
        ..Draft::new(Kind::Prompt, rule, section.start, line.finish())
    })
}

/// A fence or a quotation that opens with "You are", or any in a list of prompts.
pub(crate) fn take_pasted<'a>(
    block: Block<'a>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    // A quotation right under a heading is more often a word about the list.
    let is_motto = block.kind() != BlockKind::Fence && block.previous_sibling().is_none();
    let rule = match scope.topic {
        Topic::Inside(Kind::Prompt) | Topic::Closed(_) => return None,
        Topic::Kind(Kind::Prompt, Rule::Directive) => Rule::Directive,
        _ if !is_pasted(block) => return None,
        _ if addresses_model(block, vocabulary) => Rule::PastedPrompt,
        Topic::Kind(Kind::Prompt, rule) if !scope.holds_rules() && !is_motto => rule,
        _ => return None,
    };
    let mut line = Line::default();
    line.add("", opening(block), wording::STATEMENT);
    Some(Draft {
        verbatim: Some(block.id()),
        ..Draft::new(Kind::Prompt, rule, block, line.finish())
    })
}

fn is_prompt(
    section: &Section<'_, '_>,
    body: &Body<'_>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> bool {
    let title = &section.title;
    if title.labelled_kind() == Some(Kind::Prompt) {
        return true;
    }
    let names_one = !names_list(title);
    let is_called_prompt = title.classes.has(Class::PROMPT_LABEL)
        || title.keyword.is_some_and(|it| {
            it.kind == Kind::Prompt
                && it.is_strong
                && title.name.as_str().to_lowercase().contains("prompt")
        });
    // "Summary prompt" names one, where "Prompt" alone may be a field.
    let is_specific = title.weight > 0 || title.keyword.is_some_and(|it| it.is_strong);
    if section.is_note() {
        let is_filed_as_one =
            matches!(scope.topic, Topic::Kind(Kind::Prompt, Rule::Folder | Rule::Property))
                && !section.is_folder_index();
        let ends_in_prompt = vocabulary.closing(title.name.as_str(), Class::PROMPT_LABEL).is_some();
        body.prose.is_some_and(|it| addresses_model(it, vocabulary))
            || is_skill(section.start.note())
            || (names_one
                && (is_filed_as_one
                    || ends_in_prompt
                    || (is_called_prompt && body.pasted.is_some())))
    } else if title.keyword.is_some_and(|it| it.kind == Kind::Prompt && it.is_singular)
        && is_specific
    {
        section.blocks().next().is_some()
    } else if scope.kind() == Some(Kind::Prompt) && !scope.is_loose {
        let only_introduces = body.length <= 1 && section.blocks().any(is_real_heading);
        let lists_prompts = |text| {
            lead::ends_in_colon(text)
                && vocabulary.opening(text, Class::COMMAND | Class::ADDRESS).is_none()
        };
        let is_written_out =
            body.prose.is_some_and(|it| !it.is_item() && !lists_prompts(it.text()));
        names_one && (body.pasted.is_some() || (is_written_out && !only_introduces))
    } else {
        names_one
            && (is_called_prompt || scope.kind() == Some(Kind::Prompt))
            && body.pasted.is_some()
    }
}

/// A skill, a command or a subagent, by the names and properties that their hosts ask for.
pub(super) fn is_skill(note: &Note) -> bool {
    let has = |key| !note.property(key).is_empty();
    let folder = path::file_name(path::folder(note.path()));
    note.name() == "SKILL"
        || has("allowed-tools")
        || has("argument-hint")
        || (has("description") && ["commands", "agents", "skills"].contains(&folder))
}

/// "Prompts", "Prompt library", "Rules", or a keyword of another kind.
fn names_list(title: &Title<'_>) -> bool {
    const PLURALS: [&str; 8] =
        ["prompts", "library", "templates", "log", "промпты", "promptlar", "פרומפטים", "集"];
    let name = head(title.name.as_str(), 200).to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic());
    (title.weight <= WORD && title.classes.has(Class::RULES | Class::RULES_WEAK | Class::ASIDE))
        || title.exact_keyword().is_some_and(|kind| kind != Kind::Prompt)
        || words.any(|word| {
            PLURALS.iter().any(|it| word == *it || (!it.is_ascii() && word.ends_with(it)))
        })
}

impl<'a> Body<'a> {
    fn of(section: &Section<'a, '_>) -> Self {
        let own = section.blocks().take_while(|it| !is_real_heading(*it));
        // A bold line such as **Prompt:** owns the fence below it.
        let below = |it: Block<'a>| it.children().take(if it.is_heading() { 4 } else { 0 });
        let mut blocks = own.clone().flat_map(|it| std::iter::once(it).chain(below(it)));
        Self {
            prose: own.clone().find(|it| is_prose(*it)),
            pasted: blocks.find(|it| is_pasted(*it)),
            last: own.clone().last(),
            length: own.count(),
        }
    }

    /// The pasted block is the prompt, unless the prose is, and merely quotes an error or a sample.
    fn first_words(&self, vocabulary: &Vocabulary) -> Option<Block<'a>> {
        let (Some(prose), Some(pasted)) = (self.prose, self.pasted) else {
            return self.prose.or(self.pasted);
        };
        let quotes = addresses_model(prose, vocabulary)
            || (prose.id() < pasted.id()
                && lead::ends_in_colon(prose.text())
                && vocabulary.find(prose.text(), Class::PROMPT_LABEL).is_none());
        Some(if quotes && !addresses_model(pasted, vocabulary) { prose } else { pasted })
    }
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
    vocabulary.opening(head(opening(block).as_str(), 120), Class::ADDRESS).is_some()
}
