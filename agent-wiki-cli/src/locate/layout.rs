//! Gathers what the flags and the user's own settings file say about vaults.

use std::env;

use agent_wiki_core::internal::{Layout, UserSettings};
use camino::{Utf8Component, Utf8Path, Utf8PathBuf};

use crate::args::SourceArgs;
use crate::error::{Error, Result};
use crate::read::real_path::{absolute, home_folder, real_path};

pub(super) fn layout(args: &SourceArgs, working_folder: &Utf8Path) -> Result<Layout> {
    let home = home_folder();
    let given = args.vault().map(|it| real_path(&absolute(it, working_folder))).transpose()?;
    if let Some(vault) = given.as_ref().filter(|vault| !vault.is_dir()) {
        return Err(Error::usage(format!("the vault \"{vault}\" is no folder"))
            .with_hint("correct --vault or AGENT_WIKI_VAULT"));
    }
    let mut user = user_settings()?;
    let start = home.as_deref().unwrap_or(working_folder);
    let vault = user.vault.take().filter(|vault| !vault.as_str().is_empty());
    user.vault = vault.map(|vault| real_path(&absolute(&vault, start))).transpose()?;

    let projects_dirs: Vec<_> = args.projects_dirs().map(Utf8Path::to_owned).collect();
    let climbs = |path: &&Utf8PathBuf| path.components().any(|it| it == Utf8Component::ParentDir);
    if let Some(folder) = projects_dirs.iter().chain(&user.projects_dirs).find(climbs) {
        return Err(Error::refused(format!("the projects folder \"{folder}\" leaves its vault"))
            .with_hint("give it relative to the vault's top, without \"..\""));
    }
    Ok(Layout { home, named_vault: given.or(user.vault.clone()), projects_dirs, user })
}

/// The user's settings file: the first that exists, else where one would go.
pub(crate) fn user_settings_file() -> Option<Utf8PathBuf> {
    let variable = |name| env::var(name).ok().map(Utf8PathBuf::from).filter(|it| it.is_absolute());
    let in_home = |folder| home_folder().map(|home| home.join(folder));
    let of_platform =
        if cfg!(windows) { variable("APPDATA") } else { in_home("Library/Application Support") };
    let folders = [variable("XDG_CONFIG_HOME"), in_home(".config"), of_platform];
    let files = folders.into_iter().flatten().map(|it| it.join("agent-wiki").join("config.toml"));
    files.min_by_key(|file| !file.is_file())
}

fn user_settings() -> Result<UserSettings> {
    let Some(file) = user_settings_file().filter(|file| file.is_file()) else {
        return Ok(UserSettings::default());
    };
    let text = std::fs::read_to_string(&file).map_err(|error| {
        Error::usage(Error::io("read", &file, &error).message).with_hint("save it as UTF-8 text")
    })?;
    UserSettings::parse(&text).map_err(|(line, message)| {
        Error::usage(format!("{file}:{line}: {message}")).with_hint(
            "it may hold two lines, as in vault = '~/Vault' and projects_dirs = ['Work']",
        )
    })
}
