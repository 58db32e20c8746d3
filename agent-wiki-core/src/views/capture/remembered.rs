//! The note for a fact or an answer that someone files on purpose.

use super::{chat, quote, said};
use crate::import::inbox::marker::short_hash;
use crate::import::inbox::{Draft, sections};
use crate::model::config::Config;
use crate::model::path::INBOX_FOLDER;
use crate::model::{Entry, Inline, Kind, Rich, Status, Style};
use crate::note::{Block, BlockKind, Note};
use crate::text::fold::{letters, slug};
use crate::vocabulary::Vocabulary;
use jiff::civil::Date;
use std::fmt::Write;

/// The size in bytes past which a text is refused.
pub const FACT_SIZE_LIMIT: usize = 1 << 20;
const LONGEST_TITLE: usize = 100;

/// What is to be remembered.
#[derive(Clone, Copy, Debug)]
pub struct Fact<'a> {
    /// Markdown.
    pub text: &'a str,
    /// The index that it belongs in. Without one, the text's own headings and labels decide.
    pub kind: Option<Kind>,
    /// Without one, the text's first sentence is the title.
    pub title: Option<&'a str>,
    /// The day on which it is filed.
    pub date: Date,
}

/// Why a text is not filed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FactError {
    /// It holds nothing but space and comments.
    #[error("there is no text to remember")]
    Empty,
    /// It would be skipped as a note, as a private one is.
    #[error("the text is marked private, or is no note")]
    NotANote,
    /// It holds our own output.
    #[error("the text holds a page that agent-wiki wrote; remember only what is new")]
    HoldsPage,
}

/// A fact as a note.
#[derive(Clone, Debug)]
pub struct Remembered {
    /// The note.
    pub draft: Draft,
    /// How many entries it adds to the indexes.
    pub entries: usize,
}

struct Line {
    kind: Kind,
    status: Option<Status>,
    text: String,
}

/// The text in `bytes`, in any encoding that a note may have. `None` if they are binary.
pub fn decode_fact(bytes: &[u8]) -> Option<String> {
    crate::note::decode::decode(bytes).map(|decoded| decoded.text.to_string())
}

/// Writes the note for a fact.
pub fn remember(fact: &Fact, config: &Config) -> Result<Remembered, FactError> {
    if said::without_our_pages(fact.text) != fact.text {
        return Err(FactError::HoldsPage);
    }
    let note = said::note(fact.text).ok_or(FactError::NotANote)?;
    let public = said::public(fact.text);
    if public.is_empty() {
        return Err(FactError::Empty);
    }
    // Reading it as Markdown would lose its HTML tags or what looks like properties.
    let tags = |text: &str| text.matches('<').count();
    let is_markdown = note.properties.is_empty() && tags(note.all_text()) >= tags(&public);
    let given_title = fact.title.map(said::public).filter(|title| !title.is_empty());

    let mut lines: Vec<Line> = match fact.kind {
        Some(kind) => {
            let texts = if is_markdown { statements(&note) } else { Vec::new() };
            let whole = || vec![quote::as_typed(public.split("\n\n").next().unwrap_or_default())];
            let texts = if texts.is_empty() { whole() } else { texts };
            let lead = given_title.as_deref().filter(|_| texts.len() == 1);
            let line = |text: &Rich| {
                let status = stated_status(kind, &quote::line(&note, text.inline()), config);
                Line { kind, status, text: quote::line(&note, with_lead(lead, text).inline()) }
            };
            texts.iter().map(line).collect()
        }
        None => {
            let stated = chat::entries(fact.text, &Vocabulary::configured(config));
            let (note, entries) = stated.ok_or(FactError::NotANote)?;
            let line = |it: &Entry| Line {
                kind: it.kind,
                status: it.status,
                text: quote::line(&note, it.text.inline()),
            };
            entries.iter().map(line).collect()
        }
    };
    lines.sort_by_key(|line| line.kind);

    let opening = note.blocks().map(Block::text).find(|text| is_markdown && !text.is_empty());
    let title = match &given_title {
        Some(title) => crate::markdown::escape_inline(quote::as_typed(title).inline()),
        None => quote::title(opening.unwrap_or(&public), LONGEST_TITLE),
    };
    let title = if title.is_empty() { "Remembered" } else { &title };
    let mut body = format!("# {title}\n\nRemembered on {}.\n", fact.date);
    for same in lines.chunk_by(|a, b| a.kind == b.kind) {
        let _ = writeln!(body, "\n## {}\n", sections::heading(same[0].kind));
        body.extend(same.iter().map(|line| sections::bullet(line.status, &line.text)));
    }
    let is_all_listed = is_markdown && statements(&note).len() == note.blocks().len();
    if fact.kind.is_none() || !is_all_listed {
        let quote = if is_markdown { quote::reply } else { quote::typed };
        let _ = write!(body, "\n## In full\n\n{}", quote(fact.text, usize::MAX));
    }

    let name = format!("{}-remembered-{}-{}", fact.date, slug(title), short_hash(&body, 8));
    let draft = Draft { path: format!("{INBOX_FOLDER}/{name}.md"), extent: None, body };
    Ok(Remembered { draft, entries: lines.len() })
}

/// Each item of a text that is a list; of any other text, the first paragraph.
fn statements(note: &Note) -> Vec<Rich> {
    let is_outermost =
        |block: &Block| !block.is_heading() && block.ancestors().all(Block::is_heading);
    let blocks = note.blocks().filter(is_outermost).filter(|block| !block.text().is_empty());
    let chosen: Vec<Block> = match blocks.clone().next() {
        Some(first) if first.is_item() => blocks.filter(|block| block.is_item()).collect(),
        _ => blocks.filter(|block| block.kind() == BlockKind::Paragraph).take(1).collect(),
    };
    chosen.into_iter().map(quote::with_its_list).collect()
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
    crate::extract::entries(&list, 0, config).iter().find(|entry| entry.kind == kind)?.status
}
