//! What a vault is, and which of its folders are projects.

use camino::{Utf8Path, Utf8PathBuf};
use serde::Deserialize;

use super::folders::{Folders, Look};
use super::may_lie_in;
use crate::text::fold::fold_case;

/// How far below the top of a repository or a vault a project is looked for.
pub(super) const SEARCH_DEPTH: usize = 3;
/// Deeper than any real tree of notes.
pub(super) const ANY_DEPTH: usize = 64;

/// The user's own settings file, which names their vault once for every command.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UserSettings {
    /// As written.
    pub vault: Option<Utf8PathBuf>,
    /// Projects folders beside the usual ones.
    pub projects_dirs: Vec<Utf8PathBuf>,
}

impl UserSettings {
    /// Reads the file's text. A fault is its 1-based line and a message.
    pub fn parse(text: &str) -> Result<Self, (usize, String)> {
        let text = text.trim_start_matches('\u{feff}');
        toml::from_str(text).map_err(|error| {
            let start = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
            (line, error.message().to_owned())
        })
    }
}

/// What the flags and the user's settings say about vaults, and so how folders are judged.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The user's real home folder.
    pub home: Option<Utf8PathBuf>,
    /// The real path of the vault in which a repository's project is looked up.
    pub named_vault: Option<Utf8PathBuf>,
    /// From `--projects-dir`. They take the place of the folders that are called "Projects".
    pub projects_dirs: Vec<Utf8PathBuf>,
    /// The user's settings, with the vault's real path. Their projects folders are that vault's.
    pub user: UserSettings,
}

/// A vault, and where it keeps its projects.
#[derive(Clone, Debug)]
pub struct Vault {
    /// The vault's top folder.
    pub root: Utf8PathBuf,
    /// The folders that exist, and whose direct children are projects.
    projects_folders: Vec<Utf8PathBuf>,
    /// The top folders called "Projects". No flag makes one of them a project.
    called_projects: Vec<Utf8PathBuf>,
}

impl Layout {
    /// The nearest vault at or above a real path.
    pub fn vault_around(&self, disk: &dyn Folders, path: &Utf8Path) -> Option<Vault> {
        let root = path.ancestors().find(|folder| self.is_vault(disk, folder))?;
        let existing = |folders: &[Utf8PathBuf]| -> Vec<Utf8PathBuf> {
            let real = folders.iter().filter_map(|folder| disk.resolve(folder, root));
            real.filter(|folder| disk.is_folder(folder)).collect()
        };
        let mut called_projects = disk.subfolders(root);
        called_projects.retain(|folder| is_called_projects(folder));
        let called_projects = existing(&called_projects);
        let mut projects_folders = match &self.projects_dirs[..] {
            [] => called_projects.clone(),
            given => existing(given),
        };
        if self.user.vault.as_ref().is_none_or(|vault| vault == root) {
            projects_folders.extend(existing(&self.user.projects_dirs));
        }
        Some(Vault { root: root.to_owned(), projects_folders, called_projects })
    }

    pub(super) fn is_vault(&self, disk: &dyn Folders, folder: &Utf8Path) -> bool {
        self.is_named_vault(folder) || disk.has_vault_sign(folder)
    }

    /// Whether a flag, a variable or the user's settings call this folder a vault.
    pub fn is_named_vault(&self, folder: &Utf8Path) -> bool {
        [&self.named_vault, &self.user.vault].iter().any(|vault| vault.as_deref() == Some(folder))
    }
}

/// `Projects`, `02 Projects`, `1-projects`: the word, with whatever numbers and signs.
pub(super) fn is_called_projects(folder: &Utf8Path) -> bool {
    let name = fold_case(folder.file_name().unwrap_or_default());
    name.chars().filter(|c| c.is_alphabetic()).eq("projects".chars())
}

impl Vault {
    /// Whether `folder` is a projects folder, or has one below it.
    pub fn holds_projects(&self, folder: &Utf8Path) -> bool {
        let mut all = self.projects_folders.iter().chain(&self.called_projects);
        all.any(|projects| may_lie_in(projects, folder))
    }

    /// Whether `folder` stands in a projects folder, or has a wiki that was compiled for it.
    pub(super) fn is_project(&self, disk: &dyn Folders, folder: &Utf8Path) -> bool {
        let is_hidden = folder.file_name().is_some_and(|name| name.starts_with('.'));
        let is_parent = |projects: &Utf8PathBuf| {
            projects.starts_with(&self.root) && folder.parent() == Some(projects.as_path())
        };
        let is_placed = !is_hidden && self.projects_folders.iter().any(is_parent);
        folder != self.root
            && folder.starts_with(&self.root)
            && !self.holds_projects(folder)
            && (is_placed || disk.was_compiled(folder))
    }

    /// Whether a projects folder, or a folder with a wiki or settings, lies in the vault.
    pub(super) fn has_projects(&self, disk: &dyn Folders) -> bool {
        let marked = |folder: &Utf8Path| Look::found_if(disk.is_marked(folder));
        self.holds_projects(&self.root)
            || !disk.find_below(&self.root, ANY_DEPTH, marked).is_empty()
    }

    /// Whether this is only one project's own folder, opened in Obsidian.
    pub(super) fn is_one_project(&self, disk: &dyn Folders) -> bool {
        (disk.was_compiled(&self.root) || disk.settings_say(&self.root, |it| it.vault_is_project))
            && !self.has_projects(disk)
    }

    /// The project that `folder` is, or lies in.
    pub(super) fn project_around<'a>(
        &self,
        disk: &dyn Folders,
        folder: &'a Utf8Path,
    ) -> Option<&'a Utf8Path> {
        folder.ancestors().find(|ancestor| {
            self.is_project(disk, ancestor) || (*ancestor == self.root && self.is_one_project(disk))
        })
    }

    /// The projects that stand in a projects folder.
    pub(super) fn placed_projects(&self, disk: &dyn Folders) -> Vec<Utf8PathBuf> {
        let mut projects: Vec<_> =
            self.projects_folders.iter().flat_map(|it| disk.subfolders(it)).collect();
        projects.retain(|folder| !self.holds_projects(folder));
        projects.sort();
        projects.dedup();
        projects
    }

    /// The projects that are known by their wikis, wherever they stand.
    pub(super) fn compiled_projects(&self, disk: &dyn Folders) -> Vec<Utf8PathBuf> {
        if self.is_one_project(disk) {
            return vec![self.root.clone()];
        }
        let compiled =
            |it: &Utf8Path| Look::found_if(disk.has_wiki(it) && self.is_project(disk, it));
        disk.find_below(&self.root, SEARCH_DEPTH, compiled)
    }
}
