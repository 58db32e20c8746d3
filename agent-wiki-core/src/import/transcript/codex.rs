//! The records of Codex's transcripts ("rollouts"), in all three generations.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::json::{Content, Field, Question};
use super::recorder::{Channel, Recorder, set_once};
use super::session::TurnEnd;
use super::{patch, paths, typed};

/// A line, its payload or the payload's item. The oldest files put a payload's fields on the line.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Record<'a> {
    #[serde(rename = "type")]
    kind: Field<'a>,
    timestamp: Field<'a>,
    payload: Option<Box<Record<'a>>>,
    item: Option<Box<Record<'a>>>,
    id: Field<'a>,
    cwd: Field<'a>,
    git: Field<'a>,
    source: Field<'a>,
    thread_source: Field<'a>,
    role: Field<'a>,
    content: Field<'a>,
    message: Field<'a>,
    text: Field<'a>,
    name: Field<'a>,
    call_id: Field<'a>,
    arguments: Field<'a>,
    input: Field<'a>,
    action: Field<'a>,
    output: Field<'a>,
    changes: Field<'a>,
    success: Field<'a>,
    status: Field<'a>,
    num_turns: Field<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Arguments<'a> {
    #[serde(alias = "cmd", alias = "input")]
    command: Field<'a>,
    #[serde(alias = "working_directory")]
    workdir: Field<'a>,
    plan: Field<'a>,
    questions: Field<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Details<'a> {
    branch: Field<'a>,
    subagent: Field<'a>,
}

/// What `request_user_input` returns: for each question's id, the chosen option and any remark.
#[derive(Deserialize)]
struct Answers<T> {
    answers: T,
}

/// What must be remembered from one record to the next.
#[derive(Default)]
pub(super) struct Codex {
    has_header: bool,
    /// The folder of the current turn.
    folder: String,
    /// The files of each patch whose outcome is not yet known, by the id of its call.
    patches: FxHashMap<String, Vec<String>>,
    /// The questions of each call that waits for the user, by the id of the call.
    questions: FxHashMap<String, Vec<Question>>,
}

impl Codex {
    pub(super) fn read(&mut self, line: &str, recorder: &mut Recorder) -> serde_json::Result<()> {
        let record: Record = serde_json::from_str(line)?;
        recorder.note_time(record.timestamp.word());
        match (record.kind.word(), record.payload.as_deref()) {
            ("session_meta", Some(header)) => self.read_header(header, recorder),
            ("turn_context", Some(context)) if context.cwd.is_present() => {
                self.folder = context.cwd.text().into_owned();
                set_once(&mut recorder.session.cwd, context.cwd);
            }
            ("event_msg", Some(event)) => self.read_event(event, recorder),
            ("response_item", Some(item)) => self.read_response(item, recorder),
            ("", None) if record.id.is_present() => self.read_header(&record, recorder),
            ("message", None) => self.read_oldest_message(&record, recorder),
            (_, None) => self.read_response(&record, recorder),
            _ => {}
        }
        Ok(())
    }

    fn read_header(&mut self, header: &Record, recorder: &mut Recorder) {
        // A fork replays its parent's header after its own.
        if std::mem::replace(&mut self.has_header, true) {
            return;
        }
        let details = |field| Field::parse::<Details>(field).unwrap_or_default();
        set_once(&mut recorder.session.id, header.id);
        set_once(&mut recorder.session.cwd, header.cwd);
        set_once(&mut recorder.session.branch, details(header.git).branch);
        recorder.session.is_subagent = header.thread_source.word() == "subagent"
            || details(header.source).subagent.is_present();
        self.folder = header.cwd.text().into_owned();
    }

    /// Prompts and replies are taken from the events, because the responses also hold injected text.
    fn read_event(&mut self, event: &Record, recorder: &mut Recorder) {
        match (event.kind.word(), event.item.as_deref()) {
            ("user_message", _) => prompt(&event.message.text(), Channel::Message, recorder),
            ("agent_message", _) => recorder.reply(&event.message.text()),
            ("turn_aborted", _) => recorder.end_turn(TurnEnd::Interrupted),
            ("thread_rolled_back", _) => recorder.roll_back(event.num_turns.parse().unwrap_or(1)),
            ("patch_apply_end", _) if event.success.is_true() => {
                self.apply(event.call_id, event.changes, recorder);
            }
            ("item_completed", Some(item)) => match item.kind.word() {
                "UserMessage" => prompt(&joined(item.content), Channel::Item, recorder),
                "AgentMessage" => recorder.reply(&joined(item.content)),
                "Plan" => recorder.propose(&item.text.text()),
                "FileChange" if matches!(item.status.word(), "completed" | "Completed" | "") => {
                    self.apply(item.id, item.changes, recorder);
                }
                _ => {}
            },
            _ => {}
        }
    }

