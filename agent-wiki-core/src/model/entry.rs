//! An entry: one thing that a maintainer would list once.

use super::{BlockId, EntryId, Kind, Origin, Place, Report, Rich, Standing, Status, Validity};
use jiff::civil::Date;
use serde::ser::{Serialize, SerializeStruct, Serializer};

/// A decision, bug, piece of architecture, prompt or question, in the author's words.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) kind: Kind,
    pub(crate) status: Option<Status>,
    pub(crate) validity: Validity,
    /// A correction from the inbox, which cannot retire a handwritten entry.
    pub(crate) report: Option<Box<Report>>,
    /// The index line, without line breaks. Its link marks index the links of `place.note`.
    pub(crate) text: Rich,
    pub(crate) place: Place,
    pub(crate) date: Option<Date>,
    pub(crate) origin: Origin,
    pub(crate) rule: &'static str,
    pub(crate) also: Vec<Place>,
    /// How other notes refer to it, such as `ADR 7`.
    pub(crate) label: Option<String>,
    /// A block of `place.note` that its page shows whole: a diagram, a tree or a pasted prompt.
    pub(crate) verbatim: Option<BlockId>,
    /// The entry that replaced, fixed or answered this one.
    pub(crate) retired_by: Option<EntryId>,
    /// The entries that this one replaced, fixed or answered.
    pub(crate) retires: Vec<EntryId>,
    /// Whether it tells agents what to do or avoid.
    pub(crate) is_agent_rule: bool,
}

impl Entry {
    /// An entry of which nothing more is known yet.
    pub(crate) fn new(
        kind: Kind,
        text: Rich,
        place: Place,
        origin: Origin,
        rule: &'static str,
    ) -> Self {
        Self {
            kind,
            status: None,
            validity: Validity::CURRENT,
            report: None,
            text,
            origin,
            place,
            date: None,
            rule,
            also: Vec::new(),
            label: None,
            verbatim: None,
            retired_by: None,
            retires: Vec::new(),
            is_agent_rule: false,
        }
    }

    /// Whether it still holds. An open bug of a finished plan is historical, for one.
    pub fn standing(&self) -> Standing {
        self.validity.standing
    }

    /// Why it is not current, in words.
    pub fn reason(&self) -> Option<&str> {
        self.validity.reason()
    }

    /// Its standing with the reason, the date and the place that tells, such as
    /// `retired (2026-01-11): it was superseded, see adr/7.md:1`. `None` if it is current.
    pub fn caveat(&self) -> Option<String> {
        (!self.validity.is_current()).then(|| self.validity.to_string())
    }

    /// What replaced, fixed or answered it.
    pub fn replaced_by(&self) -> Option<&Place> {
        self.validity.replaced_by()
    }

    /// Such as `reported fixed 2026-06-15`, where the inbox corrects it but its note still stands.
    pub fn reported(&self) -> Option<String> {
        self.report.as_ref().map(|report| report.to_string())
    }

    /// The index that it belongs in.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Where it stands. Architecture and prompts usually have no status.
    pub fn status(&self) -> Option<Status> {
        self.status
    }

    /// What its index line says, as plain text with code spans kept.
    pub fn text(&self) -> &str {
        self.text.as_str()
    }

    /// The note, relative to the source, with `/`.
    pub fn path(&self) -> &str {
        self.place.path()
    }

    /// The first line, 1-based.
    pub fn line(&self) -> usize {
        self.place.line()
    }

    /// The last line, inclusive.
    pub fn end_line(&self) -> usize {
        self.place.end_line()
    }

    /// The date that the notes give it, as `YYYY-MM-DD`.
    pub fn date(&self) -> Option<String> {
        self.date.map(|date| date.to_string())
    }

    /// Where its note comes from.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The name of the rule that found it.
    pub fn rule(&self) -> &str {
        self.rule
    }

    /// The other places that repeat it.
    pub fn also(&self) -> &[Place] {
        &self.also
    }

    pub(crate) fn is_dead(&self) -> bool {
        self.status.is_some_and(Status::is_dead)
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Entry", 14)?;
        object.serialize_field("kind", &self.kind)?;
        object.serialize_field("status", &self.status)?;
        object.serialize_field("standing", &self.standing())?;
        object.serialize_field("reason", &self.reason())?;
        object.serialize_field("replaced_by", &self.replaced_by())?;
        object.serialize_field("reported", &self.report)?;
        object.serialize_field("text", self.text())?;
        object.serialize_field("path", self.path())?;
        object.serialize_field("line", &self.line())?;
        object.serialize_field("end_line", &self.end_line())?;
        object.serialize_field("date", &self.date())?;
        object.serialize_field("origin", &self.origin)?;
        object.serialize_field("rule", self.rule)?;
        object.serialize_field("also", &self.also)?;
        object.end()
    }
}
