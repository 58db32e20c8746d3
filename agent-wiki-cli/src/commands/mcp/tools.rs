//! The tools: their arguments, and their answers from the notes as they are now.
//!
//! The schemas are written out. Derived ones are twice as long, in every agent's context, and
//! allow `null` in a way that not every host accepts.

use std::num::NonZeroUsize;

use agent_wiki_core::internal::{
    ContextRequest, ReadRequest, Reader, SearchRequest, context, gap_notice, read_note, search,
};
use agent_wiki_core::{Kind, Project, Status};
use camino::Utf8Path;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::args::SourceArgs;
use crate::commands::list::{self, Filter};
use crate::error::{Error, Result};
use crate::load::{Documents, load};
use crate::locate::{self, Source};

/// Codex may cut a result at 10,000 bytes.
const REPLY_BYTES: usize = 9_000;
const DEFAULT_RESULTS: usize = 8;

#[derive(Deserialize)]
pub(super) struct ContextCall {
    #[serde(rename = "for")]
    task: Option<String>,
    budget: Option<NonZeroUsize>,
}

impl ContextCall {
    pub(super) fn schema() -> Value {
        let properties = json!({
            "for": {"type": "string", "description": "A task in words, or a file's path"},
            "budget": {"type": "integer", "minimum": 1, "description": "Tokens; usually 2000"},
        });
        json!({"type": "object", "properties": properties})
    }

    pub(super) fn answer(&self, args: &SourceArgs) -> Result<String> {
        let (source, project) = open(args, Documents::Leave)?;
        let task = self.task.as_deref().map(locate::shortened_task);
        let request = ContextRequest {
            budget: self.budget.map(usize::from),
            task: task.as_deref().filter(|task| !task.trim().is_empty()),
            folder: source.path.as_str(),
            reader: Reader::Mcp,
            loaded: &[],
        };
        let text = context(&project, &request).text;
        if text.is_empty() {
            Err(Error::usage("`budget` is too small for a line"))
        } else {
            Ok(text)
        }
    }
}

#[derive(Deserialize)]
pub(super) struct SearchCall {
    query: String,
    kind: Option<Kind>,
    status: Option<Status>,
    limit: Option<NonZeroUsize>,
}

impl SearchCall {
    pub(super) fn schema() -> Value {
        let properties = json!({
            "query": {"type": "string", "description": "A question, words or a \"phrase\""},
            "kind": {"type": "string", "enum": Kind::ALL},
            "status": {"type": "string", "enum": Status::ALL},
            "limit": {"type": "integer", "minimum": 1},
        });
        json!({"type": "object", "properties": properties, "required": ["query"]})
    }

    pub(super) fn answer(&self, args: &SourceArgs) -> Result<String> {
        /// More than fit in a reply.
        const MOST_RESULTS: usize = 200;
        if self.query.trim().is_empty() {
            return Err(Error::usage("`query` is empty"));
        }
        let (_, project) = open(args, Documents::Convert)?;
        let request = SearchRequest {
            query: &self.query,
            kinds: self.kind.as_slice(),
            statuses: self.status.as_slice(),
            limit: self.limit.map_or(DEFAULT_RESULTS, usize::from).min(MOST_RESULTS),
        };
        let mut found = search(&project, &request);
        let mut closing = "";
        while found.to_text().len() > REPLY_BYTES && found.results.pop().is_some() {
            closing = "\nMore results did not fit; narrow the query, or give a kind or status.";
        }
        Ok(found.to_text() + closing + &gap_notice(&project))
    }
}

#[derive(Deserialize)]
pub(super) struct ListCall {
    kind: Option<Kind>,
    status: Option<Status>,
    since: Option<String>,
    offset: Option<usize>,
}

impl ListCall {
    pub(super) fn schema() -> Value {
        let properties = json!({
            "kind": {"type": "string", "enum": Kind::ALL},
            "status": {"type": "string", "enum": Status::ALL},
            "since": {"type": "string", "description": "YYYY-MM-DD"},
            "offset": {"type": "integer"},
        });
        json!({"type": "object", "properties": properties})
    }

    pub(super) fn answer(&self, args: &SourceArgs) -> Result<String> {
        let since = self.since.as_deref().map(list::parse_since).transpose();
        let filter = Filter {
            kinds: self.kind.into_iter().collect(),
            statuses: self.status.into_iter().collect(),
            since: since.map_err(|advice| Error::usage(format!("`since`: {advice}")))?,
        };
        let (_, project) = open(args, Documents::Leave)?;
        let entries = filter.select(&project);
        let (mut text, notice) = (String::new(), gap_notice(&project));
        for (offset, entry) in entries.iter().enumerate().skip(self.offset.unwrap_or(0)) {
            let line = list::line(entry);
            if !text.is_empty() && text.len() + line.len() > REPLY_BYTES {
                let rest = entries.len() - offset;
                return Ok(format!("{text}\n{rest} more: ask again with offset={offset}.{notice}"));
            }
            text.push_str(&line[..line.floor_char_boundary(REPLY_BYTES)]);
        }
        if text.is_empty() {
            let (matching, all) = (entries.len(), project.entries().len());
            text = format!("Nothing to list: {matching} of the project's {all} entries match.");
        }
        Ok(text + &notice)
    }
}

#[derive(Deserialize)]
pub(super) struct ReadCall {
    path: String,
    heading: Option<String>,
    line: Option<u32>,
    end_line: Option<u32>,
}

impl ReadCall {
    pub(super) fn schema() -> Value {
        let properties = json!({
            "path": {"type": "string", "description": "As it was cited"},
            "heading": {"type": "string"},
            "line": {"type": "integer"},
            "end_line": {"type": "integer"},
        });
        json!({"type": "object", "properties": properties, "required": ["path"]})
    }

    /// The path is only ever compared with those of the project's notes, never opened.
    pub(super) fn answer(&self, args: &SourceArgs) -> Result<String> {
        let documents =
            if self.path.contains(".md") { Documents::Leave } else { Documents::Convert };
        let (source, project) = open(args, documents)?;
        let inside = Utf8Path::new(&self.path).strip_prefix(&source.path);
        let request = ReadRequest {
            path: inside.map_or(&*self.path, Utf8Path::as_str),
            heading: self.heading.as_deref().filter(|heading| !heading.trim().is_empty()),
            line: self.line,
            end_line: self.end_line,
        };
        read_note(&project, &request)
            .map_err(|error| Error::usage(format!("{error}{}", gap_notice(&project))))
    }
}

/// Locates and reads the project anew, so that an edit to a note or to `exclude` counts at once.
fn open(args: &SourceArgs, documents: Documents) -> Result<(Source, Project)> {
    let source = locate::source(args)?;
    source.check_vault_was_not_meant()?;
    let project = load(&source, documents)?.project;
    Ok((source, project))
}
