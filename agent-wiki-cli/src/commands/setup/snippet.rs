//! What `setup` prints: pieces of other programs' configuration, each with where it goes.

use serde::Serialize;

use super::quote::backticks_around;

#[derive(Debug, Serialize)]
pub(super) struct Snippet {
    /// A fixed word by which a script picks it.
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    /// The file that it goes in.
    pub(super) path: String,
    /// `json`, `toml`, `markdown`, `crontab` or `xml`.
    pub(super) format: &'static str,
    pub(super) text: String,
    /// What else it takes to make it work.
    pub(super) advice: Option<String>,
}

impl Snippet {
    /// A section of the Markdown that is printed.
    pub(super) fn section(&self) -> String {
        let Self { title, path, format, text, .. } = self;
        let fence = backticks_around(text, 3);
        let advice = self.advice.as_ref().map_or(String::new(), |advice| format!(" {advice}"));
        format!("\n## {title}\n\nGoes in {path}.{advice}\n\n{fence}{format}\n{text}\n{fence}\n")
    }
}
