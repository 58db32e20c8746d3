//! `agent-wiki context`.

use agent_wiki_core::ContextOptions;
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
/// What the project is, the current focus, the rules, how it is built and run, decisions, open bugs
/// and questions, each with its place. The briefing shows only what is current. It reads the notes
/// themselves, so it needs no compile first.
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

    /// Only what bears on this task or file
    ///
    /// For a task: the passages that match it well. For a file: what names it, or covers it by a
    /// `paths` property such as src/api/**, open matters first.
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
    let options = ContextOptions::new().source(folder).task(task.unwrap_or_default());
    let options = args.budget.into_iter().fold(options, ContextOptions::budget);
    if args.json {
        print::json(&project.context(&options))?;
    } else if project.notes().is_empty() {
        print::note(nothing_found(project, folder));
    } else {
        print::out(&project.context(&options).text)?;
    }
    Ok(Outcome::Done)
}
