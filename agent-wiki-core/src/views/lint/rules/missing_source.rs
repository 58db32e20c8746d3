//! A claim whose source is gone: `(src: raw/call.md)` in the text, or a `sources` property.

use crate::model::{Finding, Inline, NoteId, Severity, Style, path};
use crate::note::{BlockKind, Link, LinkForm, Note};
use crate::text::head;
use crate::views::lint::{LintRule, Survey, quoted};
use std::collections::BTreeSet;

pub(super) const RULE: LintRule = LintRule {
    name: "missing-source",
    severity: Severity::Warning,
    summary: "A `src:` or `sources` citation whose file is missing",
    check,
};

const DOCUMENTS: &[&str] =
    &["md", "markdown", "txt", "pdf", "html", "htm", "csv", "json", "docx", "pptx", "xlsx"];
const LONGEST_CITATION: usize = 400;
/// Where this many files are cited and none is here, the sources are kept somewhere else.
const KEPT_ELSEWHERE: usize = 5;

struct Citation<'a> {
    note: &'a Note,
    line: u32,
    file: &'a str,
    is_missing: bool,
}

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    let citations = survey.each_note(|id: NoteId, note| {
        let cite = |(line, file): (u32, _)| {
            let (form, target) = (LinkForm::Markdown, Box::from(file));
            let link =
                Link { form, target, fragment: None, definition: None, is_embed: false, line };
            let is_missing = survey.is_missing(survey.project.follow(id, &link), file);
            Citation { note, line, file, is_missing }
        };
        in_properties(note).chain(in_text(note)).map(cite).collect()
    });
    let files: BTreeSet<_> = citations.iter().map(|citation| citation.file).collect();
    if files.len() >= KEPT_ELSEWHERE && citations.iter().all(|citation| citation.is_missing) {
        return Vec::new();
    }
    let findings = citations.iter().filter(|it| it.is_missing).map(|citation| {
        let name = path::note_name(citation.file);
        let hint = match survey.suggestions().nearest(name) {
            Some(meant) if meant != citation.note.path() => format!("did you mean {meant}?"),
            _ => "restore the file, or cite another source".to_owned(),
        };
        let message = format!("the cited source {} is missing", quoted(citation.file));
        RULE.finding(citation.note.path(), message, hint).at(citation.line).on(citation.file)
    });
    findings.collect()
}

fn in_properties(note: &Note) -> impl Iterator<Item = (u32, &str)> {
    let cited = note.properties.iter().filter(|it| matches!(&*it.key, "sources" | "src"));
    cited.flat_map(move |property| {
        let below = note.source.split('\n').zip(1..).skip(property.line as usize - 1);
        let mut lines = below.take(property.values.len() + 1).peekable();
        property.values.iter().filter_map(move |value| {
            let file = file_in(value)?;
            while lines.next_if(|(text, _)| !text.contains(file)).is_some() {}
            Some((lines.peek().map_or(property.line, |&(_, line)| line), file))
        })
    })
}

fn in_text(note: &Note) -> impl Iterator<Item = (u32, &str)> {
    let may_cite = note.all_text().contains("src:");
    let blocks = note.blocks().take_while(move |_| may_cite);
    let prose = blocks.filter(|block| block.kind() != BlockKind::Fence);
    let lines = prose.flat_map(|block| block.inline().lines().zip(block.line()..));
    lines.flat_map(|(text, line)| cited_in(text).map(move |file| (line, file)))
}

fn cited_in(line: Inline<'_>) -> impl Iterator<Item = &str> {
    let text = line.as_str();
    let labels = text.match_indices("src:").filter(move |&(at, label)| {
        // A code span is an example, and a link is for the link rules to judge.
        let head = line.slice(at..text.ceil_char_boundary(at + label.len() + 2));
        let is_other = head.has_style_at(Style::Code, 0)
            || head.marks().any(|(style, _)| matches!(style, Style::Link(_)));
        !is_other && !text[..at].ends_with(char::is_alphanumeric)
    });
    labels.flat_map(move |(at, label)| {
        let rest = &text[at + label.len()..];
        let rest = head(rest, LONGEST_CITATION);
        until_closing(rest).split([';', ',']).filter_map(file_in)
    })
}

/// Up to the bracket that closes the citation, or the end of the line.
fn until_closing(text: &str) -> &str {
    let mut depth = 0;
    let end = text.find(|c| {
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        depth < 0
    });
    &text[..end.unwrap_or(text.len())]
}

/// The path of a document that opens `text`, without a page or line after it.
fn file_in(text: &str) -> Option<&str> {
    let text = text.trim_start_matches([' ', '`', '"']);
    let end = text.match_indices('.').find_map(|(dot, _)| {
        let extension = text[dot + 1..].split(|c: char| !c.is_alphanumeric()).next()?;
        let is_document = DOCUMENTS.iter().any(|known| known.eq_ignore_ascii_case(extension));
        is_document.then_some(dot + 1 + extension.len())
    })?;
    let file = &text[..end];
    let top = file.split('/').next().unwrap_or(file);
    let is_site = top != file && top.trim_start_matches('.').contains('.');
    let is_sentence = top.contains(' ') && top != file && !top.starts_with(char::is_uppercase);
    (!is_site && !is_sentence && !file.contains([':', '[', '`'])).then_some(file)
}
