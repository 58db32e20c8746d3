//! A temporary folder to run the binary in, with its own home and no inherited environment.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::SystemTime;

use serde_json::{Value, json};

/// The project of [`Sandbox::with_project`], relative to the sandbox.
pub(crate) const PROJECT: &str = "vault/02 Projects/Harbour";
/// Its wiki.
pub(crate) const WIKI: &str = "vault/02 Projects/Harbour/Agent Wiki";
/// The clock of every run: 2026-06-15T00:00:00Z.
pub(crate) const EPOCH: &str = "1781481600";

/// Paths are relative to the sandbox, which is also where commands run. `home/` is their home.
pub(crate) struct Sandbox {
    root: PathBuf,
    _folder: tempfile::TempDir,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        // As the program prints it on Windows.
        let root = PathBuf::from(root.to_str().unwrap().trim_start_matches(r"\\?\"));
        fs::create_dir(root.join("home")).unwrap();
        Self { root, _folder: folder }
    }

    /// A vault with a private diary, and two notes in [`PROJECT`].
    pub(crate) fn with_project() -> Self {
        let sandbox = Self::new();
        sandbox.write("vault/.obsidian/app.json", "{}");
        sandbox
            .write("vault/Diary/Monday.md", "# Decisions\n\n- Tell nobody about the zeppelin.\n");
        sandbox.note("Project Overview.md", "# Harbour\n\nHarbour shows tide tables to sailors.\n");
        sandbox.note("Decisions.md", "# Decisions\n\n- Cache tide tables for six hours.\n");
        sandbox
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        // Under wine a fixture's path has no drive, and the sandbox's would be the wrong one.
        let fixture = path.starts_with('/').then(|| std::path::absolute(path).unwrap());
        fixture.unwrap_or_else(|| self.root.join(path).components().collect())
    }

    /// Writes a file, and the folders above it.
    pub(crate) fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Writes a file of [`PROJECT`].
    pub(crate) fn note(&self, path: &str, content: impl AsRef<[u8]>) {
        self.write(&format!("{PROJECT}/{path}"), content);
    }

    #[track_caller]
    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Removes a file, or a folder with all in it.
    pub(crate) fn remove(&self, path: &str) {
        let path = self.path(path);
        if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }.unwrap();
    }

    /// Makes `path` a symlink to `target`.
    #[cfg(unix)]
    pub(crate) fn link(&self, path: &str, target: &str) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(self.path(target), path).unwrap();
    }

    /// Writes the wiki of [`PROJECT`].
    #[track_caller]
    pub(crate) fn compile(&self) -> Run {
        self.run_on_project(&["compile", "--yes"]).exits(0)
    }

    /// The binary, ready to be given more and handed to [`Run::of`].
    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_agent-wiki"));
        command.args(arguments).current_dir(&self.root).env_clear().stdin(Stdio::null());
        command.env("HOME", self.path("home")).env("USERPROFILE", self.path("home"));
        command.env("SOURCE_DATE_EPOCH", EPOCH);
        // Windows keeps the writer's lock among the temporary files.
        command.env("TMP", std::env::temp_dir());
        command
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Runs with [`PROJECT`] as the source.
    pub(crate) fn run_on_project(&self, arguments: &[&str]) -> Run {
        Run::of(self.command(arguments).env("AGENT_WIKI_SOURCE", self.path(PROJECT)))
    }

    /// Calls these MCP tools on [`PROJECT`]. Each reply is a line, after that to the greeting.
    #[track_caller]
    pub(crate) fn call_tools(&self, calls: &[(&str, Value)]) -> Run {
        let client = json!({ "name": "test", "version": "1" });
        let hello =
            json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client });
        let mut messages = vec![
            json!({ "jsonrpc": "2.0", "id": 0, "method": "initialize", "params": hello }),
            json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }),
        ];
        messages.extend(calls.iter().zip(1..).map(|((name, arguments), id)| {
            let params = json!({ "name": name, "arguments": arguments });
            json!({ "jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params })
        }));
        let input: String = messages.iter().map(|message| format!("{message}\n")).collect();
        let run = Run::with_input(&mut self.command(&["mcp", "--source", PROJECT]), &input);
        assert_eq!(run.stdout.lines().count(), calls.len() + 1, "{run:?}");
        run
    }

    /// Everything in the sandbox: names, bytes, link targets and modification times.
    pub(crate) fn snapshot(&self) -> BTreeMap<String, (Content, SystemTime)> {
        let mut all = BTreeMap::new();
        collect(&self.root, &self.root, &mut all);
        all
    }

    /// The files below a folder, by their paths in it.
    pub(crate) fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let mut all = BTreeMap::new();
        collect(&self.path(folder), &self.path(folder), &mut all);
        let text = |(path, (content, _))| match content {
            Content::File(text) => Some((path, text)),
            _ => None,
        };
        all.into_iter().filter_map(text).collect()
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// The text, or the escaped bytes of what is not text.
    File(String),
    Link(PathBuf),
    /// A folder, or a special file.
    Other,
}

fn collect(root: &Path, path: &Path, all: &mut BTreeMap<String, (Content, SystemTime)>) {
    let found = path.symlink_metadata().unwrap();
    let content = if found.is_symlink() {
        Content::Link(path.read_link().unwrap())
    } else if found.is_file() {
        let text = String::from_utf8(fs::read(path).unwrap());
        Content::File(text.unwrap_or_else(|bytes| bytes.as_bytes().escape_ascii().to_string()))
    } else {
        Content::Other
    };
    let name = path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
    all.insert(name, (content, found.modified().unwrap()));
    if found.is_dir() {
        path.read_dir().unwrap().for_each(|entry| collect(root, &entry.unwrap().path(), all));
    }
}

/// A finished run.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    pub(crate) fn with_input(command: &mut Command, input: &str) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // A command may end without reading its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap().into()
    }

    /// Asserts the exit code.
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let code = output.status.code().unwrap_or(-1);
        Self { code, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}
