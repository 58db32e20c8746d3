//! A remembered correction of an entry that only its owner may change.

use super::{Kind, Place};
use jiff::civil::Date;
use serde::Serialize;
use std::fmt;

/// That someone filed a note which says that a handwritten entry no longer holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Report {
    /// `fixed` or `replaced`.
    pub(crate) claim: &'static str,
    #[serde(serialize_with = "as_text")]
    pub(crate) date: Option<Date>,
    /// Where the inbox says so.
    pub(crate) by: Place,
}

impl Report {
    pub(crate) fn new(of: Kind, date: Option<Date>, by: Place) -> Self {
        let claim = if matches!(of, Kind::Bug | Kind::Question) { "fixed" } else { "replaced" };
        Self { claim, date, by }
    }

    /// With the place of the report, for a reader who can open it.
    pub(crate) fn cited(&self) -> String {
        format!("{self}, see {}:{}", self.by.path, self.by.line)
    }
}

/// Such as `reported fixed 2026-06-15`.
impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "reported {}", self.claim)?;
        self.date.iter().try_for_each(|date| write!(out, " {date}"))
    }
}

fn as_text<S: serde::Serializer>(date: &Option<Date>, serializer: S) -> Result<S::Ok, S::Error> {
    date.map(|date| date.to_string()).serialize(serializer)
}
