//! `agent-wiki status`.

use std::collections::BTreeMap;
use std::fmt::Write;

use agent_wiki_core::internal::{Attention, InboxSize, attention};
use agent_wiki_core::{Disk, Step};
use camino::Utf8Path;
use serde::Serialize;

use super::compile;
use crate::args::SourceArgs;
use crate::error::{Outcome, Result};
use crate::load::{Documents, Loaded, load};
use crate::locate::{self, Choice, Output, Source};
use crate::print::{self, BOLD, counted, paint};
use crate::read::output::survey;

/// Say which project is served from here and why, and what needs its owner's attention
///
/// It says whether the wiki is fresh, what was set aside and what waits in the inbox. It counts the
/// notes that are skipped without naming them, and writes nothing.
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: SourceArgs,
}

const LABEL_WIDTH: usize = 10;

#[derive(Serialize)]
struct Status<'a> {
    project: &'a str,
    source: &'a Utf8Path,
    found: Choice,
    why: String,
    vault: Option<&'a Utf8Path>,
    /// Whether the hooks and the plugin's server act here.
    served: bool,
    notes: usize,
    wiki: Wiki,
    /// How many files and folders were not read, for each reason.
    skipped: BTreeMap<String, usize>,
    #[serde(flatten)]
    attention: Attention<'a>,
}

#[derive(Serialize)]
struct Wiki {
    state: Freshness,
    /// The files that a compile would create, update or remove.
    changes: usize,
    /// Why a compile would be refused.
    problem: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Freshness {
    Missing,
    Fresh,
    Stale,
    Blocked,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let source = locate::source(&args.source)?;
    let loaded = load(&source, Documents::Convert)?;
    loaded.warn(&source);
    let mut skipped = BTreeMap::new();
    for it in loaded.project.skipped() {
        *skipped.entry(it.reason.to_string()).or_default() += 1;
    }
    let status = Status {
        project: &source.name,
        source: &source.path,
        found: source.choice,
        why: why(&source),
        vault: source.vault.as_ref().map(|vault| vault.root.as_path()),
        served: source.choice == Choice::Given || source.is_compiled(),
        notes: loaded.project.notes().len(),
        wiki: wiki(&source, &loaded),
        skipped,
        attention: attention(&loaded.project),
    };
    if args.json { print::json(&status) } else { print::styled(&status.text()) }?;
    Ok(Outcome::Done)
}

fn why(source: &Source) -> String {
    let reason = match source.choice {
        Choice::Given => "--source or AGENT_WIKI_SOURCE names it",
        Choice::Around => "the current folder lies in it",
        Choice::InRepository => "it is this repository's project",
        Choice::MainCheckout => {
            "it is the main checkout's project, and this worktree lacks its notes or settings"
        }
        Choice::NamedLikeRepository => {
            "it is the vault's project that is named like this repository"
        }
        Choice::ListsRepository => {
            "it is the vault's project that lists this repository under repos"
        }
        Choice::Fallback => "no project was found, so commands read the current folder",
    };
    let of_worktree =
        source.twin.as_ref().map(|twin| format!("; it is a worktree's copy of {twin}"));
    format!("{reason}{}", of_worktree.unwrap_or_default())
}

fn wiki(source: &Source, loaded: &Loaded) -> Wiki {
    if !locate::has_wiki(&source.path) {
        return Wiki { state: Freshness::Missing, changes: 0, problem: None };
    }
    let disk: Result<Disk> = Output::wiki_of(source).and_then(|output| survey(&output));
    let plan = disk.and_then(|disk| {
        let plan = compile::plan(&loaded.project, disk)?;
        plan.objection().cloned().map_or(Ok(plan), |refusal| Err(refusal.into()))
    });
    match plan {
        Ok(plan) if plan.is_up_to_date() => {
            Wiki { state: Freshness::Fresh, changes: 0, problem: None }
        }
        Ok(plan) => {
            let changes = plan.changes().iter().filter(|it| it.step != Step::Keep).count();
            Wiki { state: Freshness::Stale, changes, problem: None }
        }
        Err(error) => Wiki { state: Freshness::Blocked, changes: 0, problem: Some(error.message) },
    }
}

impl Status<'_> {
    fn text(&self) -> String {
        let agents = match (self.served, self.found) {
            (true, Choice::Given) => "are briefed by a hook that is given this source",
            (true, _) => "are briefed from here, once connected (`agent-wiki setup --help`)",
            (false, Choice::Fallback) => {
                let notes =
                    ["docs", "doc", "notes"].into_iter().find(|it| self.source.join(it).is_dir());
                &format!(
                    "get nothing here; compile the notes once with `agent-wiki compile --source {} --yes`",
                    notes.unwrap_or("DIR")
                )
            }
            (false, _) => "get nothing here until `agent-wiki compile --yes` has run once",
        };
        let wiki = match self.wiki.state {
            Freshness::Missing => "not compiled".to_owned(),
            Freshness::Fresh => "fresh".to_owned(),
            Freshness::Stale => {
                format!(
                    "stale: `agent-wiki compile --yes` changes {}",
                    counted(self.wiki.changes, "file")
                )
            }
            Freshness::Blocked => {
                format!("cannot be compiled: {}", self.wiki.problem.as_deref().unwrap_or_default())
            }
        };
        let inbox = match self.attention.inbox {
            InboxSize { notes: 0, .. } => "empty".to_owned(),
            InboxSize { notes, entries } => format!(
                "{} with {entries} {}; move what must last into your own notes",
                counted(notes, "note"),
                if entries == 1 { "entry" } else { "entries" }
            ),
        };
        let rows = [
            (
                "project",
                format!("{}, {} in {}", self.project, counted(self.notes, "note"), self.source),
            ),
            ("why", self.why.clone()),
            ("agents", agents.to_owned()),
            ("wiki", wiki),
            ("skipped", tally(&self.skipped)),
            ("set aside", set_aside(&self.attention)),
            ("inbox", inbox),
        ];
        rows.iter().fold(String::new(), |mut text, (label, value)| {
            let _ = writeln!(
                text,
                "{} {}",
                paint(BOLD, &format!("{label:LABEL_WIDTH$}")),
                print::clean(value)
            );
            text
        })
    }
}

/// A line for each cause, with its first notes.
fn set_aside(attention: &Attention<'_>) -> String {
    const NAMED: usize = 3;
    let lines = attention.set_aside.iter().map(|(cause, paths)| {
        let (named, rest) = paths.split_at(paths.len().min(NAMED));
        let more =
            if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        format!("{cause}: {}{more}", named.join(", "))
    });
    let mut lines: Vec<_> = lines.collect();
    lines.push(match lines.len() {
        0 => "nothing".to_owned(),
        _ => "search still finds them; `explain NOTE` says why, and [notes] in agent-wiki.toml overrules".to_owned(),
    });
    lines.join(&format!("\n{:LABEL_WIDTH$} ", ""))
}

/// `marked private (2); excluded (1)`.
fn tally(counts: &BTreeMap<String, usize>) -> String {
    let parts: Vec<_> = counts.iter().map(|(what, count)| format!("{what} ({count})")).collect();
    if parts.is_empty() { "nothing".to_owned() } else { parts.join("; ") }
}
