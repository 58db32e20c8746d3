//! The records of Claude Code's transcripts, from 1.0 on.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::json::{Block, Content, Field};
use super::session::{Channel, Session, Speaker, TurnEnd, set_once};
use super::{todo, typed};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Record<'a> {
    #[serde(rename = "type")]
    kind: Field<'a>,
    uuid: Field<'a>,
    timestamp: Field<'a>,
    session_id: Field<'a>,
    cwd: Field<'a>,
    git_branch: Field<'a>,
    is_sidechain: Field<'a>,
    is_meta: Field<'a>,
    is_compact_summary: Field<'a>,
    is_api_error_message: Field<'a>,
    origin: Field<'a>,
    message: Option<Message<'a>>,
    attachment: Option<Attachment<'a>>,
    custom_title: Field<'a>,
    ai_title: Field<'a>,
    summary: Field<'a>,
    leaf_uuid: Field<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Message<'a> {
    model: Field<'a>,
    content: Content<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Attachment<'a> {
    #[serde(rename = "type")]
    kind: Field<'a>,
    command_mode: Field<'a>,
    prompt: Field<'a>,
    origin: Field<'a>,
    is_meta: Field<'a>,
    content: Field<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct ToolInput<'a> {
    file_path: Field<'a>,
    notebook_path: Field<'a>,
    plan: Field<'a>,
    todos: Field<'a>,
}

#[derive(Deserialize)]
struct Origin<'a> {
    kind: &'a str,
}

/// A tool call that counts only once its result says that it worked.
enum Call {
    Edit { folder: String, path: String },
    Plan(String),
}

/// What must be remembered from one record to the next.
#[derive(Default)]
pub(super) struct Claude {
    seen: FxHashSet<u64>,
    calls: FxHashMap<String, Call>,
    custom_title: Option<String>,
    ai_title: Option<String>,
    /// Old-style titles, each with the record that it describes, which may be in another file.
    summaries: Vec<(u64, String)>,
    has_main_thread: bool,
    has_sidechain: bool,
}

