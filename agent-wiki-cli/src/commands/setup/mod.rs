//! `agent-wiki setup`: prints the snippets that connect a project to an agent or a scheduler.

mod hosts;
mod instructions;
mod quote;
mod schedule;
mod snippet;
mod target;

use camino::Utf8PathBuf;
use clap::{ValueEnum, ValueHint};
use serde::Serialize;

use crate::args::SourceArgs;
use crate::error::{Error, Outcome, Result};
use crate::locate::{self, Choice, Repository, Source};
use crate::print;
use hosts::Host;
use quote::{Shell, code};
use snippet::Snippet;
use target::{Reach, Setup, written};

/// Print the snippets that connect this project to an agent or a scheduler
///
/// For an agent: the hooks, the MCP entry, a rule against editing the wiki, a skill, and the
/// contract for AGENTS.md or CLAUDE.md, each with the file that it goes in. Run it in the
/// repository. It edits nothing.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  agent-wiki setup claude --source docs           for this repository
  agent-wiki setup codex --vault ~/Vault          one set of hooks for every project
  agent-wiki setup schedule --source docs --log ~/agent-wiki.log")]
pub(crate) struct Args {
    /// What to connect
    #[arg(value_name = "HOST")]
    subject: Subject,

    /// Add the hooks that file each session as a note (claude and codex)
    #[arg(long)]
    capture: bool,

    /// The file to which each scheduled run appends a line [default: ~/agent-wiki.log]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    log: Option<Utf8PathBuf>,

    /// The repository whose transcripts the schedule back-fills [default: the current one]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    repo: Option<Utf8PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Subject {
    /// Claude Code
    Claude,
    /// Codex
    Codex,
    /// Cursor
    Cursor,
    /// Gemini CLI
    Gemini,
    /// cron, launchd and Task Scheduler: a daily back-fill and compile, and a weekly lint
    Schedule,
}

#[derive(Serialize)]
struct Report {
    project: String,
    source: String,
    snippets: Vec<Snippet>,
    /// The paragraphs above the snippets.
    #[serde(skip)]
    remarks: Vec<String>,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let source = locate::source(&args.source)?;
    source.check_below()?;
    let repository = Repository::around(&locate::real_path(&locate::current_folder()?)?);
    let report = match args.subject {
        Subject::Claude => for_host(Host::Claude, args, &source, repository),
        Subject::Codex => for_host(Host::Codex, args, &source, repository),
        Subject::Cursor => for_host(Host::Cursor, args, &source, repository),
        Subject::Gemini => for_host(Host::Gemini, args, &source, repository),
        Subject::Schedule => for_schedule(args, &source, repository),
    }?;
    if args.json {
        print::json(&report)?;
    } else {
        let sections: String = report.snippets.iter().map(Snippet::section).collect();
        print::out(&format!("{}\n{sections}", report.remarks.join("\n\n")))?;
    }
    Ok(Outcome::Done)
}

fn for_host(
    host: Host,
    args: &Args,
    source: &Source,
    repository: Option<Repository>,
) -> Result<Report> {
    if args.log.is_some() || args.repo.is_some() {
        return Err(Error::usage("--log and --repo belong to `setup schedule`"));
    }
    let unreadable = || {
        Error::usage(format!("`capture` cannot read the transcripts of {}", host.name()))
            .with_hint("leave out --capture; the skill teaches the agent `agent-wiki remember`")
    };
    let capture_timeout =
        args.capture.then(|| host.capture_timeout().ok_or_else(unreadable)).transpose()?;
    // Cursor starts a user's hooks outside the workspace, where no project can be inferred.
    let serves_all =
        source.choice.is_inferred() && args.source.vault.is_some() && host != Host::Cursor;
    let reach = if serves_all && source.vault.is_some() { Reach::User } else { Reach::Repository };
    let setup = Setup::new(&args.source, source, repository.as_ref(), reach)?;

    let mut remarks = opening(host.name(), source, &setup);
    remarks.push(match reach {
        Reach::Repository => "Merge each snippet into its file in the repository.".to_owned(),
        Reach::User => {
            "Merge each snippet into its file. The hooks, the server and the skill then serve \
            every repository that has a project in the vault. Add the contract to each."
                .to_owned()
        }
    });
    if !locate::has_wiki(&source.path) {
        let compile = code(&Shell::NATIVE.line(&setup.command(&["compile", "--yes"])));
        remarks.push(format!(
            "The contract names a wiki that is not there yet. Write it with {compile}."
        ));
    }
    if setup.command(&[]).concat().contains('$') {
        remarks.push(
            "A path holds a `$`, which some hosts expand as a variable in the MCP entry."
                .to_owned(),
        );
    }
    let snippets = hosts::snippets(host, &setup, capture_timeout);
    Ok(Report { project: setup.project, source: setup.source, snippets, remarks })
}

fn for_schedule(args: &Args, source: &Source, repository: Option<Repository>) -> Result<Report> {
    if args.capture {
        return Err(Error::usage("--capture belongs to `setup claude` and `setup codex`")
            .with_hint(
                "a schedule back-fills the transcripts of the current repository, or of --repo",
            ));
    }
    let setup = Setup::new(&args.source, source, repository.as_ref(), Reach::Repository)?;
    let log = match (&args.log, locate::home_folder()) {
        (Some(log), _) => locate::real_path(log)?,
        (None, Some(home)) => home.join("agent-wiki.log"),
        (None, None) => {
            return Err(Error::usage("there is no home folder for the log")
                .with_hint("name a file with --log"));
        }
    };
    // A shell that cannot open the log fails where nobody sees it.
    if log.is_dir() || !log.parent().is_some_and(|folder| folder.is_dir()) {
        return Err(Error::usage(format!(
            "the log \"{log}\" is not a file in a folder that exists"
        )));
    }
    let repository = match &args.repo {
        Some(repo) if !repo.is_dir() => {
            return Err(Error::usage(format!("the repository \"{repo}\" is not a folder")));
        }
        Some(repo) => Some(written(&locate::real_path(repo)?)?),
        None => repository.map(|it| written(&it.main)).transpose()?,
    };
    let log = written(&log)?;

    let mut remarks = opening("a scheduler", source, &setup);
    let back_fill = match &repository {
        Some(repository) => {
            format!("files the agent transcripts of {} and compiles", code(repository))
        }
        None => "compiles (add --repo to also file a repository's agent transcripts)".to_owned(),
    };
    remarks.push(format!(
        "Every day it {back_fill}; on Mondays it lints. Each run appends a line to {}. Use the \
         entries for this machine's system.",
        code(&log)
    ));
    let snippets = schedule::snippets(&setup, repository.as_deref(), &log);
    Ok(Report { project: setup.project, source: setup.source, snippets, remarks })
}

/// The title, and which project was matched and how.
fn opening(subject: &str, source: &Source, setup: &Setup) -> Vec<String> {
    let how = match source.choice {
        Choice::Given => "",
        Choice::Fallback => {
            ". That is only the current folder: no project was found, so name one with --source if this is wrong"
        }
        _ => ", matched from the current folder",
    };
    vec![
        format!("# Connect {} to {subject}", setup.project),
        format!(
            "Project: {}, in {}{how}. Nothing has been changed.",
            setup.project,
            code(&setup.source)
        ),
    ]
}
