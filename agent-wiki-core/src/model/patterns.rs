//! Lists of path patterns, as a `.gitignore` or the settings write them.

use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use globset::{Glob, GlobBuilder, GlobSet};

use super::path::{extension, is_note_name};
use super::spelling::{fold_case, nfc};

/// Longer than any path, and short enough that every pattern compiles.
const LONGEST_PATTERN: usize = 4096;

/// What a path names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    File,
    Folder,
}

/// Patterns in order: the last that matches a path decides, and one that starts with `!` says no.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patterns {
    /// The patterns of the settings, as written.
    pub(crate) written: Vec<String>,
    rules: Vec<Rule>,
    /// Finds the rules whose plain text occurs in a path, so that a long list stays cheap.
    candidates: Option<AhoCorasick>,
}

#[derive(Clone, Debug)]
struct Rule {
    /// The position in `written` of the pattern that this is a reading of.
    pattern: usize,
    glob: Glob,
    compiled: OnceLock<GlobSet>,
    is_exception: bool,
    is_for_folders: bool,
}

impl Patterns {
    /// The patterns of a key in the settings. They match [folded](fold_case) paths.
    pub(crate) fn of_settings(written: Vec<String>) -> Result<Self, String> {
        Self::read(written, |pattern| vec![pattern.to_owned()])
    }

    /// As [`Self::of_settings`], and each pattern also matches whatever else it may have meant.
    pub(crate) fn of_exclude(written: Vec<String>) -> Result<Self, String> {
        Self::read(written, meanings)
    }

    /// The patterns of a `.gitignore`. They match [composed](nfc) paths.
    pub(crate) fn of_gitignore(text: &str) -> Self {
        let lines = text.trim_start_matches('\u{feff}').split(['\r', '\n']);
        let lines = lines.map(|it| if it.ends_with("\\ ") { it } else { it.trim_end_matches(' ') });
        let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
        // Git passes over a pattern that it cannot read, too.
        Self::new(Vec::new(), lines.filter_map(|line| Rule::parse(&nfc(line), 0).ok()).collect())
    }

    fn read(written: Vec<String>, meanings: fn(&str) -> Vec<String>) -> Result<Self, String> {
        let has_exceptions = written.iter().any(|pattern| pattern.starts_with('!'));
        let mut rules = Vec::new();
        for (index, pattern) in written.iter().enumerate() {
            let folded = fold_case(pattern).replace('\\', "/");
            for line in meanings(&folded).iter().flat_map(|it| spellings(it, has_exceptions)) {
                rules.push(Rule::parse(&line, index).map_err(|it| format!("{pattern}: {it}"))?);
            }
        }
        Ok(Self::new(written, rules))
    }

