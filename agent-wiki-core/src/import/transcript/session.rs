//! What a transcript says, in a form that is the same for every host and bounded in size.

use std::collections::BTreeSet;

use super::branches::Exchange;

/// The coding agent that wrote a transcript.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Agent {
    /// Anthropic's Claude Code.
    ClaudeCode,
    /// OpenAI's Codex.
    Codex,
    /// Google's Gemini CLI.
    Gemini,
}

impl Agent {
    /// The name in JSON and in file names.
    pub fn id(self) -> &'static str {
        match self {
            Self::ClaudeCode => "claude-code",
            Self::Codex => "codex",
            Self::Gemini => "gemini-cli",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::ClaudeCode => "Claude Code",
            Self::Codex => "Codex",
            Self::Gemini => "Gemini CLI",
        }
    }
}

/// One conversation between a person and an agent, without what the person took back. Its text is
/// not yet redacted.
#[derive(Debug, Default)]
pub struct Session {
    /// `None` if no record was one of a known host.
    pub agent: Option<Agent>,
    /// The host's id for the session.
    pub id: Option<String>,
    /// The folder that the session started in.
    pub cwd: Option<String>,
    /// The earliest timestamp, as written.
    pub started: Option<String>,
    /// The latest timestamp, as written.
    pub ended: Option<String>,
    /// The absolute paths of the files that were changed successfully.
    pub files: BTreeSet<String>,
    pub(crate) prompts: Vec<Prompt>,
    /// The first timestamp in file order, which a growing file never changes.
    pub(crate) opened: Option<String>,
    pub(crate) branch: Option<String>,
    pub(crate) title: Option<String>,
    /// Whether its "user" is another agent.
    pub(crate) is_subagent: bool,
    /// The first and the last turns.
    pub(crate) turns: Vec<Turn>,
    /// The last plan that the agent proposed.
    pub(crate) plan: Option<String>,
    /// The steps on the agent's last to-do list that it did not finish.
    pub(crate) unfinished: Vec<String>,
    /// What hooks told the agent, to recognise our own context when the agent repeats it.
    pub(crate) fed_back: BTreeSet<String>,
    /// The first and the last messages, in which to look for entries.
    pub(crate) messages: Vec<Message>,
    /// How many prompts, replies, edits and rewinds there were. It grows with the transcript.
    pub(crate) events: u64,
    /// The time of the first prompt in the file, even if that was taken back.
    pub(crate) first_prompt_time: Option<Box<str>>,
    /// How many prompts the user took back.
    pub(crate) taken_back: usize,
    /// The size of all messages together.
    pub(crate) prose_bytes: usize,
}

impl Session {
    /// Counts the edits of a subagent that this session started.
    pub fn add_subagent(&mut self, subagent: Session) {
        self.events += subagent.files.len() as u64;
        self.files.extend(subagent.files);
    }
}

#[derive(Debug)]
pub(crate) struct Prompt {
    pub(crate) time: Box<str>,
    pub(crate) text: Box<str>,
    /// The number of the last event of its turn that changed a file, or 0.
    pub(crate) last_edit: u64,
    /// The agent's questions, if it answers them.
    pub(crate) in_answer_to: Option<Box<str>>,
    pub(super) exchange: Exchange,
}

/// A prompt and what came of it.
#[derive(Debug, Default)]
pub(crate) struct Turn {
    /// An index into the session's prompts.
    pub(crate) prompt: usize,
    pub(crate) last_reply: String,
    pub(crate) files: BTreeSet<String>,
    pub(crate) end: TurnEnd,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TurnEnd {
    #[default]
    Unanswered,
    Working,
    Planned,
    Replied,
    Interrupted,
}

#[derive(Debug)]
pub(crate) struct Message {
    pub(crate) speaker: Speaker,
    /// The index of the prompt that began its turn.
    pub(crate) prompt: usize,
    pub(crate) event: u64,
    pub(crate) time: Box<str>,
    pub(crate) text: Box<str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Speaker {
    User,
    Agent,
}
