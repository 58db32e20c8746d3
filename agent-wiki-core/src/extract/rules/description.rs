//! Architecture without a keyword heading: a map of files, or a paragraph that says what a piece
//! of code does.

use crate::extract::draft::Draft;
use crate::extract::reading::lead;
use crate::extract::scope::{Scope, Topic};
use crate::extract::section::{Prose, is_prose, is_real_heading};
use crate::extract::verdict::Rule;
use crate::extract::wording::{self, Line};
use crate::model::Kind;
use crate::note::{Block, BlockKind};
use crate::text::fold;
use crate::text::sentences::sentence_ends;
use crate::vocabulary::{Class, Vocabulary};

const SOURCE_EXTENSIONS: [&str; 22] = [
    "c", "cpp", "cs", "dart", "ex", "go", "h", "hpp", "java", "js", "jsx", "kt", "lua", "php",
    "py", "rb", "rs", "svelte", "swift", "ts", "tsx", "vue",
];

pub(super) fn take<'a>(
    prose: &Prose<'a>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    if let Some(draft) = opening_of_part(prose, scope, vocabulary) {
        return Some(draft);
    }
    let takes = match prose.block.kind() {
        _ if scope.topic != Topic::Unknown => false,
        BlockKind::Paragraph => describes_code(prose.block, vocabulary),
        _ => prose.task().is_none() && is_in_file_map(prose.block),
    };
    takes.then(|| {
        Draft::of_prose(
            (Kind::Architecture, Rule::Description),
            prose,
            prose.words,
            scope,
            vocabulary,
        )
    })
}

/// The first words under a heading, where they say what a part is or does.
fn opening_of_part<'a>(
    prose: &Prose<'a>,
    scope: &Scope<'_>,
    vocabulary: &Vocabulary,
) -> Option<Draft<'a>> {
    let block = prose.block;
    let is_first = |it: &Block<'_>| is_real_heading(*it) && it.id() + 1 == block.id();
    let heading = block.parent().filter(is_first).filter(|_| scope.topic == Topic::Unknown)?;
    let body = heading.children().take(6).take_while(|it| is_prose(*it));
    if prose.task().is_some() || !describes_part(heading, body.clone(), vocabulary) {
        return None;
    }
    let mut line = Line::titled(lead::undated(heading.inline()).1);
    let is_short = |it: &Block<'_>| it.text().len() < wording::STATEMENT / 3;
    let shown = body.clone().position(|it| !is_short(&it)).map_or(usize::MAX, |at| at + 1);
    line.add_list(body.clone().take(shown), wording::LINE);
    let end_line = body.take(shown).last()?.end_line();
    Some(Draft {
        end_line,
        ..Draft::new(Kind::Architecture, Rule::Description, block, line.finish())
    })
}

fn describes_part<'a>(
    heading: Block<'a>,
    body: impl Iterator<Item = Block<'a>> + Clone,
    vocabulary: &Vocabulary,
) -> bool {
    let Some(first) = body.clone().next() else { return false };
    let (name, text) = (lead::head(heading.text(), 120), lead::head(first.text(), 600));
    let acts = |text| vocabulary.find(text, Class::STRUCTURE | Class::ACTION).is_some();
    let is_paragraph = first.kind() == BlockKind::Paragraph;
    let names_file = name.split([' ', '`', '(', ')']).any(is_source_file);
    let is_located = is_paragraph
        && text.lines().next().and_then(|it| it.split_once(": `")).is_some_and(|(label, path)| {
            !label.contains(' ') && path.split('`').next().is_some_and(is_source_file)
        });
    let names_part = || {
        let mut words = vocabulary.terms(name, Class::PART);
        words.by_ref().last().is_some_and(|it| it.class.has(Class::PART))
            && body.clone().any(|it| acts(lead::head(it.text(), 600)))
    };
    let says_what_code_does = || {
        let sentence = &text[..sentence_ends(text).next().unwrap_or(text.len())];
        text.contains('`') && acts(sentence)
    };
    let is_described =
        is_located && text.len() < 100 && body.clone().any(|it| acts(lead::head(it.text(), 600)))
            || names_file && is_paragraph && text.len() > 60
            || is_paragraph && (says_what_code_does() || defines_part(text, vocabulary))
            || names_part();
    let is_about_else = Class::ASIDE | Class::HOW_TO | Class::SYMPTOM | Class::CONTEXT;
    is_described
        && vocabulary.find(name, is_about_else).is_none()
        && !lists_changes(first)
        && !body.clone().any(|it| is_told_or_done(it, vocabulary))
        && !heading
            .children()
            .take(6)
            .any(|it| ["bash", "sh", "shell", "console"].contains(&it.label()))
}

