//! Whether a path is read, skipped or private. The binary and every other program ask here.

use super::skips::{SkipReason, skip_by_format, skip_file, skip_folder};
use crate::model::config::{Config, Exclusions};
use crate::model::path::{INBOX_FOLDER, OUTPUT_FOLDER, file_name};
use crate::model::patterns::{Patterns, Shape};
use crate::text::fold::{fold_case, nfc};

/// What may be done with a file or folder of a project.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Access {
    /// Read the file with [`Note::read`](crate::Note::read), or look into the folder.
    Read,
    /// Leave it out. It may be named.
    Skipped(SkipReason),
    /// Do not open it, and do not name it to an agent: give its path to
    /// [`Project::withhold`](crate::Project::withhold).
    Private,
}

/// Paths are relative to the project's folder, and `\` counts as `/`. Each answer takes the folders
/// above the path into account, so paths may be asked about in any order.
impl Config {
    /// Whether the file at `path` is read, skipped or private. A note that is read may still turn
    /// out to be [marked private](crate::Skip::Private).
    ///
    /// ```
    /// use agent_wiki_core::{Access, Config, SkipReason};
    ///
    /// let mut config = Config::from_toml(r#"exclude = ["Diary/"]"#)?;
    /// config.add_nested("ops", &Config::from_toml(r#"exclude = ["Pay"]"#)?);
    /// config.add_gitignore("", "scratch/\n");
    ///
    /// assert_eq!(config.file_access("ops/Backups.md"), Access::Read);
    /// assert_eq!(config.file_access("ops/Pay.md"), Access::Private);
    /// assert_eq!(config.file_access("diary/2026/May.md"), Access::Private);
    /// assert_eq!(config.file_access("scratch/a.md"), Access::Skipped(SkipReason::GitIgnored));
    /// # Ok::<(), agent_wiki_core::ConfigError>(())
    /// ```
    pub fn file_access(&self, path: &str) -> Access {
        self.access(path, Shape::File)
    }

    /// Whether the folder at `path` may hold a note that is read. `""` is the project's own.
    pub fn folder_access(&self, path: &str) -> Access {
        self.access(path, Shape::Folder)
    }

    /// Takes in the `agent-wiki.toml` of a `folder` inside the project. What it excludes is
    /// private here too; its other keys do not count.
    pub fn add_nested(&mut self, folder: &str, nested: &Self) {
        self.add_exclusions(nested, &tidy(folder), "");
    }

    /// Takes in the `agent-wiki.toml` of a folder above the project, such as its repository's.
    /// `project` is the path from there to the project's folder, such as `docs`. What the file
    /// excludes is private here too; its other keys do not count.
    ///
    /// Where it excludes the project's folder whole, all is private, unless the project has a
    /// settings file of its own: that is how a repository keeps two projects apart.
    pub fn add_enclosing(&mut self, project: &str, enclosing: &Self) {
        self.add_exclusions(enclosing, "", &tidy(project));
    }

    /// Takes in the text of the `.gitignore` in `folder`. `""` is the project's own folder.
    pub fn add_gitignore(&mut self, folder: &str, text: &str) {
        self.paths.gitignores.insert(tidy(folder), Patterns::of_gitignore(text).into());
    }

    fn add_exclusions(&mut self, other: &Self, folder: &str, above: &str) {
        let Some(own) = other.paths.own_exclusions() else { return };
        let added = Exclusions { above: with_slash(&fold_case(above)), ..own.clone() };
        self.paths.excludes.entry(with_slash(&fold_case(folder))).or_default().push(added);
        let up = "../".repeat(with_slash(above).matches('/').count());
        self.paths.other_settings_folders.insert(up + &with_slash(folder));
    }

    fn access(&self, path: &str, shape: Shape) -> Access {
        let path = tidy(path);
        if self.is_excluded(&path, shape) {
            return Access::Private;
        }
        let by_path = steps(&path, shape).find_map(|(path, shape)| self.skip(path, shape));
        let by_name = || {
            let is_included = is_in_wiki(&path) || self.paths.includes(&path);
            let left_out = (!is_included).then_some(SkipReason::NotIncluded);
            left_out.or_else(|| skip_by_format(file_name(&path))).filter(|_| shape == Shape::File)
        };
        by_path.or_else(by_name).map_or(Access::Read, Access::Skipped)
    }

