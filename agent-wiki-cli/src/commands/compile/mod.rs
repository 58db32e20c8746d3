//! `agent-wiki compile`: locate, read, plan, and with `--yes` write.

mod diff;
mod json;
mod report;
mod roles;

use agent_wiki_core::{Disk, Finding, Plan, Project};
use camino::Utf8PathBuf;
use clap::ValueHint;

use crate::args::SourceArgs;
use crate::error::{Outcome, Result};
use crate::load::{Documents, Loaded, load_showing, until_exit};
use crate::locate::{self, Output, Source};
use crate::print::{self, Progress};
use crate::read::output::survey_beside;
use crate::writer::{self, Lock};
use crate::{clock, watch};

/// Plan the wiki, and write it with --yes
///
/// Reads one project's notes and shows which pages would be created, updated or removed. Nothing is
/// written without --yes, and nothing is ever written outside the output folder.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  agent-wiki compile --source \"Vault/02 Projects/Harbour\" --diff
  agent-wiki compile --source \"Vault/02 Projects/Harbour\" --yes
  agent-wiki compile --source docs --check")]
pub(crate) struct Args {
    /// A preview folder, outside the source and every vault [default: "<source>/Agent Wiki"]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    output: Option<Utf8PathBuf>,

    /// Write nothing, even beside --yes
    #[arg(long)]
    dry_run: bool,

    /// Write the wiki
    #[arg(long, short)]
    yes: bool,

    /// Show each change as a unified diff
    #[arg(long)]
    diff: bool,

    /// Write nothing, and exit with 1 if the wiki is out of date
    #[arg(long, conflicts_with = "watch")]
    check: bool,

    /// Compile again whenever a note changes, until Ctrl-C
    #[arg(long)]
    watch: bool,

    /// Watch by polling, for network disks that report no changes
    #[arg(long, requires = "watch")]
    poll: bool,

    /// Print only the one-line summary
    #[arg(long, short, conflicts_with = "json")]
    quiet: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    DryRun,
    Check,
    Write,
}

impl Args {
    /// Rule 1: only `--yes` writes, and each flag that promises not to wins over it.
    fn mode(&self) -> Mode {
        match (self.check, self.yes && !self.dry_run) {
            (true, _) => Mode::Check,
            (false, true) => Mode::Write,
            (false, false) => Mode::DryRun,
        }
    }

    fn locate(&self) -> Result<(Source, Output)> {
        let source = locate::source(&self.source)?;
        let output = Output::choose(&source, self.output.as_deref())?;
        Ok((source, output))
    }
}

/// A finished compile, for the reports.
struct Run {
    mode: Mode,
    source: Source,
    output: Output,
    loaded: Loaded,
    plan: Plan,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    if args.watch {
        let (source, _) = args.locate()?;
        let method = if args.poll { watch::Method::Poll } else { watch::Method::Events };
        return watch::run(&source, method, || report(args, &compile(args)?));
    }
    report(args, &until_exit(compile(args)?))
}

/// What a compile would change in an output that holds `disk`.
pub(crate) fn plan(project: &Project, disk: Disk) -> Result<Plan> {
    Ok(project.plan(disk, &clock::now()?.to_string())?)
}

/// All writing is over before anything is printed, so a closed pipe cannot cut it short.
fn compile(args: &Args) -> Result<Run> {
    let (mode, progress) = (args.mode(), Progress::start());
    let (source, output) = args.locate()?;
    progress.stage("Waiting for another run", 0);
    let lock = (mode == Mode::Write).then(|| Lock::take(&source, &output)).transpose()?;
    let (loaded, disk) =
        survey_beside(&output, || load_showing(&source, Documents::Convert, &progress))?;

    progress.stage("Planning", 0);
    let plan = plan(&loaded.project, disk)?;
    if let Some(refusal) = plan.objection().filter(|_| mode != Mode::DryRun) {
        return Err(refusal.clone().into());
    }
    if let Some(lock) = &lock {
        writer::apply(lock, &output, &plan, &progress)?;
    }
    Ok(Run { mode, source, output, loaded, plan })
}

fn report(args: &Args, run: &Run) -> Result<Outcome> {
    if args.json {
        print::json(&json::Report::new(run, args))?;
    } else {
        report::print(run, args)?;
    }
    if let Some(refusal) = run.plan.objection() {
        print::warning(format_args!("--yes would be refused: {refusal}"));
        print::hint(&refusal.hint());
    }
    let stale = run.mode == Mode::Check && !run.plan.is_up_to_date();
    Ok(if stale { Outcome::Findings } else { Outcome::Done })
}

impl Run {
    /// What was wrong with the settings and the notes, and which pages somebody had edited.
    fn warnings(&self) -> Vec<Finding> {
        let verb = if self.mode == Mode::Write { "is" } else { "will be" };
        let edited = self.plan.changes().iter().filter_map(|change| {
            let copy = change.kept_as.as_ref()?;
            let (rule, what) = if change.resolves_conflict() {
                ("merge-conflict", "had a merge conflict")
            } else {
                ("edited-page", "was edited by hand")
            };
            let message = format!("{what}; that version {verb} kept as {copy}");
            Some(Finding::warning(rule, change.path.as_str(), message))
        });
        let idle = self.loaded.unused_excludes(&self.source).into_iter();
        // These matter most, and the report shows only the first few.
        idle.chain(edited).chain(self.loaded.project.warnings()).collect()
    }
}
