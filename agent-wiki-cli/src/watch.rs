//! `compile --watch`: compiles again after each burst of changes, and sleeps in between.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use agent_wiki_core::internal::{
    CONFIG_FILE, DocumentFormat, INBOX_FOLDER, OUTPUT_FOLDER, fold_case, is_note_name, skip_folder,
};
use camino::{Utf8Path, Utf8PathBuf};
use notify::event::ModifyKind;
use notify::{
    Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher,
};

use crate::error::{Error, Outcome, Result};
use crate::locate::Source;
use crate::print;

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
    /// The source folder itself was moved or removed, as sync tools and checkouts do.
    Lost,
    Stop,
}

/// Compiles now and after every change. `compile` locates, reads, writes and prints afresh.
pub(crate) fn run(
    source: &Source,
    method: Method,
    mut compile: impl FnMut() -> Result<Outcome>,
) -> Result<Outcome> {
    let (sender, signals) = mpsc::channel();
    stop_on_ctrl_c(sender.clone())?;
    loop {
        // Watching starts first, so that a save during the compile is not missed.
        let _watcher = start(source, method, &sender)?;
        print::note(format_args!("Watching \"{}\". Press Ctrl-C to stop.", source.path));
        let mut signal = Signal::Changed;
        while signal == Signal::Changed {
            let failed = compile().inspect_err(print::error).is_err();
            // What was removed may be the handwritten file that the compile refused to replace.
            signal = next_burst(&signals, if failed { Signal::Cleared } else { Signal::Changed });
            if signal == Signal::Changed {
                print::note("\nThe notes changed.");
            }
        }
        if signal == Signal::Stop || await_return(&source.path, &signals) == Signal::Stop {
            return Ok(Outcome::Done);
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
        if let Some(signal) = event.ok().and_then(|event| scope.signal(&event)) {
            sender.send(signal).ok();
        }
    };
    let mut watcher = W::new(handler, config)?;
    watcher.watch(source.path.as_std_path(), RecursiveMode::Recursive)?;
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
    /// The `include` patterns, folded, which may ask for a folder that is otherwise skipped.
    asked_for: String,
}

impl Scope {
    fn of(source: &Source) -> Self {
        Self {
            root: source.path.clone(),
            asked_for: fold_case(&source.settings.include.join("\n")),
        }
    }

    fn signal(&self, event: &Event) -> Option<Signal> {
        let is_edit = match event.kind {
            EventKind::Modify(kind) => !matches!(kind, ModifyKind::Name(_)),
            _ => false,
        };
        if !is_edit && event.paths.iter().any(|path| *path == self.root) {
            return Some(Signal::Lost);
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
        let names: Vec<&str> = path.split('/').collect();
        let is_hidden = |name: &str| name.starts_with('.') && name != ".gitignore";
        match names[..] {
            [.., name] if is_hidden(name) => false,
            // A first capture makes both folders before the watch has entered either.
            [OUTPUT_FOLDER] => self.root.join(path).join(INBOX_FOLDER).exists(),
            [OUTPUT_FOLDER, folder, ..] => folder == INBOX_FOLDER,
            _ => path.match_indices('/').all(|(end, _)| {
                skip_folder(&path[..end]).is_none()
                    || self.asked_for.contains(&fold_case(&path[..end]))
            }),
        }
    }
}

fn is_read(path: &str) -> bool {
    is_note_name(path)
        || DocumentFormat::of(path).is_some()
        || path == CONFIG_FILE
        || path.ends_with(".gitignore")
}
