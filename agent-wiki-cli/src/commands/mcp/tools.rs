//! The tools: their arguments, and their answers from the notes as they are now.
//!
//! The schemas are written out. Derived ones are twice as long, in every agent's context, and
//! allow `null` in a way that not every host accepts.

use std::num::NonZeroUsize;

use agent_wiki_core::{
    ContextOptions, Filter, Kind, Origin, Project, ReadOptions, Reader, Standing, Status,
};
use camino::Utf8Path;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::args::SourceArgs;
use crate::commands::filter::FilterArgs;
use crate::commands::list;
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
        let options = ContextOptions::new().source(source.path.as_str()).reader(Reader::Mcp);
        let options = options.task(task.as_deref().unwrap_or_default());
        let options =
            self.budget.map(usize::from).into_iter().fold(options, ContextOptions::budget);
        let text = project.context(&options).text;
        if text.is_empty() {
            Err(Error::usage("`budget` is too small for a line"))
        } else {
            Ok(text)
        }
    }
}

/// The arguments that narrow `search` and `list`.
#[derive(Deserialize)]
struct FilterCall {
    kind: Option<Kind>,
    status: Option<Status>,
    standing: Option<Standing>,
    origin: Option<Origin>,
    path: Option<String>,
    tag: Option<String>,
    since: Option<String>,
}

impl FilterCall {
    /// A tool's own `properties`, and these.
    fn added_to(mut properties: Value) -> Value {
        properties["kind"] = json!({"type": "string", "enum": Kind::ALL});
        properties["status"] = json!({"type": "string", "enum": Status::ALL});
        properties["standing"] = json!({"type": "string", "enum": Standing::ALL});
        properties["origin"] = json!({"type": "string", "enum": Origin::ALL});
        properties["path"] = json!({"type": "string", "description": "A note, folder or glob"});
        properties["tag"] = json!({"type": "string"});
        properties["since"] = json!({"type": "string", "description": "YYYY-MM-DD"});
        properties
    }

    fn filter(&self) -> Result<Filter> {
        // Models fill in an argument that they do not need with an empty string.
        let given = |text: &Option<String>| text.clone().filter(|it| !it.trim().is_empty());
        let args = FilterArgs {
            kinds: self.kind.into_iter().collect(),
            statuses: self.status.into_iter().collect(),
            standings: self.standing.into_iter().collect(),
            origins: self.origin.into_iter().collect(),
            paths: given(&self.path).into_iter().collect(),
            tags: given(&self.tag).into_iter().collect(),
            since: given(&self.since),
        };
        args.filter()
    }
}

#[derive(Deserialize)]
pub(super) struct SearchCall {
    query: String,
    #[serde(flatten)]
    filter: FilterCall,
    limit: Option<NonZeroUsize>,
}

impl SearchCall {
    pub(super) fn schema() -> Value {
        let properties = FilterCall::added_to(json!({
            "query": {"type": "string", "description": "A question, words or a \"phrase\""},
            "limit": {"type": "integer", "minimum": 1},
        }));
        json!({"type": "object", "properties": properties, "required": ["query"]})
    }

    pub(super) fn answer(&self, args: &SourceArgs) -> Result<String> {
        /// More than fit in a reply.
        const MOST_RESULTS: usize = 200;
        if self.query.trim().is_empty() {
            return Err(Error::usage("`query` is empty"));
        }
        let (_, project) = open(args, Documents::Convert)?;
        let limit = self.limit.map_or(DEFAULT_RESULTS, usize::from).min(MOST_RESULTS);
        let mut found = project.search(&self.query, &self.filter.filter()?, limit);
        let mut closing = "";
        while found.to_text().len() > REPLY_BYTES && found.results.pop().is_some() {
            closing = "\nMore results did not fit; narrow the query, or give a filter.";
        }
        Ok(found.to_text() + closing + &project.gap_notice())
    }
}

#[derive(Deserialize)]
pub(super) struct ListCall {
    #[serde(flatten)]
    filter: FilterCall,
    offset: Option<usize>,
}

impl ListCall {
    pub(super) fn schema() -> Value {
        let properties = FilterCall::added_to(json!({"offset": {"type": "integer"}}));
        json!({"type": "object", "properties": properties})
    }

    pub(super) fn answer(&self, args: &SourceArgs) -> Result<String> {
        let (_, project) = open(args, Documents::Leave)?;
        let entries = project.list(&self.filter.filter()?);
        let (mut text, notice) = (String::new(), project.gap_notice());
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
        let options = ReadOptions::new().heading(self.heading.as_deref().unwrap_or_default());
        let options = options.lines(self.line, self.end_line);
        project
            .read_note(inside.map_or(&*self.path, Utf8Path::as_str), &options)
            .map_err(|error| Error::usage(format!("{error}{}", project.gap_notice())))
    }
}

/// Locates and reads the project anew, so that an edit to a note or to `exclude` counts at once.
fn open(args: &SourceArgs, documents: Documents) -> Result<(Source, Project)> {
    let source = locate::source(args)?;
    source.check_vault_was_not_meant()?;
    let project = load(&source, documents)?.project;
    Ok((source, project))
}
