//! Pages and what is on disk, turned into changes. A dry run prints the plan that `--yes` applies.

mod compile;
mod disk;
mod inbox;
mod item_per_line;
mod manifest;
mod path;

pub use disk::{Disk, OnDisk};
pub use inbox::InboxPlan;
pub use manifest::{MANIFEST_FILE, Manifest};
pub use path::{OutputPath, WRITTEN_FOLDERS};

use crate::markdown::marker;
use crate::model::path::INBOX_FOLDER;
use crate::safety::Refusal;
use crate::views::lint::LintOptions;
use serde::ser::{Serialize, SerializeStruct, Serializer};

/// What happens to one file. Write only if the file still holds `old`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`old` and `new` are the file's bytes")]
pub enum Step {
    /// Nothing is there yet.
    Create { new: Vec<u8> },
    /// A file of ours is replaced.
    Update { old: Vec<u8>, new: Vec<u8> },
    /// The file is up to date.
    Keep,
    /// A page of ours is no longer generated.
    Remove { old: Vec<u8> },
}

impl Step {
    /// The name in JSON and in reports.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Create { .. } => "create",
            Self::Update { .. } => "update",
            Self::Keep => "keep",
            Self::Remove { .. } => "remove",
        }
    }

    /// The bytes that the step does away with.
    pub fn old_bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Update { old, .. } | Self::Remove { old } => Some(old),
            Self::Create { .. } | Self::Keep => None,
        }
    }

    /// The bytes that the step writes.
    pub fn new_bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Create { new } | Self::Update { new, .. } => Some(new),
            Self::Keep | Self::Remove { .. } => None,
        }
    }
}

/// One file of the wiki, and what happens to it. It serialises to an item of `changes` in
/// `compile --json`, without `diff`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The file.
    pub path: OutputPath,
    /// What happens to it.
    pub step: Step,
    /// Where its old bytes are kept first, because an edit or a merge changed them.
    pub kept_as: Option<OutputPath>,
}

impl Change {
    /// Whether the old bytes are kept because of a merge, and not because of an edit by hand.
    pub fn resolves_conflict(&self) -> bool {
        self.kept_as.is_some() && self.step.old_bytes().is_some_and(marker::is_merged)
    }
}

impl Serialize for Change {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Change", 3)?;
        object.serialize_field("path", self.path.as_str())?;
        object.serialize_field("action", self.step.name())?;
        object.serialize_field("kept_as", &self.kept_as.as_ref().map(OutputPath::as_str))?;
        object.end()
    }
}

impl LintOptions {
    /// Checks the compiled wiki too, by the plan of a compile.
    pub fn plan(mut self, plan: &Plan) -> Self {
        for change in plan.changes.iter().filter(|change| change.step != Step::Keep) {
            let pages = match change.kept_as {
                Some(_) if change.resolves_conflict() => &mut self.conflicted_pages,
                Some(_) => &mut self.edited_pages,
                None => &mut self.outdated_pages,
            };
            pages.push(change.path.to_string());
        }
        self
    }
}

/// Every change of one run. [`Project::plan`](crate::Project::plan) makes that of a compile.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    changes: Vec<Change>,
    vacated: Vec<&'static str>,
    objection: Option<Refusal>,
}

impl Plan {
    /// The changes, files that stay as they are included. A compile lists them in order of path.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Why the plan may be shown and must not be applied: a note could not be read, or none is left.
    pub fn objection(&self) -> Option<&Refusal> {
        self.objection.as_ref()
    }

    /// The page folders that no page is left in. Each goes if nothing else is in it.
    pub fn vacated_folders(&self) -> &[&'static str] {
        &self.vacated
    }

    /// Whether every file stays as it is.
    pub fn is_up_to_date(&self) -> bool {
        self.changes.iter().all(|change| change.step == Step::Keep)
    }

    /// Files a note at `INBOX/<name>`. With `previous`, it replaces exactly those bytes; without,
    /// it replaces nothing.
    #[doc(hidden)]
    pub fn file_note(
        &mut self,
        path: &str,
        new: Vec<u8>,
        previous: Option<Vec<u8>>,
    ) -> Result<(), Refusal> {
        let path = OutputPath::new(path)?;
        if path.folder() != Some(INBOX_FOLDER) {
            return Err(Refusal::UnsafePath(path.to_string()));
        }
        let step = match previous {
            None => Step::Create { new },
            Some(old) if old == new => Step::Keep,
            Some(old) => Step::Update { old, new },
        };
        self.changes.push(Change { path, step, kept_as: None });
        Ok(())
    }
}
