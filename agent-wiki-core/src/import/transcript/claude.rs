//! The records of Claude Code's transcripts, from 1.0 on.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::branches::Exchange;
use super::json::{Block, Content, Field, Question};
use super::recorder::{Channel, Recorder, set_once};
use super::session::{Speaker, TurnEnd};
use super::typed;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Record<'a> {
    #[serde(rename = "type")]
    kind: Field<'a>,
    uuid: Field<'a>,
    parent_uuid: Field<'a>,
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
    tool_use_result: Field<'a>,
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
    questions: Field<'a>,
    subject: Field<'a>,
    #[serde(rename = "taskId")]
    task_id: Field<'a>,
    status: Field<'a>,
}

/// What the host keeps of a tool's result, beside the text that the model reads.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct ToolResult<'a> {
    /// By the text of the question, as the annotations are.
    answers: BTreeMap<String, Field<'a>>,
    annotations: BTreeMap<String, Annotation<'a>>,
    /// What the user typed in place of any answer.
    response: Field<'a>,
    /// Present when the host answered for a user who was away.
    afk_timeout_ms: Field<'a>,
    task: Option<Block<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Annotation<'a> {
    notes: Field<'a>,
    unanswered: Field<'a>,
}

#[derive(Deserialize)]
struct Origin<'a> {
    kind: &'a str,
}

/// A tool call that counts only once its result says that it worked.
enum Call {
    Edit { folder: String, path: String },
    Plan(String),
    Ask(Vec<Question>),
    CreateTask { subject: String },
    UpdateTask { id: String, subject: String, status: String },
}

/// What must be remembered from one record to the next.
#[derive(Default)]
pub(super) struct Claude {
    /// The exchange of each record so far, by the hash of its id.
    seen: FxHashMap<u64, Exchange>,
    /// The session id of a first prompt that has no parent record.
    rootless_start: Option<u64>,
    /// Whether any record has named an earlier one as its parent.
    is_chained: bool,
    calls: FxHashMap<String, Call>,
    custom_title: Option<String>,
    ai_title: Option<String>,
    /// Old-style titles, each with the record that it describes, which may be in another file.
    summaries: Vec<(u64, String)>,
    has_main_thread: bool,
    has_sidechain: bool,
}

impl Claude {
    pub(super) fn read(&mut self, line: &str, recorder: &mut Recorder) -> serde_json::Result<()> {
        let record: Record = serde_json::from_str(line)?;
        recorder.note_time(record.timestamp.word());
        let id = record.uuid.is_present().then(|| record.uuid.hash());
        if id.is_some_and(|id| self.seen.contains_key(&id)) {
            return Ok(());
        }
        let (before, parent) = (recorder.exchange(), self.parent_of(&record));
        self.is_chained |= parent.is_some();
        self.read_record(&record, recorder);
        // A record that begins no exchange belongs to that of its parent.
        let exchange = parent.filter(|_| recorder.exchange() == before);
        self.seen.extend(id.map(|id| (id, exchange.unwrap_or(recorder.exchange()))));
        Ok(())
    }

    /// `None` where the chain of parents breaks, as it does at a compaction and after a crash.
    fn parent_of(&self, record: &Record) -> Option<Exchange> {
        self.seen.get(&record.parent_uuid.hash()).copied()
    }

    /// A prompt that does not follow the latest exchange takes back all after its parent.
    fn follow_parent(&mut self, prompt: &Record, recorder: &mut Recorder) {
        if let Some(parent) = self.parent_of(prompt) {
            recorder.rewind_to(parent);
        } else if !prompt.parent_uuid.is_present() {
            let session = Some(prompt.session_id.hash());
            if recorder.exchange() == Exchange::START {
                self.rootless_start = session;
            } else if self.is_chained && self.rootless_start == session {
                recorder.rewind_to(Exchange::START);
            }
        }
    }

