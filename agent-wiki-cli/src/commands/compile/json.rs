//! The JSON that `compile --json` prints.

use std::collections::BTreeMap;

use agent_wiki_core::{Finding, Kind};
use camino::Utf8Path;
use serde::Serialize;

use super::{Args, Mode, Run, diff};

#[derive(Serialize)]
pub(super) struct Report<'a> {
    mode: &'static str,
    source: &'a Utf8Path,
    output: &'a Utf8Path,
    notes: usize,
    entries: BTreeMap<Kind, usize>,
    skipped: Vec<Skipped<'a>>,
    changes: Vec<Change<'a>>,
    warnings: Vec<Finding>,
}

#[derive(Serialize)]
struct Skipped<'a> {
    path: &'a str,
    reason: String,
}

#[derive(Serialize)]
struct Change<'a> {
    path: &'a str,
    action: &'static str,
    kept_as: Option<&'a str>,
    diff: Option<String>,
}

impl<'a> Report<'a> {
    pub(super) fn new(run: &'a Run, args: &Args) -> Self {
        let skipped = run.loaded.skipped.iter();
        let changes = run.plan.changes().iter().map(|change| Change {
            path: change.path.as_str(),
            action: change.step.name(),
            kept_as: change.kept_as.as_ref().map(|copy| copy.as_str()),
            diff: args.diff.then(|| diff::unified(change)).flatten(),
        });
        let mut warnings = run.warnings();
        warnings.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
        Self {
            mode: if run.mode == Mode::Write { "write" } else { "dry-run" },
            source: &run.source.path,
            output: run.output.path(),
            notes: run.loaded.project.notes().len(),
            entries: super::report::entries_by_kind(&run.loaded.project),
            skipped: skipped
                .map(|it| Skipped { path: &it.path, reason: it.reason.to_string() })
                .collect(),
            changes: changes.collect(),
            warnings,
        }
    }
}
