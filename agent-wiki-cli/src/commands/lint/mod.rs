//! `agent-wiki lint`.

mod report;

use agent_wiki_core::{Finding, LintOptions, LintRule, Severity};
use camino::Utf8PathBuf;
use clap::builder::{PossibleValue, PossibleValuesParser};
use serde::Serialize;

use super::compile;
use crate::args::SourceArgs;
use crate::error::{Error, ErrorKind, Outcome, Result};
use crate::load::{Documents, load, until_exit};
use crate::locate::{self, Output};
use crate::print;
use crate::read::output::survey_beside;
use crate::read::repo;
use report::Extent;

/// Report broken links, contradictions, stale entries and secrets; it never fixes them
///
/// It exits with 1 if it finds an error. The [lint] table of agent-wiki.toml sets each rule to
/// "error", "warning", "info" or "off".
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  agent-wiki lint --repo ~/code/harbour
  agent-wiki lint --rule broken-link,broken-heading")]
pub(crate) struct Args {
    /// The project's code, to check the files that entries name; only its file names are read
    #[arg(long, value_name = "DIR")]
    repo: Option<Utf8PathBuf>,

    /// Exit with 1 for warnings too
    #[arg(long)]
    strict: bool,

    /// Run only this rule, and show all that it finds; repeatable
    #[arg(long = "rule", value_name = "RULE", value_parser = rule_parser(), value_delimiter = ',')]
    rules: Vec<String>,

    /// Show every finding, not only the first few of each rule
    #[arg(long)]
    all: bool,

    /// Print only the one-line summary
    #[arg(short, long, conflicts_with_all = ["all", "json"])]
    quiet: bool,

    /// Print one JSON object, with every finding
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: SourceArgs,
}

fn rule_parser() -> PossibleValuesParser {
    LintRule::ALL.iter().map(|rule| PossibleValue::new(rule.name).help(rule.summary)).into()
}

#[derive(Serialize)]
struct Findings<'a> {
    findings: &'a [Finding],
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let source = locate::source(&args.source)?;
    let options = args.rules.iter().try_fold(LintOptions::default(), |it, rule| it.rule(rule));
    let mut options = options.map_err(|unknown| Error::usage(unknown.to_string()))?;
    if let Some(folder) = &args.repo {
        options = options.repo_files(repo::file_names(folder, &source)?);
    }
    let checks_wiki = locate::has_wiki(&source.path) && options.uses_plan();
    let wiki = if checks_wiki { unless_refused(Output::wiki_of(&source))? } else { None };
    let (loaded, disk) = match wiki {
        Some(wiki) => survey_beside(&wiki, || load(&source, Documents::Convert))
            .map(|(loaded, disk)| (loaded, Some(disk)))?,
        None => (load(&source, Documents::Leave)?, None),
    };
    let loaded = until_exit(loaded);
    loaded.warn_of_omissions(&source);
    let project = &loaded.project;

    if let Some(disk) = disk
        && let Some(plan) = unless_refused(compile::plan(project, disk))?
    {
        options = options.plan(&until_exit(plan));
    }
    let findings = project.lint(&options);
    if args.json {
        print::json(&Findings { findings: &findings })?;
    } else {
        if !args.quiet {
            let extent =
                if args.all || !args.rules.is_empty() { Extent::All } else { Extent::First };
            print::styled(&report::findings(&findings, extent))?;
        }
        print::out(&report::summary(project, &findings))?;
    }
    let mildest_failure = if args.strict { Severity::Warning } else { Severity::Error };
    let fails = findings.iter().any(|it| it.severity <= mildest_failure);
    Ok(if fails { Outcome::Findings } else { Outcome::Done })
}

/// What would stop a compile does not stop the other rules.
fn unless_refused<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind == ErrorKind::Refused => {
            print::warning(format_args!("the wiki was not checked: {error}"));
            Ok(None)
        }
        other => other.map(Some),
    }
}
