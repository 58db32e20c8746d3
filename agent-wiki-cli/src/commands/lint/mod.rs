//! `agent-wiki lint`.

mod report;

use agent_wiki_core::internal::{LintFacts, Plan, RULES, Step, lint};
use agent_wiki_core::{Finding, Severity};
use camino::Utf8PathBuf;
use clap::builder::{PossibleValue, PossibleValuesParser};
use serde::Serialize;

use super::compile;
use crate::args::SourceArgs;
use crate::error::{ErrorKind, Outcome, Result};
use crate::load::{Documents, load, until_exit};
use crate::locate::{self, Output};
use crate::print;
use crate::read::output::survey_beside;
use crate::read::repo;
use report::Extent;

/// The rules for which the wiki on disk is read.
const WIKI_RULES: [&str; 3] = ["stale-wiki", "edited-page", "merge-conflict"];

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
    RULES.iter().map(|rule| PossibleValue::new(rule.name).help(rule.summary)).into()
}

impl Args {
    fn wants(&self, rule: &str) -> bool {
        self.rules.is_empty() || self.rules.iter().any(|wanted| wanted == rule)
    }
}

#[derive(Serialize)]
struct Findings<'a> {
    findings: &'a [Finding],
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let source = locate::source(&args.source)?;
    let repo_files = args.repo.as_deref().map(|it| repo::file_names(it, &source)).transpose()?;
    let checks_wiki =
        locate::has_wiki(&source.path) && WIKI_RULES.iter().any(|rule| args.wants(rule));
    let wiki = if checks_wiki { unless_refused(Output::wiki_of(&source))? } else { None };
    let (loaded, disk) = match wiki {
        Some(wiki) => survey_beside(&wiki, || load(&source, Documents::Convert))
            .map(|(loaded, disk)| (loaded, Some(disk)))?,
        None => (load(&source, Documents::Leave)?, None),
    };
    let loaded = until_exit(loaded);
    loaded.warn(&source);
    let project = &loaded.project;

    let ignored_files = loaded.ignored_files.clone();
    let mut facts = LintFacts { repo_files, ignored_files, ..LintFacts::default() };
    if let Some(disk) = disk
        && let Some(plan) = unless_refused(compile::plan(project, disk))?
    {
        note_changes(&until_exit(plan), &mut facts);
    }
    let findings = lint(project, &facts, |rule| args.wants(rule.name));
    if args.json {
        print::json(&Findings { findings: &findings })?;
    } else {
        if !args.quiet {
            let extent =
                if args.all || !args.rules.is_empty() { Extent::All } else { Extent::First };
            print::styled(&report::findings(project, &findings, extent))?;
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

fn note_changes(plan: &Plan, facts: &mut LintFacts) {
    for change in plan.changes().iter().filter(|change| change.step != Step::Keep) {
        let pages = match change.kept_as {
            Some(_) if change.resolves_conflict() => &mut facts.conflicted_pages,
            Some(_) => &mut facts.edited_pages,
            None => &mut facts.outdated_pages,
        };
        pages.push(change.path.to_string());
    }
}