impl Claude {
    pub(super) fn read(&mut self, line: &str, session: &mut Session) -> serde_json::Result<()> {
        let record: Record = serde_json::from_str(line)?;
        session.note_time(record.timestamp.word());
        if !record.uuid.word().is_empty() && !self.seen.insert(hash(record.uuid)) {
            return Ok(());
        }
        set_once(&mut session.id, record.session_id);
        set_once(&mut session.cwd, record.cwd);
        if !matches!(record.git_branch.word(), "" | "HEAD") && !record.is_sidechain.is_true() {
            record.git_branch.text().as_ref().clone_into(session.branch.get_or_insert_default());
        }
        if record.message.is_some() {
            self.has_sidechain |= record.is_sidechain.is_true();
            self.has_main_thread |= !record.is_sidechain.is_true();
        }
        let title = |field: Field| Some(field.text().into_owned()).filter(|text| !text.is_empty());
        match (record.kind.word(), &record.message, &record.attachment) {
            ("user", Some(message), _) => self.read_user(&record, &message.content, session),
            ("assistant", Some(message), _) => self.read_assistant(&record, message, session),
            ("attachment", _, Some(attachment)) => read_attachment(&record, attachment, session),
            ("custom-title", ..) => {
                self.custom_title = title(record.custom_title);
                session.events += 1;
            }
            ("ai-title", ..) => self.ai_title = title(record.ai_title),
            ("summary", ..) => {
                let leaf = hash(record.leaf_uuid);
                self.summaries.extend(title(record.summary).map(|text| (leaf, text)));
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn finish(self, session: &mut Session) {
        let summary = self.summaries.into_iter().rfind(|(leaf, _)| self.seen.contains(leaf));
        session.title = self.custom_title.or(self.ai_title).or(summary.map(|(_, text)| text));
        session.is_subagent = self.has_sidechain && !self.has_main_thread;
    }

    fn read_user(&mut self, record: &Record, content: &Content, session: &mut Session) {
        let mut has_results = false;
        for result in content.blocks.iter().filter(|block| block.kind.word() == "tool_result") {
            has_results = true;
            match self.calls.remove(result.tool_use_id.word()) {
                _ if result.is_error.is_true() => {}
                Some(Call::Edit { folder, path }) => session.change(&folder, &path),
                Some(Call::Plan(approved)) => session.say(Speaker::Agent, &approved),
                None => {}
            }
        }
        if has_results || !is_from_person(record) {
            return;
        }
        if content.texts().any(|text| text.starts_with(typed::INTERRUPTION)) {
            session.end_turn(TurnEnd::Interrupted);
        }
        read_prompt(content, Channel::Usual, session);
    }

    fn read_assistant(&mut self, record: &Record, message: &Message, session: &mut Session) {
        // The host words its own errors as replies.
        if record.is_api_error_message.is_true() || message.model.word() == "<synthetic>" {
            return;
        }
        if !record.is_sidechain.is_true() {
            for text in message.content.texts() {
                session.reply(&typed::without_insertions(text));
            }
        }
        for call in message.content.blocks.iter().filter(|block| block.kind.word() == "tool_use") {
            self.read_call(record, call, session);
        }
    }

    fn read_call(&mut self, record: &Record, call: &Block, session: &mut Session) {
        let input = || call.input.parse::<ToolInput>().unwrap_or_default();
        let id = || call.id.word().to_owned();
        if matches!(call.name.word(), "Edit" | "MultiEdit" | "Write" | "NotebookEdit") {
            let ToolInput { file_path, notebook_path, .. } = input();
            let path = if file_path.is_present() { file_path } else { notebook_path };
            let (folder, path) = (record.cwd.text().into_owned(), path.text().into_owned());
            self.calls.insert(id(), Call::Edit { folder, path });
        }
        if record.is_sidechain.is_true() {
            return;
        }
        match call.name.word() {
            "ExitPlanMode" => {
                let plan = input().plan.text();
                session.propose(&plan);
                self.calls.insert(id(), Call::Plan(plan.into_owned()));
            }
            // Ticking off its list after the last reply does not mean that the agent was cut off.
            "TodoWrite" => session.unfinished = todo::unfinished(input().todos),
            _ => session.end_turn(TurnEnd::Working),
        }
    }
}

fn read_attachment(record: &Record, attachment: &Attachment, session: &mut Session) {
    match attachment.kind.word() {
        "queued_command" => {
            let is_typed = matches!(attachment.command_mode.word(), "prompt" | "")
                && is_from_person(record)
                && is_human(attachment.origin)
                && !attachment.is_meta.is_true();
            if is_typed && let Some(content) = attachment.prompt.parse() {
                read_prompt(&content, Channel::Other, session);
            }
        }
        "hook_success" | "hook_additional_context" => {
            let parts = attachment.content.parse().unwrap_or_else(|| vec![attachment.content]);
            parts.iter().for_each(|part| session.feed_back(&part.text()));
        }
        _ => {}
    }
}

fn read_prompt(content: &Content, channel: Channel, session: &mut Session) {
    match typed::words(content.texts()).as_str() {
        "" if content.has_image() => session.prompt(typed::IMAGE, channel),
        "" => {}
        words => session.prompt(words, channel),
    }
}

fn is_from_person(record: &Record) -> bool {
    let flags = [record.is_meta, record.is_sidechain, record.is_compact_summary];
    !flags.iter().any(|flag| flag.is_true()) && is_human(record.origin)
}

/// Older files name no origin.
fn is_human(origin: Field) -> bool {
    !origin.is_present() || origin.parse::<Origin>().is_none_or(|origin| origin.kind == "human")
}

fn hash(uuid: Field) -> u64 {
    let mut hasher = DefaultHasher::new();
    uuid.word().hash(&mut hasher);
    hasher.finish()
}
