//! What an agent should know, within a budget.

mod briefing;
mod choice;
mod closing;
mod excerpts;
mod file;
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
use crate::text::fold::nfc;
use crate::text::head;
use medium::Medium;
use serde::Serialize;

const PAGE: &str = "AGENT_CONTEXT.md";
/// A budget counts this many bytes of UTF-8 as a token.
const BYTES_PER_TOKEN: usize = 4;
/// In a budget of fewer bytes, our own sentences take their short form.
const TERSE_BELOW: usize = 3000;
/// In tokens, for all the files of one edit.
const RECALL_BUDGET: usize = 300;

/// What [`Project::context`] is asked for. The default is the briefing, at the configured budget.
///
/// ```
/// use agent_wiki_core::ContextOptions;
///
/// let at_the_start = ContextOptions::new().source("docs").loaded(["AGENTS.md"]);
/// let for_a_task = ContextOptions::new().task("add retries to the uploader").budget(500);
/// let before_an_edit = ContextOptions::new().recall(["src/upload/queue.rs"]);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ContextOptions {
    budget: Option<usize>,
    subject: Subject,
    source: Option<String>,
    reader: Reader,
    loaded: Vec<String>,
}

#[derive(Clone, Debug, Default)]
enum Subject {
    #[default]
    Project,
    Task(String),
    Edit(Vec<String>),
}

impl ContextOptions {
    /// Asks for the briefing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most to give, at 4 bytes of UTF-8 a token. Without it, that is the configured budget,
    /// and 300 for a recall.
    pub fn budget(self, tokens: usize) -> Self {
        Self { budget: Some(tokens), ..self }
    }

    /// Instead of the briefing, what bears on a task in words, or on a file given by its path in
    /// the repository. A blank task asks for the briefing.
    pub fn task(self, task: &str) -> Self {
        let is_blank = task.trim().is_empty();
        Self {
            subject: if is_blank { Subject::Project } else { Subject::Task(task.to_owned()) },
            ..self
        }
    }

    /// Instead of the briefing or a task, the rules, decisions and open bugs for files that are
    /// about to be edited, given by their paths in the repository. The text is empty if there are
    /// none.
    pub fn recall(self, files: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { subject: Subject::Edit(files.into_iter().map(Into::into).collect()), ..self }
    }

    /// Adds the paths of notes that the reader has already, such as `AGENTS.md`. They are not quoted.
    pub fn loaded(mut self, notes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.loaded.extend(notes.into_iter().map(Into::into));
        self
    }

    /// The folder that the text names as the one its citations are relative to. Without it, `.`.
    pub fn source(self, folder: &str) -> Self {
        Self { source: Some(folder.to_owned()), ..self }
    }

    /// Who reads it, and so how the last line tells them to ask for more.
    pub fn reader(self, reader: Reader) -> Self {
        Self { reader, ..self }
    }
}

/// How the reader of a context reaches agent-wiki.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reader {
    /// By running commands.
    #[default]
    Shell,
    /// By calling the MCP server's tools.
    Mcp,
}

/// The context, as text for an agent.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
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
    pub items: Vec<ContextItem>,
}

/// One quotation of a context.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ContextItem {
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

impl Project {
    /// What an agent should know of the project, of a task or before an edit.
    pub fn context(&self, options: &ContextOptions) -> Context {
        let is_recall = matches!(options.subject, Subject::Edit(_));
        let budget =
            options.budget.unwrap_or(if is_recall { RECALL_BUDGET } else { self.config.budget });
        let (notice, bytes) = (self.gap_notice(), budget.saturating_mul(BYTES_PER_TOKEN));
        let (notice, bytes) =
            bytes.checked_sub(notice.len()).map_or(("", bytes), |it| (&notice, it));
        let folder = options.source.as_deref().unwrap_or(".");
        let medium = Medium::Text { folder, reader: options.reader };
        let loaded: Vec<_> =
            options.loaded.iter().filter_map(|it| self.note_id(&nfc(it))).collect();
        let (text, items) = match &options.subject {
            Subject::Project => {
                let made = briefing::briefing(self, medium, bytes, &loaded);
                (made.text, made.items)
            }
            Subject::Task(task) => {
                task::context(self, task, (folder, options.reader), &loaded, bytes)
            }
            Subject::Edit(files) => file::recall(self, files, folder, &loaded, bytes),
        };
        let mut text = whole_lines(&text, bytes).to_owned();
        if !(is_recall && text.is_empty()) {
            text += notice;
        }
        let tokens = text.len().div_ceil(BYTES_PER_TOKEN);
        Context { text, tokens, budget, source: folder.to_owned(), items }
    }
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
