//! The records of Gemini CLI's transcripts: a header, messages, and changes to both.
//!
//! A `$patch` trims what the model is sent. It does not change what happened, so it is passed over.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::branches::Exchange;
use super::json::{Field, Question};
use super::recorder::{Channel, Recorder, set_once};
use super::session::TurnEnd;
use super::typed;

/// What the host stores in place of a reply that was cancelled.
const CUT_OFF: &str = "[The previous response was interrupted before it completed.]";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Record<'a> {
    session_id: Field<'a>,
    start_time: Field<'a>,
    /// `main` or `subagent`.
    #[serde(rename = "kind")]
    session_kind: Field<'a>,
    summary: Field<'a>,
    messages: Vec<Field<'a>>,

    id: Field<'a>,
    timestamp: Field<'a>,
    #[serde(rename = "type")]
    kind: Field<'a>,
    content: Field<'a>,
    /// The prompt as typed, where the host expanded it for the model.
    display_content: Field<'a>,
    tool_calls: Field<'a>,

    #[serde(rename = "$set")]
    set: Option<Box<Record<'a>>>,
    #[serde(rename = "$rewindTo")]
    rewind_to: Field<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Part<'a> {
    text: Field<'a>,
    thought: Field<'a>,
    inline_data: Field<'a>,
    function_response: Option<Box<Part<'a>>>,
    response: Option<Box<Part<'a>>>,
    output: Field<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Call<'a> {
    id: Field<'a>,
    name: Field<'a>,
    args: Field<'a>,
    status: Field<'a>,
    result: Field<'a>,
    result_display: Field<'a>,
}

/// The arguments of a call, or what the host shows of its result.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Details<'a> {
    #[serde(alias = "filePath")]
    file_path: Field<'a>,
    todos: Field<'a>,
    questions: Field<'a>,
    /// By the number of the question.
    answers: BTreeMap<String, String>,
}

/// What must be remembered from one record to the next.
#[derive(Default)]
pub(super) struct Gemini {
    /// The id and the line of the latest message, which is written again each time that it grows.
    pending: Option<(u64, String)>,
    /// The exchange that the conversation was in before each message, by the hash of its id.
    seen: FxHashMap<u64, Exchange>,
    finished_calls: FxHashSet<u64>,
    /// After a compression, the host writes the messages that it keeps again, under new ids.
    is_replaying: bool,
}

impl Gemini {
    pub(super) fn read(&mut self, line: &str, recorder: &mut Recorder) -> serde_json::Result<()> {
        let record: Record = serde_json::from_str(line)?;
        if record.id.is_present() {
            self.hold(record.id, line, recorder);
            return Ok(());
        }
        let header = record.set.as_deref().unwrap_or(&record);
        recorder.note_time(header.start_time.word());
        set_once(&mut recorder.session.id, header.session_id);
        recorder.session.is_subagent |= header.session_kind.word() == "subagent";
        if !header.summary.word().is_empty() {
            recorder.session.title = Some(header.summary.text().into_owned());
        }
        for message in &header.messages {
            let id = message.parse::<Record>().unwrap_or_default().id;
            self.hold(id, message.raw(), recorder);
        }
        if self.is_replaying || record.rewind_to.is_present() {
            self.flush(recorder);
            self.is_replaying = false;
        }
        if let Some(&before) = self.seen.get(&record.rewind_to.hash()) {
            recorder.rewind_to(before);
        }
        Ok(())
    }

    /// Keeps a message until the next one shows that it is complete.
    fn hold(&mut self, id: Field, line: &str, recorder: &mut Recorder) {
        if self.pending.as_ref().is_some_and(|(pending, _)| *pending != id.hash()) {
            self.flush(recorder);
        }
        self.pending = Some((id.hash(), line.to_owned()));
    }

    /// Reads the message that was held back.
    pub(super) fn flush(&mut self, recorder: &mut Recorder) {
        let Some((id, line)) = self.pending.take() else { return };
        let message: Record = serde_json::from_str(&line).unwrap_or_default();
        if let Entry::Vacant(unseen) = self.seen.entry(id) {
            unseen.insert(recorder.exchange());
            recorder.note_time(message.timestamp.word());
            match message.kind.word() {
                _ if self.is_replaying => {}
                "user" => self.read_user(&message, recorder),
                "gemini" => match texts(&parts(message.content)).collect::<String>().as_str() {
                    CUT_OFF => recorder.end_turn(TurnEnd::Interrupted),
                    reply => recorder.reply(reply),
                },
                "info" if message.content.word() == "Request cancelled." => {
                    recorder.end_turn(TurnEnd::Interrupted);
                }
                _ => {}
            }
        }
        for call in message.tool_calls.parse::<Vec<Call>>().unwrap_or_default() {
            self.read_call(&call, recorder);
        }
    }

