//! `compile --watch`: compiles again after each burst of changes, and sleeps in between.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use agent_wiki_core::internal::{
    DocumentFormat, INBOX_FOLDER, is_named_like_settings, is_note_name,
};
use agent_wiki_core::{Access, CONFIG_FILE, Config, OUTPUT_FOLDER};
use camino::{Utf8Path, Utf8PathBuf};
use notify::event::ModifyKind;
use notify::{
    Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher,
    WatcherKind,
};

use crate::error::{Error, Outcome, Result};
use crate::locate::Source;
use crate::print;
use crate::read::settings;

/// A burst is over after this long without a change.
const QUIET: Duration = Duration::from_millis(300);
/// Changes that never pause are compiled this often.
const LONGEST_BURST: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_secs(2);

/// How changes are noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Events,
    Poll,
}

/// Why the watch wakes, the most pressing last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Signal {
    /// A page was removed, by us or by the user.
    Cleared,
    Changed,
    /// The settings changed, and with them which folders matter.
    Reconfigured,
    /// The system can no longer report every change, as when it has run out of watches.
    Deaf,
    /// The source folder itself was moved or removed, as sync tools and checkouts do.
    Lost,
    Stop,
}

/// Compiles now and after every change. `compile` locates, reads, writes and prints afresh.
pub(crate) fn run(
    source: &Source,
    mut method: Method,
    mut compile: impl FnMut() -> Result<Outcome>,
) -> Result<Outcome> {
    let (sender, signals) = mpsc::channel();
    stop_on_ctrl_c(sender.clone())?;
    let mut signal = Signal::Lost;
    loop {
        // Watching starts first, so that a save during the compile is not missed.
        let _watcher = start(source, method, &sender)?;
        match signal {
            Signal::Reconfigured => print::note("\nThe settings changed."),
            _ => print::note(format_args!("Watching \"{}\". Press Ctrl-C to stop.", source.path)),
        }
        signal = loop {
            let failed = compile().inspect_err(print::error).is_err();
            // What was removed may be the handwritten file that the compile refused to replace.
            match next_burst(&signals, if failed { Signal::Cleared } else { Signal::Changed }) {
                Signal::Changed => print::note("\nThe notes changed."),
                other => break other,
            }
        };
        match signal {
            Signal::Stop => return Ok(Outcome::Done),
            Signal::Lost if await_return(&source.path, &signals) == Signal::Stop => {
                return Ok(Outcome::Done);
            }
            Signal::Deaf => method = Method::Poll,
            _ => {}
        }
    }
}

/// The first Ctrl-C lets a compile finish. A second ends it, which the writer is built to survive.
fn stop_on_ctrl_c(sender: Sender<Signal>) -> Result<()> {
    const INTERRUPTED: i32 = 130;
    let mut sender = Some(sender);
    let handler = move || match sender.take() {
        Some(sender) => drop(sender.send(Signal::Stop)),
        None => std::process::exit(INTERRUPTED),
    };
    ctrlc::set_handler(handler)
        .map_err(|error| Error::failed(format!("cannot handle Ctrl-C: {error}")))
}

fn start(source: &Source, method: Method, sender: &Sender<Signal>) -> Result<Box<dyn Watcher>> {
    let started = match method {
        Method::Events => watcher::<RecommendedWatcher>(source, sender).or_else(|error| {
            print::warning(format_args!("polling, since the system reports no changes: {error}"));
            watcher::<PollWatcher>(source, sender)
        }),
        Method::Poll => watcher::<PollWatcher>(source, sender),
    };
    started.map_err(|error| Error::failed(format!("cannot watch \"{}\": {error}", source.path)))
}

fn watcher<W: Watcher + 'static>(
    source: &Source,
    sender: &Sender<Signal>,
) -> notify::Result<Box<dyn Watcher>> {
    // Without the mask, reading a note would count as an event.
    let config = notify::Config::default()
        .with_event_kinds(EventKindMask::CORE)
        .with_follow_symlinks(false)
        .with_poll_interval(POLL_INTERVAL);
    let (scope, sender) = (Scope::of(source), sender.clone());
    let handler = move |event: notify::Result<Event>| {
        let signal = match event {
            Ok(event) => scope.signal(&event),
            // Polling tries again by itself, and a compile names what cannot be read.
            Err(error) if W::kind() == WatcherKind::PollWatcher || !scope.misses(&error) => None,
            Err(error) => {
                print::warning(format_args!("polling, since changes may go unreported: {error}"));
                Some(Signal::Deaf)
            }
        };
        if let Some(signal) = signal {
            sender.send(signal).ok();
        }
    };
    let mut watcher = W::new(handler, config)?;
    watcher.watch(source.path.as_std_path(), RecursiveMode::Recursive)?;
    for folder in settings::enclosing_folders(source) {
        watcher.watch(folder.as_std_path(), RecursiveMode::NonRecursive)?;
    }
    Ok(Box::new(watcher))
}

