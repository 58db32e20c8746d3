//! `agent-wiki capture`.

mod back_fill;
mod filing;
mod hook;
mod report;
mod territory;

use agent_wiki_core::Config;
use agent_wiki_core::internal::{EXCLUDED_INBOX, Prompt, capture};
use camino::{Utf8Path, Utf8PathBuf};
use clap::{ArgGroup, ValueHint};
use rayon::prelude::*;

use crate::args::SourceArgs;
use crate::error::{Error, Outcome, Result};
use crate::locate::{self, Source};
use crate::print;
use crate::read::transcripts::{self, Siblings};
use report::{Action, Captured, Report};

/// Transcripts are read and filed this many at a time, so that memory stays flat and hooks get
/// their turn at the lock.
const BATCH: usize = 200;

/// Turn transcripts of Claude Code, Codex and Gemini CLI into notes; file them with --yes
///
/// A note says what the user asked, how it ended, which decisions, bugs and open threads the
/// conversation states, and which files changed. It leaves out thinking, tool output, injected
/// instructions, secrets, and what the user took back by rewinding.
///
/// Each transcript has one note in "Agent Wiki/INBOX". Capturing it again updates the note, unless
/// someone edited or renamed it, or it holds more than the transcript. Trivial sessions are skipped.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group(ArgGroup::new("transcripts").required(true).args(["files", "all", "hook"])))]
pub(crate) struct Args {
    /// Transcripts to capture (.jsonl or .jsonl.zst)
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<Utf8PathBuf>,

    /// Capture every transcript of the repository that --repo names, worktrees included
    #[arg(long, requires = "repo")]
    all: bool,

    /// The repository whose transcripts --all captures
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(conflicts_with_all = ["files", "hook"])]
    repo: Option<Utf8PathBuf>,

    /// Run as a SessionEnd or PreCompact hook: read the host's JSON from standard input
    #[arg(long)]
    hook: bool,

    /// File the notes; without it, nothing is written
    #[arg(long, short)]
    yes: bool,

    /// Write nothing, even with --yes
    #[arg(long)]
    dry_run: bool,

    /// Print only the one-line summary
    #[arg(long, short, conflicts_with = "json")]
    quiet: bool,

    /// Print the sessions and their notes as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: SourceArgs,
}

const EXAMPLES: &str = "\
Examples:
  agent-wiki capture ~/.claude/projects/<project>/<session>.jsonl
  agent-wiki capture --all --repo ~/code/harbour --source \"<vault>/02 Projects/Harbour\" --yes

To capture each session as it ends, see `agent-wiki setup --help`.";

impl Args {
    fn writes(&self) -> bool {
        self.yes && !self.dry_run
    }
}

/// Which transcripts to capture, and for which project.
#[derive(Default)]
struct Job {
    transcripts: Vec<Utf8PathBuf>,
    /// A preview can do without.
    source: Option<Source>,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let mut job = match &args.repo {
        Some(repo) => back_fill::job(repo, &args.source)?,
        None if args.hook => hook::job(&args.source)?,
        None => named_files(args)?,
    };
    if args.writes() {
        job.source = job.source.map(Source::for_filing).transpose()?;
    }
    if args.writes() || args.source.source.is_some() {
        job.source.iter().try_for_each(Source::check_below)?;
    }
    let config = job.source.as_ref().map(|it| it.settings.config.clone()).unwrap_or_default();
    let siblings = Siblings::of(&job.transcripts);
    let mut report = Report::new(args);
    for (index, paths) in job.transcripts.chunks(BATCH).enumerate() {
        let read = |path: &Utf8PathBuf| read(path, &siblings, &config, args);
        let mut batch: Vec<Captured> = match paths {
            [path] => vec![read(path)],
            _ => paths.par_iter().map(read).collect(),
        };
        if let Some(source) = &job.source {
            if args.writes() {
                filing::file(&mut batch, source)?
            } else {
                filing::preview(&mut batch, source)?
            }
        }
        if batch.iter().flat_map(|it| &it.draft).any(|draft| draft.is_excluded_by(&config)) {
            print::warning(EXCLUDED_INBOX);
        }
        batch.into_iter().try_for_each(|captured| report.add(captured))?;
        if job.transcripts.len() > BATCH && !args.quiet {
            let (done, total) = (index * BATCH + paths.len(), job.transcripts.len());
            print::note(format_args!("Read {done} of {total} transcripts"));
        }
    }
    report.finish()
}

fn named_files(args: &Args) -> Result<Job> {
    let source = match locate::source(&args.source) {
        Err(_) if !args.writes() && args.source.source.is_none() => None,
        found => Some(found?),
    };
    Ok(Job { transcripts: args.files.clone(), source })
}

fn read(path: &Utf8Path, siblings: &Siblings, config: &Config, args: &Args) -> Captured {
    let mut captured = Captured::of(path);
    let session = match transcripts::session(path, siblings) {
        Ok(session) => session,
        Err(error) => {
            captured.action = Action::Unreadable(Error::io("read", path, &error));
            return captured;
        }
    };
    let capture = capture(&session, config);
    captured.draft = capture.draft;
    captured.action = capture.skipped.map_or(Action::Create, Action::Skip);
    if args.json {
        captured.fields = report::Fields {
            prompts: Prompt::all(&session),
            agent: session.agent.map(|agent| agent.id()),
            session_id: session.id,
            cwd: session.cwd,
            started: session.started,
            ended: session.ended,
            files: session.files,
        };
    }
    captured
}
