//! What a transcript says, in a form that is the same for every host and bounded in size.

use std::collections::{BTreeSet, VecDeque};

use super::json::Field;
use super::paths;

/// No message is kept longer than this.
const LONGEST_MESSAGE: usize = 64 << 10;
/// The first and the last this many bytes of the conversation are kept to look for entries in.
const PROSE_AT_EACH_END: usize = 1536 << 10;
/// What a message counts for besides its text, so that many short ones are bounded too.
const MESSAGE_OVERHEAD: usize = 200;
/// Once the prompts together pass this size, only the start of each further one is kept.
const WHOLE_PROMPTS: usize = 8 << 20;
const START_OF_PROMPT: usize = 160;
const FIRST_TURNS: usize = 200;
const LAST_TURNS: usize = 20;
const MOST_FED_BACK: usize = 256 << 10;

/// The coding agent that wrote a transcript.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Agent {
    /// Anthropic's Claude Code.
    ClaudeCode,
    /// OpenAI's Codex.
    Codex,
}

impl Agent {
    /// The name in JSON and in file names.
    pub fn id(self) -> &'static str {
        match self {
            Self::ClaudeCode => "claude-code",
            Self::Codex => "codex",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::ClaudeCode => "Claude Code",
            Self::Codex => "Codex",
        }
    }
}

/// One conversation between a person and an agent. Its text is not yet redacted.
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
    /// How many prompts, replies and edits there were. It only grows as the transcript does.
    pub(crate) events: u64,
    pub(crate) prose_bytes: usize,
    prompt_bytes: usize,
    fed_back_bytes: usize,
    early_messages: Vec<Message>,
    late_messages: VecDeque<Message>,
    late_bytes: usize,
    /// The time of the record that is being read.
    now: String,
    /// How the last prompt was stored, while nothing else has happened since.
    last_channel: Option<Channel>,
}

#[derive(Debug)]
pub(crate) struct Prompt {
    pub(crate) time: Box<str>,
    pub(crate) text: Box<str>,
    /// The number of the last event of its turn that changed a file, or 0.
    pub(crate) last_edit: u64,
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

/// Each host has two kinds of record for a prompt, and may store one prompt in both.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Channel {
    Usual,
    Other,
}

impl Session {
    /// Counts the edits of a subagent that this session started.
    pub fn add_subagent(&mut self, subagent: Session) {
        self.events += subagent.files.len() as u64;
        self.files.extend(subagent.files);
    }

    pub(crate) fn messages(&self) -> impl Iterator<Item = &Message> {
        self.early_messages.iter().chain(&self.late_messages)
    }

    pub(super) fn note_time(&mut self, time: &str) {
        // Both hosts write UTC in one fixed form, so the order of the text is that of the time.
        if time.len() > 40 || time.get(..10).is_none_or(|day| !is_day(day)) {
            return;
        }
        time.clone_into(&mut self.now);
        self.opened.get_or_insert_with(|| time.to_owned());
        if self.started.as_deref().is_none_or(|started| time < started) {
            self.started = Some(time.to_owned());
        }
        if self.ended.as_deref().is_none_or(|ended| time > ended) {
            time.clone_into(self.ended.get_or_insert_default());
        }
    }

    pub(super) fn prompt(&mut self, text: &str, channel: Channel) {
        let limit =
            if self.prompt_bytes < WHOLE_PROMPTS { LONGEST_MESSAGE } else { START_OF_PROMPT };
        let kept = head(text.trim(), limit);
        let is_copy = self.last_channel.take().is_some_and(|last| last != channel)
            && self.prompts.last().is_some_and(|last| *last.text == *kept);
        if is_copy || kept.is_empty() {
            return;
        }
        if self.turns.len() == FIRST_TURNS + LAST_TURNS {
            self.turns.remove(FIRST_TURNS);
        }
        self.turns.push(Turn { prompt: self.prompts.len(), ..Turn::default() });
        self.prompts.push(Prompt {
            time: self.now.as_str().into(),
            text: kept.into(),
            last_edit: 0,
        });
        self.prompt_bytes += kept.len();
        self.say(Speaker::User, text);
        self.last_channel = Some(channel);
    }

