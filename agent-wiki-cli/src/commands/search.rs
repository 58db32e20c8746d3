//! `agent-wiki search`.

use agent_wiki_core::{SearchResult, Standing};
use clap::builder::RangedU64ValueParser;

use crate::args::SourceArgs;
use crate::error::{Error, Outcome, Result};
use crate::load::{Documents, load, until_exit};
use crate::locate;
use crate::print::{self, BOLD, CYAN, DIM, GREEN, YELLOW, clean, paint};

use super::filter::FilterArgs;
use super::list::nothing_found;

/// Print the passages that best answer a question or match some words
///
/// Stems, accents and the parts of identifiers match, and so do common synonyms, at a lower rank.
/// Double quotes inside the query ask for a phrase. What no longer holds is labelled and ranks
/// lower. It reads the notes themselves, so there is no index to build or refresh.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  agent-wiki search why did we choose SQLite
  agent-wiki search '\"connection refused\" uploader'
  agent-wiki search --kind bug --status resolved timeout
  agent-wiki search --standing current --path adr/ storage")]
pub(crate) struct Args {
    /// Words, identifiers or a whole question
    #[arg(required = true, value_name = "QUERY")]
    query: Vec<String>,

    /// The most results to print
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    limit: usize,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    filter: FilterArgs,

    #[command(flatten)]
    source: SourceArgs,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let query = args.query.join(" ");
    if query.trim().is_empty() {
        return Err(Error::usage("the query is empty")
            .with_hint("give words or a question: agent-wiki search why did we choose SQLite"));
    }
    let filter = args.filter.filter()?;
    let source = locate::source(&args.source)?;
    let loaded = until_exit(load(&source, Documents::Convert)?);
    loaded.warn(&source);
    let project = &loaded.project;
    let found = project.search(&query, &filter, args.limit);
    if args.json {
        print::json(&found)?;
        return Ok(Outcome::Done);
    }
    if project.notes().is_empty() {
        print::note(nothing_found(project, source.path.as_str()));
    } else if let Some(remark) = found.remark() {
        print::note(remark);
    }
    print::styled(&found.results.iter().map(styled).collect::<Vec<_>>().join("\n"))?;
    Ok(Outcome::Done)
}

fn styled(result: &SearchResult) -> String {
    let mut out = paint(CYAN, &result.citation());
    if let Some(heading) = &result.heading {
        out += &paint(DIM, &format!(" › {heading}"));
    }
    if let Some(label) = result.label() {
        let colour = if result.standing == Standing::Current { GREEN } else { YELLOW };
        out += &paint(colour, &format!(" [{label}]"));
    }
    out += "\n  ";
    let mut done = 0;
    for found in &result.matches {
        out += &clean(&result.text[done..found.start]);
        out += &paint(BOLD.underline(), &result.text[found.clone()]);
        done = found.end;
    }
    out + &clean(&result.text[done..]) + "\n"
}
