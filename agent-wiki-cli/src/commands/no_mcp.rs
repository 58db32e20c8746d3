//! `agent-wiki mcp` in a build without the `mcp` feature.

use crate::error::{Error, Outcome, Result};

/// Serve the notes over MCP (not in this build)
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Any arguments are taken, so that the error is about the feature and not about them.
    #[arg(hide = true, allow_hyphen_values = true)]
    _arguments: Vec<std::ffi::OsString>,
}

pub(crate) fn run(_args: &Args) -> Result<Outcome> {
    Err(Error::usage("this agent-wiki was built without the `mcp` feature")
        .with_hint("install it again with the default features, or with `--features mcp`"))
}
