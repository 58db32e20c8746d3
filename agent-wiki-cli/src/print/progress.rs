//! A status line on a terminal, for work that takes more than a second.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const SILENT_FOR: Duration = Duration::from_secs(1);
const REDRAW_EVERY: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Stage {
    label: &'static str,
    done: usize,
    total: usize,
}

/// Shows the current stage on standard error, and wipes it when dropped. Drop it before printing.
#[derive(Default)]
pub(crate) struct Progress {
    /// Absent where there is no terminal to draw on.
    drawing: Option<Drawing>,
}

struct Drawing {
    stage: Arc<Mutex<Stage>>,
    stop: Sender<()>,
    thread: JoinHandle<()>,
}

impl Progress {
    /// Starts the clock. `Progress::default()` never shows anything.
    pub(crate) fn start() -> Self {
        if !io::stderr().is_terminal() {
            return Self::default();
        }
        let stage = Arc::<Mutex<Stage>>::default();
        let (stop, stopped) = mpsc::channel();
        let shown = Arc::clone(&stage);
        let thread = thread::Builder::new().spawn(move || {
            let (mut wait, mut width) = (SILENT_FOR, 0);
            while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let line = shown.lock().map(|stage| stage.line()).unwrap_or_default();
                width = width.max(line.len());
                let _ = write!(io::stderr(), "\r{line:width$}");
                wait = REDRAW_EVERY;
            }
            if width > 0 {
                let _ = write!(io::stderr(), "\r{:width$}\r", "");
            }
        });
        Self { drawing: thread.ok().map(|thread| Drawing { stage, stop, thread }) }
    }

    /// Begins a stage of `total` steps; 0 where they are not counted.
    pub(crate) fn stage(&self, label: &'static str, total: usize) {
        self.change(|stage| *stage = Stage { label, done: 0, total });
    }

    /// Counts one step. Any thread may call it.
    pub(crate) fn tick(&self) {
        self.change(|stage| stage.done += 1);
    }

    fn change(&self, change: impl FnOnce(&mut Stage)) {
        if let Some(Ok(mut stage)) = self.drawing.as_ref().map(|drawing| drawing.stage.lock()) {
            change(&mut stage);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Drawing { stop, thread, .. }) = self.drawing.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

impl Stage {
    fn line(&self) -> String {
        match self.total {
            0 => format!("{}...", self.label),
            total => format!("{} {}/{total}", self.label, self.done),
        }
    }
}
