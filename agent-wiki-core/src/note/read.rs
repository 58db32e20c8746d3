//! The steps from a file's bytes to a note.

use super::dialect::{self, Dialect, logseq};
use super::directive::{Directive, Order, orders};
use super::properties::Header;
use super::{
    Block, BlockKind, NOTE_SIZE_LIMIT, Note, Skip, conflict, decode, hide, outline, repair,
};
use crate::markdown::marker;
use crate::model::{Finding, Inline, Origin, path};
use crate::text::fold::{letters, nfc};
use crate::text::{redact, sentences::shorten};
use std::borrow::Cow;

const MOST_LINES: usize = 1_000_000;
const MOST_MARKS: usize = 4_000_000;
const LONGEST_TITLE: usize = 200;

pub(super) fn read(path: &str, bytes: &[u8]) -> Result<Note, Skip> {
    if bytes.len() > NOTE_SIZE_LIMIT {
        return Err(Skip::TooLarge);
    }
    let decoded = decode::decode(bytes).ok_or(Skip::Binary)?;
    if marker::is_generated(&decoded.text) {
        return Err(Skip::Generated);
    }
    // A note that is too dense to parse is private whole where any block of it is.
    let is_too_dense = is_too_dense(&decoded.text);
    let outline = |text| parse(path, if is_too_dense { String::new() } else { text });
    let visible = hide::hide(&decoded.text, outline).ok_or(Skip::Private)?;
    if is_too_dense {
        return Err(Skip::TooDense);
    }
    let is_unknown = |it: &&Directive| orders(&it.words).any(|order| order == Order::Unknown);
    let unknown = visible.directives.iter().find(is_unknown).map(|it| it.line);
    let mut source = visible.text.into_owned();
    source.truncate(without_drawing(&source)?.len());
    let (redacted, secrets) = redact::redact_and_report(&source);
    if let Cow::Owned(redacted) = redacted {
        source = redacted;
    }
    let mut note = Note {
        directives: visible.directives,
        key_rules: visible.key_rules,
        is_filed: marker::is_filed(&decoded.text, path::origin(path)),
        secrets,
        ..parse(&nfc(path), source)
    };
    if note.is_filed {
        note.origin = Origin::Captured;
    }
    note.warnings.extend(decoded.warning(&note.path));
    if let Some(line) = unknown {
        let message =
            "an agent-wiki comment has a word that is no kind or status, and does nothing";
        note.warnings.push(Finding::warning("unknown-directive", &note.path, message).at(line));
    }
    if let Some(line) = visible.unclosed {
        let message = "a comment never closes, so the text after it is hidden";
        note.warnings.push(Finding::warning("unclosed-comment", &note.path, message).at(line));
    }
    Ok(note)
}

/// Memory goes by blocks and spans, not bytes: 16 MiB of one-letter bullets or links would take
/// gigabytes.
fn is_too_dense(text: &str) -> bool {
    let mut marks = text.bytes().filter(|byte| b"*_[|>-+`".contains(byte));
    text.len() > MOST_LINES
        && (text.lines().nth(MOST_LINES).is_some() || marks.nth(MOST_MARKS).is_some())
}

/// Loose text, such as a prompt, without what a note would hide, and without secrets and control
/// characters. It is empty if the text says that all of it is private.
pub(crate) fn without_private_text(text: &str) -> String {
    let text = decode::clean(text);
    let visible = hide::hide(&text, |text| parse("", text)).unwrap_or_default();
    redact::redact(&visible.text).into_owned()
}

