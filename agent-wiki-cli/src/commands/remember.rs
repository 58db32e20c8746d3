//! `agent-wiki remember`.

use std::io::{IsTerminal, Read};

use agent_wiki_core::internal::{
    Citation, Draft, FACT_SIZE_LIMIT, Fact, FactError, Filing, decode_fact, remember,
};
use agent_wiki_core::{Kind, OUTPUT_FOLDER, OnDisk, Place, Plan};
use camino::Utf8Path;
use jiff::tz::TimeZone;
use serde::Serialize;

use crate::args::{SourceArgs, kind_parser};
use crate::clock;
use crate::error::{Error, Outcome, Result};
use crate::load::{Documents, load};
use crate::locate::{self, Output, Source};
use crate::print::{self, Progress};
use crate::read::inbox::inbox_file;
use crate::writer::{self, Lock};

/// Turn a fact, or an answer worth keeping, into a note; file it with --yes
///
/// The note is new and dated, in "Agent Wiki/INBOX", and never overwrites one. Its entries are
/// labelled as captured and stand below the handwritten ones. Once notes are filed 30 days later,
/// they are left to search, so move what must last into your own notes.
///
/// The text is kept whole, but for comments, private text and secrets. A text that opens with
/// "Fixed:" and repeats an open bug's words closes that bug, as --replaces would.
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

    /// The entry that this replaces, fixes or answers, as `list` cites it
    ///
    /// A captured entry is retired. A handwritten one stays, and is shown as "reported fixed" or
    /// "reported replaced" until its owner edits it.
    #[arg(long, value_name = "PATH:LINE")]
    replaces: Option<Citation>,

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
  agent-wiki remember --title \"Why do imports stall?\" --yes < answer.md
  agent-wiki remember --replaces Bugs.md:12 \"The legend now wraps.\" --yes";

/// What is to be remembered, from the command line or over MCP.
pub(crate) struct Request<'a> {
    pub(crate) text: &'a str,
    pub(crate) kind: Option<Kind>,
    pub(crate) title: Option<&'a str>,
    pub(crate) replaces: Option<Citation>,
    pub(crate) mode: Mode,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mode {
    DryRun,
    Write,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Action {
    Create,
    Keep,
}

/// What became of a request, or would.
#[derive(Serialize)]
pub(crate) struct Filed {
    mode: Mode,
    path: String,
    action: Action,
    note: String,
    replaces: Vec<Place>,
    pub(crate) remarks: Vec<String>,
}

impl Filed {
    /// One line that says what was done.
    pub(crate) fn summary(&self) -> String {
        match (self.mode, self.action) {
            (Mode::DryRun, _) => {
                format!("Nothing was written. Add --yes to file it as {}", self.path)
            }
            (_, Action::Create) => format!("Created {}", self.path),
            (_, Action::Keep) => format!("Already filed today: {}", self.path),
        }
    }
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let source = locate::source(&args.source)?;
    let request = Request {
        text: &text(args)?,
        kind: args.kind,
        title: args.title.as_deref(),
        replaces: args.replaces.clone(),
        mode: if args.yes && !args.dry_run { Mode::Write } else { Mode::DryRun },
    };
    let filed = file(request, source)?;
    if args.json {
        print::json(&filed)?;
    } else if filed.mode == Mode::Write {
        print::out(&(filed.summary() + "\n"))?;
    } else {
        print::out(&filed.note)?;
        print::note(filed.summary());
    }
    filed.remarks.iter().for_each(print::note);
    Ok(Outcome::Done)
}

/// Writes the note, and files it unless this is a dry run.
pub(crate) fn file(request: Request, source: Source) -> Result<Filed> {
    let Request { text, kind, title, mut replaces, mode } = request;
    let source = &source.for_filing()?;
    let output = Output::wiki_of(source)?;
    let project = load(source, Documents::Leave)?.project;
    if let Some(Citation { path, .. }) = &mut replaces
        && let Ok(inside) = Utf8Path::new(path).strip_prefix(&source.path)
    {
        *path = inside.to_string();
    }
    let date = TimeZone::UTC.to_datetime(clock::now()?).date();
    let fact = Fact { text, kind, title, replaces: replaces.as_ref(), date };
    let remembered = remember(&fact, &project).map_err(refusal)?;
    let note = remembered.draft.text();

    let lock = (mode == Mode::Write).then(|| Lock::take(source, &output)).transpose()?;
    let (path, action) = place(&remembered.draft, &output)?;
    if let (Some(lock), Action::Create) = (&lock, action) {
        let mut plan = Plan::default();
        plan.file_note(&path, note.clone().into_bytes(), None)?;
        writer::apply(lock, &output, &plan, &Progress::default())?;
    }
    let path = format!("{OUTPUT_FOLDER}/{path}");
    Ok(Filed {
        mode,
        path,
        action,
        note,
        replaces: remembered.replaces,
        remarks: remembered.remarks,
    })
}

fn refusal(error: FactError) -> Error {
    let message = error.to_string();
    match error {
        FactError::TooLarge => {
            Error::refused(message).with_hint("save it as a note, or under raw/")
        }
        FactError::Citation(_) => Error::usage(message).with_hint("`list` cites every entry"),
        _ => Error::usage(message),
    }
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
        return Err(refusal(FactError::TooLarge));
    }
    decode_fact(&bytes).ok_or_else(|| Error::usage("standard input is not text"))
}

/// The first path that is free, or that already holds this very note.
fn place(draft: &Draft, output: &Output) -> Result<(String, Action)> {
    let mut number = 1;
    loop {
        let path = draft.numbered_path(number);
        match inbox_file(output, &path)? {
            None => return Ok((path, Action::Create)),
            Some(OnDisk::File(bytes)) if draft.filing(Some(&bytes)) == Filing::Unchanged => {
                return Ok((path, Action::Keep));
            }
            Some(_) => number += 1,
        }
    }
}
