//! The program and the project that snippets name, spelled so that they work from any folder.

use std::env;

use agent_wiki_core::internal::OUTPUT_FOLDER;
use camino::{Utf8Path, Utf8PathBuf};

use super::quote::path_text;
use crate::args::SourceArgs;
use crate::error::{Error, Result};
use crate::locate::{Repository, Source};

/// Whom the snippets serve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// One repository, with its project named.
    Repository,
    /// Every repository of this user, with the project looked up in the vault.
    User,
}

impl Reach {
    /// Where a host's configuration file lies.
    pub(super) fn file(self, path: &str) -> String {
        match self {
            Self::Repository => path.to_owned(),
            Self::User => format!("~/{path}"),
        }
    }
}

pub(super) struct Setup {
    pub(super) project: String,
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
            for folder in args.projects_dirs.iter().filter(|folder| !folder.as_str().is_empty()) {
                layout_flags.extend(["--projects-dir".to_owned(), written(folder)?]);
            }
        }
        let shared_source =
            match repository.and_then(|it| source.path.strip_prefix(&it.checkout).ok()) {
                Some(inside) if inside.as_str().is_empty() => Utf8Path::new("."),
                Some(inside) => inside,
                None => &source.path,
            };
        Ok(Self {
            project: source.name.replace(char::is_control, " "),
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

/// This program, by the link on `PATH` if there is one: package managers keep that across upgrades.
fn program() -> Result<Utf8PathBuf> {
    let failed = |error| Error::io("find", "agent-wiki's own path", &error);
    let own = env::current_exe().and_then(|path| path.canonicalize()).map_err(failed)?;
    let name = format!("agent-wiki{}", env::consts::EXE_SUFFIX);
    let on_path = env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .map(|folder| folder.join(&name))
        .find(|path| path.is_absolute() && path.canonicalize().is_ok_and(|real| real == own));
    Utf8PathBuf::try_from(on_path.unwrap_or(own)).map_err(|error| failed(error.into_io_error()))
}