    /// As in git, nothing is taken back out of an excluded folder.
    fn is_excluded(&self, path: &str, shape: Shape) -> bool {
        if self.paths.excludes.is_empty() {
            return false;
        }
        let counts = |pattern: &str| reaches(pattern, path);
        let path = fold_case(path);
        let starts = [0].into_iter().chain(path.match_indices('/').map(|(slash, _)| slash + 1));
        let mut lists = starts.flat_map(|start| {
            let (folder, inside) = path.split_at(start);
            self.paths.excludes.get(folder).into_iter().flatten().map(move |it| (it, inside))
        });
        lists.any(|(Exclusions { above, patterns }, inside)| {
            steps([above, inside].concat().trim_end_matches('/'), shape)
                .filter(|(step, _)| !self.from_file || step.len() >= above.len())
                .any(|(step, shape)| patterns.verdict_among(step, shape, counts) == Some(true))
        })
    }

    /// Why this is skipped, given that the folder it lies in is not.
    fn skip(&self, path: &str, shape: Shape) -> Option<SkipReason> {
        let by_default = match shape {
            _ if file_name(path) == ".." => return Some(SkipReason::Outside),
            Shape::Folder => skip_folder(path),
            Shape::File => skip_file(file_name(path)),
        };
        // Of the wiki only the inbox is read, even where git ignores it.
        let reason = match is_in_wiki(path).then(|| path.split('/').nth(1)) {
            None => by_default.or_else(|| self.git_ignored(path, shape)),
            Some(None) => None,
            // A sync tool may put filed notes in an "INBOX 2".
            Some(Some(name)) if name.starts_with(INBOX_FOLDER) => {
                by_default.filter(|it| *it != SkipReason::Generated)
            }
            Some(_) => Some(SkipReason::Generated),
        };
        reason.filter(|it| *it == SkipReason::Generated || !self.paths.asks_for(path))
    }

    /// The innermost `.gitignore` with a verdict decides.
    fn git_ignored(&self, path: &str, shape: Shape) -> Option<SkipReason> {
        if self.paths.gitignores.is_empty() {
            return None;
        }
        let cuts = path.rmatch_indices('/').map(|(slash, _)| (&path[..slash], &path[slash + 1..]));
        let verdict = cuts
            .chain([("", path)])
            .find_map(|(folder, inside)| self.paths.gitignores.get(folder)?.verdict(inside, shape));
        verdict?.then_some(SkipReason::GitIgnored)
    }
}

/// Each folder on the way to `path`, and then `path` itself.
pub(super) fn steps(path: &str, shape: Shape) -> impl Iterator<Item = (&str, Shape)> {
    let folders =
        memchr::memchr_iter(b'/', path.as_bytes()).map(|slash| (&path[..slash], Shape::Folder));
    folders.chain([(path, shape)]).filter(|(step, _)| !step.is_empty())
}

/// The one spelling of a path: composed, with `/`, and without `.` or a `..` that can be resolved.
fn tidy(path: &str) -> String {
    let path = nfc(path);
    let is_untidy = |name: &[u8]| matches!(name, b"" | b"." | b"..");
    if !path.contains('\\') && !path.as_bytes().split(|&it| it == b'/').any(is_untidy) {
        return path.into_owned();
    }
    let mut names = Vec::new();
    for name in path.split(['/', '\\']) {
        match name {
            "" | "." => {}
            ".." if names.last().is_some_and(|last| *last != "..") => drop(names.pop()),
            _ => names.push(name),
        }
    }
    names.join("/")
}

fn with_slash(folder: &str) -> String {
    if folder.is_empty() { String::new() } else { format!("{folder}/") }
}

fn is_in_wiki(path: &str) -> bool {
    path.strip_prefix(OUTPUT_FOLDER).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Whether an `exclude` pattern applies to `path` at all. Many vaults have an `Inbox` of their own,
/// and excluding it must not hide what was remembered.
pub(super) fn reaches(pattern: &str, path: &str) -> bool {
    !is_in_wiki(path) || pattern.contains(INBOX_FOLDER) || {
        let folded = fold_case(pattern);
        !folded.contains("inbox") || folded.contains("wiki")
    }
}