    fn read_user(&mut self, message: &Record, recorder: &mut Recorder) {
        let sent = parts(message.content);
        for text in texts(&sent) {
            self.is_replaying |= text.contains("</state_snapshot>");
            if let Some(context) = typed::element(&text, "hook_context") {
                recorder.feed_back(&context.replace("&lt;", "<").replace("&gt;", ">"));
            }
            if text.starts_with("<session_context>") && recorder.session.cwd.is_none() {
                recorder.session.cwd = first_workspace(&text).map(str::to_owned);
            }
        }
        if self.is_replaying || sent.iter().any(|part| part.function_response.is_some()) {
            return;
        }
        let shown = parts(message.display_content);
        let before_files = texts(if shown.is_empty() { &sent } else { &shown })
            .take_while(|text| !text.contains("--- Content from referenced files ---"));
        match typed::words(before_files).as_str() {
            "" if sent.iter().any(|part| part.inline_data.is_present()) => {
                recorder.prompt(typed::IMAGE, Channel::Message);
            }
            // What the host sends when the model stops early.
            "System: Please continue." => {}
            // A command such as `/quit` holds no words of the person's.
            command if command.starts_with('/') && !command.contains(char::is_whitespace) => {}
            words => recorder.prompt(words, Channel::Message),
        }
    }

    fn read_call(&mut self, call: &Call, recorder: &mut Recorder) {
        if call.id.is_present() && self.finished_calls.contains(&call.id.hash()) {
            return;
        }
        if call.name.word() != "write_todos" {
            recorder.end_turn(TurnEnd::Working);
        }
        if call.status.word() != "success" {
            return;
        }
        self.finished_calls.insert(call.id.hash());
        let arguments: Details = call.args.parse().unwrap_or_default();
        match call.name.word() {
            "write_file" | "replace" => {
                let shown = call.result_display.parse::<Details>().unwrap_or_default().file_path;
                let path = if shown.is_present() { shown } else { arguments.file_path };
                let folder = recorder.session.cwd.clone().unwrap_or_default();
                recorder.change(&folder, &path.text());
            }
            "write_todos" => recorder.update_todos(|todos| todos.replace(arguments.todos)),
            "ask_user" => {
                let output = output_of(call);
                let Details { answers, .. } = serde_json::from_str(&output).unwrap_or_default();
                let questions: Vec<Question> = arguments.questions.parse().unwrap_or_default();
                for (number, asked) in questions.iter().enumerate() {
                    let answer = answers.get(&number.to_string());
                    recorder.answer(&asked.question, answer.map_or("", String::as_str));
                }
            }
            "exit_plan_mode" => {
                if let Some(rest) = output_of(call).strip_prefix("Plan rejected. User feedback: ") {
                    let words = rest.rsplit_once("\n\nThe plan is stored at").unwrap_or((rest, ""));
                    recorder.prompt(words.0, Channel::Dialog);
                }
            }
            _ => {}
        }
    }
}

/// Content is a string, a part, or a list of either.
fn parts(content: Field<'_>) -> Vec<Part<'_>> {
    let is_string = |field: Field<'_>| field.raw().starts_with('"');
    let fields = content.parse::<Vec<Field>>().unwrap_or_else(|| vec![content]).into_iter();
    fields
        .filter_map(|it| {
            if is_string(it) { Some(Part { text: it, ..Part::default() }) } else { it.parse() }
        })
        .collect()
}

fn texts<'a>(parts: &[Part<'a>]) -> impl Iterator<Item = Cow<'a, str>> {
    parts.iter().filter(|part| !part.thought.is_true()).map(|part| part.text.text())
}

fn output_of(call: &Call) -> String {
    let output = |part: Part| Some(part.function_response?.response?.output.text().into_owned());
    parts(call.result).into_iter().find_map(output).unwrap_or_default()
}

/// The host tells the model its folders in a list, with the one that it started in first.
fn first_workspace(context: &str) -> Option<&str> {
    let (_, list) = context.split_once("**Workspace Directories:**\n")?;
    list.lines().next()?.trim().strip_prefix("- ")
}
