//! The JSON that `compile --json` prints.

use std::collections::BTreeMap;

use agent_wiki_core::internal::attention;
use agent_wiki_core::{Change, Finding, Kind, Role, Skipped};
use camino::Utf8Path;
use serde::Serialize;

use super::{Args, Mode, Run, diff, report, roles};

#[derive(Serialize)]
pub(super) struct Report<'a> {
    mode: &'static str,
    source: &'a Utf8Path,
    output: &'a Utf8Path,
    notes: usize,
    roles: BTreeMap<Role, usize>,
    set_aside: BTreeMap<&'static str, Vec<&'a str>>,
    entries: BTreeMap<Kind, usize>,
    skipped: &'a [Skipped],
    changes: Vec<ChangeWithDiff<'a>>,
    warnings: Vec<Finding>,
}

#[derive(Serialize)]
struct ChangeWithDiff<'a> {
    #[serde(flatten)]
    change: &'a Change,
    diff: Option<String>,
}

impl<'a> Report<'a> {
    pub(super) fn new(run: &'a Run, args: &Args) -> Self {
        let project = &run.loaded.project;
        let with_diff = |change| ChangeWithDiff {
            change,
            diff: args.diff.then(|| diff::unified(change)).flatten(),
        };
        let mut warnings = run.warnings();
        warnings.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
        Self {
            mode: if run.mode == Mode::Write { "write" } else { "dry-run" },
            source: &run.source.path,
            output: run.output.path(),
            notes: project.notes().len(),
            roles: roles::counts(project),
            set_aside: attention(project).set_aside,
            entries: report::entries_by_kind(project),
            skipped: project.skipped(),
            changes: run.plan.changes().iter().map(with_diff).collect(),
            warnings,
        }
    }
}