    fn new(written: Vec<String>, rules: Vec<Rule>) -> Self {
        let candidates = (!rules.is_empty()).then(|| {
            let plain_texts = rules.iter().map(|rule| plain_text(rule.glob.glob()));
            let kind = Some(AhoCorasickKind::NoncontiguousNFA);
            let finder = AhoCorasick::builder().kind(kind).prefilter(false).build(plain_texts);
            finder.expect("patterns take far less than the 2 GiB that a finder can hold")
        });
        Self { written, rules, candidates }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// Whether the file at `path` matches, or else the nearest folder above it with a verdict.
    pub(crate) fn cover(&self, path: &str) -> bool {
        !self.is_empty() && {
            let path = fold_case(path);
            let mut folders = path.rmatch_indices('/').map(|(slash, _)| &path[..slash]);
            let by_folder = || folders.find_map(|folder| self.verdict(folder, Shape::Folder));
            self.verdict(&path, Shape::File).or_else(by_folder) == Some(true)
        }
    }

    /// Whether the last pattern that matches this very path says yes.
    pub(crate) fn verdict(&self, path: &str, shape: Shape) -> Option<bool> {
        self.verdict_among(path, shape, |_| true)
    }

    /// The verdict of the written patterns that `counts` accepts.
    pub(crate) fn verdict_among(
        &self,
        path: &str,
        shape: Shape,
        counts: impl Fn(&str) -> bool,
    ) -> Option<bool> {
        let mut matching = self.matching(path, shape);
        matching.retain(|&it| self.written.get(self.rules[it].pattern).is_none_or(|it| counts(it)));
        matching.into_iter().max().map(|last| !self.rules[last].is_exception)
    }

    /// The positions in `written` of the patterns that match this very path.
    pub(crate) fn matches(&self, path: &str, shape: Shape) -> impl Iterator<Item = usize> {
        self.matching(path, shape).into_iter().map(|rule| self.rules[rule].pattern)
    }

    fn matching(&self, path: &str, shape: Shape) -> Vec<usize> {
        let mut rules = self.matching_exactly(path, shape);
        // Obsidian shows a note's name without its extension, and people write it so.
        if shape == Shape::File && !self.written.is_empty() && is_note_name(path) {
            let stem = &path[..path.len() - extension(path).map_or(0, |it| it.len() + 1)];
            let by_stem = self.matching_exactly(stem, shape).into_iter();
            rules.extend(by_stem.filter(|&rule| !self.rules[rule].is_exception));
        }
        rules
    }

    fn matching_exactly(&self, path: &str, shape: Shape) -> Vec<usize> {
        let found = self.candidates.iter().flat_map(|it| it.find_overlapping_iter(path));
        let mut rules: Vec<_> = found.map(|it| it.pattern().as_usize()).collect();
        rules.sort_unstable();
        rules.dedup();
        rules.retain(|&rule| self.rules[rule].matches(path, shape));
        rules
    }
}

impl Rule {
    /// Reads one line as git does.
    fn parse(line: &str, pattern: usize) -> Result<Self, String> {
        if line.len() > LONGEST_PATTERN {
            return Err("it is longer than any path".to_owned());
        }
        let (is_exception, line) = line.strip_prefix('!').map_or((false, line), |it| (true, it));
        let (is_for_folders, line) = line.strip_suffix('/').map_or((false, line), |it| (true, it));
        let depth = if line.contains('/') || line == "**" { "" } else { "**/" };
        // `Diary/**` is what the folder holds, so that an exception can take something back.
        let contents = if line.ends_with("/**") { "/*" } else { "" };
        let glob = GlobBuilder::new(&[depth, line.trim_start_matches('/'), contents].concat())
            .literal_separator(true)
            .backslash_escape(true)
            .allow_unclosed_class(true)
            .build()
            .map_err(|error| error.kind().to_string())?;
        Ok(Self { pattern, glob, compiled: OnceLock::new(), is_exception, is_for_folders })
    }

    fn matches(&self, path: &str, shape: Shape) -> bool {
        let compile = || GlobSet::new([&self.glob]).unwrap_or_default();
        (shape == Shape::Folder || !self.is_for_folders)
            && self.compiled.get_or_init(compile).is_match(path)
    }
}

/// Text that every path which matches `glob` holds.
fn plain_text(glob: &str) -> &str {
    let simple = &glob[..glob.find(['[', '{', '\\']).unwrap_or(glob.len())];
    let pieces = simple.split(['*', '?']).map(|piece| piece.trim_matches('/'));
    pieces.max_by_key(|piece| piece.len()).unwrap_or_default()
}

/// What the writer of an `exclude` pattern may have meant. Taken to the letter, each of these forms
/// would match nothing, and so show private notes.
fn meanings(pattern: &str) -> Vec<String> {
    let mut meanings = vec![pattern.to_owned()];
    if pattern.starts_with('!') {
        // People start a folder's name with `!` to sort it first.
        meanings.push(format!("\\{pattern}"));
        return meanings;
    }
    let is_path = |word: &str| word.contains(['*', '/', '.']);
    let separators: &[char] =
        if pattern.split(' ').all(is_path) { &[',', ';', '|', ' '] } else { &[',', ';', '|'] };
    let mut in_braces = false;
    let parts = pattern.split(|letter| {
        in_braces = letter == '{' || (in_braces && letter != '}');
        !in_braces && separators.contains(&letter)
    });
    for part in parts.map(|it| it.trim().trim_matches(['"', '\'', '`', '“', '”', '‘', '’']))
    {
        let name = part.strip_prefix("[[").and_then(|it| it.strip_suffix("]]")).unwrap_or(part);
        let name = name.replace("%20", " ");
        // `*.private.md` goes on hiding a note that is saved as `.mdx`.
        if let Some(stem) = name.strip_suffix(".md") {
            meanings.extend(["mdx", "mdc", "markdown"].map(|ending| format!("{stem}.{ending}")));
        }
        if name != pattern && !name.is_empty() && !name.starts_with('!') {
            meanings.push(name);
        }
    }
    meanings
}

/// A pattern of the settings as `.gitignore` lines.
fn spellings(pattern: &str, has_exceptions: bool) -> Vec<String> {
    let pattern = pattern.strip_prefix("./").map_or(pattern.to_owned(), |rest| format!("/{rest}"));
    let mut lines = Vec::new();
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
