//! Builds a session from what happens in a transcript, in bounded memory.

use std::collections::{BTreeMap, VecDeque};

use super::branches::{Branches, Exchange, Versions};
use super::json::{Field, head};
use super::paths;
use super::session::{Message, Prompt, Session, Speaker, Turn, TurnEnd};
use super::todo::Todos;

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

/// The kind of record that holds a prompt. A host may store one prompt in two of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Channel {
    /// A message that begins an exchange.
    Message,
    /// Codex's later form of such a message.
    Item,
    /// Typed while the agent was at work.
    Queue,
    /// Typed into a dialog: an answer, or words that go with a refusal.
    Dialog,
}

/// What each host's reader reports to.
#[derive(Default)]
pub(super) struct Recorder {
    /// Until [`Self::finish`], it also holds what was taken back.
    pub(super) session: Session,
    branches: Branches,
    plans: Versions<String>,
    todos: Versions<Todos>,
    /// The exchanges in which each file was changed.
    edits: BTreeMap<String, Vec<Exchange>>,
    late_messages: VecDeque<Message>,
    late_bytes: usize,
    prompt_bytes: usize,
    fed_back_bytes: usize,
    /// The time of the record that is being read.
    now: String,
    /// How the last prompt was stored, while nothing else has happened since.
    last_channel: Option<Channel>,
}

impl Recorder {
    pub(super) fn note_time(&mut self, time: &str) {
        // Every host writes UTC in one fixed form, so times can be compared as text.
        if time.len() > 40 || time.get(..10).is_none_or(|day| !is_day(day)) {
            return;
        }
        time.clone_into(&mut self.now);
        let Session { opened, started, ended, .. } = &mut self.session;
        opened.get_or_insert_with(|| time.to_owned());
        if started.as_deref().is_none_or(|started| time < started) {
            *started = Some(time.to_owned());
        }
        if ended.as_deref().is_none_or(|ended| time > ended) {
            time.clone_into(ended.get_or_insert_default());
        }
    }

    /// The exchange that the conversation is in.
    pub(super) fn exchange(&self) -> Exchange {
        self.branches.head
    }

    /// Goes on from the end of `exchange`, and takes back all that followed it.
    pub(super) fn rewind_to(&mut self, exchange: Exchange) {
        if exchange != self.branches.head {
            self.branches.head = exchange;
            self.last_channel = None;
            self.session.events += 1;
        }
    }

    /// Takes back the last `count` exchanges.
    pub(super) fn roll_back(&mut self, count: usize) {
        let earlier = self.branches.way_back().nth(count);
        self.rewind_to(earlier.unwrap_or(Exchange::START));
    }

    pub(super) fn prompt(&mut self, text: &str, channel: Channel) {
        self.add_prompt(text, channel, None);
    }

    /// Records what the user answered when the agent asked through a tool.
    pub(super) fn answer(&mut self, question: &str, answer: &str) {
        let question = Some(head(question.trim(), self.prompt_limit())).filter(|it| !it.is_empty());
        self.add_prompt(answer, Channel::Dialog, question);
    }

    fn prompt_limit(&self) -> usize {
        if self.prompt_bytes < WHOLE_PROMPTS { LONGEST_MESSAGE } else { START_OF_PROMPT }
    }

    fn add_prompt(&mut self, text: &str, channel: Channel, question: Option<&str>) {
        let kept = head(text.trim(), self.prompt_limit());
        let Session { prompts, turns, first_prompt_time, .. } = &mut self.session;
        let is_copy = self.last_channel.take().is_some_and(|last| last != channel)
            && prompts.last().is_some_and(|last| *last.text == *kept);
        if is_copy || kept.is_empty() {
            return;
        }
        if matches!(channel, Channel::Message | Channel::Item) {
            self.branches.begin();
        }
        if channel != Channel::Dialog {
            first_prompt_time.get_or_insert_with(|| self.now.as_str().into());
        }
        if turns.len() == FIRST_TURNS + LAST_TURNS {
            turns.remove(FIRST_TURNS);
        }
        turns.push(Turn { prompt: prompts.len(), ..Turn::default() });
        prompts.push(Prompt {
            time: self.now.as_str().into(),
            text: kept.into(),
            last_edit: 0,
            in_answer_to: question.map(Box::from),
            exchange: self.branches.head,
        });
        self.prompt_bytes += kept.len() + question.map_or(0, str::len);
        self.say(Speaker::User, text);
        self.last_channel = Some(channel);
    }

    pub(super) fn reply(&mut self, text: &str) {
        let text = head(text.trim(), LONGEST_MESSAGE);
        let Some(turn) = self.session.turns.last_mut().filter(|_| !text.is_empty()) else { return };
        text.clone_into(&mut turn.last_reply);
        self.end_turn(TurnEnd::Replied);
        self.say(Speaker::Agent, text);
    }

