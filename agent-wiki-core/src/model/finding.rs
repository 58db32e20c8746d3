//! The one diagnostic type: warnings while reading, and the findings of lint.

use super::Place;
use serde::{Deserialize, Serialize};

/// How much a finding matters. Sorts the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Certainly wrong.
    Error,
    /// Probably wrong.
    Warning,
    /// Worth a look.
    Info,
}

/// Something wrong with a note, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The rule's name, in words: `broken-link`.
    pub rule: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// Relative to the source, with `/`.
    pub path: String,
    /// The 1-based line, unless the whole file is meant.
    pub line: Option<u32>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    /// For a contradiction, the place that disagrees.
    pub other: Option<Place>,
    /// The words to keep in view where the line is too long to show whole.
    #[serde(skip)]
    pub(crate) focus: Option<String>,
}

impl Finding {
    /// A warning about a whole file.
    #[doc(hidden)]
    pub fn warning(rule: &'static str, path: &str, message: impl Into<String>) -> Self {
        let (path, message) = (path.to_owned(), message.into());
        let severity = Severity::Warning;
        Self { rule, severity, path, line: None, message, hint: None, other: None, focus: None }
    }

    pub(crate) fn at(self, line: u32) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn on(self, words: &str) -> Self {
        Self { focus: Some(words.to_owned()), ..self }
    }

    pub(crate) fn against(self, other: &Place) -> Self {
        Self { other: Some(other.clone()), ..self }
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}
