//! `capture --all`: finds all of one repository's transcripts.

use camino::{Utf8Path, Utf8PathBuf};
use rayon::prelude::*;

use super::{Job, territory};
use crate::args::SourceArgs;
use crate::error::{Error, Result};
use crate::locate::{self, Source, current_folder, real_path};
use crate::print::{self, Progress};
use crate::read::transcripts;
use crate::read::transcripts::find::Stores;

pub(super) fn job(repo: &Utf8Path, args: &SourceArgs) -> Result<Job> {
    let repo = real_path(repo)?;
    let source = source(&repo, args)?;
    let (stores, territory) = (Stores::of_user(), territory::of(&repo));
    let candidates = stores.all();
    let progress = Progress::start();
    progress.stage("Looking at transcripts", candidates.len());
    let opened: Vec<_> = candidates
        .into_par_iter()
        .inspect(|_| progress.tick())
        .map(|path| {
            let opening =
                transcripts::opening(&path).map_err(|it| Error::io("read", &path, &it))?;
            let is_held = opening.cwd.is_some_and(|cwd| territory::holds(&territory, cwd.as_ref()));
            Ok(is_held.then_some(path))
        })
        .collect::<Vec<Result<Option<Utf8PathBuf>>>>();
    drop(progress);
    let transcripts: Vec<_> = opened
        .into_iter()
        .filter_map(|it| it.inspect_err(|error| print::warning(error)).ok()?)
        .collect();

    // A repository that is gone may still have transcripts.
    if transcripts.is_empty() && !repo.is_dir() {
        return Err(Error::usage(format!("the repository \"{repo}\" is no folder")));
    }
    if transcripts.is_empty() {
        print::note(format_args!("No session in {} started in \"{repo}\".", stores.describe()));
    }
    Ok(Job { transcripts, source: Some(source) })
}

/// With no source given, it is the project of `repo`, and never that of another repository.
fn source(repo: &Utf8Path, args: &SourceArgs) -> Result<Source> {
    if args.source().is_some() {
        return locate::source(args);
    }
    let here = current_folder()?;
    let vault = args.vault().map(|it| here.join(it));
    let of_repo = locate::source_from(&SourceArgs { vault, ..args.clone() }, repo);
    if of_repo.as_ref().is_ok_and(|source| source.choice.is_inferred()) {
        return of_repo;
    }
    let of_here = locate::source(args)?;
    if here.starts_with(&of_here.path) {
        return Ok(of_here);
    }
    Err(Error::usage(format!("no project is known for the repository \"{repo}\""))
        .with_hint("name its notes with --source, or list it under repos in their agent-wiki.toml"))
}
