//! Tells a repository's sessions from those of other projects, by the folder they started in.

use camino::{Utf8Path, Utf8PathBuf};

use super::find;
use crate::read::real_path::real_path;
use crate::read::repository::Repository;

/// A folder with all below it, and the same folder in each worktree of its repository.
pub(crate) struct Territory {
    folder: Utf8PathBuf,
    repository: Option<Repository>,
    /// The worktrees that git still lists, although their folders may be gone.
    listed_worktrees: Vec<Utf8PathBuf>,
}

impl Territory {
    /// The territory of a real path.
    pub(crate) fn of(folder: &Utf8Path) -> Self {
        let repository = Repository::around(folder);
        let listed_worktrees = repository.iter().flat_map(listed_worktrees).collect();
        Self { folder: folder.to_owned(), repository, listed_worktrees }
    }

    /// The territory of the whole repository that a real path lies in.
    pub(crate) fn around(folder: &Utf8Path) -> Self {
        Self::of(Repository::around(folder).as_ref().map_or(folder, |it| &it.checkout))
    }

    /// Whether a session that started in `cwd` belongs here. One in a repository of its own
    /// below this folder does not, but one in a submodule does.
    pub(crate) fn holds(&self, cwd: &str) -> bool {
        let cwd = Some(Utf8Path::new(cwd)).filter(|cwd| cwd.is_absolute());
        let Some(cwd) = cwd.and_then(|cwd| real_path(cwd).ok()) else { return false };
        let theirs = Repository::around(&cwd);
        let Some(ours) = &self.repository else {
            return theirs.is_none() && cwd.starts_with(&self.folder);
        };
        let part = self.folder.strip_prefix(&ours.checkout).unwrap_or(&self.folder);
        let is_in = |checkout: &Utf8PathBuf| cwd.starts_with(checkout.join(part));
        match theirs {
            Some(theirs) if theirs.main == ours.main => is_in(&theirs.checkout),
            Some(theirs) if is_submodule(&theirs) && is_in(&ours.main) => true,
            _ => self.listed_worktrees.iter().any(|worktree| is_in(worktree) && !worktree.exists()),
        }
    }
}

fn is_submodule(repository: &Repository) -> bool {
    repository.main == repository.checkout && repository.checkout.join(".git").is_file()
}

/// Each `.git/worktrees/<name>/gitdir` holds the path of a worktree's `.git` file.
fn listed_worktrees(repository: &Repository) -> Vec<Utf8PathBuf> {
    let worktree = |record: Utf8PathBuf| {
        let pointer = Some(record.join("gitdir")).filter(|path| path.is_file())?;
        let pointer = std::fs::read_to_string(pointer).ok()?;
        real_path(record.join(pointer.trim()).parent()?).ok()
    };
    find::listing(&repository.main.join(".git/worktrees"))
        .into_iter()
        .filter_map(worktree)
        .collect()
}
