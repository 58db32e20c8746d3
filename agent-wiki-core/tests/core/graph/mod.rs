//! Links, the graph, topics and the timeline.

mod links;
mod measures;
mod timeline;
mod topics;

use agent_wiki_core::{Config, Note, Project, ProjectBuilder, SkipReason};
use serde_json::Value;

/// A project of these files. A path without text is an attachment, one that starts with `!` is
/// excluded, and one that ends in `/` is a folder that is not entered.
pub(crate) fn project_at(
    vault_path: Option<&str>,
    config: Config,
    files: &[(&str, &str)],
) -> Project {
    let folder = format!("/vault/{}", vault_path.unwrap_or("Harbour"));
    let vault = vault_path.map(|_| "/vault");
    let mut builder = ProjectBuilder::new("Harbour", config).located(&folder, vault);
    for &(path, text) in files {
        match path.strip_prefix('!') {
            Some(excluded) => builder.skip(excluded, SkipReason::Excluded),
            None if text.is_empty() => builder.skip(path, SkipReason::NotANote),
            None => builder.add_file(path, || Ok(text.len() as u64)).unwrap(),
        }
    }
    builder.build(|path| {
        let (_, text) = files.iter().find(|(it, _)| *it == path).unwrap();
        Ok(Note::read(path, text.as_bytes()).unwrap())
    })
}

pub(crate) const IN_VAULT: Option<&str> = Some("02 Projects/Harbour");

fn graph(vault_path: Option<&str>, files: &[(&str, &str)]) -> Value {
    serde_json::to_value(project_at(vault_path, Config::default(), files).graph()).unwrap()
}
