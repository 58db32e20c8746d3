//! The program and the project that snippets name, spelled so that they work from any folder.

use std::env;

use agent_wiki_core::OUTPUT_FOLDER;
use camino::{Utf8Path, Utf8PathBuf};

use super::quote::path_text;
use crate::args::SourceArgs;
use crate::error::{Error, Result};
use crate::locate::{Repository, Source, real_path};
use crate::read::real_path::utf8;

/// Whom the snippets serve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// One repository, with its project named.
    Repository,
    /// Every repository of this user, with the project looked up in the vault.
    User,
}

pub(super) struct Setup {
    pub(super) project: String,
    /// The same, or `repository/docs` for a folder of a repository, whose own name says little.
    pub(super) distinct_name: String,
    pub(super) reach: Reach,
    pub(super) program: String,
    pub(super) source: String,
    pub(super) wiki: String,
    /// The source for text that is committed: relative, if it lies in the repository.
    pub(super) shared_source: String,
    /// What must be said of the vault for the source to be accepted.
    pub(super) layout_flags: Vec<String>,
}

impl Setup {
    pub(super) fn new(
        args: &SourceArgs,
        source: &Source,
        repository: Option<&Repository>,
        reach: Reach,
    ) -> Result<Self> {
        // Hosts do not have the variables that may have set these, so each becomes a flag.
        let mut layout_flags = Vec::new();
        if let Some(vault) = &source.vault {
            if reach == Reach::User || source.is_named_vault(&vault.root) {
                layout_flags.extend(["--vault".to_owned(), written(&vault.root)?]);
            }
            for folder in args.projects_dirs() {
                layout_flags.extend(["--projects-dir".to_owned(), written(folder)?]);
            }
        }
        let shared_source =
            match repository.and_then(|it| source.path.strip_prefix(&it.checkout).ok()) {
                Some(inside) if inside.as_str().is_empty() => Utf8Path::new("."),
                Some(inside) => inside,
                None => &source.path,
            };
        let project = source.name.replace(char::is_control, " ");
        let around = Repository::around(&source.path).filter(|it| {
            it.checkout != source.path
                && source.vault.is_none()
                && source.settings.config.name().is_none()
        });
        let distinct_name = match around.as_ref().and_then(|it| it.main.file_name()) {
            Some(repository) => format!("{}/{project}", written(repository.as_ref())?),
            None => project.clone(),
        };
        Ok(Self {
            project,
            distinct_name,
            reach,
            program: written(&program()?)?,
            source: written(&source.path)?,
            wiki: written(&source.path.join(OUTPUT_FOLDER))?,
            shared_source: written(shared_source)?,
            layout_flags,
        })
    }

    /// The program, `words`, and the flags that find the project.
    pub(super) fn command(&self, words: &[&str]) -> Vec<String> {
        let source =
            ["--source", &self.source].into_iter().filter(|_| self.reach == Reach::Repository);
        let words = std::iter::once(&*self.program).chain(words.iter().copied()).chain(source);
        words.map(str::to_owned).chain(self.layout_flags.clone()).collect()
    }
}

/// A path as snippets spell it. A line break would end a crontab's line, whatever the quoting.
pub(super) fn written(path: &Utf8Path) -> Result<String> {
    if path.as_str().contains(char::is_control) {
        return Err(Error::usage(format!("the path {path:?} holds a control character"))
            .with_hint("rename the folder, since not every host's settings can name it"));
    }
    Ok(path_text(path))
}

/// This program's real path.
pub(super) fn own_path() -> Result<Utf8PathBuf> {
    let own = env::current_exe().map_err(|it| Error::io("find", "agent-wiki's own path", &it))?;
    real_path(&utf8(own)?)
}

/// This program, by the link on `PATH` if there is one: package managers keep that across upgrades.
fn program() -> Result<Utf8PathBuf> {
    let own = own_path()?;
    let is_own = |path: &Utf8PathBuf| real_path(path).is_ok_and(|real| real == own);
    Ok(on_path().find(is_own).unwrap_or(own))
}

/// The files called `agent-wiki` in the folders of `PATH`.
pub(super) fn on_path() -> impl Iterator<Item = Utf8PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let folders = folders.into_iter().filter_map(|it| utf8(it).ok()).filter(|it| it.is_absolute());
    folders
        .flat_map(|it| ["agent-wiki", "agent-wiki.exe"].map(|name| it.join(name)))
        .filter(|it| it.is_file())
}
