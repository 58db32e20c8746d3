//! `agent-wiki remember`.

use crate::args::SourceArgs;
use crate::error::{Error, Outcome, Result};

/// Not available yet
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    source: SourceArgs,
}

pub(crate) fn run(_args: &Args) -> Result<Outcome> {
    Err(Error::usage("`remember` is not available yet"))
}
