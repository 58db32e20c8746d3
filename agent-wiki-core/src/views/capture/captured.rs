//! The note for one session, written for someone who was not there.

use super::statements::{self, Statement};
use super::{quote, said, timeline};
use crate::import::inbox::marker::{Extent, short_hash};
use crate::import::inbox::{Draft, sections};
use crate::import::transcript::{Agent, Session, Speaker, TurnEnd, paths};
use crate::model::config::Config;
use crate::model::path::{INBOX_FOLDER, file_name, is_note_name, note_name};
use crate::text::fold::words;
use serde::Serialize;
use std::fmt::Write;

/// A session with fewer prompts and fewer bytes of talk than these, and no result, is trivial.
const TRIVIAL_PROMPTS: usize = 3;
const TRIVIAL_BYTES: usize = 200;

const LONGEST_TITLE: usize = 100;
/// The first prompt sets the task, and the later ones steer it.
const LONGEST_FIRST_PROMPT: usize = 2000;
const LONGEST_PROMPT: usize = 500;
const LONGEST_REPLY: usize = 4000;
/// A last reply shorter than this seldom says what was done, so an earlier one is shown too.
const TELLING_REPLY: usize = 160;
const MOST_FILES: usize = 500;
const MOST_STEPS: usize = 20;

/// What `capture` makes of a session.
#[derive(Debug)]
pub struct Capture {
    /// The note. `None` if the file is no transcript.
    pub draft: Option<Draft>,
    /// Why the note is not worth filing.
    pub skipped: Option<&'static str>,
}

/// Something that the user typed, without its comments and secrets.
#[derive(Debug, Serialize)]
pub struct Prompt {
    time: Option<String>,
    text: String,
}

impl Prompt {
    /// The prompts of a session, in order.
    pub fn all(session: &Session) -> Vec<Self> {
        let prompts = session.prompts.iter().map(|prompt| Self {
            time: Some(prompt.time.to_string()).filter(|time| !time.is_empty()),
            text: said::public(&prompt.text),
        });
        prompts.collect()
    }
}

/// Writes the note for a session.
pub fn capture(session: &Session, config: &Config) -> Capture {
    let Some(agent) = session.agent else {
        return Capture {
            draft: None,
            skipped: Some("not a transcript of Claude Code, Codex or Gemini CLI"),
        };
    };
    let statements = statements::find(session, config);
    let mut body = format!("# {}\n\n{}\n", title(session, agent), byline(session, agent));
    section(&mut body, "What the user asked", |out| write_requests(out, session));
    section(&mut body, "How it ended", |out| write_ending(out, session));
    for kind in statements::KINDS {
        let of_kind = statements.iter().filter(|it| it.kind == kind && !it.is_overtaken);
        section(&mut body, sections::heading(kind), |out| write_statements(out, of_kind));
    }
    let overtaken = statements.iter().filter(|it| it.is_overtaken);
    section(&mut body, "Raised, then worked on", |out| write_statements(out, overtaken));
    section(&mut body, "The agent's plan", |out| {
        out.extend(session.plan.iter().map(|plan| quote::reply(plan, LONGEST_REPLY)));
    });
    let files = session.files.iter().map(|path| paths::shown(path, session.cwd.as_deref()));
    let (plans, others): (Vec<_>, Vec<_>) = files.partition(|path| is_plan_file(path));
    section(&mut body, "Files changed", |out| write_files(out, &others));
    section(&mut body, "Plan files", |out| write_files(out, &plans));
    section(&mut body, "Timeline", |out| timeline::write(out, session));

    let first_time = session.first_prompt_time.as_deref().unwrap_or_default();
    let extent = Extent { start: short_hash(first_time, 8), events: session.events };
    let draft = Draft { path: path(session, agent), extent: Some(extent), body };
    Capture { draft: Some(draft), skipped: skip_reason(session, &statements) }
}

/// The path must not change as a transcript grows. The id is hashed rather than cut, because
/// Codex's ids all begin with the time.
fn path(session: &Session, agent: Agent) -> String {
    let day = session.opened.as_deref().and_then(|time| time.get(..10)).unwrap_or("undated");
    let id = session.id.as_deref().or(session.opened.as_deref()).unwrap_or_default();
    format!("{INBOX_FOLDER}/{day}-{}-{}.md", agent.id(), short_hash(id, 12))
}

fn skip_reason(session: &Session, statements: &[Statement]) -> Option<&'static str> {
    let has_result = !session.files.is_empty() || !statements.is_empty() || session.plan.is_some();
    let is_short = session.prompts.len() < TRIVIAL_PROMPTS && session.prose_bytes < TRIVIAL_BYTES;
    if session.is_subagent {
        Some("a subagent's transcript, not a session")
    } else if has_result || session.taken_back > 0 {
        // A note that was filed before a rewind must be replaced, however little is left.
        None
    } else if session.prompts.is_empty() {
        Some("trivial: the user typed no prompt")
    } else {
        is_short.then_some("trivial: a few words, and nothing was changed or decided")
    }
}

/// Leaves out a section that would be empty.
fn section(body: &mut String, heading: &str, write: impl FnOnce(&mut String)) {
    let mut text = String::new();
    write(&mut text);
    if !text.trim().is_empty() {
        let _ = writeln!(body, "\n## {heading}\n\n{}", text.trim_matches('\n'));
    }
}

