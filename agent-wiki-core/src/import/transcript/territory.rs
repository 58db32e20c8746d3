//! Tells a repository's sessions from those of other projects, by the folder that they started in.

use camino::{Utf8Path, Utf8PathBuf};

/// The git checkout that a folder lies in. All paths are real ones.
#[derive(Clone, Debug)]
pub struct Checkout {
    /// Its top folder.
    pub top: Utf8PathBuf,
    /// The same, or for a linked worktree the main checkout.
    pub main: Utf8PathBuf,
    /// Whether it is a submodule of a checkout around it.
    pub is_submodule: bool,
}

/// A folder with all below it, and the same folder in each worktree of its repository.
#[derive(Clone, Debug)]
pub struct Territory {
    /// A real path.
    pub folder: Utf8PathBuf,
    /// The checkout that it lies in.
    pub checkout: Option<Checkout>,
    /// The worktrees that git still lists, although their folders are gone.
    pub deleted_worktrees: Vec<Utf8PathBuf>,
}

impl Territory {
    /// Whether a session that started in `cwd`, which lies in `theirs`, belongs here. One in a
    /// repository of its own below this folder does not, but one in a submodule does.
    pub fn holds(&self, cwd: &Utf8Path, theirs: Option<&Checkout>) -> bool {
        let Some(ours) = &self.checkout else {
            return theirs.is_none() && cwd.starts_with(&self.folder);
        };
        let part = self.folder.strip_prefix(&ours.top).unwrap_or(&self.folder);
        let is_in = |top: &Utf8PathBuf| cwd.starts_with(top.join(part));
        match theirs {
            Some(theirs) if theirs.main == ours.main => is_in(&theirs.top),
            Some(theirs) if theirs.is_submodule && is_in(&ours.main) => true,
            _ => self.deleted_worktrees.iter().any(is_in),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn checkout(top: &str, main: &str) -> Checkout {
        Checkout { top: top.into(), main: main.into(), is_submodule: false }
    }

    #[test]
    fn a_part_of_a_repository_holds_the_same_part_of_its_worktrees() {
        let web = Territory {
            folder: "/app/web".into(),
            checkout: Some(checkout("/app", "/app")),
            deleted_worktrees: vec!["/gone".into()],
        };
        let nested = checkout("/app/web/lib", "/app/web/lib");
        for (cwd, theirs, is_held) in [
            ("/app/web/src", Some(checkout("/app", "/app")), true),
            ("/app/api", Some(checkout("/app", "/app")), false),
            ("/side/web", Some(checkout("/side", "/app")), true),
            ("/gone/web", None, true),
            ("/app/web/lib", Some(nested.clone()), false),
            ("/app/web/lib", Some(Checkout { is_submodule: true, ..nested }), true),
        ] {
            assert_eq!(web.holds(cwd.as_ref(), theirs.as_ref()), is_held, "{cwd}");
        }
    }
}
