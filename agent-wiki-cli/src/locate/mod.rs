//! Turns flags and the current folder into a checked source and output.
//!
//! This module looks the facts up; the rules that judge them are the core's.

mod infer;
mod output;
mod real_path;
mod repository;
mod vaults;

use std::io::ErrorKind;

use agent_wiki_core::internal::{
    CONFIG_FILE, MANIFEST_FILE, OUTPUT_FOLDER, Refusal, Settings, Vault, check_source,
};
use camino::{Utf8Path, Utf8PathBuf};

use crate::args::SourceArgs;
use crate::error::{Error, Result};
use crate::{print, read};
use vaults::Vaults;

pub(crate) use output::Output;
pub(crate) use real_path::{current_folder, home_folder, real_path};
pub(crate) use repository::Repository;

/// How the source was arrived at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// `--source` or its variable named it.
    Given,
    /// The working folder lies in it, or it is the vault's project for the working repository.
    Inferred,
    /// No project was found, so it is the working folder.
    Fallback,
}

/// One project's folder, which the safety rules allow to be read.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// The real, absolute path.
    pub(crate) path: Utf8PathBuf,
    /// The name in the settings, else the folder's.
    pub(crate) name: String,
    pub(crate) settings: Settings,
    pub(crate) choice: Choice,
    /// The vault that it lies in.
    pub(crate) vault: Option<Vault>,
    configured: bool,
    vaults: Vaults,
}

impl Source {
    /// `<source>/Agent Wiki`, which may not exist.
    pub(crate) fn wiki_folder(&self) -> Utf8PathBuf {
        self.path.join(OUTPUT_FOLDER)
    }

    /// Whether `folder` is the vault that `--vault` names.
    pub(crate) fn is_named_vault(&self, folder: &Utf8Path) -> bool {
        self.vaults.named() == Some(folder)
    }

    /// Rules 2 and 14 for a command that reads no notes: a vault below the source, or a source past
    /// the limits, shows only on a walk.
    pub(crate) fn check_below(&self) -> Result<()> {
        let root = read::file::open_folder(&self.path);
        let root = root.map_err(|error| Error::io("open", &self.path, &error))?;
        read::walk::walk(self, &root, |_| None).map(drop)
    }

    /// An inbox cannot be rebuilt, so none is begun by mistake beside the project that has a wiki.
    pub(crate) fn check_is_meant(&self) -> Result<()> {
        let meant = (self.choice == Choice::Fallback).then(|| infer::compiled_nearby(&self.path));
        meant.flatten().map_or(Ok(()), |project| {
            Err(Error::usage(format!("\"{}\" has no wiki, but \"{project}\" has", self.path))
                .with_hint(format!(
                    "use --source \"{project}\", or --source . to begin an inbox here"
                )))
        })
    }

    /// Rule 11: settings that the last compile into `output` used must not have vanished.
    fn check_settings_remain(&self, output: &Utf8Path) -> Result<()> {
        if !self.configured && read::output::manifest(output)?.is_some_and(|it| it.was_configured())
        {
            return Err(Refusal::ConfigGone { file: self.path.join(CONFIG_FILE) }.into());
        }
        Ok(())
    }
}

/// The source for this process's working folder.
pub(crate) fn source(args: &SourceArgs) -> Result<Source> {
    let source = match given(args) {
        // Such a run works even from a folder that was deleted.
        Some(path) if path.is_absolute() && !has_relative_vault(args) => source_from(args, path),
        _ => source_from(args, &current_folder()?),
    }?;
    if source.choice == Choice::Fallback
        && let Some(guess) = infer::better_guess(&source.path, &source.vaults)
    {
        print::warning(format_args!("reading the current folder; {guess}"));
    }
    Ok(source)
}

/// The source for a run in `working_folder`, against which relative flags are resolved too.
pub(crate) fn source_from(args: &SourceArgs, working_folder: &Utf8Path) -> Result<Source> {
    let vaults = Vaults::new(args, working_folder)?;
    let (path, choice) = choose(args, working_folder, &vaults)?;
    open(path, choice, vaults)
}

/// The source for a hook that a host runs in `working_folder`. A hook that infers its source acts
/// only where a wiki was compiled before; elsewhere this is `None`.
pub(crate) fn for_hook(args: &SourceArgs, working_folder: &Utf8Path) -> Result<Option<Source>> {
    let vaults = Vaults::new(args, working_folder)?;
    let (path, choice) = choose(args, working_folder, &vaults)?;
    let acts = choice == Choice::Given || has_wiki(&path);
    acts.then(|| open(path, choice, vaults)).transpose()
}

/// Whether a wiki was compiled in this project folder.
pub(crate) fn has_wiki(folder: &Utf8Path) -> bool {
    folder.join(OUTPUT_FOLDER).join(MANIFEST_FILE).is_file()
}

fn given(args: &SourceArgs) -> Option<&Utf8Path> {
    args.source.as_deref().filter(|path| !path.as_str().is_empty())
}

fn has_relative_vault(args: &SourceArgs) -> bool {
    args.vault.as_ref().is_some_and(|vault| vault.is_relative())
}

fn choose(
    args: &SourceArgs,
    working_folder: &Utf8Path,
    vaults: &Vaults,
) -> Result<(Utf8PathBuf, Choice)> {
    let Some(path) = given(args) else {
        let working_folder = real_path(working_folder)?;
        return Ok(match infer::project(&working_folder, vaults)? {
            Some(project) => (real_path(&project)?, Choice::Inferred),
            None => (working_folder, Choice::Fallback),
        });
    };
    let spelled = real_path::absolute(path, working_folder);
    let real = real_path(&spelled)?;
    // A projects folder that is a link out of its vault still holds every project.
    let link = real_path::real_but_for_name(&spelled)?;
    if link != real
        && let Some(vault) = vaults.around(&link)
        && vault.holds_projects(&real)
    {
        let example = link.join("<Name>");
        return Err(Refusal::SourceHoldsProjects { folder: link, example }.into());
    }
    Ok((real, Choice::Given))
}

fn open(path: Utf8PathBuf, choice: Choice, vaults: Vaults) -> Result<Source> {
    check_is_folder(&path)?;
    let vault = vaults.around(&path);
    check_source(&path, vault.as_ref(), home_folder().as_deref())?;
    let settings = read::settings::of(&path)?;
    let configured = settings.is_some();
    let settings = settings.unwrap_or_default();
    let name = settings.name.as_deref().or(path.file_name()).unwrap_or_default().to_owned();
    let source = Source { path, name, settings, choice, vault, configured, vaults };
    source.check_settings_remain(&source.wiki_folder())?;
    Ok(source)
}

fn check_is_folder(path: &Utf8Path) -> Result<()> {
    match path.metadata() {
        Ok(found) if found.is_dir() => Ok(()),
        Ok(_) => Err(Error::usage(format!("the source \"{path}\" is a file, not a folder"))
            .with_hint(format!("use --source \"{}\"", path.parent().unwrap_or(path)))),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            let hint = match infer::similar_folder(path) {
                Some(similar) => format!("did you mean --source \"{similar}\"?"),
                None => "name the folder of one project's notes with --source".to_owned(),
            };
            Err(Error::usage(format!("the source \"{path}\" does not exist")).with_hint(hint))
        }
        Err(error) => Err(Error::io("open the source", path, &error)),
    }
}
