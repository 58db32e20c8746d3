//! The commands, one to a file. Each has its own `Args`, whose doc comment is its help, and `run`.

mod capture;
pub(crate) mod compile;
mod completions;
pub(crate) mod context;
mod context_hook;
#[cfg(feature = "pdf")]
mod convert_pdf;
mod explain;
mod filter;
mod graph;
mod lint;
pub(crate) mod list;
mod man;
#[cfg(all(test, feature = "mcp"))]
mod manual;
#[cfg_attr(not(feature = "mcp"), path = "no_mcp.rs")]
mod mcp;
mod remember;
pub(crate) mod search;
mod setup;
mod status;

use crate::error::{Outcome, Result};

/// Compiles one project's Markdown notes into a small, cited wiki for coding agents.
///
/// It reads one folder, writes one folder, and writes only with --yes. It uses no model and no
/// network, and the same notes always give the same bytes.
#[derive(Debug, clap::Parser)]
#[command(name = "agent-wiki", bin_name = "agent-wiki", version, after_help = AFTER_HELP)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

const AFTER_HELP: &str = "\
Start with a preview, which writes nothing:
  agent-wiki compile --source \"<vault>/02 Projects/<Name>\"

Exit codes: 0 done; 1 out of date, or lint errors; 2 wrong usage or settings;
3 refused, nothing written; 4 failed while reading or writing.";

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Compile(compile::Args),
    List(list::Args),
    Explain(explain::Args),
    Context(context::Args),
    Search(search::Args),
    Lint(lint::Args),
    Graph(graph::Args),
    Capture(capture::Args),
    Remember(remember::Args),
    Mcp(mcp::Args),
    Status(status::Args),
    Setup(setup::Args),
    Completions(completions::Args),
    Man(man::Args),
    #[cfg(feature = "pdf")]
    #[command(hide = true)]
    ConvertPdf(convert_pdf::Args),
}

impl Command {
    pub(crate) fn run(&self) -> Result<Outcome> {
        match self {
            Self::Compile(args) => compile::run(args),
            Self::List(args) => list::run(args),
            Self::Explain(args) => explain::run(args),
            Self::Context(args) => context::run(args),
            Self::Search(args) => search::run(args),
            Self::Lint(args) => lint::run(args),
            Self::Graph(args) => graph::run(args),
            Self::Capture(args) => capture::run(args),
            Self::Remember(args) => remember::run(args),
            Self::Mcp(args) => mcp::run(args),
            Self::Status(args) => status::run(args),
            Self::Setup(args) => setup::run(args),
            Self::Completions(args) => completions::run(args),
            Self::Man(args) => man::run(args),
            #[cfg(feature = "pdf")]
            Self::ConvertPdf(args) => convert_pdf::run(args),
        }
    }
}
