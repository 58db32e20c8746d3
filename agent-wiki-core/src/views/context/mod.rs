//! What an agent should know, within a budget.

mod briefing;
mod closing;
mod gather;
mod line;
mod medium;
mod spending;
mod stated;
mod task;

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
}

/// What holds in the project, or what bears on the request's task.
pub fn context(project: &Project, request: &ContextRequest<'_>) -> Context {
    let ContextRequest { budget, task, folder, reader } = *request;
    let budget = budget.unwrap_or(project.config.budget);
    let (notice, bytes) = (gap_notice(project), budget.saturating_mul(BYTES_PER_TOKEN));
    let (notice, bytes) = bytes.checked_sub(notice.len()).map_or(("", bytes), |it| (&notice, it));
    let text = match task {
        Some(task) => task::text(project, task, folder, reader, bytes),
        None => briefing::text(project, Medium::Text { folder, reader }, bytes),
    };
    let text = whole_lines(&text, bytes).to_owned() + notice;
    let tokens = text.len().div_ceil(BYTES_PER_TOKEN);
    Context { text, tokens, budget, source: folder.to_owned() }
}

/// `AGENT_CONTEXT.md`. `others` are the wiki's other pages, to which it may point.
pub(crate) fn page(project: &Project, others: &[Page]) -> Page {
    let bytes = project.config.budget.saturating_mul(BYTES_PER_TOKEN);
    let bytes = bytes.saturating_sub(marker::LINE_LEN);
    let text = briefing::text(project, Medium::Page { others }, bytes);
    marker::stamp(PAGE.to_owned(), whole_lines(&text, bytes))
}

/// Cuts only where the budget is too small even for the opening and closing lines.
fn whole_lines(text: &str, bytes: usize) -> &str {
    let fitting = head(text, bytes);
    &fitting[..fitting.rfind('\n').map_or(0, |end| end + 1)]
}
