//! A briefing's last lines: what was left out, and how to get it.

use super::medium::{Medium, Writer};
use super::quotation::Quotation;
use super::section::Section;
use super::{PAGE, Reader};
use crate::markdown::link_to_page;
use crate::model::{Kind, Origin, Page};
use crate::views::pages::{SUMMARY_INDEX, index_path};

/// Pages that no count leads to, with the names that links give them.
const FURTHER_PAGES: [(&str, &str); 3] =
    [(SUMMARY_INDEX, "map of notes"), ("TIMELINE.md", "timeline"), ("TOPICS/index.md", "topics")];

/// With no lines `shown`, this is the longest closing possible.
pub(super) fn text(writer: Writer<'_>, shown: &[Quotation], lacks_captured: bool) -> String {
    let entries = || writer.project.entries().iter().filter(|it| it.origin == Origin::Stated);
    let left_out = |kind| {
        let shown = shown
            .iter()
            .filter(|it| it.kind == Some(kind) && it.section != Section::Captured)
            .count();
        entries()
            .filter(|it| it.kind == kind && it.validity.is_current())
            .count()
            .saturating_sub(shown)
    };
    let counted = |count: usize, [one, many]: [&str; 2]| {
        (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { many }))
    };
    let of_kind = |&kind: &Kind| {
        let words = counted(left_out(kind), nouns(kind))?;
        Some(if matches!(writer.medium, Medium::Page { .. }) {
            link_to_page(&words, PAGE, index_path(kind))
        } else {
            words
        })
    };
    let mut named: Vec<_> = if writer.is_terse {
        counted(Kind::ALL.iter().copied().map(left_out).sum(), ["current entry", "current entries"])
            .into_iter()
            .collect()
    } else {
        Kind::ALL.iter().filter_map(of_kind).collect()
    };
    named.extend(counted(
        entries().filter(|it| !it.validity.is_current()).count(),
        ["past entry", "past entries"],
    ));
    named.extend(lacks_captured.then(|| "captured entries".to_owned()));
    let more = how_to_get_more(writer);
    if named.is_empty() {
        format!("\n{more}\n")
    } else {
        format!("\nLeft out: {}. {more}\n", named.join(", "))
    }
}

fn nouns(kind: Kind) -> [&'static str; 2] {
    match kind {
        Kind::Decision => ["decision", "decisions"],
        Kind::Bug => ["open bug", "open bugs"],
        Kind::Architecture => ["architecture entry", "architecture entries"],
        Kind::Prompt => ["prompt or rule", "prompts and rules"],
        Kind::Question => ["open question", "open questions"],
    }
}

fn how_to_get_more(writer: Writer<'_>) -> String {
    let words = match (writer.medium, writer.is_terse) {
        (Medium::Page { .. }, true) => "The indexes beside this page have all.",
        (Medium::Page { others }, false) => return further_pages(others),
        (Medium::Text { reader: Reader::Shell, .. }, true) => {
            "More: `agent-wiki list`, `agent-wiki search`."
        }
        (Medium::Text { reader: Reader::Shell, .. }, false) => {
            "For more, with the folder above as `--source`: `agent-wiki search \"a question\"`, \
             `agent-wiki context --for \"a task or file\"`, `agent-wiki list --kind bug`."
        }
        (Medium::Text { reader: Reader::Mcp, .. }, true) => "More: the `list` and `search` tools.",
        (Medium::Text { reader: Reader::Mcp, .. }, false) => {
            "For more, the tools: `search`, `list`, `read_note`, and `context` with `for`."
        }
    };
    words.to_owned()
}

fn further_pages(others: &[Page]) -> String {
    let written = FURTHER_PAGES.iter().filter(|(path, _)| others.iter().any(|it| it.path == *path));
    let links: String =
        written.map(|(path, name)| format!(", the {}", link_to_page(name, PAGE, path))).collect();
    format!(
        "For more, see the indexes beside this page{links}, or run `agent-wiki search \"a question\"`."
    )
}
