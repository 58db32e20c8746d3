//! `agent-wiki context`.

use agent_wiki_core::internal::{ContextRequest, Reader, context};
use clap::builder::{NonEmptyStringValueParser, RangedU64ValueParser};

use crate::args::SourceArgs;
use crate::error::{Outcome, Result};
use crate::load::{Documents, load, until_exit};
use crate::locate;
use crate::print;

use super::context_hook::{self, HookArgs};
use super::list::nothing_found;

/// Print what an agent should know about the project, within a budget
///
/// The overview, the current focus, the author's rules, open questions, current decisions, open
/// bugs, the architecture in brief and the notes, each with its place. Nothing that was fixed,
/// replaced or rejected is shown. It reads the notes themselves, so it needs no compile first.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  agent-wiki context --budget 500
  agent-wiki context --for \"add retries to the uploader\"
  agent-wiki context --for src/upload/queue.rs")]
pub(crate) struct Args {
    /// The most to print, at 4 bytes a token [default: `budget` in agent-wiki.toml, else 2000]
    #[arg(long, value_name = "TOKENS")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    budget: Option<usize>,

    /// Only what bears on this task or file, the causes and fixes of fixed bugs included
    #[arg(long = "for", value_name = "TASK-OR-PATH", value_parser = NonEmptyStringValueParser::new())]
    task: Option<String>,

    #[command(flatten)]
    hook: HookArgs,

    /// Print one JSON object
    #[arg(long, conflicts_with = "hook")]
    json: bool,

    #[command(flatten)]
    source: SourceArgs,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let task = args.task.as_deref().map(locate::shortened_task);
    let task = task.as_deref();
    if args.hook.hook {
        return context_hook::run(&args.hook, &args.source, args.budget, task)
            .map(|()| Outcome::Done);
    }
    let source = locate::source(&args.source)?;
    let loaded = until_exit(load(&source, Documents::Leave)?);
    loaded.warn(&source);
    let (project, folder) = (&loaded.project, source.path.as_str());
    let request =
        ContextRequest { budget: args.budget, task, folder, reader: Reader::Shell, loaded: &[] };
    if args.json {
        print::json(&context(project, &request))?;
    } else if project.notes().is_empty() {
        print::note(nothing_found(project, folder));
    } else {
        print::out(&context(project, &request).text)?;
    }
    Ok(Outcome::Done)
}
