//! What the rules for finding a project may ask about the disk, and what they make of the answers.

use camino::{Utf8Path, Utf8PathBuf};

use super::skips::skip_folder;
use crate::model::config::Settings;
use crate::model::path::{OUTPUT_FOLDER, is_note_name};
use crate::text::fold::fold_case;

/// A folder that holds a folder of one of these names is a vault.
pub const VAULT_SIGNS: [&str; 2] = [".obsidian", "02 Projects"];

/// The caller's view of the disk. It gives names, settings and a wiki's title, and never a note.
pub trait Folders {
    /// The names in a folder, in order. None where it cannot be listed.
    fn list(&self, folder: &Utf8Path) -> Vec<(String, Listed)>;
    /// Whether this is a folder, or a link to one.
    fn is_folder(&self, path: &Utf8Path) -> bool;
    /// Whether a git checkout has its top here.
    fn is_checkout(&self, folder: &Utf8Path) -> bool;
    /// The real path of `path` as seen from `folder`. A leading `~` is the home folder.
    fn resolve(&self, path: &Utf8Path, folder: &Utf8Path) -> Option<Utf8PathBuf>;
    /// The text of the folder's `agent-wiki.toml`, which is empty if it cannot be read.
    fn settings(&self, folder: &Utf8Path) -> Option<String>;
    /// Whether the folder has a wiki with a manifest.
    fn has_wiki(&self, folder: &Utf8Path) -> bool;
    /// The project that the manifest of the folder's wiki names.
    fn wiki_project(&self, folder: &Utf8Path) -> Option<String>;
}

/// What a name in a folder stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Listed {
    /// A real folder.
    Folder,
    /// A symlink to a folder.
    LinkToFolder,
    /// Anything else.
    File,
}

impl dyn Folders + '_ {
    /// Whether the folder has settings or a wiki, as only a project does.
    pub(super) fn is_marked(&self, folder: &Utf8Path) -> bool {
        self.has_wiki(folder) || self.settings(folder).is_some()
    }

    /// Whether the folder's wiki was compiled for it, and not copied from another project.
    pub(super) fn was_compiled(&self, folder: &Utf8Path) -> bool {
        self.wiki_project(folder).is_some_and(|compiled| {
            let fits = |name: &str| fold_case(name) == fold_case(&compiled);
            folder.file_name().is_some_and(fits)
                || self.settings_say(folder, |it| it.config.name().is_some_and(fits))
        })
    }

    /// Broken settings count as a yes: the run then stops at their fault, which is the real cause.
    pub(super) fn settings_say(&self, folder: &Utf8Path, test: impl Fn(&Settings) -> bool) -> bool {
        self.settings(folder)
            .is_some_and(|text| Settings::parse(&text).map_or(true, |it| test(&it)))
    }

    pub(super) fn has_vault_sign(&self, folder: &Utf8Path) -> bool {
        VAULT_SIGNS.iter().any(|sign| self.is_folder(&folder.join(sign)))
    }

    pub(super) fn has_note(&self, folder: &Utf8Path) -> bool {
        self.list(folder).iter().any(|(name, listed)| *listed == Listed::File && is_note_name(name))
    }

    /// The folders and links to folders in a folder, but for hidden and generated ones.
    pub(super) fn subfolders(&self, folder: &Utf8Path) -> Vec<Utf8PathBuf> {
        let is_shown = |(name, listed): &(String, Listed)| {
            *listed != Listed::File && !name.starts_with('.') && name != OUTPUT_FOLDER
        };
        self.list(folder).into_iter().filter(is_shown).map(|(name, _)| folder.join(name)).collect()
    }

    /// The folders down to `depth` levels below `top` for which `judge` says [`Look::Found`], the
    /// shallowest first. Links and what builds and package managers fill are not entered.
    pub(super) fn find_below(
        &self,
        top: &Utf8Path,
        depth: usize,
        judge: impl Fn(&Utf8Path) -> Look,
    ) -> Vec<Utf8PathBuf> {
        let (mut found, mut level) = (Vec::new(), vec![top.to_owned()]);
        for _ in 0..depth {
            for parent in std::mem::take(&mut level) {
                for (name, listed) in self.list(&parent) {
                    let is_hidden = name.starts_with('.');
                    if listed != Listed::Folder || (!is_hidden && skip_folder(&name).is_some()) {
                        continue;
                    }
                    let folder = parent.join(name);
                    match judge(&folder) {
                        Look::Found => found.push(folder),
                        Look::Inside if !is_hidden => level.push(folder),
                        Look::Inside | Look::Past => {}
                    }
                }
            }
        }
        found
    }
}

/// What a search does with a folder.
pub(super) enum Look {
    Found,
    Inside,
    Past,
}

impl Look {
    pub(super) fn found_if(is_found: bool) -> Self {
        if is_found { Self::Found } else { Self::Inside }
    }
}

/// A disk that is a list of files, each a path and its text.
#[cfg(test)]
pub(super) struct FakeFolders(pub(super) Vec<(String, String)>);

#[cfg(test)]
impl FakeFolders {
    /// One file for each line: `path` or `path = text`. `path!Name` is a wiki compiled for Name.
    pub(super) fn of(lines: &[&str]) -> Self {
        let file = |line: &&str| match (line.split_once(" = "), line.split_once('!')) {
            (Some((path, text)), _) => (path.to_owned(), text.to_owned()),
            (_, Some((path, name))) => {
                (format!("{path}/Agent Wiki/manifest.json"), name.to_owned())
            }
            _ => ((*line).to_owned(), String::new()),
        };
        Self(lines.iter().map(file).collect())
    }

    fn text(&self, path: Utf8PathBuf) -> Option<String> {
        self.0.iter().find(|(file, _)| Utf8Path::new(file) == path).map(|(_, text)| text.clone())
    }
}

#[cfg(test)]
impl Folders for FakeFolders {
    fn list(&self, folder: &Utf8Path) -> Vec<(String, Listed)> {
        let names = self.0.iter().filter_map(|(file, _)| {
            let mut parts = Utf8Path::new(file).strip_prefix(folder).ok()?.iter();
            Some((parts.next()?.to_owned(), parts.next().map_or(Listed::File, |_| Listed::Folder)))
        });
        Vec::from_iter(std::collections::BTreeSet::from_iter(names))
    }

    fn is_folder(&self, path: &Utf8Path) -> bool {
        !self.list(path).is_empty()
    }

    fn is_checkout(&self, folder: &Utf8Path) -> bool {
        self.text(folder.join(".git")).is_some()
    }

    fn resolve(&self, path: &Utf8Path, folder: &Utf8Path) -> Option<Utf8PathBuf> {
        Some(folder.join(path).components().collect())
    }

    fn settings(&self, folder: &Utf8Path) -> Option<String> {
        self.text(folder.join("agent-wiki.toml"))
    }

    fn has_wiki(&self, folder: &Utf8Path) -> bool {
        self.wiki_project(folder).is_some()
    }

    fn wiki_project(&self, folder: &Utf8Path) -> Option<String> {
        self.text(folder.join("Agent Wiki/manifest.json"))
    }
}