/// A note from text that is already clean, hidden and redacted.
pub(super) fn parse(path: &str, mut source: String) -> Note {
    let settled = conflict::leave_out(&source);
    let text = settled.as_ref().map_or(&source, |it| &it.text);
    let header = Header::of(text);
    let (properties, fault) = header.read();
    let repaired = as_commonmark(path, text, header.body);
    let parsed =
        outline::parse(&repaired, outline::property_links(header.yaml(), header.first_line));

    let mut warnings = Vec::new();
    if let Some(settled) = &settled {
        let message = "a merge conflict is not resolved, so both of its sides are left out";
        let hint = "keep what is right, and delete the lines of <<<<<<<, ======= and >>>>>>>";
        let warning = Finding::warning("merge-conflict", path, message);
        warnings.push(warning.at(settled.line).with_hint(hint));
    }
    if let Some(fault) = fault {
        warnings.push(Finding::warning("broken-properties", path, fault).at(header.first_line));
    }
    if let Some(line) = repaired.unclosed_fence {
        let message = "a code fence never closes, so what follows is read as text";
        warnings.push(Finding::warning("unclosed-fence", path, message).at(line));
    }
    source.shrink_to_fit();
    let mut note = Note {
        path: path.into(),
        origin: path::origin(path),
        title: String::new(),
        title_block: None,
        source,
        properties,
        links: parsed.links,
        anchors: parsed.anchors,
        directives: Vec::new(),
        key_rules: None,
        is_filed: false,
        secrets: Vec::new(),
        page_starts: Vec::new(),
        warnings,
        outline: parsed.outline,
    };
    note.title_block = opening_heading(&note).map(Block::id);
    note.title = title(&note);
    note
}

/// Repairing notices the lines of another dialect, so a plain note is gone through only once.
fn as_commonmark(path: &str, text: &str, body: usize) -> repair::Repaired {
    let repaired = repair::repair(text, body);
    match repaired.dialect.max(Dialect::of_file(path)) {
        Dialect::Plain => repaired,
        other => repair::repair(&dialect::translate(text, body, other), body),
    }
}

/// Logos, badges and Logseq's properties may stand above it.
fn opening_heading(note: &Note) -> Option<Block<'_>> {
    let is_field = |block: &Block<'_>| note.properties.iter().any(|it| it.line == block.line());
    let first = note.blocks().find(|block| !block.text().is_empty() && !is_field(block))?;
    // Below a `title` property, level-one headings may be the sections: Context, Decision.
    let is_section = || {
        let title = note.property("title").first().filter(|it| !it.contains(['{', '<']));
        let sibling = first.next_sibling().filter(|it| it.is_heading());
        title.zip(sibling).is_some_and(|(title, _)| {
            let (title, heading) = (letters(title), letters(first.text()));
            !title.contains(&heading) && !heading.contains(&title)
        })
    };
    (first.kind() == BlockKind::Heading { level: 1 } && !is_section()).then_some(first)
}

fn title(note: &Note) -> String {
    let property = note.property("title").first().map(String::as_str);
    let heading = note.title_block.map(|id| note.block(id).text());
    let titles = [property, heading].into_iter().flatten();
    let mut titles = titles
        .filter(|title| !title.contains("{{") && !title.contains("<%"))
        .map(|title| shorten(Inline::plain(title), LONGEST_TITLE).as_str().to_owned());
    let title = titles.find(|title| !title.is_empty()).or_else(|| logseq::page_name(&note.path));
    title.unwrap_or_else(|| note.name().to_owned())
}

/// Excalidraw keeps a drawing's data, which can be megabytes, after any prose.
fn without_drawing(text: &str) -> Result<&str, Skip> {
    const SECTIONS: &[&str] = &["# Excalidraw Data", "# Text Elements", "# Drawing"];
    const KEY: &str = "excalidraw-plugin";
    let header = text.contains(KEY).then(|| Header::of(text));
    let Some(header) = header.filter(|header| header.text.contains(KEY)) else { return Ok(text) };
    let end = SECTIONS.iter().filter_map(|it| text[header.body..].find(it)).min();
    let kept = text[..end.map_or(text.len(), |end| header.body + end)].trim_end_matches('#');
    let is_prose = |line: &str| !line.trim().is_empty() && !line.contains("EXCALIDRAW VIEW");
    let body = kept.get(header.body..).unwrap_or("");
    if body.lines().any(is_prose) { Ok(kept) } else { Err(Skip::Drawing) }
}
