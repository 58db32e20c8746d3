//! A list or table that names source files and says what each is for.

use crate::note::Block;
use crate::text::dates::first_date;
use crate::text::head;

const SOURCE_EXTENSIONS: [&str; 22] = [
    "c", "cpp", "cs", "dart", "ex", "go", "h", "hpp", "java", "js", "jsx", "kt", "lua", "php",
    "py", "rb", "rs", "svelte", "swift", "ts", "tsx", "vue",
];

/// Whether it and a neighbour each name a source file or folder and say what it is for.
pub(super) fn is_in_file_map(block: Block<'_>) -> bool {
    let neighbours = || block.next_sibling().into_iter().chain(block.previous_sibling());
    maps_file(block.text()) && neighbours().any(|it| maps_file(it.text())) && !lists_changes(block)
}

pub(super) fn is_source_file(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(name, it)| {
        SOURCE_EXTENSIONS.contains(&it) && !(it == "js" && name.starts_with(char::is_uppercase))
    })
}

fn maps_file(text: &str) -> bool {
    let Some((path, rest)) = text.strip_prefix('`').and_then(|it| head(it, 200).split_once('`'))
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
pub(super) fn lists_changes(block: Block<'_>) -> bool {
    let mut above = block.ancestors().filter(|it| it.is_heading() || it.is_item());
    above.any(|it| {
        let text = head(it.text(), 120).to_lowercase();
        first_date(&text).is_some()
            || ["change", "modif", "task", "creat", "touch"].iter().any(|it| text.contains(it))
    })
}
