//! Turns flags and the current folder into a checked source and output.
//!
//! `read` looks the facts up, and the rules that judge them are in the core's `safety`.

mod code_path;
mod layout;
mod output;

use std::io::ErrorKind;

use agent_wiki_core::internal::{Chosen, Layout, Workplace, similar_folder};
use agent_wiki_core::{CONFIG_FILE, Refusal};
use camino::{Utf8Path, Utf8PathBuf};

use crate::args::SourceArgs;
use crate::error::{Error, Result};
use crate::read::folders::RealFolders;
use crate::read::real_path::{absolute, real_but_for_name};
use crate::{print, read};

pub(crate) use crate::read::folders::has_wiki;
pub(crate) use crate::read::real_path::{current_folder, home_folder, real_path};
pub(crate) use crate::read::repository::Repository;
pub(crate) use crate::read::source::Source;
pub(crate) use agent_wiki_core::internal::Choice;
pub(crate) use code_path::{code_path, shortened_task};
pub(crate) use layout::user_settings_file;
pub(crate) use output::Output;

impl Source {
    /// Rules 2 and 14 for a command that reads no notes: a vault below the source, or a source past
    /// the limits, shows only on a walk.
    pub(crate) fn check_below(&self) -> Result<()> {
        let root = read::file::open_folder(&self.path);
        let root = root.map_err(|error| Error::io("open", &self.path, &error))?;
        read::walk::walk(self, &root, read::documents::Documents::Leave).map(drop)
    }

    /// Whether it has a wiki, here or in the main checkout. Only then does a hook take it unasked.
    pub(crate) fn is_compiled(&self) -> bool {
        is_compiled(&self.path, self.twin.as_deref())
    }

    /// Whoever names a vault keeps their notes there, so a folder of code is not taken for notes.
    pub(crate) fn check_vault_was_not_meant(&self) -> Result<()> {
        match self.layout.named_vault.clone().filter(|_| self.choice == Choice::Fallback) {
            Some(vault) => {
                Err(Refusal::NoProjectInVault { folder: self.path.clone(), vault }.into())
            }
            None => Ok(()),
        }
    }

    /// The project whose inbox takes the notes that are filed from here. An inbox cannot be rebuilt,
    /// so none is begun beside a project that has a wiki, or in a worktree that will be deleted.
    pub(crate) fn for_filing(self) -> Result<Self> {
        self.check_vault_was_not_meant()?;
        if let Some(twin) = self.twin.as_ref().filter(|it| has_wiki(it) && !has_wiki(&self.path)) {
            return open(Chosen::at(twin, Choice::MainCheckout), self.layout);
        }
        match self.projects_nearby().into_iter().find(|project| has_wiki(project)) {
            Some(project) => {
                let hint =
                    format!("use --source \"{project}\", or --source . to begin an inbox here");
                Err(Error::usage(format!("\"{}\" has no wiki, but \"{project}\" has", self.path))
                    .with_hint(hint))
            }
            None => Ok(self),
        }
    }

    /// What a user whose run fell back on the working folder has more likely meant.
    pub(crate) fn better_guess(&self) -> Option<String> {
        if let Some(project) = self.projects_nearby().first() {
            return Some(format!("for a project below it, use --source \"{project}\""));
        }
        let vault = self.layout.named_vault.as_ref().filter(|_| self.choice == Choice::Fallback)?;
        let repository = Repository::around(&self.path);
        let place = workplace(&self.path, repository.as_ref());
        let name = place.name();
        Some(format!("no project in \"{vault}\" is named like \"{name}\" or lists it under repos"))
    }

    fn projects_nearby(&self) -> Vec<Utf8PathBuf> {
        if self.choice != Choice::Fallback {
            return Vec::new();
        }
        let top = Repository::around(&self.path).map_or(self.path.clone(), |it| it.checkout);
        self.layout.projects_below(&RealFolders, &top)
    }

    /// Rule 11: settings that the last compile into `output` used must not have vanished.
    fn check_settings_remain(&self, output: &Utf8Path) -> Result<()> {
        if !self.configured && read::manifest::of(output)?.is_some_and(|it| it.was_configured()) {
            return Err(Refusal::ConfigGone { file: self.path.join(CONFIG_FILE) }.into());
        }
        Ok(())
    }
}

/// The source for this process's working folder.
pub(crate) fn source(args: &SourceArgs) -> Result<Source> {
    let source = match args.source() {
        // With an absolute path the current folder is not needed, and may have been deleted.
        Some(path) if path.is_absolute() && args.vault().is_none_or(Utf8Path::is_absolute) => {
            source_from(args, path)
        }
        _ => source_from(args, &current_folder()?),
    }?;
    if let Some(guess) = source.better_guess() {
        print::warning(format_args!("reading the current folder; {guess}"));
    }
    Ok(source)
}

