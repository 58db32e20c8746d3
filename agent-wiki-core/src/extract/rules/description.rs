//! Architecture without a keyword heading: a map of files, or a paragraph that says what a piece
//! of code does.

use crate::extract::draft::Draft;
use crate::extract::reading::lead;
use crate::extract::scope::{Scope, Topic};
use crate::extract::section::Prose;
use crate::extract::verdict::Rule;
use crate::model::Kind;
use crate::note::{Block, BlockKind};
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
    let is_source = path.ends_with('/')
        || path.rsplit_once('.').is_some_and(|(_, it)| SOURCE_EXTENSIONS.contains(&it));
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
    let instructs = Class::COMMAND | Class::STEP | Class::ABOUT_THE_NOTE | Class::CONDITION;
    let addresses = crate::text::fold::words(text)
        .any(|word| ["you", "your", "please"].iter().any(|it| it.eq_ignore_ascii_case(word)));
    vocabulary.find(sentence, Class::STRUCTURE).is_some()
        && vocabulary.opening(sentence, instructs).is_none()
        && !addresses
}
