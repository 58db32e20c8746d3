//! What `compile` tells a person: about one screen, however many notes there are.

use std::collections::BTreeMap;

use agent_wiki_core::internal::is_note_name;
use agent_wiki_core::{Change, Finding, Kind, Project, SkipReason, Step};

use super::{Args, Mode, Run, diff, roles};
use crate::commands::list::nothing_found;
use crate::error::Result;
use crate::print::{self, BOLD, CYAN, DIM, GREEN, RED, YELLOW, clean, counted, paint};

/// Up to this many changes are listed one by one. Past it, each folder's get one line.
const MOST_FILES: usize = 16;
const MOST_WARNINGS: usize = 5;
const MOST_REASONS: usize = 6;
const PATHS_FOR_A_REASON: usize = 3;

pub(super) fn print(run: &Run, args: &Args) -> Result<()> {
    let mut text = String::new();
    if !args.quiet {
        text.push_str(&overview(run));
        text.push_str(&changes(run));
    }
    if args.diff {
        text.extend(run.plan.changes().iter().filter_map(diff::unified).map(|it| coloured(&it)));
    }
    print::styled(&text)?;
    if !args.quiet {
        warn(&run.warnings());
    }
    print::styled(&format!("{}\n", paint(BOLD, &summary(run))))
}

pub(super) fn entries_by_kind(project: &Project) -> BTreeMap<Kind, usize> {
    let count = |kind| project.entries().iter().filter(|entry| entry.kind() == kind).count();
    Kind::ALL.iter().map(|&kind| (kind, count(kind))).collect()
}

fn overview(run: &Run) -> String {
    let project = &run.loaded.project;
    let mode = match run.mode {
        Mode::DryRun => "dry run (nothing is written)",
        Mode::Check => "check (nothing is written)",
        Mode::Write => "write",
    };
    let mut rows = vec![
        ("Mode", mode.to_owned()),
        ("Source", run.source.path.to_string()),
        ("Output", run.output.path().to_string()),
        ("Notes", notes(run)),
    ];
    let roles = Vec::from_iter((!project.notes().is_empty()).then(|| roles::summary(project)));
    for (label, lines) in
        [("Skipped", skipped(run)), ("Roles", roles), ("Aside", roles::set_aside(project))]
    {
        rows.extend([label].into_iter().chain(std::iter::repeat("")).zip(lines));
    }
    let kinds = entries_by_kind(project).into_iter().map(|(kind, count)| match kind {
        Kind::Architecture => format!("{count} on architecture"),
        _ => counted(count, kind.name()),
    });
    rows.push(("Entries", kinds.collect::<Vec<_>>().join(", ")));
    let row = |(label, value): &(&str, String)| {
        format!("{} {}\n", paint(BOLD, &format!("{label:8}")), clean(value))
    };
    let mut text: String = rows.iter().map(row).collect();
    if project.entries().is_empty() {
        text.push_str(&format!("\n{}\n", clean(&nothing_found(project, run.source.path.as_str()))));
    }
    text + "\n"
}

fn notes(run: &Run) -> String {
    let all = run.loaded.project.notes();
    let compiled = all.iter().filter(|note| is_note_name(note.path())).count();
    let skipped = run.loaded.project.skipped().iter().filter(|it| is_note_name(&it.path)).count();
    let found = counted(compiled + skipped, "Markdown file");
    match all.len() - compiled {
        0 => format!("{found} found, {compiled} compiled"),
        others => {
            format!("{found} found, {compiled} compiled, and {}", counted(others, "document"))
        }
    }
}

/// One line for each reason, the gravest first.
fn skipped(run: &Run) -> Vec<String> {
    let mut by_reason: BTreeMap<&SkipReason, Vec<&str>> = BTreeMap::new();
    for skipped in run.loaded.project.skipped() {
        by_reason.entry(&skipped.reason).or_default().push(&skipped.path);
    }
    let line = |(reason, paths): (&&SkipReason, &Vec<&str>)| {
        let shown = paths.len().min(PATHS_FOR_A_REASON);
        match paths.len() - shown {
            0 => format!("{reason}: {}", paths.join(", ")),
            more => format!("{reason}: {} and {more} more", paths[..shown].join(", ")),
        }
    };
    let mut lines: Vec<String> = by_reason.iter().take(MOST_REASONS).map(line).collect();
    match by_reason.values().skip(MOST_REASONS).map(Vec::len).sum() {
        0 if lines.is_empty() => lines.push("nothing".to_owned()),
        0 => {}
        more => lines.push(format!("{more} more for other reasons; --json lists all")),
    }
    lines
}

