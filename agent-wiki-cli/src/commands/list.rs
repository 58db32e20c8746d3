//! `agent-wiki list`.

use agent_wiki_core::{Entry, Origin, Project, Standing, Status};
use serde::Serialize;

use crate::args::SourceArgs;
use crate::error::{Outcome, Result};
use crate::load::{Documents, load, until_exit};
use crate::locate;
use crate::print::{self, BOLD, CYAN, DIM, clean, counted, paint};

use super::filter::FilterArgs;

/// Print the decisions, bugs, architecture, prompts and questions found in the notes
///
/// Each line gives the entry's place, kind, status, date and text, and for one that is not current
/// the reason. It reads the notes themselves, so it needs no compile first.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  agent-wiki list --kind bug --standing current
  agent-wiki list --path adr/ --tag storage
  agent-wiki list --kind decision --since 2026-06 --json")]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    filter: FilterArgs,

    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Serialize)]
struct Listing<'a> {
    entries: &'a [&'a Entry],
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let filter = args.filter.filter()?;
    let source = locate::source(&args.source)?;
    let loaded = until_exit(load(&source, Documents::Leave)?);
    loaded.warn(&source);
    let project = &loaded.project;
    let entries = project.list(&filter);
    if args.json {
        print::json(&Listing { entries: &entries })?;
    } else if project.entries().is_empty() {
        print::note(nothing_found(project, source.path.as_str()));
    } else if entries.is_empty() {
        print::note(format_args!("None of the {} entries matches.", project.entries().len()));
    } else {
        print::styled(&entries.iter().map(|entry| styled_line(entry)).collect::<String>())?;
    }
    Ok(Outcome::Done)
}

/// What was looked for, when a project has no notes or no entries.
pub(crate) fn nothing_found(project: &Project, folder: &str) -> String {
    match project.notes().len() {
        0 => format!(
            "No notes in \"{folder}\". Looked for .md and other Markdown files in it and below it, but \
             not in dot folders, build folders or what .gitignore and agent-wiki.toml leave out. A note \
             that is marked private is not read."
        ),
        notes => format!(
            "No entries in {}. Looked for headings such as Decisions, Architecture, Known Issues, \
             Bugs, Prompts and Open Questions, and for labels such as \"Decision:\". `agent-wiki \
             explain NOTE` says why each block was left out.",
            counted(notes, "note")
        ),
    }
}

/// One entry as a line without colours, ending in a line feed.
#[cfg(feature = "mcp")]
pub(crate) fn line(entry: &Entry) -> String {
    anstream::adapter::strip_str(&styled_line(entry)).to_string()
}

fn styled_line(entry: &Entry) -> String {
    let mut facts = entry.kind().name().to_owned();
    let captured = (entry.origin() == Origin::Captured).then_some("captured");
    // The caveat has the date.
    let (date, reported) = (entry.caveat().or(entry.date()), entry.reported());
    for fact in [entry.status().map(Status::name), date.as_deref(), captured, reported.as_deref()]
        .into_iter()
        .flatten()
    {
        facts.push_str(", ");
        facts.push_str(fact);
    }
    let style = if entry.standing() == Standing::Current { BOLD } else { DIM };
    let place = paint(CYAN, &format!("{}:{}", entry.path(), entry.line()));
    format!("{place} {} {}\n", paint(style, &format!("[{facts}]")), clean(entry.text()))
}
