//! The note for a fact or an answer that someone files on purpose.

use super::target::{self, Citation, CitationError};
use super::{chat, literal, percents, quote, said};
use crate::import::inbox::marker::short_hash;
use crate::import::inbox::{Draft, EXCLUDED_INBOX, correction, sections};
use crate::model::config::Config;
use crate::model::path::{INBOX_FOLDER, OUTPUT_FOLDER};
use crate::model::{Entry, Inline, Kind, Origin, Place, Rich, Status, Style};
use crate::note::{Block, BlockKind, Note};
use crate::project::Project;
use crate::safety::idle_excludes;
use crate::text::fold::{letters, slug};
use crate::vocabulary::Vocabulary;
use jiff::civil::Date;
use std::fmt::Write;

/// The size in bytes past which a text is refused.
pub const FACT_SIZE_LIMIT: usize = 1 << 20;
const LONGEST_TITLE: usize = 100;
/// Each one is compared with every open bug, so a longer list of fixes closes no more.
const MOST_FIXES: usize = 100;

/// What is to be remembered.
#[derive(Clone, Copy, Debug)]
pub struct Fact<'a> {
    /// Markdown.
    pub text: &'a str,
    /// The index that it belongs in. Without one, the text's own headings and labels decide.
    pub kind: Option<Kind>,
    /// Without one, the text's first sentence is the title.
    pub title: Option<&'a str>,
    /// The entry that no longer holds.
    pub replaces: Option<&'a Citation>,
    /// The day on which it is filed.
    pub date: Date,
}

/// Why a text is not filed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FactError {
    /// It holds nothing but space and comments.
    #[error("there is no text to remember")]
    Empty,
    /// It is over [`FACT_SIZE_LIMIT`].
    #[error("the text to remember is larger than 1 MiB")]
    TooLarge,
    /// It would be skipped as a note, as a private one is.
    #[error("the text is marked private, or is no note")]
    NotANote,
    /// It holds our own output.
    #[error("the text holds a page that agent-wiki wrote; remember only what is new")]
    HoldsPage,
    /// Nobody can tell whether what follows is meant to be private.
    #[error("a %%, <!-- or <private> is never closed; close it, or put it in backticks")]
    OpenComment,
    /// The entry to replace was not found.
    #[error(transparent)]
    Citation(#[from] CitationError),
}

/// A fact as a note.
#[derive(Clone, Debug)]
pub struct Remembered {
    /// The note.
    pub draft: Draft,
    /// The entries that it corrects.
    pub replaces: Vec<Place>,
    /// What whoever files it should know, each as a sentence or two.
    pub remarks: Vec<String>,
}

/// An entry of the note.
struct Line {
    kind: Kind,
    status: Option<Status>,
    markdown: String,
    words: String,
}

/// The text in `bytes`, in any encoding that a note may have. `None` if they are binary.
pub fn decode_fact(bytes: &[u8]) -> Option<String> {
    crate::note::decode::decode(bytes).map(|decoded| decoded.text.to_string())
}

