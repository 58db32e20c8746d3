//! Architecture without a keyword heading: a map of files, or a paragraph that says what a piece
//! of code does.

use super::file_map::{is_in_file_map, is_source_file, lists_changes};
use crate::extract::draft::Draft;
use crate::extract::reading::lead;
use crate::extract::scope::{Scope, Topic};
use crate::extract::section::{Prose, is_prose, is_real_heading};
use crate::extract::verdict::Rule;
use crate::extract::wording::{self, Line};
use crate::model::Kind;
use crate::note::{Block, BlockKind};
use crate::text::fold;
use crate::text::head;
use crate::text::sentences::sentence_ends;
use crate::vocabulary::{Class, Vocabulary};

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
    mut body: impl Iterator<Item = Block<'a>> + Clone,
    vocabulary: &Vocabulary,
) -> bool {
    const SHELLS: [&str; 4] = ["bash", "sh", "shell", "console"];
    let Some(first) = body.clone().next() else { return false };
    let (name, text) = (head(heading.text(), 120), head(first.text(), 600));
    let acts = |text| vocabulary.find(text, Class::STRUCTURE | Class::ACTION).is_some();
    let is_opening = first.kind() == BlockKind::Paragraph
        && ((text.contains('`') && acts(first_sentence(text)))
            || defines_part(text, vocabulary)
            || (text.len() > 60 && name.split([' ', '`', '(', ')']).any(is_source_file)));
    let is_part = || vocabulary.closing(name, Class::PART).is_some() || gives_file(text);
    let is_about_else = Class::ASIDE | Class::HOW_TO | Class::SYMPTOM | Class::CONTEXT;
    (is_opening || (is_part() && body.clone().any(|it| acts(head(it.text(), 600)))))
        && vocabulary.find(name, is_about_else).is_none()
        && !lists_changes(first)
        && !body.any(|it| is_told_or_done(it, vocabulary))
        && !heading.children().take(6).any(|it| SHELLS.contains(&it.label()))
}

/// `` File: `src/poller.rs` ``
fn gives_file(text: &str) -> bool {
    head(text, 100).split_once(": `").is_some_and(|(label, path)| {
        !label.contains(' ') && path.split('`').next().is_some_and(is_source_file)
    })
}

fn first_sentence(text: &str) -> &str {
    &text[..sentence_ends(text).next().unwrap_or(text.len())]
}

/// "The poller is a small daemon that…"
fn defines_part(text: &str, vocabulary: &Vocabulary) -> bool {
    let Some(verb) = vocabulary.find(head(text, 48), Class::DEFINITION) else { return false };
    vocabulary.find(head(&text[verb.range.end..], 48), Class::PART).is_some()
}

/// An instruction, or a line in a log of changes.
fn is_told_or_done(block: Block<'_>, vocabulary: &Vocabulary) -> bool {
    let text = head(block.text(), 1200);
    let instructs = Class::COMMAND | Class::STEP | Class::ABOUT_THE_NOTE | Class::CONDITION;
    let is_address =
        |word: &str| ["you", "your", "please"].iter().any(|it| it.eq_ignore_ascii_case(word));
    text.starts_with('✅')
        || fold::words(text).next().is_some_and(|it| it.ends_with("ed"))
        || fold::words(text).any(is_address)
        || vocabulary.opening(text, instructs).is_some()
}

/// Whether its first sentence says what the code uses, stores or provides, and is no instruction.
fn describes_code(block: Block<'_>, vocabulary: &Vocabulary) -> bool {
    const SHORTEST: usize = 100;
    let text = head(block.text(), 1200);
    if text.len() < SHORTEST || !text.contains('`') || lead::ends_in_colon(text) {
        return false;
    }
    vocabulary.find(first_sentence(text), Class::STRUCTURE).is_some()
        && !is_told_or_done(block, vocabulary)
}
