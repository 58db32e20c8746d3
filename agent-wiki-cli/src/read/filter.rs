//! Decides by its path whether something is read: `include`, `exclude`, `.gitignore` and defaults.

use agent_wiki_core::internal::{
    CONFIG_FILE, Settings, SkipReason, fold_case, nfc, skip_file, skip_folder,
};
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::source::Source;
use super::walk::Skipped;
use crate::error::{Error, Result};

/// What a path names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    File,
    Folder,
}

pub(super) struct Filter {
    /// Patterns and paths are folded, so that no spelling of a name slips past `exclude`.
    include: Gitignore,
    /// Each with its folder's path and a final `/`: the source's own, and those of projects in it.
    excludes: Vec<(String, Gitignore)>,
    /// The `include` patterns as paths, for the skipped folders that they name outright.
    asked_for: Vec<String>,
    /// The `.gitignore` files on the way to the current entry, outermost first, each with its
    /// folder's path and a final `/`.
    gitignores: Vec<(String, Gitignore)>,
}

impl Filter {
    pub(super) fn new(settings: &Settings) -> Result<Self> {
        let as_path = |pattern: &String| anchored(pattern).trim_start_matches('/').to_owned();
        Ok(Self {
            include: patterns("include", &settings.include)?,
            excludes: vec![(String::new(), patterns("exclude", &settings.exclude)?)],
            asked_for: settings.include.iter().map(as_path).collect(),
            gitignores: Vec::new(),
        })
    }

    /// Takes in the `.gitignore` of the folder that the walk has just entered.
    pub(super) fn add_gitignore(&mut self, folder: &str, text: &str) {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let mut builder = GitignoreBuilder::new(".");
        for line in text.trim_start_matches('\u{feff}').split(['\r', '\n']) {
            // Git passes over a pattern that it cannot read, too.
            let _ = builder.add_line(None, &nfc(line));
        }
        self.gitignores.retain(|(outer, _)| prefix.starts_with(outer));
        self.gitignores.extend(builder.build().map(|matcher| (prefix, matcher)));
    }

    /// Takes in the settings of a project below the source. What that project keeps private stays
    /// so when a command runs on the whole repository around it.
    pub(super) fn add_settings(&mut self, folder: &str, settings: &Settings) -> Result<()> {
        let exclude = patterns("exclude", &settings.exclude)?;
        let prefix = fold_case(folder) + "/";
        self.excludes.retain(|(outer, _)| prefix.starts_with(outer));
        self.excludes.push((prefix, exclude));
        Ok(())
    }

    /// Why this is skipped, given that the folder it lies in is not.
    pub(super) fn skip(&self, path: &str, shape: Shape) -> Option<SkipReason> {
        let by_default = || match shape {
            Shape::Folder => skip_folder(path),
            Shape::File => skip_file(path.rsplit('/').next().unwrap_or(path)),
        };
        if self.is_excluded(path, shape) {
            return Some(SkipReason::Excluded);
        }
        let ignored = || self.is_git_ignored(path, shape).then_some(SkipReason::GitIgnored);
        let skip = by_default().or_else(ignored);
        skip.filter(|reason| *reason == SkipReason::Generated || !self.is_asked_for(path))
    }

    pub(super) fn is_excluded(&self, path: &str, shape: Shape) -> bool {
        self.excludes.iter().filter(|(_, patterns)| !patterns.is_empty()).any(
            |(folder, patterns)| {
                fold_case(path)
                    .strip_prefix(folder)
                    .is_some_and(|path| matches(patterns, path, shape))
            },
        )
    }

    /// Whether `include` narrows what is read.
    pub(super) fn is_selective(&self) -> bool {
        !self.include.is_empty()
    }

    pub(super) fn is_included(&self, file: &str) -> bool {
        !self.is_selective() || matches(&self.include, &fold_case(file), Shape::File)
    }

