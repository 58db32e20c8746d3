//! Finds the project when no source is given.

use agent_wiki_core::internal::{CONFIG_FILE, Settings, Vault, fold_case};
use camino::{Utf8Path, Utf8PathBuf};

use super::real_path::{absolute, home_folder, real_path};
use super::vaults::Vaults;
use super::{Repository, has_wiki};
use crate::error::{Error, Result};
use crate::read;

/// The project that the working folder is in, else the named vault's project for its repository.
pub(super) fn project(working_folder: &Utf8Path, vaults: &Vaults) -> Result<Option<Utf8PathBuf>> {
    if let Some(project) = enclosing(working_folder, vaults) {
        return Ok(Some(project));
    }
    let repository = Repository::around(working_folder).unwrap_or_else(|| Repository {
        checkout: working_folder.to_owned(),
        main: working_folder.to_owned(),
    });
    // A worktree counts as its repository, whose wiki may never have been committed.
    let inside = working_folder.strip_prefix(&repository.checkout).unwrap_or(working_folder);
    if repository.main != repository.checkout
        && let Some(project) = enclosing(&repository.main.join(inside), vaults)
    {
        return Ok(Some(project));
    }
    if let Some(vault) = vaults.named().and_then(|root| vaults.around(root))
        && let Some(project) = in_vault(&vault, &repository)?
    {
        return Ok(Some(project));
    }
    // It lies outside the vault's projects folders and is refused, with the flag that fits it.
    let vault = vaults.around(working_folder);
    Ok(vault.and_then(|vault| marked(working_folder, Some(&vault.root))).map(Utf8Path::to_owned))
}

/// A compiled project right below the top of the working repository, or of the working folder.
pub(super) fn compiled_nearby(working_folder: &Utf8Path) -> Option<Utf8PathBuf> {
    let repository = Repository::around(working_folder);
    let top = repository.as_ref().map_or(working_folder, |it| &it.checkout);
    compiled_in(top)
}

fn compiled_in(top: &Utf8Path) -> Option<Utf8PathBuf> {
    folders_in(top).filter(|folder| has_wiki(folder)).min()
}

/// What a user whose run fell back on the working folder has more likely meant.
pub(super) fn better_guess(working_folder: &Utf8Path, vaults: &Vaults) -> Option<String> {
    let repository = Repository::around(working_folder);
    let top = repository.as_ref().map_or(working_folder, |it| &it.checkout);
    if let Some(project) = compiled_in(top) {
        return Some(format!("for the project that has a wiki, use --source \"{project}\""));
    }
    let name = repository.as_ref().map(Repository::name).or(top.file_name())?;
    Some(format!(
        "no project in \"{}\" is named like \"{name}\" or lists it under repos",
        vaults.around(vaults.named()?)?.projects_folders.first()?
    ))
}

/// In a vault a project is known by its place; elsewhere by its settings or its wiki.
fn enclosing(folder: &Utf8Path, vaults: &Vaults) -> Option<Utf8PathBuf> {
    let project = match vaults.around(folder) {
        Some(vault) => vault.project_around(folder),
        None => marked(folder, home_folder().as_deref()),
    };
    project.map(Utf8Path::to_owned)
}

/// The nearest folder at or above `folder`, and below `top`, that has settings or a wiki.
fn marked<'a>(folder: &'a Utf8Path, top: Option<&Utf8Path>) -> Option<&'a Utf8Path> {
    let mut folders = folder.ancestors().take_while(|it| Some(*it) != top);
    folders.find(|folder| folder.join(CONFIG_FILE).is_file() || has_wiki(folder))
}

/// A project that lists the repository under `repos` wins over one that is only named like it.
fn in_vault(vault: &Vault, repository: &Repository) -> Result<Option<Utf8PathBuf>> {
    let wanted = bare_name(repository.name());
    let is_named = |name: &str| !wanted.is_empty() && bare_name(name) == wanted;
    let lists_it = |project: &&Utf8PathBuf| {
        let text = read::settings::text(project).ok().flatten().unwrap_or_default();
        Settings::repos_in(&text).iter().any(|listed| {
            if listed.contains(['/', '\\']) {
                real_path(&absolute(listed.as_ref(), project)).is_ok_and(|it| it == repository.main)
            } else {
                is_named(listed)
            }
        })
    };
    let mut projects: Vec<_> =
        vault.projects_folders.iter().flat_map(|it| folders_in(it)).collect();
    projects.retain(|folder| !folder.file_name().is_some_and(|name| name.starts_with('.')));
    projects.sort();
    projects.dedup();
    let mut matches: Vec<_> = projects.iter().filter(lists_it).collect();
    if matches.is_empty() {
        matches.extend(projects.iter().filter(|it| it.file_name().is_some_and(is_named)));
    }
    match matches[..] {
        [] => Ok(None),
        [project] => Ok(Some(project.clone())),
        [first, second, ..] => Err(Error::usage(format!(
            "the repository \"{}\" fits several projects: \"{first}\" and \"{second}\"",
            repository.name()
        ))
        .with_hint(format!(
            "list it under repos in the {CONFIG_FILE} of only one, or use --source \"{first}\""
        ))),
    }
}

/// The folder beside a missing one that the user most likely meant.
pub(super) fn similar_folder(missing: &Utf8Path) -> Option<Utf8PathBuf> {
    let wanted = bare_name(missing.file_name()?);
    let distance = |folder: &Utf8PathBuf| {
        strsim::damerau_levenshtein(&bare_name(folder.file_name().unwrap_or_default()), &wanted)
    };
    let ranked = folders_in(missing.parent()?).map(|folder| (distance(&folder), folder));
    ranked.min().filter(|(distance, _)| distance * 3 <= wanted.len()).map(|(_, folder)| folder)
}

fn folders_in(folder: &Utf8Path) -> impl Iterator<Item = Utf8PathBuf> + use<> {
    let entries = folder.read_dir_utf8().into_iter().flatten().flatten();
    entries.map(|entry| entry.into_path()).filter(|path| path.is_dir())
}

/// A name without its case and punctuation.
fn bare_name(name: &str) -> String {
    fold_case(name).chars().filter(|c| c.is_alphanumeric()).collect()
}
