//! Finds the vault that a folder lies in.

use agent_wiki_core::internal::{DEFAULT_PROJECTS_FOLDER, VAULT_SIGNS, Vault};
use camino::{Utf8Component, Utf8Path, Utf8PathBuf};

use super::real_path::{absolute, real_path};
use crate::args::SourceArgs;
use crate::error::{Error, Result};

/// What the flags say about vaults.
#[derive(Clone, Debug)]
pub(super) struct Vaults {
    named: Option<Utf8PathBuf>,
    /// As given: relative to whichever vault is met, or absolute.
    projects_folders: Vec<Utf8PathBuf>,
}

impl Vaults {
    pub(super) fn new(args: &SourceArgs, working_folder: &Utf8Path) -> Result<Self> {
        let is_set = |path: &&Utf8PathBuf| !path.as_str().is_empty();
        let named = args.vault.iter().find(is_set);
        let named = named.map(|vault| real_path(&absolute(vault, working_folder))).transpose()?;
        if let Some(vault) = named.as_ref().filter(|vault| !vault.is_dir()) {
            return Err(Error::usage(format!("the vault \"{vault}\" is no folder"))
                .with_hint("correct --vault or AGENT_WIKI_VAULT"));
        }
        let mut projects_folders: Vec<_> =
            args.projects_dirs.iter().filter(is_set).cloned().collect();
        let climbs =
            |path: &&Utf8PathBuf| path.components().any(|it| it == Utf8Component::ParentDir);
        if let Some(folder) = projects_folders.iter().find(climbs) {
            return Err(Error::refused(format!(
                "the projects folder \"{folder}\" leaves its vault"
            ))
            .with_hint("give --projects-dir relative to the vault's top, without \"..\""));
        }
        if projects_folders.is_empty() {
            projects_folders.push(DEFAULT_PROJECTS_FOLDER.into());
        }
        Ok(Self { named, projects_folders })
    }

    /// The real path of the vault that `--vault` names.
    pub(super) fn named(&self) -> Option<&Utf8Path> {
        self.named.as_deref()
    }

    /// The nearest vault at or above a real path.
    pub(super) fn around(&self, path: &Utf8Path) -> Option<Vault> {
        let is_vault = |folder: &&Utf8Path| {
            self.named() == Some(folder)
                || VAULT_SIGNS.iter().any(|sign| folder.join(sign).is_dir())
        };
        let root = path.ancestors().find(is_vault)?;
        let folders = self.projects_folders.iter().map(|folder| real_path(&absolute(folder, root)));
        Some(Vault { root: root.to_owned(), projects_folders: folders.flatten().collect() })
    }
}
