//! The one diagnostic type: warnings while reading, and the findings of lint.

use super::{Place, Severity};
use serde::Serialize;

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
    /// From lint: the note's line without its private text, cut around the fault if it is long.
    #[serde(skip)]
    pub excerpt: Option<String>,
    /// The same for [`Self::other`].
    #[serde(skip)]
    pub other_excerpt: Option<String>,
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
        let (line, hint, other, excerpt, other_excerpt, focus) = Default::default();
        Self { rule, severity, path, line, message, hint, other, excerpt, other_excerpt, focus }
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
