//! `agent-wiki man`.

use std::io::{self, Write};

use clap::{Args as _, CommandFactory};
use clap_mangen::Man;

use super::Cli;
use crate::args::SourceArgs;
use crate::error::{Error, Outcome, Result};
use crate::print;

/// Print the manual page, in roff
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  agent-wiki man > ~/.local/share/man/man1/agent-wiki.1")]
pub(crate) struct Args {}

pub(crate) fn run(_args: &Args) -> Result<Outcome> {
    let page = render().map_err(|error| Error::io("render", "the manual page", &error))?;
    print::out(&String::from_utf8_lossy(&page))?;
    Ok(Outcome::Done)
}

/// One page with a section for each command, since `cargo install` installs no further pages.
fn render() -> io::Result<Vec<u8>> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let top = Man::new(command.clone());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    top.render_description_section(&mut page)?;
    top.render_extra_section(&mut page)?;
    writeln!(page, ".SH ENVIRONMENT")?;
    for flag in SourceArgs::augment_args(clap::Command::default()).get_arguments() {
        if let (Some(variable), Some(long)) = (flag.get_env(), flag.get_long()) {
            let flag = format!("--{long}").replace('-', "\\-");
            writeln!(page, ".TP\n.B {}\nStands for {flag}.", variable.display())?;
        }
    }
    for subcommand in command.get_subcommands().filter(|command| !command.is_hide_set()) {
        let man = Man::new(subcommand.clone());
        let mut sections = Vec::new();
        man.render_synopsis_section(&mut sections)?;
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        if subcommand.get_after_help().or(subcommand.get_after_long_help()).is_some() {
            man.render_extra_section(&mut sections)?;
        }
        writeln!(page, ".SH \"AGENT\\-WIKI {}\"", subcommand.get_name().to_uppercase())?;
        page.extend(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").bytes());
    }
    Ok(String::from_utf8_lossy(&page)
        .replace(".SH EXTRA", ".SH NOTES")
        .replace(".SS EXTRA", ".PP")
        .into())
}
