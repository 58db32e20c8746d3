//! `agent-wiki remember`.

use std::io::{IsTerminal, Read};

use agent_wiki_core::Kind;
use agent_wiki_core::internal::{
    Draft, FACT_SIZE_LIMIT, Fact, Filing, OUTPUT_FOLDER, OnDisk, Plan, decode_fact, remember,
};
use jiff::tz::TimeZone;

use crate::args::{SourceArgs, kind_parser};
use crate::clock;
use crate::error::{Error, Outcome, Result};
use crate::locate::{self, Output};
use crate::print::{self, Progress};
use crate::read::output::inbox_file;
use crate::writer::{self, Lock};

/// Turn a fact, or an answer worth keeping, into a note; file it with --yes
///
/// The note is new and dated, in "Agent Wiki/INBOX", and never overwrites one. Its entries are
/// labelled as captured and stand below the handwritten ones. After 30 days they are left to
/// search, so move what must last into your own notes.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// What to remember, as Markdown [default: standard input]
    text: Option<String>,

    /// The index that it belongs in [default: what its own headings and labels say]
    #[arg(long, value_parser = kind_parser())]
    kind: Option<Kind>,

    /// The note's title [default: its first sentence]
    #[arg(long)]
    title: Option<String>,

    /// File the note; without it, the note is only printed
    #[arg(long, short)]
    yes: bool,

    /// Write nothing, even with --yes
    #[arg(long)]
    dry_run: bool,

    /// Print the note and its path as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: SourceArgs,
}

const EXAMPLES: &str = "\
Examples:
  agent-wiki remember --kind decision \"Cache tide tables for six hours.\" --yes
  agent-wiki remember --title \"Why do imports stall?\" --yes < answer.md";

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let source = locate::source(&args.source)?.for_filing()?;
    source.check_below()?;
    let output = Output::wiki_of(&source)?;
    let text = text(args)?;
    let date = TimeZone::UTC.to_datetime(clock::now()?).date();
    let fact = Fact { text: &text, kind: args.kind, title: args.title.as_deref(), date };
    let remembered =
        remember(&fact, &source.settings.config).map_err(|it| Error::usage(it.to_string()))?;
    let (draft, note) = (&remembered.draft, remembered.draft.text());

    let lock = (args.yes && !args.dry_run).then(|| Lock::take(&source, &output)).transpose()?;
    let (path, is_new) = place(draft, &output)?;
    if let Some(lock) = lock.as_ref().filter(|_| is_new) {
        let mut plan = Plan::default();
        plan.file_note(&path, note.clone().into_bytes(), None)?;
        writer::apply(lock, &output, &plan, &Progress::default())?;
    }

    let path = format!("{OUTPUT_FOLDER}/{path}");
    if args.json {
        let mode = if lock.is_some() { "write" } else { "dry-run" };
        let action = if is_new { "create" } else { "keep" };
        print::json(
            &serde_json::json!({"mode": mode, "path": path, "action": action, "note": note}),
        )?;
        return Ok(Outcome::Done);
    }
    match lock {
        Some(_) if is_new => print::out(&format!("Created {path}\n"))?,
        Some(_) => print::out(&format!("Already filed today: {path}\n"))?,
        None => {
            print::out(&note)?;
            print::note(format_args!("Nothing was written. Add --yes to file it as {path}"));
        }
    }
    if remembered.entries == 0 {
        print::note("It states no entry, so only search finds it. --kind puts it in an index.");
    }
    Ok(Outcome::Done)
}

fn text(args: &Args) -> Result<String> {
    let mut bytes = Vec::new();
    match args.text.as_deref() {
        Some(text) if text != "-" => bytes.extend(text.as_bytes()),
        _ => {
            if std::io::stdin().is_terminal() {
                print::note("Type what to remember, and end it with Ctrl-D.");
            }
            let mut input = std::io::stdin().take(FACT_SIZE_LIMIT as u64 + 1);
            input.read_to_end(&mut bytes).map_err(|it| Error::io("read", "standard input", &it))?;
        }
    }
    if bytes.len() > FACT_SIZE_LIMIT {
        return Err(Error::refused("the text to remember is larger than 1 MiB")
            .with_hint("save it as a note, or under raw/"));
    }
    decode_fact(&bytes).ok_or_else(|| Error::usage("standard input is not text"))
}

/// The first name that is free or already holds this very note, and whether it is free.
fn place(draft: &Draft, output: &Output) -> Result<(String, bool)> {
    let (mut path, mut number) = (draft.path.clone(), 1);
    loop {
        match inbox_file(output, &path)? {
            None => return Ok((path, true)),
            Some(OnDisk::File(bytes)) if draft.filing(Some(&bytes)) == Filing::Unchanged => {
                return Ok((path, false));
            }
            Some(_) => number += 1,
        }
        path = format!("{}-{number}.md", draft.path.trim_end_matches(".md"));
    }
}
