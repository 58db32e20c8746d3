//! `agent-wiki graph`.

use crate::args::SourceArgs;
use crate::error::{Outcome, Result};
use crate::load::{Documents, load, until_exit};
use crate::{locate, print};

/// Print the links between the notes, and how well they connect them
///
/// The measures are notes, links, distinct edges, the share of edges that join different folders,
/// how many notes the index or overview reaches, hubs, orphans and components.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  agent-wiki graph
  agent-wiki graph --format dot | dot -Tsvg > notes.svg")]
pub(crate) struct Args {
    /// The form of the output
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Print one JSON object, as --format json does
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Dot,
    Mermaid,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let source = locate::source(&args.source)?;
    let loaded = until_exit(load(&source, Documents::Leave)?);
    loaded.warn(&source);
    let graph = loaded.project.graph();
    match if args.json { Format::Json } else { args.format } {
        Format::Text => print::out(&graph.to_string()),
        Format::Json => print::json(&graph),
        Format::Dot => print::out(&graph.to_dot()),
        Format::Mermaid => print::out(&graph.to_mermaid()),
    }?;
    Ok(Outcome::Done)
}