/// "The poller is a small daemon that…"
fn defines_part(text: &str, vocabulary: &Vocabulary) -> bool {
    let Some(verb) = vocabulary.find(lead::head(text, 48), Class::DEFINITION) else { return false };
    vocabulary.find(lead::head(&text[verb.range.end..], 48), Class::PART).is_some()
}

/// An instruction, or a line in a log of changes.
fn is_told_or_done(block: Block<'_>, vocabulary: &Vocabulary) -> bool {
    let text = lead::head(block.text(), 1200);
    let instructs = Class::COMMAND | Class::STEP | Class::ABOUT_THE_NOTE | Class::CONDITION;
    let mut words = fold::words(text);
    text.starts_with('✅')
        || fold::words(text).next().is_some_and(|it| it.ends_with("ed"))
        || words
            .any(|word| ["you", "your", "please"].iter().any(|it| it.eq_ignore_ascii_case(word)))
        || vocabulary.opening(text, instructs).is_some()
}

fn is_source_file(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(name, it)| {
        SOURCE_EXTENSIONS.contains(&it) && !(it == "js" && name.starts_with(char::is_uppercase))
    })
}

/// Whether it and a neighbour each name a source file or folder and say what it is for.
pub(crate) fn is_in_file_map(block: Block<'_>) -> bool {
    let neighbours = || block.next_sibling().into_iter().chain(block.previous_sibling());
    maps_file(block.text()) && neighbours().any(|it| maps_file(it.text())) && !lists_changes(block)
}

fn maps_file(text: &str) -> bool {
    let Some((path, rest)) =
        text.strip_prefix('`').and_then(|it| lead::head(it, 200).split_once('`'))
    else {
        return false;
    };
    let is_source = path.ends_with('/') || is_source_file(path);
    let purpose = rest
        .trim_start()
        .strip_prefix([':', '：', '—', '–', '-', '|'])
        .unwrap_or_default()
        .trim_start();
    let verb = purpose.split([' ', ':', '|']).next().unwrap_or_default().to_lowercase();
    let is_change = verb.ends_with("ed")
        || ["add", "create", "modify", "new", "update", "fix", "remove", "delete"]
            .contains(&verb.as_str());
    is_source && !path.contains(' ') && purpose.len() > 8 && !is_change
}

/// A log's "Files changed" looks like a map, but stands under a date or a task.
fn lists_changes(block: Block<'_>) -> bool {
    let mut above = block.ancestors().filter(|it| it.is_heading() || it.is_item());
    above.any(|it| {
        let text = lead::head(it.text(), 120).to_lowercase();
        crate::text::dates::first_date(&text).is_some()
            || ["change", "modif", "task", "creat", "touch"].iter().any(|it| text.contains(it))
    })
}

/// Whether its first sentence says what the code uses, stores or provides, and is no instruction.
fn describes_code(block: Block<'_>, vocabulary: &Vocabulary) -> bool {
    const SHORTEST: usize = 100;
    let text = lead::head(block.text(), 1200);
    if text.len() < SHORTEST || !text.contains('`') || lead::ends_in_colon(text) {
        return false;
    }
    let sentence = &text[..sentence_ends(text).next().unwrap_or(text.len())];
    vocabulary.find(sentence, Class::STRUCTURE).is_some() && !is_told_or_done(block, vocabulary)
}
