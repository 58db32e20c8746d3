//! `compile --watch`.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{PROJECT, Sandbox, WIKI};

/// Far longer than any step takes. It only keeps a broken watch from hanging the tests.
const PATIENCE: Duration = Duration::from_secs(60);
/// Several times the pause that ends a burst.
const SILENCE: Duration = Duration::from_millis(1200);

/// A running watch, which prints one line for each compile.
struct Watch {
    child: Child,
    compiles: Receiver<String>,
    remarks: Receiver<String>,
}

fn lines(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
    });
    receiver
}

impl Watch {
    /// Returns after the first compile.
    fn start(sandbox: &Sandbox, flags: &[&str]) -> Self {
        let mut command = sandbox.command(&["compile", "--watch", "--quiet", "--source", PROJECT]);
        let mut child =
            command.args(flags).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (compiles, remarks) =
            (lines(child.stdout.take().unwrap()), lines(child.stderr.take().unwrap()));
        let watch = Self { child, compiles, remarks };
        watch.compiles.recv_timeout(PATIENCE).unwrap();
        watch
    }

    #[track_caller]
    fn compiles_once(&self) {
        self.compiles.recv_timeout(PATIENCE).unwrap();
        self.stays_silent();
    }

    #[track_caller]
    fn stays_silent(&self) {
        assert_eq!(self.compiles.recv_timeout(SILENCE), Err(mpsc::RecvTimeoutError::Timeout));
    }

    #[track_caller]
    fn says(&self, words: &str) {
        while !self.remarks.recv_timeout(PATIENCE).unwrap().contains(words) {}
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn decide(sandbox: &Sandbox, path: &str, what: &str) {
    sandbox.note(path, format!("# Decisions\n\n- Paint every buoy in {what}.\n"));
}

fn index(sandbox: &Sandbox) -> String {
    sandbox.read(&format!("{WIKI}/DECISIONS_INDEX.md"))
}

#[test]
fn a_burst_of_saves_is_one_rebuild_and_its_own_writes_are_none() {
    let sandbox = Sandbox::with_project();
    let mut watch = Watch::start(&sandbox, &["--yes"]);
    for ignored in [".git/index", ".Decisions.md.swp", "Agent Wiki/Mine.md"] {
        sandbox.note(ignored, "{}");
    }
    watch.stays_silent();
    for shade in 0..20 {
        decide(&sandbox, "Decisions.md", &format!("shade {shade}"));
    }
    watch.compiles_once();
    assert!(index(&sandbox).contains("shade 19"));

    kill_process(Pid::from_child(&watch.child), Signal::INT).unwrap();
    assert_eq!(watch.child.wait().unwrap().code(), Some(0));
}

#[test]
fn it_sees_rename_saves_new_folders_and_the_inbox() {
    let sandbox = Sandbox::with_project();
    let watch = Watch::start(&sandbox, &["--yes"]);
    let in_project = |path: &str| sandbox.path(&format!("{PROJECT}/{path}"));
    for colour in ["red", "green"] {
        decide(&sandbox, ".Decisions.md.tmp", colour);
        fs::rename(in_project(".Decisions.md.tmp"), in_project("Decisions.md")).unwrap();
        watch.compiles_once();
        assert!(index(&sandbox).contains(colour));
    }
    for (path, colour) in [
        ("new/deep/A.md", "blue"),
        ("new/deep/A.md", "pink"),
        ("Agent Wiki/INBOX/B.md", "gold leaf, twice a year"),
    ] {
        decide(&sandbox, path, colour);
        watch.compiles_once();
        assert!(index(&sandbox).contains(colour), "{path}");
    }
}

#[test]
fn it_survives_a_refusal_and_the_source_being_replaced() {
    let sandbox = Sandbox::with_project();
    let watch = Watch::start(&sandbox, &["--yes"]);
    sandbox.note("Agent Wiki/BUGS_INDEX.md", "Handwritten.\n");
    decide(&sandbox, "Decisions.md", "red");
    watch.says("BUGS_INDEX.md");
    assert_eq!(sandbox.read(&format!("{WIKI}/BUGS_INDEX.md")), "Handwritten.\n");
    // Clearing the obstacle is enough, though it lies in the wiki.
    fs::remove_file(sandbox.path(&format!("{WIKI}/BUGS_INDEX.md"))).unwrap();
    watch.compiles_once();
    assert!(index(&sandbox).contains("red"));

    fs::rename(sandbox.path(PROJECT), sandbox.path("aside")).unwrap();
    watch.says("is gone");
    fs::rename(sandbox.path("aside"), sandbox.path(PROJECT)).unwrap();
    watch.compiles_once();
    decide(&sandbox, "Decisions.md", "green");
    watch.compiles_once();
    assert!(index(&sandbox).contains("green"));
}

#[test]
fn polling_sees_a_change_and_without_yes_nothing_is_written() {
    let sandbox = Sandbox::with_project();
    let watch = Watch::start(&sandbox, &["--poll"]);
    decide(&sandbox, "New.md", "red");
    watch.compiles_once();
    assert!(!sandbox.path(WIKI).exists());
}

#[test]
fn it_follows_the_settings_wherever_they_change() {
    let sandbox = Sandbox::with_project();
    sandbox.write("vault/agent-wiki.toml", "");
    for (path, colour) in
        [("ops/A.md", "red"), ("B.md", "gold leaf, twice a year"), (".ai/C.md", "")]
    {
        decide(&sandbox, path, colour);
    }
    sandbox.note("ops/agent-wiki.toml", "");
    let watch = Watch::start(&sandbox, &["--yes"]);
    for (folder, note, colour) in [(&*format!("{PROJECT}/ops"), "A", "red"), ("vault", "B", "gold")]
    {
        assert!(index(&sandbox).contains(colour));
        sandbox.write(&format!("{folder}/agent-wiki.toml"), format!("exclude = ['{note}.md']"));
        watch.compiles_once();
        assert!(!index(&sandbox).contains(colour));
    }
    sandbox.note("agent-wiki.toml", "include = ['*', '.ai/']");
    watch.compiles_once();
    decide(&sandbox, ".ai/C.md", "green");
    watch.compiles_once();
    assert!(index(&sandbox).contains("green"));
}
