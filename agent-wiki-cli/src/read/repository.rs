//! The git repository that a folder lies in, found without running git.

use std::io::Read;

use camino::{Utf8Path, Utf8PathBuf};

use super::real_path::real_path;

/// A checkout, and the repository that it counts as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Repository {
    /// The top of the checkout that the folder is in.
    pub(crate) checkout: Utf8PathBuf,
    /// The same, or for a linked worktree the main checkout or the bare repository.
    pub(crate) main: Utf8PathBuf,
}

impl Repository {
    /// The repository at or above a real path.
    pub(crate) fn around(folder: &Utf8Path) -> Option<Self> {
        let checkout = folder.ancestors().find(|folder| folder.join(".git").exists())?.to_owned();
        let main = main_of_worktree(&checkout).unwrap_or_else(|| checkout.clone());
        Some(Self { checkout, main })
    }
}

/// A worktree's `.git` file says `gitdir: <main>/.git/worktrees/<name>`.
fn main_of_worktree(checkout: &Utf8Path) -> Option<Utf8PathBuf> {
    let pointer = Some(checkout.join(".git")).filter(|path| path.is_file())?;
    let mut text = String::new();
    std::fs::File::open(pointer).ok()?.take(4096).read_to_string(&mut text).ok()?;
    let own = real_path(&checkout.join(text.strip_prefix("gitdir:")?.trim())).ok()?;
    let common = own.parent().filter(|it| it.file_name() == Some("worktrees"))?.parent()?;
    // `.git`, or the `.bare` that some keep beside their worktrees.
    let is_hidden = common.file_name()?.starts_with('.');
    Some(if is_hidden { common.parent()? } else { common }.to_owned())
}
