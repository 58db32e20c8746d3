//! `agent-wiki context`.

use std::mem::ManuallyDrop;

use agent_wiki_core::Project;
use agent_wiki_core::internal::{ContextRequest, Reader, context};
use camino::Utf8Path;
use clap::builder::{NonEmptyStringValueParser, RangedU64ValueParser};
use serde_json::{Value, json};

use crate::args::SourceArgs;
use crate::error::{Outcome, Result};
use crate::load::{Documents, load};
use crate::locate;
use crate::print;

use super::list::nothing_found;

/// Hosts cut longer output of a hook down to a preview. In bytes, the line end included.
const HOOK_LIMIT: usize = 9_499;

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

    /// Print the JSON of a session-start hook, and nothing where there is no project
    #[arg(long)]
    hook: bool,

    /// The agent that runs the hook. All but Cursor take the same JSON
    #[arg(long, value_enum, default_value_t = Host::Claude, requires = "hook")]
    host: Host,

    /// Print one JSON object
    #[arg(long, conflicts_with = "hook")]
    json: bool,

    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Host {
    Claude,
    Codex,
    Cursor,
    Gemini,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let source = if args.hook {
        locate::for_hook(&args.source, &locate::current_folder()?)?
    } else {
        Some(locate::source(&args.source)?)
    };
    let Some(source) = source else { return Ok(Outcome::Done) };
    let loaded = ManuallyDrop::new(load(&source, Documents::Leave)?);
    if !args.hook {
        loaded.warn_of_settings(&source);
    }
    let (project, folder) = (&loaded.project, source.path.as_str());
    let task = args.task.as_deref().map(without_working_folder);
    let request = ContextRequest { budget: args.budget, task, folder, reader: Reader::Shell };

    let has_notes = !project.notes().is_empty();
    match (args.hook, args.json) {
        (true, _) if has_notes => print::json(&hook_output(project, request, args.host))?,
        (true, _) => {}
        (_, true) => print::json(&context(project, &request))?,
        _ if has_notes => print::out(&context(project, &request).text)?,
        _ => print::note(nothing_found(project, folder)),
    }
    Ok(Outcome::Done)
}

/// Notes name a file as its repository does, while agents often give its whole path.
fn without_working_folder(task: &str) -> &str {
    let folder = locate::current_folder().ok();
    folder.and_then(|it| Utf8Path::new(task).strip_prefix(it).ok()).map_or(task, Utf8Path::as_str)
}

/// The host's JSON, with the budget lowered until all of it is within [`HOOK_LIMIT`].
fn hook_output(project: &Project, mut request: ContextRequest<'_>, host: Host) -> Value {
    request.budget = request.budget.map(|tokens| tokens.min(HOOK_LIMIT / 4));
    loop {
        let made = context(project, &request);
        let text = print::clean(&made.text);
        let output = match host {
            Host::Cursor => json!({ "additional_context": text }),
            Host::Claude | Host::Codex | Host::Gemini => json!({
                "hookSpecificOutput": { "hookEventName": "SessionStart", "additionalContext": text }
            }),
        };
        let bytes = output.to_string().len() + 1;
        if bytes <= HOOK_LIMIT {
            return output;
        }
        request.budget = Some((made.tokens * HOOK_LIMIT / bytes).saturating_sub(5));
    }
}
