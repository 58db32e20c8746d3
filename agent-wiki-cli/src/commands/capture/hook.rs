//! `capture --hook`: finds the transcript of the session that a host says is ending or compacting.

use camino::{Utf8Path, Utf8PathBuf};

use super::{Job, territory};
use crate::args::SourceArgs;
use crate::error::{Error, Result};
use crate::hosts::Event;
use crate::locate::{self, current_folder, home_folder, real_path};
use crate::print;
use crate::read::transcripts;
use crate::read::transcripts::find::{self, Stores};

/// A job without transcripts where there is no wiki, or no transcript of this project.
pub(super) fn job(args: &SourceArgs) -> Result<Job> {
    let event = Event::read().map_err(|cause| {
        Error::usage(format!("--hook needs the host's JSON on standard input: {cause}"))
            .with_hint("to capture a transcript by hand, run: agent-wiki capture FILE")
    })?;
    // The agent may have moved on from the folder that its session belongs to.
    let named = event.start_folders().chain(event.cwd.clone()).find(|it| it.is_absolute());
    let folder = real_path(&named.map_or_else(current_folder, Ok)?)?;
    let Some(source) = locate::for_hook(args, &folder)? else { return Ok(Job::default()) };

    let transcript = match by_path(&event, &folder) {
        Some(path) if started_elsewhere(&path, &folder) => {
            print::note(format_args!("Skipped \"{path}\": a session of another project."));
            None
        }
        Some(path) => Some(path),
        // A session in which nothing was said has no transcript, so this is no error.
        None => search(&event, &folder).or_else(|| {
            print::note(format_args!("Found no transcript of this session in \"{folder}\"."));
            None
        }),
    };
    Ok(Job { transcripts: Vec::from_iter(transcript), source: Some(source) })
}

fn by_path(event: &Event, folder: &Utf8Path) -> Option<Utf8PathBuf> {
    let given = event.transcript_path.as_ref()?;
    let path = match given.strip_prefix("~") {
        Ok(rest) => home_folder()?.join(rest),
        Err(_) => folder.join(given),
    };
    [path.clone(), format!("{path}.zst").into()].into_iter().find(|path| path.is_file())
}

/// By the host's folder for the project, else by id in every folder. Without an id, the newest.
fn search(event: &Event, folder: &Utf8Path) -> Option<Utf8PathBuf> {
    let stores = Stores::of_user();
    let id = event.session_id.as_deref().filter(|id| !id.is_empty());
    let newest = |mut paths: Vec<Utf8PathBuf>| {
        paths.retain(|path| id.is_none_or(|id| find::name(path).is_of_session(id)));
        paths.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
        paths
            .into_iter()
            .rfind(|path| start_of(path).is_some_and(|it| are_one_project(&it, folder)))
    };
    newest(stores.named_after(folder)).or_else(|| newest(stores.all()))
}

/// A folder that is not there, as after a rename or in a container, counts as this project's.
fn started_elsewhere(transcript: &Utf8Path, folder: &Utf8Path) -> bool {
    start_of(transcript).is_some_and(|start| start.is_dir() && !are_one_project(&start, folder))
}

fn start_of(transcript: &Utf8Path) -> Option<Utf8PathBuf> {
    let cwd = Utf8PathBuf::from(transcripts::opening(transcript).ok()?.cwd?);
    cwd.is_absolute().then(|| real_path(&cwd).ok())?
}

fn are_one_project(one: &Utf8Path, other: &Utf8Path) -> bool {
    territory::holds(&territory::around(one), other)
        || territory::holds(&territory::around(other), one)
}
