//! What an agent should know, within a budget.

mod briefing;
mod choice;
mod closing;
mod further;
mod medium;
mod quotation;
mod section;
mod task;

pub(crate) use briefing::{Briefed, briefed};
#[cfg(any(test, feature = "fitting"))]
pub(crate) use quotation::quotation;

use crate::markdown::marker;
use crate::model::Page;
use crate::project::Project;
use crate::project::gaps::gap_notice;
use crate::text::head;
use medium::Medium;
use serde::Serialize;

const PAGE: &str = "AGENT_CONTEXT.md";
/// A budget counts this many bytes of UTF-8 as a token.
const BYTES_PER_TOKEN: usize = 4;
/// In a budget of fewer bytes, our own sentences take their short form.
const TERSE_BELOW: usize = 3000;

/// What context is wanted.
#[derive(Clone, Copy, Debug)]
pub struct ContextRequest<'a> {
    /// In tokens. `None` stands for the project's configured budget.
    pub budget: Option<usize>,
    /// A task or a file's path, to get only what bears on it.
    pub task: Option<&'a str>,
    /// The folder that citations are relative to.
    pub folder: &'a str,
    /// Who reads it, and so how they can ask for more.
    pub reader: Reader,
    /// The paths of notes that the reader has loaded already. A briefing leaves out what they say.
    pub loaded: &'a [String],
}

/// How the reader of a context reaches agent-wiki.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    /// By running commands.
    Shell,
    /// By calling the MCP server's tools.
    Mcp,
}

/// The context, as text for an agent.
#[derive(Clone, Debug, Serialize)]
pub struct Context {
    /// Never more than the budget.
    pub text: String,
    /// What the text takes of the budget.
    pub tokens: usize,
    /// In tokens.
    pub budget: usize,
    /// The folder that citations are relative to.
    pub source: String,
    /// Its quotations, in order.
    pub items: Vec<Item>,
}

/// One quotation of a context.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Item {
    /// Such as `purpose`, `rules` or `bugs`.
    pub section: &'static str,
    /// Exactly as it stands in the context's text.
    pub text: String,
    /// The note, relative to the source.
    pub path: String,
    /// The first line, 1-based.
    pub line: u32,
    /// The last line, inclusive.
    pub end_line: u32,
}

/// What holds in the project, or what bears on the request's task.
pub fn context(project: &Project, request: &ContextRequest<'_>) -> Context {
    let ContextRequest { budget, task, folder, reader, loaded } = *request;
    let budget = budget.unwrap_or(project.config.budget);
    let (notice, bytes) = (gap_notice(project), budget.saturating_mul(BYTES_PER_TOKEN));
    let (notice, bytes) = bytes.checked_sub(notice.len()).map_or(("", bytes), |it| (&notice, it));
    let (text, items) = match task {
        Some(task) => (task::text(project, task, folder, reader, bytes), Vec::new()),
        None => {
            let loaded: Vec<_> = loaded.iter().filter_map(|path| project.note_id(path)).collect();
            let made = briefing::briefing(project, Medium::Text { folder, reader }, bytes, &loaded);
            (made.text, made.items)
        }
    };
    let text = whole_lines(&text, bytes).to_owned() + notice;
    let tokens = text.len().div_ceil(BYTES_PER_TOKEN);
    Context { text, tokens, budget, source: folder.to_owned(), items }
}

/// `AGENT_CONTEXT.md`. `others` are the wiki's other pages, to which it may point.
pub(crate) fn page(project: &Project, others: &[Page]) -> Page {
    let bytes = project.config.budget.saturating_mul(BYTES_PER_TOKEN);
    let bytes = bytes.saturating_sub(marker::LINE_LEN);
    let text = briefing::briefing(project, Medium::Page { others }, bytes, &[]).text;
    marker::stamp(PAGE.to_owned(), whole_lines(&text, bytes))
}

/// Cuts only where the budget is too small even for the opening and closing lines.
fn whole_lines(text: &str, bytes: usize) -> &str {
    let fitting = head(text, bytes);
    &fitting[..fitting.rfind('\n').map_or(0, |end| end + 1)]
}
