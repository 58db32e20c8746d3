//! What a project's folder holds and the project does not, for its owner to hear of.

use super::Project;
use crate::model::Finding;
use crate::model::config::CONFIG_FILE;
use crate::note::Note;
use crate::safety::{IdleExclude, SkipReason};
use serde::{Serialize, Serializer};

/// A file or folder that is left out. It serialises to an item of `skipped` in `compile --json`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Skipped {
    /// Relative to the project's folder, and spelled as on disk. A folder's ends in `/`.
    pub path: String,
    /// Why it is left out.
    #[serde(serialize_with = "in_words")]
    pub reason: SkipReason,
}

fn in_words<S: Serializer>(reason: &SkipReason, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(reason)
}

#[derive(Debug, Default)]
pub(crate) struct Omissions {
    /// Where the project lies, for messages.
    pub(crate) folder: Option<String>,
    pub(super) skipped: Vec<Skipped>,
    /// The files that a `.gitignore` names. Another clone lacks them, so no page depends on them.
    pub(crate) ignored_files: Vec<String>,
    pub(super) idle_excludes: Vec<IdleExclude>,
}

/// These three name private files. They are for the owner: never show them to an agent.
impl Project {
    /// The notes and folders that its [builder](crate::ProjectBuilder) left out, in order of path.
    pub fn skipped(&self) -> &[Skipped] {
        &self.omissions.skipped
    }

    /// What was wrong with the notes, by path and line. Under the rule `skipped` are the files that
    /// the owner would expect to be read, and that could not be.
    pub fn warnings(&self) -> Vec<Finding> {
        let missed = self.skipped().iter().filter(|it| it.reason.is_surprising());
        let missed = missed
            .map(|it| Finding::warning("skipped", &it.path, format!("skipped: {}", it.reason)));
        let of_notes = self.notes.iter().flat_map(Note::warnings).cloned();
        let mut warnings: Vec<_> = of_notes.chain(missed).collect();
        warnings.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
        warnings
    }

    /// A warning for each `exclude` pattern that hides nothing. A pattern may name what lies in a
    /// skipped folder, so `exists` is asked whether such a relative path is on disk.
    pub fn unused_excludes(&self, exists: impl Fn(&str) -> bool) -> Vec<Finding> {
        let is_unused = |it: &&IdleExclude| {
            !exists(it.pattern.split('*').next().unwrap_or_default().trim_matches('/'))
        };
        let warning = |IdleExclude { pattern, meant }: &IdleExclude| {
            let advice = match meant.is_empty() {
                true => "patterns are relative to the source",
                false => "until it is corrected, what it nearly matches is hidden",
            };
            let message = format!("exclude \"{pattern}\" matches no note or folder; {advice}");
            Finding::warning("unused-exclude", CONFIG_FILE, message)
        };
        self.omissions.idle_excludes.iter().filter(is_unused).map(warning).collect()
    }
}
