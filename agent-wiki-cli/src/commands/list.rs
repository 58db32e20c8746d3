//! `agent-wiki list`.

use agent_wiki_core::{Entry, Kind, Origin, Project, Status};
use jiff::civil::Date;
use serde::Serialize;

use crate::args::{SourceArgs, kind_parser, status_parser};
use crate::error::{Outcome, Result};
use crate::load::{Documents, load, until_exit};
use crate::locate;
use crate::print::{self, BOLD, CYAN, DIM, clean, counted, paint};

/// Print the decisions, bugs, architecture, prompts and questions found in the notes
///
/// Each line gives the entry's place, kind, status, date and text. It reads the notes themselves,
/// so it needs no compile first.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  agent-wiki list --kind bug --status open
  agent-wiki list --kind decision --since 2026-06 --json")]
pub(crate) struct Args {
    #[command(flatten)]
    filter: Filter,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: SourceArgs,
}

/// Which entries are listed. An empty list allows all.
#[derive(Debug, Default, clap::Args)]
pub(crate) struct Filter {
    /// Only entries of this kind; repeatable
    #[arg(long = "kind", value_name = "KIND", value_parser = kind_parser(), value_delimiter = ',')]
    pub(crate) kinds: Vec<Kind>,

    /// Only entries with this status; repeatable
    #[arg(long = "status", value_name = "STATUS", value_parser = status_parser())]
    #[arg(value_delimiter = ',')]
    pub(crate) statuses: Vec<Status>,

    /// Only entries dated on or after this day: 2026-06-15, 2026-06 or 2026
    #[arg(long, value_name = "DATE", value_parser = parse_since)]
    pub(crate) since: Option<Date>,
}

/// The first day of a year or month, or a whole date.
pub(crate) fn parse_since(text: &str) -> std::result::Result<Date, &'static str> {
    let mut spellings = ["", "-01", "-01-01"].into_iter();
    let date = spellings.find_map(|rest| format!("{text}{rest}").parse().ok());
    date.ok_or("write a date as 2026-06-15, 2026-06 or 2026")
}

impl Filter {
    /// The project's entries that pass, in order of path and line.
    pub(crate) fn select<'a>(&self, project: &'a Project) -> Vec<&'a Entry> {
        let since = self.since.map(|date| date.to_string());
        let passes = |entry: &&Entry| {
            (self.kinds.is_empty() || self.kinds.contains(&entry.kind()))
                && (self.statuses.is_empty()
                    || entry.status().is_some_and(|status| self.statuses.contains(&status)))
                && (since.is_none() || entry.date() >= since)
        };
        project.entries().iter().filter(passes).collect()
    }
}

#[derive(Serialize)]
struct Listing<'a> {
    entries: &'a [&'a Entry],
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let source = locate::source(&args.source)?;
    let loaded = until_exit(load(&source, Documents::Leave)?);
    loaded.warn(&source);
    let project = &loaded.project;
    let entries = args.filter.select(project);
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
             not in dot folders, build folders or what .gitignore and agent-wiki.toml leave out."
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
pub(crate) fn line(entry: &Entry) -> String {
    anstream::adapter::strip_str(&styled_line(entry)).to_string()
}

fn styled_line(entry: &Entry) -> String {
    let mut facts = entry.kind().name().to_owned();
    let captured = (entry.origin() == Origin::Captured).then_some("captured");
    let (date, reported) = (entry.date(), entry.reported());
    for fact in [entry.status().map(Status::name), date.as_deref(), captured, reported.as_deref()]
        .into_iter()
        .flatten()
    {
        facts.push_str(", ");
        facts.push_str(fact);
    }
    let style = if entry.status().is_some_and(Status::is_dead) { DIM } else { BOLD };
    let place = paint(CYAN, &format!("{}:{}", entry.path(), entry.line()));
    format!("{place} {} {}\n", paint(style, &format!("[{facts}]")), clean(entry.text()))
}
