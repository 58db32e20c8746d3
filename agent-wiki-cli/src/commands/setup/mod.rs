//! `agent-wiki setup`: prints the snippets that connect a project to an agent or a scheduler.

mod instructions;
mod plugin;
mod quote;
mod schedule;
mod settings;
mod snippet;
mod target;

use camino::Utf8PathBuf;
use clap::ValueHint;
use clap::builder::{PossibleValue, PossibleValuesParser};
use serde::Serialize;
use serde_json::json;

use crate::args::SourceArgs;
use crate::error::{Error, Outcome, Result};
use crate::hosts::Host;
use crate::locate::{self, Choice, Repository, Source};
use crate::print;
use quote::{Shell, code};
use snippet::Snippet;
use target::{Reach, Setup, written};

/// Print how to connect an agent or a scheduler; it edits nothing
///
/// For an agent: the command that installs its plugin, which serves every project. Then the same
/// parts as snippets for one project: the hooks, the MCP entry, the permission rules, a skill, and
/// the contract for AGENTS.md or CLAUDE.md, each with the file that it goes in.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  agent-wiki setup claude                         the plugin, and snippets for this project
  agent-wiki setup codex --vault ~/Vault          one set of hooks for every project
  agent-wiki setup schedule --source docs --log ~/agent-wiki.log")]
pub(crate) struct Args {
    /// What to connect
    #[arg(value_name = "HOST", value_parser = subjects())]
    subject: String,

    /// Add the plugin, and the hooks, that file each session as a note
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

fn subjects() -> PossibleValuesParser {
    let help = "cron, launchd and Task Scheduler: a daily back-fill and compile, and a weekly lint";
    PossibleValuesParser::new(Host::choices().chain([PossibleValue::new("schedule").help(help)]))
}

#[derive(Serialize)]
struct Report {
    project: String,
    source: String,
    /// The commands that install the host's plugin.
    install: Vec<String>,
    snippets: Vec<Snippet>,
    /// The paragraphs above the snippets.
    #[serde(skip)]
    remarks: Vec<String>,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let source = locate::source(&args.source).map_err(|error| with_plugin_hint(error, args))?;
    source.check_below()?;
    let repository = Repository::around(&locate::real_path(&locate::current_folder()?)?);
    let report = match Host::of(&args.subject) {
        Some(host) => for_host(host, args, &source, repository),
        None => for_schedule(args, &source, repository),
    }?;
    if args.json {
        print::json(&report)?;
    } else {
        let sections: String = report.snippets.iter().map(Snippet::section).collect();
        print::out(&format!("{}\n{sections}", report.remarks.join("\n\n")))?;
    }
    Ok(Outcome::Done)
}

/// A newcomer may run this anywhere, and the plugin needs no project.
fn with_plugin_hint(error: Error, args: &Args) -> Error {
    let host = Host::of(&args.subject).filter(|_| args.source.source().is_none());
    match host.and_then(|host| plugin::Install::of(host, args.capture)) {
        Some(install) => {
            let hint = error.hint.clone().unwrap_or_default();
            error.with_hint(format!(
                "{hint}\nthe plugin needs no project: {}",
                install.commands.join(" && ")
            ))
        }
        None => error,
    }
}

fn for_host(
    host: &Host,
    args: &Args,
    source: &Source,
    repository: Option<Repository>,
) -> Result<Report> {
    if args.log.is_some() || args.repo.is_some() {
        return Err(Error::usage("--log and --repo belong to `setup schedule`"));
    }
    let unreadable = || {
        Error::usage(format!("`capture` cannot read the transcripts of {}", host.name))
            .with_hint("leave out --capture; the skill teaches the agent `agent-wiki remember`")
    };
    let capture = if args.capture { settings::capture_hooks(host) } else { Vec::new() };
    if args.capture && capture.is_empty() {
        return Err(unreadable());
    }
    let serves_all = source.choice.is_inferred()
        && source.layout.named_vault.is_some()
        && source.vault.is_some()
        && host.hooks.file.for_user.is_some();
    let reach = if serves_all { Reach::User } else { Reach::Repository };
    let setup = Setup::new(&args.source, source, repository.as_ref(), reach)?;

    let mut remarks = opening(host.name, source, &setup);
    let install = plugin::Install::of(host, args.capture);
    if let Some(install) = &install {
        remarks.push(install.text());
        remarks.extend(vault_advice(source)?);
    }
    if !source.is_compiled() {
        let compile = code(&Shell::NATIVE.line(&setup.command(&["compile", "--yes"])));
        remarks.push(format!(
            "This project has no wiki yet, and without one no hook finds it. Write it with {compile}."
        ));
    }
    if install.is_some() {
        remarks.push("## Or by hand".to_owned());
    }
    remarks.push(match reach {
        Reach::Repository => "Merge each snippet into its file in the repository.".to_owned(),
        Reach::User => {
            "Merge each snippet into its file. The hooks, the server and the skill then serve \
            every repository that has a project in the vault. Add the contract to each."
                .to_owned()
        }
    });
    if setup.command(&[]).concat().contains('$') {
        remarks.push(
            "A path holds a `$`, which some hosts expand as a variable in the MCP entry."
                .to_owned(),
        );
    }
    let install = install.map(|it| it.commands).unwrap_or_default();
    let snippets = settings::snippets(host, &setup, capture);
    Ok(Report { project: setup.project, source: setup.source, install, snippets, remarks })
}

/// The plugin is given no flag, so it finds a vault's project only through the user's settings.
fn vault_advice(source: &Source) -> Result<Option<String>> {
    let unaided = locate::source_from(&SourceArgs::default(), &locate::current_folder()?);
    let is_found = unaided.is_ok_and(|found| found.path == source.path);
    let Some(vault) = source.vault.as_ref().filter(|_| !is_found) else { return Ok(None) };
    let (_, line) = snippet::serialised(".toml", &json!({"vault": written(&vault.root)?}));
    Ok(Some(format!(
        "For the plugin to find this project, put {} in {}. If the repository is not named like \
        the project, list it under `repos` in the project's agent-wiki.toml.",
        code(&line),
        code(locate::user_settings_file().unwrap_or_default().as_str())
    )))
}

fn for_schedule(args: &Args, source: &Source, repository: Option<Repository>) -> Result<Report> {
    if args.capture {
        return Err(Error::usage("--capture belongs to the set-up of an agent").with_hint(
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
    Ok(Report {
        project: setup.project,
        source: setup.source,
        install: Vec::new(),
        snippets,
        remarks,
    })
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
