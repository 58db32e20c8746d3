//! Prints the briefing of a folder of notes.
//!
//! ```sh
//! cargo run --example brief -- "fixtures/vault/02 Projects/Harbour"
//! ```
#![expect(clippy::disallowed_methods, clippy::print_stdout, reason = "only the library is pure")]

use std::error::Error;
use std::path::Path;
use std::{env, fs, io};

use agent_wiki_core::{
    Access, CONFIG_FILE, Config, ContextOptions, Note, ProjectBuilder, SkipReason,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let source = env::args().nth(1).ok_or("usage: brief FOLDER")?;
    let top = fs::canonicalize(&source)?;
    let config = settings(&top)?.unwrap_or_default();
    let folder_name = top.file_name().unwrap_or_default().to_string_lossy();
    let mut builder = ProjectBuilder::new(config.name().unwrap_or(&folder_name), config.clone());
    walk(&top, "", &mut builder)?;
    let project =
        builder.build(|path| Ok(Note::read(path, &fs::read(top.join(path)).map_err(unreadable)?)?));
    print!("{}", project.context(&ContextOptions::new().source(&source)).text);
    Ok(())
}

/// `folder` is relative to `top`, and ends in `/` unless it is empty.
fn walk(top: &Path, folder: &str, builder: &mut ProjectBuilder) -> Result<()> {
    let config = builder.config();
    if config.folder_access(folder) == Access::Read {
        let gitignore = fs::read_to_string(top.join(folder).join(".gitignore"));
        config.add_gitignore(folder, &gitignore.unwrap_or_default());
        if let Some(nested) = settings(&top.join(folder))?.filter(|_| !folder.is_empty()) {
            config.add_nested(folder, &nested);
        }
    }
    for entry in fs::read_dir(top.join(folder))? {
        let entry = entry?;
        let (path, kind) = (format!("{folder}{}", entry.file_name().display()), entry.file_type()?);
        if kind.is_file() {
            builder.add_file(&path, || Ok(entry.metadata().map_err(unreadable)?.len()))?;
        } else if kind.is_dir() && !matches!(builder.add_folder(&path), Access::Skipped(_)) {
            walk(top, &(path + "/"), builder)?;
        }
    }
    Ok(())
}

/// Settings that cannot be read are an error, since they may exclude something.
fn settings(folder: &Path) -> Result<Option<Config>> {
    match fs::read_to_string(folder.join(CONFIG_FILE)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        text => Ok(Some(Config::from_toml(&text?)?)),
    }
}

fn unreadable(error: io::Error) -> SkipReason {
    SkipReason::Unreadable(error.to_string())
}
