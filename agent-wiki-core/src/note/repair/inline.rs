//! Repairs within one line.

use crate::note::dialect::logseq;
use crate::note::line::code_span_length;
use std::borrow::Cow;

pub(super) fn repair(content: &str) -> Cow<'_, str> {
    let repaired = match content.as_bytes().first() {
        Some(b'[') => is_label_in_brackets(content).then(|| format!("\\{content}")),
        Some(b'*') => close_bold_lead(content),
        Some(b'{' | b'(') => logseq::embed(content),
        _ => None,
    };
    repaired.map_or(Cow::Borrowed(content), Cow::Owned)
}

/// `[BUG]: crash` would define a link and vanish. Foam's `[name]: note "Title"` is meant to.
fn is_label_in_brackets(content: &str) -> bool {
    let parts = content.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    parts.is_some_and(|(label, rest)| {
        let word = rest.strip_prefix(':').map(|it| it.trim().trim_end_matches('.'));
        let has_title = |it: &str| {
            it.split_once(' ').is_some_and(|(_, it)| it.starts_with('"') && it.ends_with('"'))
        };
        !label.starts_with(['^', '['])
            && !word.is_some_and(has_title)
            && word.is_some_and(|it| !it.is_empty() && !it.contains(['/', '.', '#', ':', '<']))
    })
}

/// CommonMark sees no bold in `**Fix: **retry` or in `**决定：**使用`.
fn close_bold_lead(content: &str) -> Option<String> {
    let (label, rest) = content.strip_prefix("**")?.split_once("**")?;
    let is_stuck =
        label.ends_with(|c: char| !c.is_alphanumeric()) && rest.starts_with(char::is_alphanumeric);
    let needs_repair = (is_stuck || label.ends_with(' ')) && !label.trim().is_empty();
    needs_repair.then(|| format!("**{}** {}", label.trim(), rest.trim_start()))
}

/// A `|` inside a wikilink or a code span would split the cell.
pub(super) fn protect_pipes(row: &str) -> String {
    let (mut out, mut rest) = (String::with_capacity(row.len()), row);
    while let Some(at) = rest.find(['`', '[']) {
        out.push_str(&rest[..at]);
        rest = &rest[at..];
        let length = if rest.starts_with('`') { code_span_length(rest) } else { link_length(rest) };
        for piece in rest[..length].split_inclusive('|') {
            match piece.strip_suffix('|').filter(|text| !text.ends_with('\\')) {
                Some(text) => out.extend([text, "\\|"]),
                None => out.push_str(piece),
            }
        }
        rest = &rest[length..];
    }
    out + rest
}

fn link_length(text: &str) -> usize {
    let inside = text.strip_prefix("[[").and_then(|rest| Some(&rest[..rest.find(['[', ']'])?]));
    inside.filter(|it| !it.contains(" | ")).map_or(1, |it| it.len() + 2)
}

pub(super) fn opens_html(content: &str) -> bool {
    let name = content.strip_prefix('<').map(|rest| rest.trim_start_matches('/'));
    name.is_some_and(|name| {
        let after = name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        after.len() < name.len()
            && (content.ends_with('>') || after.starts_with(' '))
            && !after.starts_with([':', '@', '.'])
            || name.starts_with("details>")
            || name.starts_with("div>")
    })
}

/// The line of dashes that goes under a table's header.
pub(super) fn divider_for(header: &str) -> String {
    let header = protect_pipes(header.trim()).replace("\\|", "");
    let inner = header.strip_prefix('|').unwrap_or(&header);
    "|-".repeat(inner.strip_suffix('|').unwrap_or(inner).split('|').count()) + "|"
}
