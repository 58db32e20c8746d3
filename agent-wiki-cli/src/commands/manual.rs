//! Keeps `docs/commands.md` in step with the help. `INSTA_UPDATE=always cargo test` rewrites it.
#![expect(clippy::disallowed_methods, reason = "the test can rewrite the file that it checks")]

use std::fs;

use clap::{Arg, Args as _, Command, CommandFactory};

use super::Cli;
use crate::args::SourceArgs;

/// What stands above this line is written by hand.
const MARKER: &str =
    "<!-- The rest is made from the help, by `INSTA_UPDATE=always cargo test`. -->\n";

/// Help text on one line, in which Markdown finds no tag or table cell.
fn prose(text: &impl ToString) -> String {
    let line = text.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    let parts = line.split('`').enumerate().map(|(index, part)| match index % 2 {
        0 => part.replace('<', "&lt;").replace('*', "\\*"),
        _ => part.to_owned(),
    });
    parts.collect::<Vec<_>>().join("`").replace('|', "\\|")
}

fn row(argument: &Arg) -> String {
    let takes_value = argument.get_action().takes_values();
    let value = argument.get_value_names().and_then(<[_]>::first).filter(|_| takes_value);
    let words = [argument.get_long().map(|it| format!("--{it}")), value.map(ToString::to_string)];
    let mut names = format!("`{}`", words.into_iter().flatten().collect::<Vec<_>>().join(" "));
    names.extend(argument.get_short().map(|it| format!(", `-{it}`")));
    names.extend(argument.get_env().map(|it| format!(", `{}`", it.display())));

    let mut help = argument.get_help().map(prose).unwrap_or_default();
    let choices = argument.get_possible_values();
    // The lint rules have a table of their own.
    if takes_value && (1..12).contains(&choices.len()) {
        let choices: Vec<_> = choices.iter().map(|it| format!("`{}`", it.get_name())).collect();
        help += &format!(": {}", choices.join(", "));
    }
    let default = argument.get_default_values().first().filter(|_| takes_value);
    help.extend(default.map(|it| format!(" [default: {}]", it.display())));
    format!("| {names} | {} |\n", help.trim_start_matches(": "))
}

fn table<'a>(arguments: impl Iterator<Item = &'a Arg>) -> String {
    let rows: String =
        arguments.filter(|it| !it.is_hide_set() && it.get_id() != "help").map(row).collect();
    if rows.is_empty() { rows } else { format!("\n| argument | meaning |\n|---|---|\n{rows}") }
}

fn reference() -> String {
    let mut shared = SourceArgs::augment_args(Command::new("shared"));
    shared.build();
    let mut text = format!("\n## Finding the project\n{}", table(shared.get_arguments()));
    let mut top = Cli::command().disable_help_subcommand(true);
    top.build();
    for command in top.get_subcommands().filter(|it| !it.is_hide_set()) {
        let about = command.get_long_about().or(command.get_about());
        let about = about.map(ToString::to_string).unwrap_or_default();
        let about = prose(&about.replacen("\n\n", ". ", 1));
        let is_own = |it: &&Arg| shared.get_arguments().all(|other| other.get_id() != it.get_id());
        let table = table(command.get_arguments().filter(is_own));
        text +=
            &format!("\n## {}\n\n{}.\n{table}", command.get_name(), about.trim_end_matches('.'));
    }
    text
}

#[test]
fn the_manual_says_what_the_help_says() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/commands.md");
    let page = fs::read_to_string(file).unwrap().replace('\r', "");
    let expected = [page.split_once(MARKER).unwrap().0, MARKER, &reference()].concat();
    if std::env::var("INSTA_UPDATE").is_ok_and(|it| it == "always") {
        fs::write(file, expected).unwrap();
    } else {
        assert!(page == expected, "docs/commands.md is behind: run INSTA_UPDATE=always cargo test");
    }
}
