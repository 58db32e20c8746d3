//! Lists of path patterns, as a `.gitignore` or the settings write them.

use std::sync::OnceLock;

use aho_corasick::AhoCorasick;
use globset::{Glob, GlobBuilder, GlobSet};

use crate::text::fold::{fold_case, nfc};

/// Longer than any path, and short enough that every pattern compiles.
const LONGEST_PATTERN: usize = 4096;

/// Patterns in order: the last that matches a path decides, and one that starts with `!` says no.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patterns {
    rules: Vec<Rule>,
    /// Finds the rules whose plain text occurs in a path, so that a long list stays cheap.
    candidates: Option<AhoCorasick>,
    ignores_case: bool,
}

#[derive(Clone, Debug)]
struct Rule {
    glob: Glob,
    compiled: OnceLock<GlobSet>,
    is_exception: bool,
    is_for_folders: bool,
}

impl Patterns {
    /// The patterns of a key in the settings. The error is the faulty one's position and its fault.
    pub(crate) fn of_settings(patterns: &[String]) -> Result<Self, (usize, String)> {
        let has_exceptions = patterns.iter().any(|pattern| pattern.starts_with('!'));
        let mut rules = Vec::new();
        for (index, pattern) in patterns.iter().enumerate() {
            for line in spellings(pattern, has_exceptions) {
                rules.push(Rule::parse(&line).map_err(|fault| (index, fault))?);
            }
        }
        Ok(Self::new(rules, true))
    }

    fn new(rules: Vec<Rule>, ignores_case: bool) -> Self {
        let plain_texts = rules.iter().map(|rule| plain_text(rule.glob.glob()));
        let mut builder = AhoCorasick::builder();
        builder.kind(Some(aho_corasick::AhoCorasickKind::NoncontiguousNFA));
        let candidates = (!rules.is_empty()).then(|| builder.build(plain_texts).ok()).flatten();
        Self { rules, candidates, ignores_case }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// Whether the file at `path` matches, or else the nearest folder above it with a verdict.
    pub(crate) fn cover(&self, path: &str) -> bool {
        !self.is_empty() && {
            let path = if self.ignores_case { fold_case(path) } else { nfc(path).into_owned() };
            let mut folders = path.rmatch_indices('/').map(|(slash, _)| &path[..slash]);
            let by_folder = || folders.find_map(|folder| self.verdict(folder, true));
            self.verdict(&path, false).or_else(by_folder) == Some(true)
        }
    }

    fn verdict(&self, path: &str, is_folder: bool) -> Option<bool> {
        let candidates = self.candidates.as_ref()?.find_overlapping_iter(path);
        let matching = candidates
            .map(|found| found.pattern().as_usize())
            .filter(|&index| self.rules[index].matches(path, is_folder));
        matching.max().map(|last| !self.rules[last].is_exception)
    }
}

impl Rule {
    /// Reads one line as git does.
    fn parse(line: &str) -> Result<Self, String> {
        if line.len() > LONGEST_PATTERN {
            return Err("it is longer than any path".to_owned());
        }
        let (is_exception, line) = line.strip_prefix('!').map_or((false, line), |it| (true, it));
        let (is_for_folders, line) = line.strip_suffix('/').map_or((false, line), |it| (true, it));
        let depth = if line.contains('/') { "" } else { "**/" };
        // `Diary/**` is what the folder holds, so that an exception can take something back.
        let contents = if line.ends_with("/**") { "/*" } else { "" };
        let glob = GlobBuilder::new(&[depth, line.trim_start_matches('/'), contents].concat())
            .literal_separator(true)
            .backslash_escape(true)
            .allow_unclosed_class(true)
            .build()
            .map_err(|error| error.kind().to_string())?;
        Ok(Self { glob, compiled: OnceLock::new(), is_exception, is_for_folders })
    }

    fn matches(&self, path: &str, is_folder: bool) -> bool {
        let compile = || GlobSet::new([&self.glob]).unwrap_or_default();
        (is_folder || !self.is_for_folders) && self.compiled.get_or_init(compile).is_match(path)
    }
}

/// Text that every path which matches `glob` holds.
fn plain_text(glob: &str) -> &str {
    let simple = &glob[..glob.find(['[', '{', '\\']).unwrap_or(glob.len())];
    let pieces = simple.split(['*', '?']).map(|piece| piece.trim_matches('/'));
    pieces.max_by_key(|piece| piece.len()).unwrap_or_default()
}

/// A pattern of the settings as `.gitignore` lines that mean what its writer meant. Taken to the
/// letter, each of these would match nothing, and such an `exclude` shows private notes.
fn spellings(pattern: &str, has_exceptions: bool) -> Vec<String> {
    let pattern = fold_case(pattern).replace('\\', "/");
    let pattern = pattern.strip_prefix("./").map_or(pattern.clone(), |rest| format!("/{rest}"));
    let mut lines = Vec::new();
    // Obsidian shows a note's name without its extension.
    if !pattern.ends_with(['/', '*']) && !pattern.starts_with('!') {
        lines.push(format!("{pattern}.md"));
    }
    // `Diary/**` means the folder too, so that it may be unreadable or hold a vault.
    if let Some(folder) = pattern.strip_suffix("/**").filter(|_| !has_exceptions) {
        lines.push(format!("/{}/", folder.trim_start_matches('/')));
    }
    // `[old] Diary` is more often a name than a class of letters, so it matches as both.
    if pattern.contains(['[', '{']) {
        lines.push(pattern.replace('[', "[[]").replace('{', "[{]").replace('}', "[}]"));
    }
    lines.push(pattern);
    lines
}
