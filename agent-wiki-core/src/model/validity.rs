//! A standing with its grounds, as every view shows it.

use super::{Place, Standing};
use jiff::civil::Date;
use std::fmt;

/// Whether a statement or a note still holds, and why not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Validity {
    pub(crate) standing: Standing,
    /// A clause such as "its plan is finished". Empty for what is current.
    pub(crate) reason: &'static str,
    /// What replaced, fixed or outran it.
    pub(crate) by: Option<Place>,
    /// When the statement was written.
    pub(crate) date: Option<Date>,
}

impl Validity {
    pub(crate) const CURRENT: Self = Self::new(Standing::Current, "");

    const fn new(standing: Standing, reason: &'static str) -> Self {
        Self { standing, reason, by: None, date: None }
    }

    pub(crate) fn historical(reason: &'static str) -> Self {
        Self::new(Standing::Historical, reason)
    }

    pub(crate) fn retired(reason: &'static str) -> Self {
        Self::new(Standing::Retired, reason)
    }

    pub(crate) fn by(self, by: Option<Place>) -> Self {
        Self { by, ..self }
    }

    pub(crate) fn is_current(&self) -> bool {
        self.standing == Standing::Current
    }

    pub(crate) fn reason(&self) -> Option<&'static str> {
        (!self.is_current()).then_some(self.reason)
    }

    /// Of the places that `by` may hold, only those that retire something have replaced it.
    pub(crate) fn replaced_by(&self) -> Option<&Place> {
        self.by.as_ref().filter(|_| self.standing == Standing::Retired)
    }
}

/// Such as `historical (2026-03-02): a later note has it done, see Log.md:4`.
impl fmt::Display for Validity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.standing.name())?;
        if let Some(reason) = self.reason() {
            self.date.iter().try_for_each(|date| write!(out, " ({date})"))?;
            write!(out, ": {reason}")?;
            self.by.iter().try_for_each(|by| write!(out, ", see {}:{}", by.path, by.line))?;
        }
        Ok(())
    }
}
