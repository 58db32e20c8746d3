//! Whether the part of a link after `#` names a heading or a block of its note.

use crate::note::{BOLD_HEADING, Block, BlockKind, LinkForm, Note};
use crate::text::fold::{fold_case, letters};
use rustc_hash::FxHashSet;

/// What Obsidian reads as a space when it compares headings.
const IGNORED_MARKS: &str = "!\"#$%&()*+,.:;<=>?@^`{|}~/[]\\";

/// The places in one note that a link can name.
pub(crate) struct Fragments {
    /// Headings as Obsidian compares them.
    headings: FxHashSet<String>,
    /// The letters and digits of headings, which every site's slugs keep.
    slugs: FxHashSet<String>,
    anchors: FxHashSet<String>,
}

impl Fragments {
    pub(crate) fn of(note: &Note) -> Self {
        let lines: Vec<_> = note.source.split('\n').collect();
        let mut anchors: FxHashSet<_> = note.anchors.iter().map(|it| fold_case(it)).collect();
        let mut spellings = Vec::new();
        for heading in headings(note) {
            // Obsidian compares a heading as it is typed, and GitHub as it is shown.
            let typed = lines.get(heading.line() as usize - 1).copied().unwrap_or_default();
            spellings.extend([heading.text(), typed.trim_start_matches(['-', ' ', '\t'])]);
        }
        spellings.extend(lines.iter().filter_map(|line| html_heading(line)));
        // A `^id` may end any line: it stays behind when someone adds a line to its bullet.
        let ids = lines.iter().filter_map(|line| line.trim_end().rsplit_once(" ^"));
        anchors.extend(ids.map(|(_, id)| fold_case(id)));
        Self {
            headings: spellings.iter().map(|it| as_obsidian(it)).collect(),
            slugs: spellings.iter().map(|it| letters(it)).collect(),
            anchors,
        }
    }

    /// `id` is written without its `^`.
    pub(crate) fn has_anchor(&self, id: &str) -> bool {
        self.anchors.contains(&fold_case(id))
    }

    pub(crate) fn has_heading(&self, fragment: &str, form: LinkForm) -> bool {
        let is_heading = |part: &str| self.headings.contains(&as_obsidian(part));
        fragment.starts_with("[^")
            || self.has_anchor(fragment)
            || is_heading(fragment)
            || fragment.split('#').filter(|part| !part.is_empty()).all(is_heading)
            || (form == LinkForm::Markdown && self.has_slug(fragment))
    }

    fn has_slug(&self, fragment: &str) -> bool {
        let slug = fragment.strip_prefix("user-content-").unwrap_or(fragment);
        let is_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        let repeated = slug.rsplit_once(['-', '_']).filter(|(_, count)| is_number(count));
        matches!(slug, "top" | "readme")
            || slug.strip_prefix('L').is_some_and(is_number)
            || slug.starts_with(":~:")
            || self.has_anchor(slug)
            || self.slugs.contains(&letters(slug))
            || repeated.is_some_and(|(first, _)| self.slugs.contains(&letters(first)))
    }
}

/// The real headings. A line in bold acts as one in the outline, but no link can name it.
pub(crate) fn headings(note: &Note) -> impl Iterator<Item = Block<'_>> {
    note.blocks().filter(
        |block| matches!(block.kind(), BlockKind::Heading { level } if level < BOLD_HEADING),
    )
}

fn as_obsidian(heading: &str) -> String {
    without_ignored_marks(&fold_case(heading))
}

/// A heading as Obsidian writes it in a link.
pub(crate) fn without_ignored_marks(heading: &str) -> String {
    let parts = heading.split(|c: char| c.is_whitespace() || IGNORED_MARKS.contains(c));
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

fn html_heading(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix("<h")?.strip_prefix(|c: char| c.is_ascii_digit())?;
    Some(rest.split_once('>')?.1.split_once("</h")?.0)
}