/// Writes the note for a fact.
pub fn remember(fact: &Fact, project: &Project) -> Result<Remembered, FactError> {
    let text = public_text(fact.text)?;
    let given_title = match fact.title.map(public_text) {
        None | Some(Err(FactError::Empty)) => None,
        Some(title) => Some(title?.split_whitespace().collect::<Vec<_>>().join(" ")),
    };
    let mut remarks = Vec::new();
    let pairs = [(Some(fact.text), Some(&*text)), (fact.title, given_title.as_deref())];
    if pairs.iter().any(|(a, b)| letters(a.unwrap_or("")) != letters(b.unwrap_or(""))) {
        let remark = "A comment, private text or a secret was left out. If that was no comment, \
            put its signs in backticks and remember it again.";
        remarks.push(remark.to_owned());
    }

    let markdown = literal::as_note(&text);
    let note = said::note(&markdown).ok_or(FactError::NotANote)?;
    let as_kind = |kind| lines_of_kind(kind, &note, &text, given_title.as_deref(), &project.config);
    let mut lines = fact.kind.map_or_else(|| stated_lines(&markdown, &project.config), as_kind);

    let replaced = match fact.replaces {
        Some(citation) => vec![target::cited(project, citation)?],
        None => called_fixed(&note, &lines, project, &mut remarks),
    };
    if let Some(first) = replaced.first().filter(|_| lines.is_empty()) {
        lines = as_kind(first.kind);
    }
    // What closes a bug or question tells how it ended, and opens no new one.
    let closes = |kind| matches!(kind, Kind::Bug | Kind::Question);
    if let ([old], [line]) = (&replaced[..], &mut lines[..])
        && closes(old.kind)
        && line.kind == old.kind
    {
        line.status = Some(Status::Resolved);
    }
    remarks.extend(replaced.iter().map(|entry| effect_on(entry)));
    if lines.is_empty() {
        remarks
            .push("It states no entry, so only search finds it. Give it a kind to list it.".into());
    }
    lines.sort_by_key(|line| line.kind);

    let title = match &given_title {
        Some(title) => crate::markdown::escape_inline(quote::as_typed(title).inline()),
        None => {
            let opening = note.blocks().map(Block::text).find(|words| !words.is_empty());
            quote::first_sentence(opening.unwrap_or(&text), LONGEST_TITLE)
        }
    };
    let title = if title.is_empty() { "Remembered" } else { &title };
    let body = body(title, fact.date, &target::fingerprints(project, &replaced), &lines, &text);
    let (date, hash) = (fact.date, short_hash(&body, 8));
    let named = |words: &str| format!("{INBOX_FOLDER}/{date}-remembered-{words}-{hash}.md");
    let mut draft = Draft { path: named(&slug(title)), extent: None, body };
    // A pattern such as `*draft*` is meant for handwritten notes, and may fit the title by chance.
    if draft.is_excluded_by(&project.config) {
        draft.path = named("fact");
    }
    remarks.extend(would_be_hidden(&draft, project).then(|| EXCLUDED_INBOX.to_owned()));
    Ok(Remembered {
        draft,
        replaces: replaced.iter().map(|entry| entry.place.clone()).collect(),
        remarks,
    })
}

/// A pattern such as `inbox` that matches nothing else is taken to mean our inbox.
fn would_be_hidden(draft: &Draft, project: &Project) -> bool {
    let path = format!("{OUTPUT_FOLDER}/{}", draft.path);
    let paths = project.surroundings.withheld.iter().chain([&path]);
    draft.is_excluded_by(&project.config)
        || idle_excludes(&project.config, &project.name, paths)
            .iter()
            .any(|it| it.meant.contains(&path))
}

fn public_text(text: &str) -> Result<String, FactError> {
    if text.len() > FACT_SIZE_LIMIT {
        return Err(FactError::TooLarge);
    }
    if said::without_our_pages(text) != text {
        return Err(FactError::HoldsPage);
    }
    said::note(text).ok_or(FactError::NotANote)?;
    let public = percents::public(text).map_err(|_| FactError::OpenComment)?;
    if public.is_empty() { Err(FactError::Empty) } else { Ok(public) }
}

fn body(title: &str, date: Date, replaced: &[String], lines: &[Line], text: &str) -> String {
    let mut body = format!("# {title}\n\n{}{date}.\n", sections::REMEMBERED_ON);
    if !replaced.is_empty() {
        let _ = writeln!(body, "\n{}", correction::paragraph(replaced));
    }
    for same in lines.chunk_by(|a, b| a.kind == b.kind) {
        let _ = writeln!(body, "\n## {}\n", sections::heading(same[0].kind));
        body.extend(same.iter().map(|line| sections::bullet(line.status, &line.markdown)));
    }
    let typed = text.lines().map(|line| literal::inline(line.strip_prefix("- ").unwrap_or(line)));
    if text.contains('\t') || !typed.eq(lines.iter().map(|line| &*line.markdown)) {
        let _ = write!(body, "\n## In full\n\n{}", literal::quote(text));
    }
    body
}

