//! What a host tells a hook on standard input.

use std::io::{self, BufRead, IsTerminal};
use std::sync::mpsc;
use std::time::Duration;

use agent_wiki_core::internal::patched_files;
use camino::Utf8PathBuf;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::HOSTS;

/// A host writes its event as it starts the hook. Any other caller may leave the pipe open and idle.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// Any field may be missing or null.
#[derive(Debug, Default, Deserialize)]
pub(crate) struct Event {
    pub(crate) hook_event_name: Option<String>,
    pub(crate) session_id: Option<String>,
    pub(crate) transcript_path: Option<Utf8PathBuf>,
    pub(crate) cwd: Option<Utf8PathBuf>,
    /// Cursor's, in the place of `cwd`.
    workspace_roots: Option<Vec<Utf8PathBuf>>,
    /// What kind of start this is: `startup`, `resume`, `compact`.
    pub(crate) source: Option<String>,
    pub(crate) tool_name: Option<String>,
    /// Left unparsed, since each tool has its own shape and a file's new text may be any string.
    tool_input: Option<Box<RawValue>>,
}

#[derive(Default, Deserialize)]
struct ToolInput {
    file_path: Option<Utf8PathBuf>,
    notebook_path: Option<Utf8PathBuf>,
}

impl Event {
    /// Reads the event, or says why there is none.
    pub(crate) fn read() -> Result<Self, String> {
        if io::stdin().is_terminal() {
            return Err("it is a terminal".to_owned());
        }
        Self::parse(io::stdin().lock())
    }

    /// The event, for a hook that can do without one.
    pub(crate) fn read_if_sent() -> Option<Self> {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || sender.send(Self::read().ok()).is_ok());
        receiver.recv_timeout(LONGEST_WAIT).ok()?
    }

    /// Stops at the end of the object, because a host may keep the pipe open.
    fn parse(mut input: impl BufRead) -> Result<Self, String> {
        // On Windows, Cursor puts one or two byte order marks first.
        while input.fill_buf().is_ok_and(|it| it.first().is_some_and(|byte| !byte.is_ascii())) {
            input.consume(1);
        }
        let mut json = serde_json::Deserializer::from_reader(input);
        Self::deserialize(&mut json).map_err(|error| error.to_string())
    }

    /// The folders in which the session started, as far as the host says.
    pub(crate) fn start_folders(&self) -> impl Iterator<Item = Utf8PathBuf> {
        let variables = HOSTS.iter().filter_map(|host| host.hooks.folder_variable);
        let started = variables.filter_map(|name| std::env::var(name).ok()).map(Utf8PathBuf::from);
        started.chain(self.workspace_roots.iter().flatten().cloned()).filter(|it| it.is_absolute())
    }

    /// Whether this is an event around the use of a tool.
    pub(crate) fn is_about_a_tool(&self) -> bool {
        let is_named_so = self.hook_event_name.as_ref().is_some_and(|name| name.contains("Tool"));
        is_named_so || self.tool_name.is_some() || self.tool_input.is_some()
    }

    /// The files that the tool works on, as it names them.
    pub(crate) fn files(&self) -> Vec<Utf8PathBuf> {
        let json = self.tool_input.as_deref().map_or("", RawValue::get);
        let input: ToolInput = serde_json::from_str(json).unwrap_or_default();
        match input.file_path.or(input.notebook_path) {
            Some(file) => vec![file],
            None => {
                texts_in(json).iter().flat_map(|it| patched_files(it)).map(Into::into).collect()
            }
        }
    }
}

/// Codex gives a patch as `command`, as a word of a command line, or as the whole input.
fn texts_in(json: &str) -> Vec<String> {
    fn collect(value: serde_json::Value) -> Vec<String> {
        match value {
            serde_json::Value::String(text) => vec![text],
            serde_json::Value::Array(items) => items.into_iter().flat_map(collect).collect(),
            serde_json::Value::Object(fields) => fields.into_values().flat_map(collect).collect(),
            _ => Vec::new(),
        }
    }
    serde_json::from_str(json).map(collect).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_files_of_every_kind_of_edit_are_found() {
        let patch = r"*** Begin Patch\n*** Update File: a.rs\n@@\n-x\n+y\n*** End Patch";
        for input in [
            r#"{"content": "half an emoji: \ud83d", "file_path": "a.rs"}"#.to_owned(),
            r#"{"notebook_path": "a.rs"}"#.to_owned(),
            [r#"{"command": ""#, patch, r#""}"#].concat(),
            [r#"{"command": ["apply_patch", ""#, patch, r#""]}"#].concat(),
            ["\"", patch, "\""].concat(),
        ] {
            let sent = ["\u{feff}\u{feff}{\"tool_input\": ", &input, "} and more"].concat();
            assert_eq!(Event::parse(sent.as_bytes()).unwrap().files(), ["a.rs"], "{input}");
        }
    }
}