/// Sleeps until a signal of at least `least` comes, and then until they pause.
fn next_burst(signals: &Receiver<Signal>, least: Signal) -> Signal {
    let first = signals.iter().find(|signal| *signal >= least);
    await_pause(signals, first.unwrap_or(Signal::Stop).max(Signal::Changed))
}

/// Takes signals until they pause, and returns the most pressing of them and `signal`.
fn await_pause(signals: &Receiver<Signal>, mut signal: Signal) -> Signal {
    let began = Instant::now();
    while signal != Signal::Stop
        && began.elapsed() < LONGEST_BURST
        && let Ok(next) = signals.recv_timeout(QUIET)
    {
        signal = signal.max(next);
    }
    signal
}

/// Polls for the source, because the folder above it is not ours to watch.
fn await_return(source: &Utf8Path, signals: &Receiver<Signal>) -> Signal {
    if !source.is_dir() {
        print::warning(format_args!("\"{source}\" is gone; waiting for it to come back"));
    }
    while !source.is_dir() {
        if let Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) =
            signals.recv_timeout(POLL_INTERVAL)
        {
            return Signal::Stop;
        }
    }
    // The old watcher reports the folder's return too, which must not count as another loss.
    await_pause(signals, Signal::Changed)
}

/// Tells the changes that can alter the wiki from the rest, above all from our own writes.
struct Scope {
    root: Utf8PathBuf,
    /// The source's own settings, as they were when this watch began.
    config: Config,
}

impl Scope {
    fn of(source: &Source) -> Self {
        // The compile reports a fault in the file, and mending it starts a new watch.
        let settings = settings::of(&source.path).ok().flatten().unwrap_or_default();
        Self { root: source.path.clone(), config: settings.config }
    }

    /// Whether an error of the watcher may cost a change that matters.
    fn misses(&self, error: &notify::Error) -> bool {
        let mut folders = error.paths.iter().filter_map(|path| self.relative(path));
        error.paths.is_empty()
            || matches!(error.kind, notify::ErrorKind::MaxFilesWatch)
            || folders.any(|folder| self.config.folder_access(&folder) == Access::Read)
    }

    fn signal(&self, event: &Event) -> Option<Signal> {
        let is_edit = match event.kind {
            EventKind::Modify(kind) => !matches!(kind, ModifyKind::Name(_)),
            _ => false,
        };
        if !is_edit && event.paths.iter().any(|path| *path == self.root) {
            return Some(Signal::Lost);
        }
        let configures = |path: &PathBuf| {
            let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
            (name == CONFIG_FILE || is_named_like_settings(name))
                && self.relative(path).is_none_or(|path| self.is_in_watched_folder(&path))
        };
        if event.paths.iter().any(configures) {
            return Some(Signal::Reconfigured);
        }
        // Any file that comes or goes may be a link's target, but only some are read.
        let matters = |path: String| self.is_watched(&path) && (!is_edit || is_read(&path));
        let paths = || event.paths.iter().filter_map(|path| self.relative(path));
        if event.need_rescan() || paths().any(matters) {
            return Some(Signal::Changed);
        }
        let is_cleared = |path: String| {
            path.starts_with(OUTPUT_FOLDER) && is_read(&path) && !self.root.join(path).exists()
        };
        paths().any(is_cleared).then_some(Signal::Cleared)
    }

    fn relative(&self, path: &Path) -> Option<String> {
        let inside = Utf8Path::from_path(path.strip_prefix(&self.root).ok()?)?;
        Some(inside.iter().collect::<Vec<_>>().join("/"))
    }

    fn is_watched(&self, path: &str) -> bool {
        let name = path.rsplit('/').next().unwrap_or(path);
        match path {
            // A first capture makes both folders before the watch has entered either.
            OUTPUT_FOLDER => self.root.join(path).join(INBOX_FOLDER).exists(),
            _ if name.starts_with('.') && name != ".gitignore" => {
                self.config.folder_access(path) == Access::Read
            }
            _ if Utf8Path::new(path).starts_with(OUTPUT_FOLDER) => {
                path.split('/').nth(1) == Some(INBOX_FOLDER)
            }
            _ => self.is_in_watched_folder(path),
        }
    }

    /// A private folder is watched, since links to the notes in it are withheld.
    fn is_in_watched_folder(&self, path: &str) -> bool {
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        !matches!(self.config.folder_access(folder), Access::Skipped(_))
    }
}

fn is_read(path: &str) -> bool {
    is_note_name(path) || DocumentFormat::of(path).is_some() || path.ends_with(".gitignore")
}