    fn apply(&mut self, call: Field, changes: Field, recorder: &mut Recorder) {
        let named = self.patches.remove(call.word());
        let listed = patch::listed_in(changes);
        let files = if listed.is_empty() { named.unwrap_or_default() } else { listed };
        files.iter().for_each(|path| recorder.change(&self.folder, path));
    }

    fn read_response(&mut self, item: &Record, recorder: &mut Recorder) {
        match item.kind.word() {
            "function_call" if item.name.word() == "update_plan" => {
                let arguments = item.arguments.text();
                let arguments: Arguments = serde_json::from_str(&arguments).unwrap_or_default();
                recorder.update_todos(|todos| todos.replace(arguments.plan));
            }
            "function_call" if item.name.word() == "request_user_input" => {
                recorder.end_turn(TurnEnd::Working);
                let arguments = item.arguments.text();
                let arguments: Arguments = serde_json::from_str(&arguments).unwrap_or_default();
                let questions = arguments.questions.parse().unwrap_or_default();
                self.questions.insert(item.call_id.word().to_owned(), questions);
            }
            "function_call" | "custom_tool_call" | "local_shell_call" => {
                recorder.end_turn(TurnEnd::Working);
                let files = self.patched_files(item);
                if !files.is_empty() {
                    self.patches.insert(item.call_id.word().to_owned(), files);
                }
            }
            "function_call_output" | "custom_tool_call_output" => {
                if let Some(questions) = self.questions.remove(item.call_id.word()) {
                    read_answers(&questions, &item.output.text(), recorder);
                }
                if let Some(files) = self.patches.remove(item.call_id.word())
                    && item.output.raw().contains(patch::SUCCESS)
                {
                    files.iter().for_each(|path| recorder.change(&self.folder, path));
                }
            }
            "message" if item.role.word() == "developer" => {
                let content: Content = item.content.parse().unwrap_or_default();
                // The host wraps its own instructions in tags, but not a hook's output.
                let from_hooks = content.texts().filter(|text| !text.starts_with('<'));
                from_hooks.for_each(|text| recorder.feed_back(&text));
            }
            _ => {}
        }
    }

    /// The absolute paths that a call names, if it applies a patch.
    fn patched_files(&self, call: &Record) -> Vec<String> {
        let is_patch = |field: Field| patch::is_in(field.raw());
        let json = match call {
            _ if is_patch(call.input) => {
                let named = patch::named_in(&call.input.text());
                return named.iter().map(|path| paths::join(&self.folder, path)).collect();
            }
            _ if is_patch(call.arguments) => call.arguments.text(),
            _ if is_patch(call.action) => call.action.raw().into(),
            _ => return Vec::new(),
        };
        let Arguments { command, workdir, .. } = serde_json::from_str(&json).unwrap_or_default();
        let folder = paths::join(&self.folder, &workdir.text());
        let words = command.parse().unwrap_or_else(|| vec![command]);
        let named = words.iter().flat_map(|word| patch::named_in(&word.text()));
        named.map(|path| paths::join(&folder, &path)).collect()
    }

    /// The oldest files have no events, and name their folder only in what they inject.
    fn read_oldest_message(&mut self, message: &Record, recorder: &mut Recorder) {
        let content: Content = message.content.parse().unwrap_or_default();
        match message.role.word() {
            "assistant" => recorder.reply(&joined(message.content)),
            "user" => {
                for text in content.texts().filter(|text| text.starts_with("<environment_context>"))
                {
                    let labelled = || {
                        text.lines()
                            .find_map(|line| line.strip_prefix("Current working directory: "))
                    };
                    if let Some(folder) = typed::element(&text, "cwd").or_else(labelled) {
                        folder.clone_into(&mut self.folder);
                        recorder.session.cwd.get_or_insert_with(|| folder.to_owned());
                    }
                }
                recorder.prompt(&typed::words(content.texts()), Channel::Message);
            }
            _ => {}
        }
    }
}

fn read_answers(questions: &[Question], output: &str, recorder: &mut Recorder) {
    type ById = BTreeMap<String, Answers<Vec<String>>>;
    let Ok(Answers { answers }) = serde_json::from_str::<Answers<ById>>(output) else { return };
    for Question { id, question } in questions {
        let parts = answers.get(id).into_iter().flat_map(|it| &it.answers);
        let parts: Vec<_> = parts.map(|part| part.trim_start_matches("user_note: ")).collect();
        recorder.answer(question, &parts.join("\n"));
    }
}

fn prompt(text: &str, channel: Channel, recorder: &mut Recorder) {
    match text.trim() {
        "" => recorder.prompt(typed::IMAGE, channel),
        text => recorder.prompt(&typed::words([text.into()].into_iter()), channel),
    }
}

fn joined(content: Field) -> String {
    let content: Content = content.parse().unwrap_or_default();
    content.texts().collect::<Vec<_>>().join("\n")
}