    fn is_asked_for(&self, path: &str) -> bool {
        !self.asked_for.is_empty() && {
            let path = fold_case(path);
            let rests = self.asked_for.iter().map(|pattern| pattern.strip_prefix(&path));
            rests.flatten().any(|rest| rest.is_empty() || rest.starts_with('/'))
        }
    }

    fn is_git_ignored(&self, path: &str, shape: Shape) -> bool {
        let mut verdicts = self.gitignores.iter().rev().filter_map(|(folder, matcher)| {
            let inside = nfc(path.strip_prefix(folder)?);
            let verdict = matcher.matched(&*inside, shape == Shape::Folder);
            (!verdict.is_none()).then(|| verdict.is_ignore())
        });
        verdicts.next() == Some(true)
    }
}

/// The `exclude` patterns that name nothing in the source, as a misspelt or absolute path does. One
/// that opens with `*` is taken for a precaution.
pub(crate) fn idle_excludes<'a>(source: &'a Source, skipped: &[Skipped]) -> Vec<&'a String> {
    let is_idle = |pattern: &&String| {
        let Ok(matcher) = patterns("exclude", std::slice::from_ref(pattern)) else { return false };
        let is_named = |Skipped { path, .. }: &Skipped| match fold_case(path).strip_suffix('/') {
            Some(folder) => matches(&matcher, folder, Shape::Folder),
            None => matches(&matcher, &fold_case(path), Shape::File),
        };
        // The walk does not report what lies in a folder that it skips.
        let start = pattern.split('*').next().unwrap_or_default().trim_matches('/');
        !skipped.iter().any(is_named) && !source.path.join(start).exists()
    };
    source.settings.exclude.iter().filter(|it| !it.starts_with('!')).filter(is_idle).collect()
}

fn matches(patterns: &Gitignore, folded_path: &str, shape: Shape) -> bool {
    patterns.matched_path_or_any_parents(folded_path, shape == Shape::Folder).is_ignore()
}

/// A pattern as a `.gitignore` line that means what its writer meant. Each of these spellings
/// would otherwise match nothing, and an `exclude` that matches nothing shows private notes.
fn anchored(pattern: &str) -> String {
    let pattern = fold_case(pattern).replace('\\', "/");
    match pattern.strip_prefix("./") {
        Some(rest) => format!("/{rest}"),
        None if pattern.starts_with('#') => format!("\\{pattern}"),
        None => pattern,
    }
}

fn patterns(key: &str, patterns: &[String]) -> Result<Gitignore> {
    if patterns.is_empty() {
        return Ok(Gitignore::empty());
    }
    let wrong = |error: ignore::Error| Error::usage(format!("{CONFIG_FILE}: `{key}`: {error}"));
    let mut builder = GitignoreBuilder::new(".");
    let has_exceptions = patterns.iter().any(|pattern| pattern.starts_with('!'));
    for pattern in patterns.iter().map(|pattern| anchored(pattern)) {
        builder.add_line(None, &pattern).map_err(wrong)?;
        // Obsidian shows a note's name without its extension.
        if !pattern.ends_with(['/', '*']) && !pattern.starts_with('!') && !pattern.is_empty() {
            builder.add_line(None, &format!("{pattern}.md")).map_err(wrong)?;
        }
        // `Diary/**` means the folder too, so that it may be unreadable or hold a vault.
        if let Some(folder) = pattern.strip_suffix("/**").filter(|_| !has_exceptions) {
            let folder = format!("/{}/", folder.trim_start_matches('/'));
            builder.add_line(None, &folder).map_err(wrong)?;
        }
        // `[old] Diary` is more often a name than a class of letters, so it matches as both.
        if pattern.contains(['[', '{']) {
            let literal = pattern.replace('[', "[[]").replace('{', "[{]").replace('}', "[}]");
            builder.add_line(None, &literal).map_err(wrong)?;
        }
    }
    builder.build().map_err(wrong)
}
