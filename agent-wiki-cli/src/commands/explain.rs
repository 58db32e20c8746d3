//! `agent-wiki explain`.

use agent_wiki_core::{ExplainedBlock, Explanation, Project, Weighing};
use camino::Utf8Path;

use crate::args::SourceArgs;
use crate::error::{Error, Outcome, Result};
use crate::load::{Documents, load, until_exit};
use crate::locate;
use crate::print::{self, BOLD, CYAN, DIM, clean, paint};

/// Say what a note is and, block by block, what gave each its kind, standing and salience
///
/// With a line, it explains that block alone, with the signals that were weighed, and says how to change the outcome.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  agent-wiki explain Decisions.md
  agent-wiki explain adr/0007-sqlite.md:12 --json")]
pub(crate) struct Args {
    /// A note's path or its name, and optionally a line
    #[arg(value_name = "NOTE[:LINE]")]
    note: String,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: SourceArgs,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let source = locate::source(&args.source)?;
    let loaded = until_exit(load(&source, Documents::Leave)?);
    loaded.warn(&source);
    let place =
        args.note.rsplit_once(':').and_then(|(name, line)| Some((name, line.parse::<u32>().ok()?)));
    let name = place.map_or(args.note.as_str(), |(name, _)| name);
    let name = within(name, &source.path).replace('\\', "/");
    let mut explanation = find(&loaded.project, name.trim_start_matches("./"))?;
    if let Some((_, line)) = place {
        explanation.blocks.retain(|block| (block.line..=block.end_line).contains(&line));
        if explanation.blocks.is_empty() {
            let path = &explanation.path;
            return Err(Error::usage(format!("no block of \"{path}\" stands on line {line}: it is blank, a property, a comment or past the end"))
                .with_hint(format!("see every block: agent-wiki explain \"{path}\"")));
        }
    }
    if args.json {
        print::json(&explanation)?;
    } else if explanation.blocks.is_empty() {
        print::note(format_args!("{} holds no text.", explanation.path));
    } else {
        let mut text = of_note(&explanation);
        if place.is_none() {
            text.extend(explanation.weighed.iter().map(signals));
        }
        for block in &explanation.blocks {
            text += &styled(block);
            if place.is_some() {
                let verdict = if block.in_briefing { "in" } else { "not in" };
                text += &format!("       {verdict} the briefing: {}\n", block.briefing);
                text.extend(block.weighed.iter().map(signals));
            }
        }
        match (place, explanation.blocks.last().and_then(|block| block.hint)) {
            (Some(_), Some(hint)) => text += &format!("\nTo change that, {hint}.\n"),
            (Some(_), None) => {}
            (None, _) => {
                text += &format!(
                    "\nTo see the signals of one, and how to change it: agent-wiki explain \"{}:LINE\"\n",
                    clean(&explanation.path)
                )
            }
        }
        print::styled(&text)?;
    }
    Ok(Outcome::Done)
}

/// A path that the shell completed leads from the current folder, and not from the source.
fn within(name: &str, source: &Utf8Path) -> String {
    let real = Utf8Path::new(name).canonicalize_utf8().ok();
    let inside = real.as_deref().and_then(|real| real.strip_prefix(source).ok());
    inside.map_or(name, Utf8Path::as_str).to_owned()
}

fn find(project: &Project, name: &str) -> Result<Explanation> {
    let matches = project.notes_named(name);
    if let [only] = matches[..]
        && let Some(found) = project.explain(only.path())
    {
        return Ok(found);
    }
    if let Some(skipped) =
        project.skipped().iter().find(|it| Utf8Path::new(name).starts_with(&it.path))
    {
        return Err(Error::usage(format!("\"{name}\" is not read as a note: {}", skipped.reason)));
    }
    Err(match matches.first() {
        Some(first) => Error::usage(format!("{} notes are called \"{name}\"", matches.len()))
            .with_hint(format!("give the path, as in: agent-wiki explain \"{}\"", first.path())),
        None => Error::usage(format!("no note \"{name}\" in {}", project.name()))
            .with_hint("give its path from the project's folder, as `agent-wiki list` prints it"),
    })
}

fn styled(block: &ExplainedBlock) -> String {
    let outcome = match (block.kind, block.status) {
        (Some(kind), Some(status)) => paint(BOLD, &format!("{kind}, {status}")),
        (Some(kind), None) => paint(BOLD, kind.name()),
        (None, _) => paint(DIM, "no entry"),
    };
    let line = paint(CYAN, &format!("{:>5}", block.line));
    let standing =
        block.reason.as_deref().map(|it| format!("       {}\n", clean(it))).unwrap_or_default();
    format!(
        "{line}  {}\n       {outcome} [{}]: {}\n{standing}",
        clean(&block.text),
        block.rule,
        clean(&block.why)
    )
}

fn of_note(note: &Explanation) -> String {
    let Explanation { path, role, role_reason, standing, reason, .. } = note;
    let set_aside = if role.is_set_aside() { ", so it gives no entries" } else { "" };
    let reason = reason.map(|it| format!(": {it}")).unwrap_or_default();
    format!(
        "{}\n       role {role}{set_aside}: {role_reason}\n       {standing}{reason}\n",
        paint(BOLD, path)
    )
}

fn signals(weighing: &Weighing) -> String {
    let lines = weighing
        .signals
        .iter()
        .map(|it| format!("{:>13}  {}\n", format!("{:+}", it.weight), clean(&it.meaning)));
    format!(
        "       weighed for {}: {:+} in all, most of it by\n{}",
        weighing.outcome,
        weighing.total,
        lines.collect::<String>()
    )
}
