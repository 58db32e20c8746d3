//! `agent-wiki completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use crate::error::{Outcome, Result};
use crate::print;

/// Print shell completions
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  agent-wiki completions bash > ~/.local/share/bash-completion/completions/agent-wiki
  agent-wiki completions fish > ~/.config/fish/completions/agent-wiki.fish")]
pub(crate) struct Args {
    /// The shell to complete in
    shell: Shell,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    // The generators would offer hidden commands too.
    let all = Cli::command();
    let shown = all.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
    let mut command =
        clap::Command::new("agent-wiki").version(env!("CARGO_PKG_VERSION")).subcommands(shown);
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "agent-wiki", &mut script);
    // For bash, clap spells the hyphen of our name in two ways, so no command's flags would match.
    print::out(&String::from_utf8_lossy(&script).replace("agent__subcmd__wiki", "agent__wiki"))?;
    Ok(Outcome::Done)
}
