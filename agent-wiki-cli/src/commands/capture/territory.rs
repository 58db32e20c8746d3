//! Looks up the repository around a folder, to tell its sessions from those of other projects.

use agent_wiki_core::internal::{Checkout, Territory};
use camino::{Utf8Path, Utf8PathBuf};

use crate::locate::{Repository, real_path};
use crate::read::transcripts::find;

/// The territory of a real path.
pub(super) fn of(folder: &Utf8Path) -> Territory {
    let checkout = checkout_around(folder);
    let listed = checkout.iter().flat_map(|it| listed_worktrees(&it.main));
    let deleted_worktrees = listed.filter(|worktree| !worktree.exists()).collect();
    Territory { folder: folder.to_owned(), checkout, deleted_worktrees }
}

/// The territory of the whole repository that a real path lies in.
pub(super) fn around(folder: &Utf8Path) -> Territory {
    of(checkout_around(folder).as_ref().map_or(folder, |it| &it.top))
}

/// Whether a session that started in `cwd`, as its transcript spells it, belongs to `territory`.
pub(super) fn holds(territory: &Territory, cwd: &Utf8Path) -> bool {
    cwd.is_absolute()
        && real_path(cwd).is_ok_and(|cwd| territory.holds(&cwd, checkout_around(&cwd).as_ref()))
}

fn checkout_around(folder: &Utf8Path) -> Option<Checkout> {
    let Repository { checkout: top, main } = Repository::around(folder)?;
    Some(Checkout { is_submodule: main == top && top.join(".git").is_file(), top, main })
}

/// Each `.git/worktrees/<name>/gitdir` holds the path of a worktree's `.git` file.
fn listed_worktrees(main: &Utf8Path) -> Vec<Utf8PathBuf> {
    let worktree = |record: Utf8PathBuf| {
        let pointer = Some(record.join("gitdir")).filter(|path| path.is_file())?;
        let pointer = std::fs::read_to_string(pointer).ok()?;
        real_path(record.join(pointer.trim()).parent()?).ok()
    };
    find::listing(&main.join(".git/worktrees")).into_iter().filter_map(worktree).collect()
}
