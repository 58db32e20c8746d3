//! Answers what the core asks about folders while it looks for a project.

use agent_wiki_core::internal::{Folders, Listed, MANIFEST_FILE};
use agent_wiki_core::{CONFIG_FILE, OUTPUT_FOLDER};
use camino::{Utf8Path, Utf8PathBuf};

use super::real_path::{absolute, real_path};
use super::{manifest, settings};

pub(crate) struct RealFolders;

impl Folders for RealFolders {
    fn list(&self, folder: &Utf8Path) -> Vec<(String, Listed)> {
        let entries = folder.read_dir_utf8().into_iter().flatten().flatten();
        let names = entries.map(|entry| {
            let listed = match entry.file_type() {
                Ok(kind) if kind.is_dir() => Listed::Folder,
                Ok(kind) if kind.is_symlink() && entry.path().is_dir() => Listed::LinkToFolder,
                _ => Listed::File,
            };
            (entry.file_name().to_owned(), listed)
        });
        let mut names: Vec<_> = names.collect();
        names.sort_unstable();
        names
    }

    fn is_folder(&self, path: &Utf8Path) -> bool {
        path.is_dir()
    }

    fn is_checkout(&self, folder: &Utf8Path) -> bool {
        folder.join(".git").exists()
    }

    fn resolve(&self, path: &Utf8Path, folder: &Utf8Path) -> Option<Utf8PathBuf> {
        real_path(&absolute(path, folder)).ok()
    }

    fn settings(&self, folder: &Utf8Path) -> Option<String> {
        let text = || settings::text(folder).ok().flatten().unwrap_or_default();
        folder.join(CONFIG_FILE).is_file().then(text)
    }

    fn has_wiki(&self, folder: &Utf8Path) -> bool {
        has_wiki(folder)
    }

    fn wiki_project(&self, folder: &Utf8Path) -> Option<String> {
        manifest::of(&folder.join(OUTPUT_FOLDER)).ok()??.project().map(str::to_owned)
    }
}

/// Whether a wiki was compiled in this folder.
pub(crate) fn has_wiki(folder: &Utf8Path) -> bool {
    folder.join(OUTPUT_FOLDER).join(MANIFEST_FILE).is_file()
}
