//! What `setup` prints: pieces of other programs' configuration, each with where it goes.

use serde::Serialize;
use serde_json::Value;

use super::quote::backticks_around;
use super::target::Reach;
use crate::hosts::Setting;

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

/// The format that a file's name calls for, and the value in it.
pub(super) fn serialised(path: &str, value: &Value) -> (&'static str, String) {
    if path.ends_with(".toml") {
        let text = toml::to_string(value).expect("settings are tables without nulls");
        ("toml", text.trim_end().to_owned())
    } else {
        ("json", format!("{value:#}"))
    }
}

impl Snippet {
    /// Markdown for one of a host's files.
    pub(super) fn of_text(
        name: &'static str,
        title: &'static str,
        file: &Setting,
        reach: Reach,
        text: String,
    ) -> Self {
        let path = file.for_user.filter(|_| reach == Reach::User).unwrap_or(file.in_repository);
        let advice = file.advice.map(str::to_owned);
        Self { name, title, path: path.to_owned(), format: "markdown", text, advice }
    }

    /// Settings for one of a host's files.
    pub(super) fn of_value(
        name: &'static str,
        title: &'static str,
        file: &Setting,
        reach: Reach,
        value: &Value,
    ) -> Self {
        let (format, text) = serialised(file.in_repository, value);
        Self { format, ..Self::of_text(name, title, file, reach, text) }
    }

    /// A section of the Markdown that is printed.
    pub(super) fn section(&self) -> String {
        let Self { title, path, format, text, .. } = self;
        let fence = backticks_around(text, 3);
        let advice = self.advice.as_ref().map_or(String::new(), |advice| format!(" {advice}"));
        format!("\n## {title}\n\nGoes in {path}.{advice}\n\n{fence}{format}\n{text}\n{fence}\n")
    }
}