    fn read_record(&mut self, record: &Record, recorder: &mut Recorder) {
        set_once(&mut recorder.session.id, record.session_id);
        set_once(&mut recorder.session.cwd, record.cwd);
        if !matches!(record.git_branch.word(), "" | "HEAD") && !record.is_sidechain.is_true() {
            record
                .git_branch
                .text()
                .as_ref()
                .clone_into(recorder.session.branch.get_or_insert_default());
        }
        if record.message.is_some() {
            self.has_sidechain |= record.is_sidechain.is_true();
            self.has_main_thread |= !record.is_sidechain.is_true();
        }
        let title = |field: Field| Some(field.text().into_owned()).filter(|text| !text.is_empty());
        match (record.kind.word(), &record.message, &record.attachment) {
            ("user", Some(message), _) => self.read_user(record, &message.content, recorder),
            ("assistant", Some(message), _) => self.read_assistant(record, message, recorder),
            ("attachment", _, Some(attachment)) => read_attachment(record, attachment, recorder),
            ("custom-title", ..) => {
                self.custom_title = title(record.custom_title);
                recorder.session.events += 1;
            }
            ("ai-title", ..) => self.ai_title = title(record.ai_title),
            ("summary", ..) => {
                let leaf = record.leaf_uuid.hash();
                self.summaries.extend(title(record.summary).map(|text| (leaf, text)));
            }
            // The history before a compaction cannot be rewound to.
            ("system", ..) if !record.parent_uuid.is_present() => self.rootless_start = None,
            _ => {}
        }
    }

    pub(super) fn finish(self, recorder: &mut Recorder) {
        let summary = self.summaries.into_iter().rfind(|(leaf, _)| self.seen.contains_key(leaf));
        recorder.session.title =
            self.custom_title.or(self.ai_title).or(summary.map(|(_, text)| text));
        recorder.session.is_subagent = self.has_sidechain && !self.has_main_thread;
    }

    fn read_user(&mut self, record: &Record, content: &Content, recorder: &mut Recorder) {
        let mut has_results = false;
        for result in content.blocks.iter().filter(|block| block.kind.word() == "tool_result") {
            has_results = true;
            let call = self.calls.remove(result.tool_use_id.word());
            if !result.is_error.is_true() {
                call.into_iter().for_each(|call| complete(call, record, result, recorder));
            } else if is_from_person(record) {
                read_refusal(&output_of(result), recorder);
            }
        }
        if has_results || !is_from_person(record) {
            return;
        }
        if content.texts().any(|text| text.starts_with(typed::INTERRUPTION)) {
            recorder.end_turn(TurnEnd::Interrupted);
        }
        let words = words_of(content);
        if !words.is_empty() {
            self.follow_parent(record, recorder);
            recorder.prompt(&words, Channel::Message);
        }
    }

    fn read_assistant(&mut self, record: &Record, message: &Message, recorder: &mut Recorder) {
        // The host stores its own error messages as replies.
        if record.is_api_error_message.is_true() || message.model.word() == "<synthetic>" {
            return;
        }
        if !record.is_sidechain.is_true() {
            for text in message.content.texts() {
                recorder.reply(&typed::without_insertions(text));
            }
        }
        for call in message.content.blocks.iter().filter(|block| block.kind.word() == "tool_use") {
            self.read_call(record, call, recorder);
        }
    }

    fn read_call(&mut self, record: &Record, call: &Block, recorder: &mut Recorder) {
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
                recorder.propose(&plan);
                self.calls.insert(id(), Call::Plan(plan.into_owned()));
            }
            "TodoWrite" => recorder.update_todos(|todos| todos.replace(input().todos)),
            "TaskCreate" => {
                let subject = input().subject.text().into_owned();
                self.calls.insert(id(), Call::CreateTask { subject });
            }
            "TaskUpdate" => {
                let ToolInput { task_id, subject, status, .. } = input();
                let (subject, status) = (subject.text().into_owned(), status.word().to_owned());
                let task = task_id.raw().trim_matches('"').to_owned();
                self.calls.insert(id(), Call::UpdateTask { id: task, subject, status });
            }
            "AskUserQuestion" => {
                self.calls.insert(id(), Call::Ask(input().questions.parse().unwrap_or_default()));
                recorder.end_turn(TurnEnd::Working);
            }
            _ => recorder.end_turn(TurnEnd::Working),
        }
    }
}