    pub(super) fn propose(&mut self, plan: &str) {
        if !plan.trim().is_empty() {
            self.plans.set(self.branches.head, head(plan.trim(), LONGEST_MESSAGE).to_owned());
            self.session.events += 1;
            self.end_turn(TurnEnd::Planned);
        }
    }

    /// Changes the agent's to-do list. That does not show it to be still at work, since agents
    /// tick their lists off after the last reply.
    pub(super) fn update_todos(&mut self, update: impl FnOnce(&mut Todos)) {
        let mut todos = self.todos.current(&self.branches).cloned().unwrap_or_default();
        update(&mut todos);
        self.todos.set(self.branches.head, todos);
    }

    /// Records how the current turn ends, unless more follows.
    pub(super) fn end_turn(&mut self, end: TurnEnd) {
        self.last_channel = None;
        if let Some(turn) = self.session.turns.last_mut() {
            turn.end = end;
        }
    }

    /// Records a successful edit of `path`, which may be relative to `folder`.
    pub(super) fn change(&mut self, folder: &str, path: &str) {
        if path.is_empty() || path.len() > paths::LONGEST {
            return;
        }
        let path = paths::join(folder, path);
        let Session { turns, prompts, events, .. } = &mut self.session;
        if let Some(turn) = turns.last_mut() {
            turn.files.insert(path.clone());
        }
        *events += 1;
        if let Some(prompt) = prompts.last_mut() {
            prompt.last_edit = *events;
        }
        let exchanges = self.edits.entry(path).or_default();
        if exchanges.last() != Some(&self.branches.head) {
            exchanges.push(self.branches.head);
        }
    }

    /// Keeps what a hook told the agent.
    pub(super) fn feed_back(&mut self, text: &str) {
        let text = head(text, LONGEST_MESSAGE);
        if self.fed_back_bytes < MOST_FED_BACK && self.session.fed_back.insert(text.to_owned()) {
            self.fed_back_bytes += text.len();
        }
    }

    /// Keeps a message to look for entries in.
    pub(super) fn say(&mut self, speaker: Speaker, text: &str) {
        let text = head(text.trim(), LONGEST_MESSAGE);
        let Session { messages, prompts, events, prose_bytes, .. } = &mut self.session;
        *events += 1;
        *prose_bytes += text.len();
        let message = Message {
            speaker,
            prompt: prompts.len().saturating_sub(1),
            event: *events,
            time: self.now.as_str().into(),
            text: text.into(),
        };
        if *prose_bytes + messages.len() * MESSAGE_OVERHEAD <= PROSE_AT_EACH_END {
            messages.push(message);
            return;
        }
        let cost = |message: &Message| message.text.len() + MESSAGE_OVERHEAD;
        self.late_bytes += cost(&message);
        self.late_messages.push_back(message);
        while self.late_bytes > PROSE_AT_EACH_END
            && let Some(oldest) = self.late_messages.pop_front()
        {
            self.late_bytes -= cost(&oldest);
        }
    }

    /// The session, without what was taken back.
    pub(super) fn finish(self) -> Session {
        let Self { mut session, branches, .. } = self;
        let is_live = branches.live();
        session.plan = self.plans.current(&branches).cloned();
        session.unfinished = self.todos.current(&branches).map_or_else(Vec::new, Todos::unfinished);
        let edits =
            self.edits.into_iter().filter(|(_, during)| during.iter().any(|it| is_live(*it)));
        session.files = edits.map(|(path, _)| path).collect();
        session.messages.extend(self.late_messages);

        let mut kept = 0..;
        let new_index = |prompt: &Prompt| is_live(prompt.exchange).then(|| kept.next()).flatten();
        let new_indexes: Vec<Option<usize>> = session.prompts.iter().map(new_index).collect();
        let renumber = |prompt: &mut usize| match new_indexes.get(*prompt) {
            Some(new) => new.map(|new| *prompt = new).is_some(),
            // A plan can be approved in a session that has no typed prompt.
            None => true,
        };
        session.turns.retain_mut(|turn| renumber(&mut turn.prompt));
        session.messages.retain_mut(|message| renumber(&mut message.prompt));
        session.prompts.retain(|prompt| is_live(prompt.exchange));
        session.taken_back = new_indexes.len() - session.prompts.len();
        session
    }
}

fn is_day(text: &str) -> bool {
    let fits = |(at, byte): (usize, u8)| {
        if at == 4 || at == 7 { byte == b'-' } else { byte.is_ascii_digit() }
    };
    text.bytes().enumerate().all(fits)
}

/// Sets `slot` from the first record that has the field.
pub(super) fn set_once(slot: &mut Option<String>, field: Field) {
    if slot.is_none() && !field.word().is_empty() {
        *slot = Some(head(&field.text(), paths::LONGEST).to_owned());
    }
}
