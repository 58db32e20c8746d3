//! Stale memory: an entry that sends an agent to a file that has moved or gone.

use crate::model::{Entry, Finding, Inline, Origin, Severity, Status, Style, path};
use crate::note::BlockKind;
use crate::project::topics::code;
use crate::text::fold::{fold_case, words};
use crate::views::lint::code_files::CodeFiles;
use crate::views::lint::{LintRule, Survey, quoted};
use crate::vocabulary::{Class, Vocabulary};
use rustc_hash::FxHashSet;

pub(super) const RULE: LintRule = LintRule {
    name: "missing-file",
    severity: Severity::Warning,
    summary: "With `--repo`, a current entry that names a file no longer in the code",
    check,
};

/// On a line with a word that starts so, a missing file is what the author says or expects.
const COMING_OR_GOING: &[&str] = &[
    "add",
    "consolidat",
    "creat",
    "delet",
    "drop",
    "example",
    "extract",
    "former",
    "future",
    "generat",
    "gitignor",
    "ignor",
    "instead",
    "legacy",
    "merg",
    "migrat",
    "missing",
    "mov",
    "new",
    "now",
    "old",
    "optional",
    "plan",
    "previous",
    "remov",
    "renam",
    "replac",
    "split",
    "upstream",
];
/// How far around a path its line is read for those words.
const NEARBY: usize = 160;

fn check(survey: &Survey<'_>) -> Vec<Finding> {
    let Some(files) = &survey.options.repo_files else { return Vec::new() };
    let files = CodeFiles::new(files, survey.project);
    let mut seen = FxHashSet::default();
    let mut findings = Vec::new();
    for entry in survey.project.entries().iter().filter(|entry| is_current(survey, entry)) {
        for (line, file) in files_named(survey, entry, &files) {
            if seen.insert((entry.place.note, line, file)) {
                let hint = match files.moved_to(file) {
                    Some(path) => format!("it may have moved to {path}"),
                    None => "update the entry, or mark it as no longer current".to_owned(),
                };
                let message = format!("{} is not in the code", quoted(file));
                findings.push(RULE.finding(entry.path(), message, hint).at(line).on(file));
            }
        }
    }
    findings
}

fn is_current(survey: &Survey<'_>, entry: &Entry) -> bool {
    !entry.is_dead()
        && entry.status != Some(Status::Proposed)
        && (entry.origin == Origin::Captured || survey.is_own(entry.place.note))
}

/// The files that an entry speaks of as existing, and that the code lacks, each with its line.
fn files_named<'a>(
    survey: &Survey<'a>,
    entry: &'a Entry,
    files: &CodeFiles<'_>,
) -> Vec<(u32, &'a str)> {
    let first = survey.project.notes[entry.place.note].block(entry.place.block);
    let blocks = [first].into_iter().chain(first.descendants());
    let prose = blocks.filter(|block| block.kind() != BlockKind::Fence);
    let lines = prose.flat_map(|block| block.inline().lines().zip(block.line()..));
    let own: Vec<_> = if first.line() == entry.place.line {
        lines.take_while(|&(_, line)| line <= entry.place.end_line).collect()
    } else {
        vec![(entry.text.inline(), entry.place.line)]
    };
    let mut missing = Vec::new();
    for (text, line) in own {
        let gone =
            paths_in(text).filter(|&(at, file)| files.lacks(file) && !is_explained(text, at));
        missing.extend(gone.map(|(_, file)| (line, file)));
    }
    missing
}

/// Paths in code spans, and those with a folder in plain text, with their offsets.
fn paths_in(line: Inline<'_>) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    line.as_str().split(' ').filter_map(move |word| {
        end += word.len() + 1;
        let bare =
            word.trim_matches(|c| "`()[],;:\"'".contains(c)).trim_end_matches(['.', '`', ')']);
        let file = code::file_path(bare)?;
        let is_marked = word.matches('`').count() == 2 || !path::folder(file).is_empty();
        is_marked.then_some((end - word.len() - 1, file))
    })
}

fn is_explained(line: Inline<'_>, at: usize) -> bool {
    let text = line.as_str();
    let (start, end) = (
        text.floor_char_boundary(at.saturating_sub(NEARBY)),
        text.floor_char_boundary(at + NEARBY),
    );
    let near = line.slice(start..end);
    let plain = near.as_str().split(' ').filter(|word| !word.contains(['`', '/']));
    let tells_of_change = plain.flat_map(words).any(|word| {
        let word = fold_case(word);
        COMING_OR_GOING.iter().any(|stem| word.strip_prefix(stem).is_some_and(|end| end.len() <= 3))
    });
    let lead = text[start..at].rsplit(['.', ',', ';']).next().unwrap_or_default();
    tells_of_change
        || near.has_style_at(Style::Strike, at - start)
        || text[start..at].contains("e.g")
        || Vocabulary::built_in().find(lead, Class::NEGATION).is_some()
}