/// The host's title, else the first prompt that the agent took up: `/model opus` is none.
fn title(session: &Session, agent: Agent) -> String {
    let taken_up = session.turns.iter().filter(|turn| turn.end != TurnEnd::Unanswered);
    let prompts = taken_up.chain(&session.turns).map(|turn| &*session.prompts[turn.prompt].text);
    let titles = session.title.as_deref().into_iter().chain(prompts);
    let title = titles.map(|text| quote::title(text, LONGEST_TITLE)).find(|it| !it.is_empty());
    title.unwrap_or_else(|| format!("{} session", agent.name()))
}

fn byline(session: &Session, agent: Agent) -> String {
    let mut line = format!("Captured from a {} session", agent.name());
    if let (Some(started), Some(ended)) = (&session.started, &session.ended) {
        let (first_day, last_day) = (&started[..10], &ended[..10]);
        let _ = match (timeline::clock(started), timeline::clock(ended)) {
            _ if first_day != last_day => write!(line, " of {first_day} to {last_day} (UTC)"),
            (Some(from), Some(to)) if from != to => {
                write!(line, " of {first_day}, {from} to {to} UTC")
            }
            (Some(at), _) => write!(line, " of {first_day}, {at} UTC"),
            _ => write!(line, " of {first_day}"),
        };
    }
    if let Some(branch) = &session.branch {
        let _ = write!(line, ", on branch {}", quote::code(branch));
    }
    if let Some(id) = &session.id {
        let _ = write!(line, "{}{}", sections::SESSION_ID, quote::code(id));
    }
    line + "."
}

fn write_requests(out: &mut String, session: &Session) {
    let mut next = 0;
    for turn in &session.turns {
        if turn.prompt > next {
            let _ = writeln!(out, "Requests {} to {} are left out.\n", next + 1, turn.prompt);
        }
        next = turn.prompt + 1;
        let limit = if turn.prompt == 0 { LONGEST_FIRST_PROMPT } else { LONGEST_PROMPT };
        let prompt = &session.prompts[turn.prompt];
        let text = quote::typed(&prompt.text, limit);
        let question = prompt.in_answer_to.iter().map(|it| quote::gist(it, LONGEST_PROMPT));
        let question: String = question.map(|it| format!(", in answer to “{it}”")).collect();
        if !text.is_empty() {
            let _ = writeln!(out, "Request {next}{question}:\n\n{text}");
        }
    }
    let _ = match session.taken_back {
        0 => Ok(()),
        1 => writeln!(out, "The user took back one request. It is left out, with its results."),
        count => writeln!(
            out,
            "The user took back {count} requests. They are left out, with their results."
        ),
    };
}

fn write_ending(out: &mut String, session: &Session) {
    let Some(last_turn) = session.turns.last() else { return };
    out.push_str(match last_turn.end {
        TurnEnd::Unanswered => {
            "The transcript ends before the agent answered the last request.\n\n"
        }
        TurnEnd::Working => "The transcript ends while the agent was still at work.\n\n",
        TurnEnd::Planned => "The agent proposed the plan below, and the transcript ends there.\n\n",
        TurnEnd::Interrupted => "The user interrupted the agent.\n\n",
        TurnEnd::Replied => "",
    });
    let mut answered = session.turns.iter().rev().filter(|turn| !turn.last_reply.is_empty());
    let last = answered.next();
    let earlier = last
        .filter(|last| last.last_reply.len() < TELLING_REPLY)
        .and_then(|_| answered.find(|turn| turn.last_reply.len() >= TELLING_REPLY));
    for turn in earlier.into_iter().chain(last) {
        let reply = quote::reply(&turn.last_reply, LONGEST_REPLY);
        if !reply.is_empty() {
            let _ =
                writeln!(out, "The agent's last words on request {}:\n\n{reply}", turn.prompt + 1);
        }
    }
    if !session.unfinished.is_empty() {
        out.push_str("Not ticked off on the agent's to-do list:\n\n");
    }
    for step in session.unfinished.iter().take(MOST_STEPS) {
        let _ = writeln!(out, "- {}", quote::gist(step, LONGEST_PROMPT));
    }
}

/// Under a heading for each day and speaker, which citations then show.
fn write_statements<'a>(out: &mut String, statements: impl Iterator<Item = &'a Statement<'a>>) {
    let group =
        |it: &Statement<'a>| (it.message.time.get(..10), it.message.speaker == Speaker::Agent);
    let mut statements: Vec<_> = statements.collect();
    statements.sort_by_key(|it| group(it));
    for same in statements.chunk_by(|a, b| group(a) == group(b)) {
        let (day, is_agent) = group(same[0]);
        let speaker = if is_agent { "the agent" } else { "the user" };
        let day = day.map(|day| format!(", {day}")).unwrap_or_default();
        let _ = writeln!(out, "\n### Said by {speaker}{day}\n");
        out.extend(same.iter().map(|it| sections::bullet(it.status, &it.text)));
    }
}

fn write_files(out: &mut String, paths: &[String]) {
    for path in paths.iter().take(MOST_FILES) {
        let _ = writeln!(out, "- {}", quote::code(path));
    }
    if paths.len() > MOST_FILES {
        let _ = writeln!(out, "- and {} more", paths.len() - MOST_FILES);
    }
}

/// Whether agents keep their plans in such a file.
fn is_plan_file(path: &str) -> bool {
    let is_one_of =
        |word: &str, known: &[&str]| known.iter().any(|it| word.eq_ignore_ascii_case(it));
    let is_in = |folders: &[&str]| path.split('/').any(|folder| is_one_of(folder, folders));
    let is_named =
        words(note_name(file_name(path))).any(|word| is_one_of(word, &["plan", "todo", "tasks"]));
    is_in(&[".ai"])
        || (is_note_name(path) && (is_named || is_in(&["plans", ".plans", ".planning"])))
}
