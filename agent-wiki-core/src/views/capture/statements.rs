//! The decisions, bugs and open threads that a conversation states, found by the rules for notes.

use super::{chat, quote};
use crate::import::transcript::{Message, Session, Speaker};
use crate::model::config::Config;
use crate::model::{Entry, Kind, Status};
use crate::text::fold::{letters, words};
use crate::vocabulary::Vocabulary;
use rustc_hash::FxHashMap;

pub(super) const KINDS: [Kind; 3] = [Kind::Decision, Kind::Bug, Kind::Question];
/// A note holds no more. The earliest stay, so that capturing again loses none.
const MOST_STATEMENTS: usize = 1000;
/// A shorter text may stand in what the agent was told by chance.
const SHORTEST_ECHO: usize = 12;

pub(super) struct Statement<'a> {
    pub(super) kind: Kind,
    pub(super) status: Option<Status>,
    /// Escaped Markdown, on one line.
    pub(super) text: String,
    pub(super) message: &'a Message,
    /// Whether it is a bug that was open when it was stated, and that the agent then worked on.
    pub(super) is_overtaken: bool,
}

/// In the order in which they were first made. Of a repeated one, the last status counts.
pub(super) fn find<'a>(session: &'a Session, config: &Config) -> Vec<Statement<'a>> {
    let vocabulary = Vocabulary::configured(config);
    let fed_back: String = session.fed_back.iter().map(|text| letters(text)).collect();
    let mut statements: Vec<Statement> = Vec::new();
    let mut places = FxHashMap::default();
    for message in &session.messages {
        let Some((note, entries)) = chat::entries(&message.text, &vocabulary) else { continue };
        let has_edits = session.prompts.get(message.prompt).is_some_and(|it| it.last_edit > 0);
        let reports_fix =
            |bug: &Entry| has_edits && chat::is_followed_by_fix(&note, bug, &vocabulary);
        for entry in entries {
            if !KINDS.contains(&entry.kind) {
                continue;
            }
            let key = letters(entry.text());
            let is_open_bug = entry.kind == Kind::Bug && !entry.is_dead();
            let is_overtaken =
                is_open_bug && (was_worked_on(message, session) || reports_fix(&entry));
            if let Some(&place) = places.get(&(entry.kind, key.clone())) {
                let earlier: &mut Statement = &mut statements[place];
                (earlier.status, earlier.is_overtaken) = (entry.status, is_overtaken);
                continue;
            }
            if statements.len() == MOST_STATEMENTS {
                continue;
            }
            // An entry that the agent repeats from its briefing is news only if it is now dead.
            let may_be_echo = message.speaker == Speaker::Agent && !entry.is_dead();
            if may_be_echo && key.len() >= SHORTEST_ECHO && fed_back.contains(&key) {
                continue;
            }
            places.insert((entry.kind, key), statements.len());
            let text = quote::line(&note, entry.text.inline());
            statements.push(Statement {
                kind: entry.kind,
                status: entry.status,
                text,
                message,
                is_overtaken,
            });
        }
    }
    statements
}

/// Whether files changed later in the message's turn, or in a next turn that asks for a fix.
fn was_worked_on(message: &Message, session: &Session) -> bool {
    let is_fix =
        |word: &str| ["fix", "address", "resolve"].iter().any(|fix| word.eq_ignore_ascii_case(fix));
    let mut turns = session.prompts.iter().skip(message.prompt);
    turns.next().is_some_and(|turn| turn.last_edit > message.event)
        || turns
            .next()
            .is_some_and(|next| next.last_edit > 0 && words(&next.text).take(40).any(is_fix))
}
