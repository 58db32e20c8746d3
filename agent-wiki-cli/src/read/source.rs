//! The folder that is read. `locate` makes this value, once the safety rules have allowed it.

use agent_wiki_core::OUTPUT_FOLDER;
use agent_wiki_core::internal::{Choice, Layout, Settings, Vault};
use camino::{Utf8Path, Utf8PathBuf};

/// One project's folder.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// The real, absolute path.
    pub(crate) path: Utf8PathBuf,
    /// The name in the settings, else the folder's.
    pub(crate) name: String,
    pub(crate) settings: Settings,
    /// Whether a file gave the settings.
    pub(crate) configured: bool,
    pub(crate) choice: Choice,
    /// The vault of which it is one project.
    pub(crate) vault: Option<Vault>,
    /// In a worktree, the same project in the main checkout.
    pub(crate) twin: Option<Utf8PathBuf>,
    pub(crate) layout: Layout,
}

impl Source {
    /// `<source>/Agent Wiki`, which may not exist.
    pub(crate) fn wiki_folder(&self) -> Utf8PathBuf {
        self.path.join(OUTPUT_FOLDER)
    }

    /// Whether a flag, a variable or the user's settings call `folder` a vault.
    pub(crate) fn is_named_vault(&self, folder: &Utf8Path) -> bool {
        self.layout.is_named_vault(folder)
    }
}
