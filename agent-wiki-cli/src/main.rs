//! The `agent-wiki` command: arguments, reading, the one writer and printing.

mod args;
mod clock;
mod commands;
mod error;
mod hosts;
mod load;
mod locate;
mod print;
mod read;
mod watch;
mod writer;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

use crate::args::Manner;
use crate::commands::Cli;
use crate::error::{Error, Outcome, Result};

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let manner = Manner::of(&arguments);
    let result = std::panic::catch_unwind(|| run(&arguments))
        .unwrap_or_else(|_| Err(Error::failed("stopped by a bug in agent-wiki")));
    let code = match result {
        Ok(outcome) => outcome.exit_code(),
        Err(error) => {
            print::error(&error);
            if manner.json {
                print::json_error(&error);
            }
            error.exit_code()
        }
    };
    // Hosts read 2 as "block the user's action".
    ExitCode::from(if manner.hook { code.min(1) } else { code })
}

fn run(arguments: &[OsString]) -> Result<Outcome> {
    match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command.run(),
        Err(wrong) if wrong.use_stderr() => Err(Error::from(wrong)),
        Err(help) => print::styled(&help.render().ansi().to_string()).map(|()| Outcome::Done),
    }
}