/// The entries that the text's own headings and labels state.
fn stated_lines(markdown: &str, config: &Config) -> Vec<Line> {
    let stated = chat::entries(markdown, &Vocabulary::configured(config));
    let Some((note, entries)) = stated else { return Vec::new() };
    let line = |entry: &Entry| Line {
        kind: entry.kind,
        status: entry.status,
        markdown: quote::line(&note, entry.text.inline()),
        words: entry.text().to_owned(),
    };
    entries.iter().map(line).collect()
}

/// Each item of a text that is a list; of any other text, the first paragraph.
fn lines_of_kind(
    kind: Kind,
    note: &Note,
    text: &str,
    title: Option<&str>,
    config: &Config,
) -> Vec<Line> {
    let is_outermost =
        |block: &Block| !block.is_heading() && block.ancestors().all(Block::is_heading);
    let blocks = note.blocks().filter(is_outermost).filter(|block| !block.text().is_empty());
    let chosen: Vec<Block> = match blocks.clone().next() {
        Some(first) if first.is_item() => blocks.filter(|block| block.is_item()).collect(),
        _ => blocks.filter(|block| block.kind() == BlockKind::Paragraph).take(1).collect(),
    };
    let mut texts: Vec<Rich> = chosen.into_iter().map(quote::with_its_list).collect();
    if texts.is_empty() {
        texts.push(quote::as_typed(text.split("\n\n").next().unwrap_or_default()));
    }
    let lead = title.filter(|_| texts.len() == 1);
    let line = |text: &Rich| Line {
        kind,
        status: stated_status(kind, &quote::line(note, text.inline()), config),
        markdown: quote::line(note, with_lead(lead, text).inline()),
        words: text.as_str().to_owned(),
    };
    texts.iter().map(line).collect()
}

/// Puts a title before the text, unless the text already says as much.
fn with_lead(title: Option<&str>, text: &Rich) -> Rich {
    let Some(title) = title.filter(|title| !letters(text.as_str()).contains(&letters(title)))
    else {
        return text.clone();
    };
    let mut whole = Rich::default();
    whole.push_styled(Style::Strong, Inline::plain(title));
    whole.push_str(if title.ends_with(['.', '?', '!', ':']) { " " } else { ": " });
    whole.push(text.inline());
    whole
}

/// The status that the same line would have in a handwritten list of its kind.
fn stated_status(kind: Kind, line: &str, config: &Config) -> Option<Status> {
    let list = said::note(&format!("## {}\n\n- {line}\n", sections::heading(kind)))?;
    let found = crate::standing::entries_of_loose_note(
        &list,
        &crate::vocabulary::Vocabulary::configured(config),
    );
    found.iter().find(|it| it.entry.kind == kind)?.entry.status
}

/// The open bugs and questions that the text calls fixed or answered, in their own words.
fn called_fixed<'a>(
    note: &Note,
    lines: &[Line],
    project: &'a Project,
    remarks: &mut Vec<String>,
) -> Vec<&'a Entry> {
    let prose = note.blocks().filter(|block| block.kind() != BlockKind::Fence);
    let labelled =
        prose.flat_map(|it| it.text().lines()).filter_map(sections::after_resolved_label);
    let resolved = lines.iter().filter(|line| line.status == Some(Status::Resolved));
    let mut fixed: Vec<&Entry> = Vec::new();
    for fix in labelled.chain(resolved.map(|line| &*line.words)).take(MOST_FIXES) {
        match target::worded_like(project, fix)[..] {
            [] => {}
            [entry] => fixed.push(entry),
            [one, other, ..] => remarks.push(format!(
                "The fix fits both {} and {}, so it closes neither. Name the one that it replaces.",
                cited(one),
                cited(other)
            )),
        }
    }
    remarks.dedup();
    fixed.sort_by_key(|entry| (entry.place.note, entry.place.line));
    fixed.dedup_by_key(|entry| (entry.place.note, entry.place.line));
    fixed
}

fn effect_on(entry: &Entry) -> String {
    let (kind, place) = (entry.kind, cited(entry));
    match entry.origin {
        Origin::Captured => format!("It retires the {kind} at {place}."),
        _ => format!(
            "The {kind} at {place} is handwritten, so it stays. It is shown with this report \
             until its owner edits it."
        ),
    }
}

fn cited(entry: &Entry) -> String {
    format!("{}:{}", entry.path(), entry.line())
}