    pub(super) fn reply(&mut self, text: &str) {
        let text = head(text.trim(), LONGEST_MESSAGE);
        let Some(turn) = self.turns.last_mut().filter(|_| !text.is_empty()) else { return };
        text.clone_into(&mut turn.last_reply);
        self.end_turn(TurnEnd::Replied);
        self.say(Speaker::Agent, text);
    }

    pub(super) fn propose(&mut self, plan: &str) {
        if !plan.trim().is_empty() {
            self.plan = Some(head(plan.trim(), LONGEST_MESSAGE).to_owned());
            self.events += 1;
            self.end_turn(TurnEnd::Planned);
        }
    }

    /// Records how the current turn ends, unless more follows.
    pub(super) fn end_turn(&mut self, end: TurnEnd) {
        self.last_channel = None;
        if let Some(turn) = self.turns.last_mut() {
            turn.end = end;
        }
    }

    /// Records a successful edit of `path`, which may be relative to `folder`.
    pub(super) fn change(&mut self, folder: &str, path: &str) {
        if path.is_empty() || path.len() > paths::LONGEST {
            return;
        }
        let path = paths::join(folder, path);
        if let Some(turn) = self.turns.last_mut() {
            turn.files.insert(path.clone());
        }
        self.files.insert(path);
        self.events += 1;
        if let Some(prompt) = self.prompts.last_mut() {
            prompt.last_edit = self.events;
        }
    }

    pub(super) fn feed_back(&mut self, text: &str) {
        let text = head(text, LONGEST_MESSAGE);
        if self.fed_back_bytes < MOST_FED_BACK && self.fed_back.insert(text.to_owned()) {
            self.fed_back_bytes += text.len();
        }
    }

    /// Keeps a message to look for entries in.
    pub(super) fn say(&mut self, speaker: Speaker, text: &str) {
        let text = head(text.trim(), LONGEST_MESSAGE);
        self.events += 1;
        let message = Message {
            speaker,
            prompt: self.prompts.len().saturating_sub(1),
            event: self.events,
            time: self.now.as_str().into(),
            text: text.into(),
        };
        self.prose_bytes += text.len();
        let cost = |message: &Message| message.text.len() + MESSAGE_OVERHEAD;
        if self.prose_bytes + self.early_messages.len() * MESSAGE_OVERHEAD <= PROSE_AT_EACH_END {
            self.early_messages.push(message);
            return;
        }
        self.late_bytes += cost(&message);
        self.late_messages.push_back(message);
        while self.late_bytes > PROSE_AT_EACH_END
            && let Some(oldest) = self.late_messages.pop_front()
        {
            self.late_bytes -= cost(&oldest);
        }
    }
}

fn is_day(text: &str) -> bool {
    let fits = |(at, byte): (usize, u8)| {
        if at == 4 || at == 7 { byte == b'-' } else { byte.is_ascii_digit() }
    };
    text.bytes().enumerate().all(fits)
}

/// At most `limit` bytes of `text`. It never ends inside a run of printable ASCII, because half
/// a key would no longer be recognised and redacted.
fn head(text: &str, limit: usize) -> &str {
    if text.len() <= limit {
        return text;
    }
    let start = &text[..text.floor_char_boundary(limit)];
    match start.trim_end_matches(|letter: char| letter.is_ascii_graphic()).trim_end() {
        "" => start,
        words => words,
    }
}

/// Sets `slot` from the first record that has the field.
pub(super) fn set_once(slot: &mut Option<String>, field: Field) {
    if slot.is_none() && !field.word().is_empty() {
        *slot = Some(head(&field.text(), paths::LONGEST).to_owned());
    }
}
