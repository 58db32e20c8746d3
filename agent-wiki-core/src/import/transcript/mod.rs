//! Reads the transcripts of Claude Code, Codex and Gemini CLI, as a stream and in bounded memory.
//!
//! No host promises its format, so a line that is cut, damaged or unknown is passed over.

mod branches;
mod claude;
mod codex;
mod files;
mod gemini;
mod json;
mod lines;
mod patch;
pub(crate) mod paths;
mod recorder;
mod session;
mod territory;
mod todo;
mod typed;

use serde::Deserialize;

use self::claude::Claude;
use self::codex::Codex;
pub use self::files::{TranscriptName, is_claude_folder_of};
use self::gemini::Gemini;
use self::json::Field;
use self::lines::Lines;
pub use self::patch::named_in as patched_files;
use self::recorder::Recorder;
pub use self::session::{Agent, Session};
pub(crate) use self::session::{Message, Speaker, Turn, TurnEnd};
pub use self::territory::{Checkout, Territory};

/// Builds a [`Session`] from the bytes of a transcript, fed in pieces of any size.
#[derive(Default)]
pub struct TranscriptReader {
    lines: Lines,
    records: Records,
}

impl TranscriptReader {
    /// A reader for a session that started in `folder`, which Gemini CLI's transcripts do not name.
    pub fn started_in(folder: Option<String>) -> Self {
        let mut reader = Self::default();
        reader.records.recorder.session.cwd = folder;
        reader
    }

    /// Reads the next bytes.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.lines.feed(bytes, |line| self.records.read(line));
    }

    /// What is known so far. The id and the folder are final once they are set.
    pub fn so_far(&self) -> &Session {
        &self.records.recorder.session
    }

    /// Reads a last line that has no line end, and returns the session.
    pub fn finish(mut self) -> Session {
        self.lines.finish(|line| self.records.read(line));
        let Records { host, mut recorder } = self.records;
        recorder.session.agent = match host {
            Some(Host::Claude(claude)) => {
                claude.finish(&mut recorder);
                Some(Agent::ClaudeCode)
            }
            Some(Host::Codex(_)) => Some(Agent::Codex),
            Some(Host::Gemini(mut gemini)) => {
                gemini.flush(&mut recorder);
                Some(Agent::Gemini)
            }
            None => None,
        };
        let mut session = recorder.finish();
        if session.is_subagent {
            session.prompts.clear();
            session.turns.clear();
        }
        session
    }
}

#[derive(Default)]
struct Records {
    host: Option<Host>,
    recorder: Recorder,
}

enum Host {
    Claude(Claude),
    Codex(Codex),
    Gemini(Gemini),
}

/// The fields that tell whose record a line is. Any JSON object fits.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Outline<'a> {
    #[serde(rename = "type")]
    kind: Field<'a>,
    timestamp: Field<'a>,
    id: Field<'a>,
    payload: Field<'a>,
    record_type: Field<'a>,
    message: Field<'a>,
    #[serde(rename = "sessionId")]
    session_id: Field<'a>,
    #[serde(rename = "startTime")]
    start_time: Field<'a>,
    content: Field<'a>,
}

impl Records {
    fn read(&mut self, line: &[u8]) {
        let line = json::lossy(line);
        // A crash can leave zero bytes before the next record, and an editor a byte order mark.
        let line = line.trim_start_matches(['\0', '\u{feff}']).trim();
        if !line.starts_with('{') || !line.ends_with('}') {
            return;
        }
        let outline = || serde_json::from_str::<Outline>(line).unwrap_or_default();
        if self.host.is_none() {
            self.host = host_of(&outline());
        }
        let understood = match &mut self.host {
            Some(Host::Claude(claude)) => claude.read(line, &mut self.recorder).is_ok(),
            Some(Host::Codex(codex)) => codex.read(line, &mut self.recorder).is_ok(),
            Some(Host::Gemini(gemini)) => gemini.read(line, &mut self.recorder).is_ok(),
            None => false,
        };
        if !understood {
            self.recorder.note_time(outline().timestamp.word());
        }
    }
}

fn host_of(line: &Outline) -> Option<Host> {
    let codex = || Some(Host::Codex(Codex::default()));
    let claude = || Some(Host::Claude(Claude::default()));
    let gemini = || Some(Host::Gemini(Gemini::default()));
    match line.kind.word() {
        "" if line.session_id.is_present() && line.start_time.is_present() => gemini(),
        "user" | "gemini" if line.id.is_present() && line.content.is_present() => gemini(),
        "session_meta" | "turn_context" | "response_item" | "event_msg"
            if line.payload.is_present() =>
        {
            codex()
        }
        "" if line.record_type.is_present()
            || (line.id.is_present() && line.timestamp.is_present()) =>
        {
            codex()
        }
        "user" | "assistant" if line.message.is_present() => claude(),
        "attachment" | "summary" | "custom-title" | "ai-title" => claude(),
        // Bookkeeping often opens the file, and may be all that names a forked session.
        "system" | "queue-operation" | "permission-mode" | "mode" | "progress"
            if line.session_id.is_present() =>
        {
            claude()
        }
        _ => None,
    }
}
