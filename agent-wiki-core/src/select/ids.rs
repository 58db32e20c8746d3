//! Where an id such as `ADR 7` or `KSK-481` is at home, as against where it is only mentioned.

use super::pieces::spaced;
use super::query::Query;
use crate::model::{BlockId, path};
use crate::note::{Block, BlockKind, Note};
use crate::text::head;

const NAMING_PROPERTIES: [&str; 9] =
    ["id", "uid", "key", "slug", "ticket", "issue", "number", "aliases", "alias"];
/// In bytes. An id stands at the start of a name.
const OPENING: usize = 80;

/// The block that opens the note, if one of the query's ids is the note's own.
pub(super) fn home_in(note: &Note, query: &Query) -> Option<BlockId> {
    if query.ids.is_empty() {
        return None;
    }
    // `adr/0007-sqlite.md` is ADR 7, and `tasks/12.md` is task 12.
    let folder = path::file_name(path::folder(note.path()));
    let filed = format!("{} {}", folder.strip_suffix('s').unwrap_or(folder), note.name());
    let properties =
        NAMING_PROPERTIES.iter().flat_map(|key| note.property(key)).map(String::as_str);
    let mut names = [note.name(), note.title(), &filed].into_iter().chain(properties);
    let first = note.blocks().find(|block| !block.text().is_empty())?;
    names.any(|name| opens_with_id(name, query)).then_some(first.id())
}

/// Whether the block is a heading, bullet or row that one of the query's ids opens.
pub(super) fn is_home(block: Block<'_>, query: &Query) -> bool {
    !query.ids.is_empty()
        && !matches!(block.kind(), BlockKind::Fence | BlockKind::Paragraph)
        && opens_with_id(block.text(), query)
}

fn opens_with_id(text: &str, query: &Query) -> bool {
    let opening = spaced(head(text, OPENING));
    query.ids.iter().any(|id| opening.starts_with(id))
}
