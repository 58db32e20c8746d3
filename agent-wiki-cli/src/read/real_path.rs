//! Real paths: symlinks and `..` resolved, also where the end of the path does not exist yet.

use std::path::PathBuf;

use camino::{Utf8Component, Utf8Path, Utf8PathBuf, Utf8Prefix};

use crate::error::{Error, Result};

/// More links than this in one path are taken for a loop.
const MOST_LINKS: usize = 40;

pub(crate) fn current_folder() -> Result<Utf8PathBuf> {
    utf8(std::env::current_dir().map_err(|error| Error::io("find", "the current folder", &error))?)
}

/// The user's real home folder.
pub(crate) fn home_folder() -> Option<Utf8PathBuf> {
    let home = utf8(std::env::home_dir()?).ok().filter(|home| home.is_absolute())?;
    real_path(&home).ok()
}

/// Joins a path from a flag to the working folder. A leading `~` is the home folder, because
/// hosts' settings and quoted arguments pass it on unexpanded.
pub(crate) fn absolute(path: &Utf8Path, working_folder: &Utf8Path) -> Utf8PathBuf {
    let in_home = path.strip_prefix("~").ok().and_then(|rest| Some(home_folder()?.join(rest)));
    in_home.unwrap_or_else(|| working_folder.join(path))
}

/// The path that the system would arrive at, were the missing folders created. A relative path
/// starts in the current folder.
pub(crate) fn real_path(path: &Utf8Path) -> Result<Utf8PathBuf> {
    match path.canonicalize() {
        Ok(real) => utf8(real),
        Err(_) if path.is_relative() => resolve(&current_folder()?.join(path), &mut 0),
        Err(_) => resolve(path, &mut 0),
    }
}

/// The real path of the folder that holds `path`, with the last name as it is: maybe a link's.
pub(crate) fn real_but_for_name(path: &Utf8Path) -> Result<Utf8PathBuf> {
    match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => Ok(real_path(parent)?.join(name)),
        _ => real_path(path),
    }
}

fn resolve(path: &Utf8Path, links: &mut usize) -> Result<Utf8PathBuf> {
    let mut real = Utf8PathBuf::new();
    for component in path.components() {
        match component {
            Utf8Component::CurDir => {}
            Utf8Component::ParentDir => drop(real.pop()),
            Utf8Component::Prefix(_) | Utf8Component::RootDir => real.push(component),
            Utf8Component::Normal(name) => {
                let next = real.join(name);
                real = if let Ok(existing) = next.canonicalize() {
                    utf8(existing)?
                } else if let Ok(target) = next.read_link() {
                    *links += 1;
                    if *links > MOST_LINKS {
                        return Err(Error::refused(format!("\"{next}\" is a loop of symlinks")));
                    }
                    resolve(&real.join(utf8(target)?), links)?
                } else {
                    next
                };
            }
        }
    }
    Ok(real)
}

/// A path from the system, spelled as people and other programs spell it.
pub(crate) fn utf8(path: PathBuf) -> Result<Utf8PathBuf> {
    let path = Utf8PathBuf::from_path_buf(path)
        .map_err(|it| Error::usage(format!("the path \"{}\" is not valid UTF-8", it.display())))?;
    // Windows puts `\\?\` before a real path. It goes from long paths too, or they would not start
    // with their own folders; the standard library puts it back where it is needed.
    Ok(match path.components().next() {
        Some(Utf8Component::Prefix(prefix)) => match prefix.kind() {
            Utf8Prefix::VerbatimDisk(_) => path.as_str().replacen(r"\\?\", "", 1).into(),
            Utf8Prefix::VerbatimUNC(..) => path.as_str().replacen(r"?\UNC\", "", 1).into(),
            _ => path,
        },
        _ => path,
    })
}