/// Records a call that worked.
fn complete(call: Call, record: &Record, result: &Block, recorder: &mut Recorder) {
    let kept = || record.tool_use_result.parse::<ToolResult>().unwrap_or_default();
    match call {
        Call::Edit { folder, path } => recorder.change(&folder, &path),
        Call::Plan(approved) => recorder.say(Speaker::Agent, &approved),
        Call::Ask(questions) => read_answers(&questions, &kept(), &output_of(result), recorder),
        Call::CreateTask { subject } => {
            let output = output_of(result);
            let printed = || output.strip_prefix("Task #")?.split(' ').next();
            let id = kept().task.map(|task| task.id.raw().trim_matches('"')).or_else(printed);
            recorder.update_todos(|todos| todos.add(id, &subject));
        }
        Call::UpdateTask { id, subject, status } => {
            recorder.update_todos(|todos| todos.update(&id, &subject, &status));
        }
    }
}

/// The text of a tool's result, as the model reads it.
fn output_of(result: &Block) -> String {
    let content: Content = result.content.parse().unwrap_or_default();
    content.texts().map(typed::without_insertions).collect::<Vec<_>>().join("\n")
}

fn read_answers(questions: &[Question], kept: &ToolResult, output: &str, recorder: &mut Recorder) {
    if kept.afk_timeout_ms.is_present() {
        return;
    }
    for Question { question, .. } in questions {
        let annotation = kept.annotations.get(question);
        // Transcripts from the SDK have only the output, which says `"question"="answer"`.
        let printed = || {
            let (_, rest) = output.split_once(&format!("\"{question}\"=\""))?;
            let ends = ["\", \"", "\". ", "\" "].iter().filter_map(|end| rest.find(end));
            Some(rest[..ends.min().or_else(|| rest.rfind('"'))?].to_owned())
        };
        let chosen = kept.answers.get(question).map(|answer| {
            let several = answer.parse::<Vec<String>>();
            several.map_or_else(|| answer.text().into_owned(), |all| all.join(", "))
        });
        let is_answered = annotation.is_none_or(|it| !it.unanswered.is_present());
        let chosen = chosen.or_else(printed).filter(|it| is_answered && it != "[No preference]");
        let notes = annotation.map(|it| it.notes.text()).unwrap_or_default();
        recorder.answer(question, &format!("{}\n{notes}", chosen.unwrap_or_default()));
    }
    recorder.prompt(&kept.response.text(), Channel::Dialog);
}

/// A user who refuses a call or a plan may say why. The host hands that over as the call's error.
fn read_refusal(error: &str, recorder: &mut Recorder) {
    const OPENINGS: [&str; 2] =
        ["The user doesn't want to proceed with this tool use", "Permission for this tool use was"];
    const LEAD_INS: [&str; 3] = ["the user said:", "The user said:", "reason for the rejection:"];
    // The host's own request to the model, when the user chooses to talk its questions over.
    const NOT_TYPED: &str = "The user wants to clarify these questions";
    const HOST_REMARK: &str = "\n\nNote: The user's next message may contain";
    if OPENINGS.iter().any(|opening| error.starts_with(opening))
        && let Some((_, words)) = LEAD_INS.iter().find_map(|lead_in| error.split_once(lead_in))
        && !words.trim_start().starts_with(NOT_TYPED)
    {
        recorder.prompt(words.split(HOST_REMARK).next().unwrap_or(words), Channel::Dialog);
    }
}

fn read_attachment(record: &Record, attachment: &Attachment, recorder: &mut Recorder) {
    match attachment.kind.word() {
        "queued_command" => {
            let is_typed = matches!(attachment.command_mode.word(), "prompt" | "")
                && is_from_person(record)
                && is_human(attachment.origin)
                && !attachment.is_meta.is_true();
            if is_typed && let Some(content) = attachment.prompt.parse() {
                recorder.prompt(&words_of(&content), Channel::Queue);
            }
        }
        "hook_success" | "hook_additional_context" => {
            let parts = attachment.content.parse().unwrap_or_else(|| vec![attachment.content]);
            parts.iter().for_each(|part| recorder.feed_back(&part.text()));
        }
        _ => {}
    }
}

fn words_of(content: &Content) -> String {
    let words = typed::words(content.texts());
    if words.is_empty() && content.has_image() { typed::IMAGE.to_owned() } else { words }
}

fn is_from_person(record: &Record) -> bool {
    let flags = [record.is_meta, record.is_sidechain, record.is_compact_summary];
    !flags.iter().any(|flag| flag.is_true()) && is_human(record.origin)
}

/// Older files name no origin.
fn is_human(origin: Field) -> bool {
    !origin.is_present() || origin.parse::<Origin>().is_none_or(|origin| origin.kind == "human")
}
