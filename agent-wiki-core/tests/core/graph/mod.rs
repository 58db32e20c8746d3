//! Links, the graph, topics and the timeline.

mod links;
mod measures;
mod timeline;
mod topics;

use agent_wiki_core::internal::{Graph, Surroundings, project_in};
use agent_wiki_core::{Config, Note, Project};
use serde_json::Value;

/// A project of these files. A path without text is an attachment, one that starts with `!` is
/// excluded, and one that ends in `/` is a folder that is not entered.
pub(crate) fn project_at(
    vault_path: Option<&str>,
    config: Config,
    files: &[(&str, &str)],
) -> Project {
    let mut around =
        Surroundings { vault_path: vault_path.map(str::to_owned), ..Default::default() };
    let mut notes = Vec::new();
    for &(path, text) in files {
        match path.strip_prefix('!') {
            Some(excluded) => around.withheld.push(excluded.to_owned()),
            None if text.is_empty() => around.other_files.push(path.to_owned()),
            None => notes.push(Note::read(path, text.as_bytes()).unwrap()),
        }
    }
    project_in("Harbour", config, notes, around)
}

pub(crate) const IN_VAULT: Option<&str> = Some("02 Projects/Harbour");

fn graph(vault_path: Option<&str>, files: &[(&str, &str)]) -> Value {
    serde_json::to_value(Graph::of(&project_at(vault_path, Config::default(), files))).unwrap()
}
