//! One line for each turn of a session: when it began, what it changed and how it ended.

use super::quote;
use crate::import::transcript::{Session, Turn, TurnEnd, paths};
use std::fmt::Write;

const FIRST_LINES: usize = 20;
const LAST_LINES: usize = 10;
const LONGEST_REQUEST: usize = 70;
const LONGEST_REPLY: usize = 300;
const MOST_FILES: usize = 4;

pub(super) fn write(out: &mut String, session: &Session) {
    let turns = &session.turns;
    let is_shown = |index: usize| index < FIRST_LINES || index + LAST_LINES >= turns.len();
    let mut day = session.started.as_deref().and_then(|time| time.get(..10));
    let mut next_prompt = 0;
    for (_, turn) in turns.iter().enumerate().filter(|(index, _)| is_shown(*index)) {
        if turn.prompt > next_prompt {
            let _ =
                writeln!(out, "- Requests {} to {} are left out.", next_prompt + 1, turn.prompt);
        }
        next_prompt = turn.prompt + 1;
        let prompt = &session.prompts[turn.prompt];
        let time = &prompt.time;
        out.push_str("- ");
        if let Some(new_day) = time.get(..10).filter(|today| Some(*today) != day) {
            let _ = write!(out, "{new_day} ");
            day = Some(new_day);
        }
        if let Some(clock) = clock(time) {
            let _ = write!(out, "{clock} ");
        }
        let _ = write!(out, "Request {next_prompt}");
        let request = quote::title(&prompt.text, LONGEST_REQUEST);
        if !request.is_empty() {
            let _ = write!(out, ", “{request}”");
        }
        let _ = writeln!(out, ".{}{}", changes(turn, session), outcome(turn));
    }
}

/// The hour and minute of a timestamp.
pub(super) fn clock(time: &str) -> Option<&str> {
    time.get(11..16).filter(|clock| clock.bytes().all(|byte| byte.is_ascii_digit() || byte == b':'))
}

fn changes(turn: &Turn, session: &Session) -> String {
    let shown = |path: &String| quote::code(&paths::shown(path, session.cwd.as_deref()));
    let names = turn.files.iter().take(MOST_FILES).map(shown).collect::<Vec<_>>().join(", ");
    match turn.files.len() {
        0 => String::new(),
        1..=MOST_FILES => format!(" Changed {names}."),
        count => format!(" Changed {names} and {} more.", count - MOST_FILES),
    }
}

fn outcome(turn: &Turn) -> String {
    match turn.end {
        TurnEnd::Unanswered | TurnEnd::Working => String::new(),
        TurnEnd::Planned => " The agent proposed a plan.".to_owned(),
        TurnEnd::Interrupted => " The user interrupted it.".to_owned(),
        TurnEnd::Replied => match quote::gist(&turn.last_reply, LONGEST_REPLY).as_str() {
            "" => String::new(),
            gist => format!(" The agent: “{gist}”"),
        },
    }
}
