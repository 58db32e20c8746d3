//! Stops a walk that shows the source to be more than one project, or to have lost its settings.

use agent_wiki_core::internal::{VAULT_SIGNS, is_selective, is_wiki_page};
use agent_wiki_core::{Config, OUTPUT_FOLDER, ProjectBuilder, Refusal};
use camino::Utf8Path;

use super::settings;
use super::source::Source;
use crate::error::Result;

pub(super) struct Guard<'a> {
    source: &'a Source,
    has_include: bool,
    /// The vaults below the source that `include` may yet leave out.
    vaults: Vec<String>,
}

impl<'a> Guard<'a> {
    pub(super) fn new(source: &'a Source, config: &Config) -> Self {
        Self { source, has_include: is_selective(config), vaults: Vec::new() }
    }

    /// For each name in a folder that is read.
    pub(super) fn check(&mut self, path: &str, is_folder: bool) -> Result<()> {
        if is_wiki_page(path) {
            return Ok(());
        }
        let top = &self.source.path;
        // The source's own top was judged when it was located.
        if let Some((folder, name)) = path.rsplit_once('/') {
            if VAULT_SIGNS.contains(&name) && top.join(path).is_dir() {
                self.meet_vault(folder)?;
            }
            if is_folder && name == OUTPUT_FOLDER {
                settings::check_remain(&top.join(folder))?;
            }
        }
        if is_folder { Ok(()) } else { settings::check_name(top, path) }
    }

    /// For each folder that is read.
    pub(super) fn check_entered(&mut self, folder: &str) -> Result<()> {
        let is_vault = self.source.is_named_vault(&self.source.path.join(folder));
        if is_vault { self.meet_vault(folder) } else { Ok(()) }
    }

    pub(super) fn check_at_end(&self, builder: &mut ProjectBuilder) -> Result<()> {
        let is_read = |vault: &&String| {
            builder.wanted().iter().any(|path| Utf8Path::new(path).starts_with(vault))
        };
        match self.vaults.iter().find(is_read) {
            Some(vault) => self.refuse(vault),
            None => settings::check_others_remain(&self.source.path, builder.config()),
        }
    }

    fn meet_vault(&mut self, folder: &str) -> Result<()> {
        self.vaults.push(folder.to_owned());
        if self.has_include { Ok(()) } else { self.refuse(folder) }
    }

    fn refuse(&self, vault: &str) -> Result<()> {
        let (folder, vault) = (self.source.path.clone(), vault.to_owned());
        Err(Refusal::VaultBelowSource { folder, vault }.into())
    }
}

/// Whether `folder` holds what marks a vault.
pub(super) fn is_vault(folder: &Utf8Path) -> bool {
    VAULT_SIGNS.iter().any(|sign| folder.join(sign).is_dir())
}