fn changes(run: &Run) -> String {
    let pending: Vec<&Change> =
        run.plan.changes().iter().filter(|change| change.step != Step::Keep).collect();
    let mut groups: BTreeMap<(&str, &str), Vec<&Change>> = BTreeMap::new();
    for &change in &pending {
        let folder = change.path.folder().filter(|_| pending.len() > MOST_FILES);
        let place = folder.unwrap_or(change.path.as_str());
        groups.entry((place, change.step.name())).or_default().push(change);
    }
    let lines = groups.into_iter().map(|((place, action), changes)| {
        let style = match changes[0].step {
            Step::Create { .. } => GREEN,
            Step::Remove { .. } => RED,
            _ => YELLOW,
        };
        let what = match changes[..] {
            [change] if change.resolves_conflict() => format!("{} (merge conflict)", change.path),
            [change] if change.kept_as.is_some() => format!("{} (edited by hand)", change.path),
            [change] => change.path.to_string(),
            _ => format!("{place}/ ({} pages)", changes.len()),
        };
        format!("  {} {}\n", paint(style, action), clean(&what))
    });
    let text: String = lines.collect();
    if text.is_empty() { text } else { text + "\n" }
}

fn coloured(diff: &str) -> String {
    let line = |line: &str| match line.as_bytes() {
        [b'+', b'+', b'+', b' ', ..] | [b'-', b'-', b'-', b' ', ..] => paint(BOLD, line),
        [b'+', ..] => paint(GREEN, line),
        [b'-', ..] => paint(RED, line),
        [b'@', ..] => paint(CYAN, line),
        [b'\\', ..] => paint(DIM, line),
        _ => clean(line).into_owned(),
    };
    diff.lines().map(|it| line(it) + "\n").collect()
}

fn warn(warnings: &[Finding]) {
    // The overview has named what was skipped.
    let warnings: Vec<_> = warnings.iter().filter(|warning| warning.rule != "skipped").collect();
    for Finding { path, line, message, .. } in warnings.iter().take(MOST_WARNINGS) {
        match line {
            Some(line) => print::warning(format_args!("{path}:{line}: {message}")),
            None => print::warning(format_args!("{path}: {message}")),
        }
    }
    if warnings.len() > MOST_WARNINGS {
        print::warning(format_args!("{} more; --json lists all", warnings.len() - MOST_WARNINGS));
    }
}

/// One line that can stand alone in a log.
fn summary(run: &Run) -> String {
    let count = |action| run.plan.changes().iter().filter(|it| it.step.name() == action).count();
    let words = match run.mode {
        Mode::Write => ["created", "updated", "removed", "unchanged"],
        Mode::DryRun | Mode::Check => ["to create", "to update", "to remove", "unchanged"],
    };
    let counts = ["create", "update", "remove", "keep"].map(count).into_iter().zip(words);
    let counts: Vec<String> = counts
        .filter(|(count, _)| *count > 0)
        .map(|(count, word)| format!("{count} {word}"))
        .collect();
    let (name, counts) = (&run.source.name, counts.join(", "));
    let notes = counted(run.loaded.project.notes().len(), "note");
    match run.mode {
        _ if run.plan.changes().is_empty() => format!("{name}: nothing to compile."),
        _ if run.plan.is_up_to_date() => format!("{name}: {notes}; the wiki is up to date."),
        Mode::Write => format!("{name}: {notes}; files: {counts}."),
        Mode::Check => format!("{name}: {notes}; the wiki is out of date: {counts}."),
        Mode::DryRun if run.plan.objection().is_some() => {
            format!("{name}: {notes}; files: {counts}.")
        }
        Mode::DryRun => format!("{name}: {notes}; files: {counts}. Use --yes to write them."),
    }
}
