//! Reads the `agent-wiki.toml` files that bear on a project, and stops where one that may have
//! hidden something is gone or misnamed.

use agent_wiki_core::internal::{Settings, is_named_like_settings, tries_to_exclude};
use agent_wiki_core::{Access, CONFIG_FILE, Config, OUTPUT_FOLDER, Refusal};
use camino::{Utf8Path, Utf8PathBuf};

use super::source::Source;
use super::{file, manifest};
use crate::error::{Error, Result};

/// The size past which a settings file or a `.gitignore` is not read.
pub(super) const SIZE_LIMIT: u64 = 1 << 20;

/// The settings of the project in `folder`, if it has any.
pub(crate) fn of(folder: &Utf8Path) -> Result<Option<Settings>> {
    let parse = |text: String| {
        Settings::parse(&text).map_err(|fault| {
            let place = format!("{}:{}", folder.join(CONFIG_FILE), fault.line);
            Error { hint: fault.hint, ..Error::usage(format!("{place}: {}", fault.message)) }
        })
    };
    text(folder)?.map(parse).transpose()
}

/// The file's text. One that is there and cannot be read is an error, as it may exclude something.
pub(crate) fn text(folder: &Utf8Path) -> Result<Option<String>> {
    let path = folder.join(CONFIG_FILE);
    match path.symlink_metadata() {
        Ok(found) if found.is_symlink() => {
            return Err(Error::refused(format!("\"{path}\" is a symlink, which is not followed"))
                .with_hint("put the file itself there"));
        }
        Err(error) if file::is_absent(&error) => {
            let stub = folder.join(format!(".{CONFIG_FILE}.icloud"));
            let refusal = || Error::refused(format!("\"{path}\" is only a cloud placeholder"));
            return if stub.exists() { Err(refusal().with_hint("download it")) } else { Ok(None) };
        }
        _ => {}
    }
    let bytes = file::open_folder(folder)
        .and_then(|folder| file::read(&folder, CONFIG_FILE, SIZE_LIMIT))
        .map_err(|error| Error::io("read", &path, &error))?;
    String::from_utf8(bytes).map(Some).map_err(|_| {
        Error::usage(format!("\"{path}\" is not valid UTF-8")).with_hint("save it as UTF-8")
    })
}

/// The folders above `source` whose settings hold in it: those of its repository, or of its vault.
pub(crate) fn enclosing_folders(source: &Source) -> Vec<&Utf8Path> {
    let vault = source.vault.as_ref().map(|it| it.root.as_path()).filter(|it| *it != source.path);
    let source = &source.path;
    let top = source.ancestors().position(|it| Some(it) == vault || it.join(".git").exists());
    let above = source.ancestors().skip(1).take(top.unwrap_or(usize::MAX));
    // A vault's folders, and those around no repository, are not ours to look into unasked.
    let is_repository = top.is_some() && vault.is_none();
    above.filter(|it| is_repository || it.join(CONFIG_FILE).symlink_metadata().is_ok()).collect()
}

/// The settings of `source`, with what those above it exclude.
pub(super) fn with_enclosing(source: &Source) -> Result<Config> {
    let (mut config, folders) = (source.settings.config.clone(), enclosing_folders(source));
    let source = &source.path;
    for folder in folders {
        let Some(enclosing) = of(folder)? else {
            check_remain(folder)?;
            let mut names = folder.read_dir_utf8().into_iter().flatten().flatten();
            names.try_for_each(|entry| check_name(folder, entry.file_name()))?;
            continue;
        };
        let below = source.strip_prefix(folder).unwrap_or(source);
        config.add_enclosing(below.as_str(), &enclosing.config);
        if config.folder_access("") == Access::Private {
            let file = folder.join(CONFIG_FILE);
            return Err(Error::refused(format!("\"{file}\" excludes the source \"{source}\""))
                .with_hint(format!("if it is a project of its own, give it an {CONFIG_FILE}")));
        }
    }
    Ok(config)
}

/// Rule 11, for another project in the source or around it: it keeps the settings of its wiki.
pub(super) fn check_remain(project: &Utf8Path) -> Result<()> {
    let manifest = manifest::of(&project.join(OUTPUT_FOLDER)).ok().flatten();
    if manifest.is_some_and(|it| it.was_configured()) && text(project)?.is_none() {
        return Err(Refusal::ConfigGone { file: project.join(CONFIG_FILE) }.into());
    }
    Ok(())
}

/// Rule 11, for the settings files below and above the source that the last compile applied. One
/// may go with its folder, or once that folder is left out.
pub(super) fn check_others_remain(source: &Utf8Path, config: &Config) -> Result<()> {
    let manifest = manifest::of(&source.join(OUTPUT_FOLDER))?.unwrap_or_default();
    for path in manifest.other_configs() {
        let Some(folder) = path.strip_suffix(CONFIG_FILE) else { continue };
        let whole = match folder.matches("../").count() {
            0 if config.folder_access(folder) == Access::Read => {
                Some(source.join(folder.trim_matches('/')))
            }
            0 => None,
            levels => source.ancestors().nth(levels).map(Utf8PathBuf::from),
        };
        let file = whole.filter(|folder| folder.is_dir()).map(|folder| folder.join(CONFIG_FILE));
        if let Some(file) = file.filter(|file| !file.exists()) {
            return Err(Refusal::ConfigGone { file }.into());
        }
    }
    Ok(())
}

/// Stops at a file below `top` that was meant as settings, and is not read under its name.
pub(super) fn check_name(top: &Utf8Path, path: &str) -> Result<()> {
    if !is_named_like_settings(path) {
        return Ok(());
    }
    let whole = top.join(path);
    let proper = whole.with_file_name(CONFIG_FILE);
    let read = |path: &Utf8Path| {
        let folder = file::open_folder(path.parent()?).ok()?;
        file::read(&folder, path.file_name()?, SIZE_LIMIT).ok()
    };
    // The same bytes are a mere copy, or the proper file on a disk that ignores case.
    match read(&whole) {
        Some(bytes) if tries_to_exclude(path, &bytes) && read(&proper).as_ref() != Some(&bytes) => {
            Err(Error::usage(format!(
                "\"{whole}\" is not read under that name, so what it leaves out would be shown"
            ))
            .with_hint(format!("keep its settings in \"{proper}\" alone")))
        }
        _ => Ok(()),
    }
}
