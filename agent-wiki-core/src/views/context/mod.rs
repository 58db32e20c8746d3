//! What an agent should know, within a budget.

use crate::model::Page;
use crate::project::Project;

/// `AGENT_CONTEXT.md`. `others` are the wiki's other pages, to which it may point.
pub(crate) fn page(_project: &Project, _others: &[Page]) -> Page {
    crate::markdown::marker::stamp("AGENT_CONTEXT.md".to_owned(), "")
}