/// The source for a run in `working_folder`, against which relative flags are resolved too.
pub(crate) fn source_from(args: &SourceArgs, working_folder: &Utf8Path) -> Result<Source> {
    let layout = layout::layout(args, working_folder)?;
    open(choose(args, working_folder, &layout)?, layout)
}

/// The source for a hook that a host runs in `working_folder`. A hook that infers its source acts
/// only where a wiki was compiled before; elsewhere this is `None`.
pub(crate) fn for_hook(args: &SourceArgs, working_folder: &Utf8Path) -> Result<Option<Source>> {
    let layout = layout::layout(args, working_folder)?;
    let found = choose(args, working_folder, &layout)?;
    let acts = found.choice == Choice::Given || is_compiled(&found.folder, found.twin.as_deref());
    acts.then(|| open(found, layout)).transpose()
}

fn is_compiled(folder: &Utf8Path, twin: Option<&Utf8Path>) -> bool {
    has_wiki(folder) || twin.is_some_and(has_wiki)
}

fn choose(args: &SourceArgs, working_folder: &Utf8Path, layout: &Layout) -> Result<Chosen> {
    let Some(path) = args.source() else { return infer(&real_path(working_folder)?, layout) };
    let spelled = absolute(path, working_folder);
    let real = real_path(&spelled)?;
    // A projects folder that is a link out of its vault still holds every project.
    let link = real_but_for_name(&spelled)?;
    if link != real
        && layout.vault_around(&RealFolders, &link).is_some_and(|it| it.holds_projects(&real))
    {
        return Err(Refusal::SourceHoldsProjects { folder: link, example: None }.into());
    }
    Ok(Chosen::at(&real, Choice::Given))
}

fn infer(folder: &Utf8Path, layout: &Layout) -> Result<Chosen> {
    let repository = Repository::around(folder);
    let found =
        layout.infer(&RealFolders, workplace(folder, repository.as_ref())).map_err(|it| {
            Error::usage(it.to_string()).with_hint(format!(
                "list it under repos in the {CONFIG_FILE} of only one, or use --source \"{}\"",
                it.first
            ))
        })?;
    // A vault on a disk that is not plugged in matters only once it is needed.
    if found.choice == Choice::Fallback
        && let Some(vault) = layout.named_vault.as_ref().filter(|vault| !vault.is_dir())
    {
        let file = user_settings_file().unwrap_or_default();
        return Err(Error::usage(format!("the vault \"{vault}\" is no folder"))
            .with_hint(format!("correct `vault` in \"{file}\", or name the notes with --source")));
    }
    Ok(Chosen { folder: real_path(&found.folder)?, ..found })
}

fn workplace<'a>(folder: &'a Utf8Path, repository: Option<&'a Repository>) -> Workplace<'a> {
    let (checkout, main) = repository.map_or((folder, folder), |it| (&it.checkout, &it.main));
    Workplace { folder, checkout, main }
}

fn open(Chosen { folder: path, choice, twin }: Chosen, layout: Layout) -> Result<Source> {
    check_is_folder(&path)?;
    let vault = layout.check_source(&RealFolders, &path)?;
    // Settings that were never committed still say what is private in a worktree.
    let settings = match (read::settings::of(&path)?, &twin) {
        (None, Some(twin)) => read::settings::of(twin)?,
        (own, _) => own,
    };
    let configured = settings.is_some();
    let settings = settings.unwrap_or_default();
    let folder_name = twin.as_ref().unwrap_or(&path).file_name();
    let name = settings.config.name().or(folder_name).unwrap_or_default().to_owned();
    let source = Source { path, name, settings, configured, choice, vault, twin, layout };
    source.check_settings_remain(&source.wiki_folder())?;
    Ok(source)
}

fn check_is_folder(path: &Utf8Path) -> Result<()> {
    match path.metadata() {
        Ok(found) if found.is_dir() => Ok(()),
        Ok(_) => Err(Error::usage(format!("the source \"{path}\" is a file, not a folder"))
            .with_hint(format!("use --source \"{}\"", path.parent().unwrap_or(path)))),
        Err(error)
            if read::file::is_absent(&error) || error.kind() == ErrorKind::InvalidFilename =>
        {
            let hint = match similar_folder(&RealFolders, path) {
                Some(similar) => format!("did you mean --source \"{similar}\"?"),
                None => "name the folder of one project's notes with --source".to_owned(),
            };
            Err(Error::usage(format!("the source \"{path}\" does not exist")).with_hint(hint))
        }
        Err(error) => Err(Error::io("open the source", path, &error)),
    }
}
