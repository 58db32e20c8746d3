//! Reads what a statement takes up or gives up: "Use Redis for sessions", "Dropped Redis".

use super::terms::term;
use crate::model::{BlockId, NoteId};
use crate::statements::{Statement, Topic};
use crate::text::head;
use crate::vocabulary::{Certainty, Class, Vocabulary};
use jiff::civil::Date;

/// In bytes: a choice stands in a statement's first words.
const REACH: usize = 200;
/// A thing of more words is a phrase, and no name.
const LONGEST_THING: usize = 3;

/// A thing that is taken up or left, and what for, as terms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Choice {
    pub(super) thing: Vec<u32>,
    pub(super) purpose: Vec<u32>,
}

/// A block that says that a thing was given up.
#[derive(Clone, Debug)]
pub(super) struct Drop {
    pub(super) choice: Choice,
    pub(super) note: NoteId,
    pub(super) block: BlockId,
    pub(super) date: Option<Date>,
    /// Whether it tells of a deed, and does not merely order one.
    pub(super) is_done: bool,
    /// Whether the thing is capitalised or code, and so no common word.
    pub(super) is_name: bool,
    /// Whether an earlier decision took the thing up.
    pub(super) ends_decision: bool,
}

pub(super) fn stated_by(it: &Statement<'_, '_>) -> Option<Drop> {
    let is_meant = it.says(Class::DROPS | Class::LEAVES)
        && it.task() != Some(' ')
        && it.frame.topic != Topic::Background;
    let text =
        is_meant.then(|| head(it.record().map_or(it.text, |it| it.title.name).as_str(), REACH))?;
    let vocabulary = it.source.vocabulary;
    let mut verbs = vocabulary.claims(text, Class::DROPS | Class::LEAVES);
    let (verb, _) = verbs.find(|(verb, certainty)| {
        *certainty == Certainty::Asserted && (verb.range.start == 0 || verb.follows_break)
    })?;
    let rest = &text[verb.range.end..];
    let (choice, successor) = choice(rest, vocabulary).filter(|_| rest.starts_with(' '))?;
    let is_done = crate::text::fold::words(&text[verb.range])
        .any(|word| vocabulary.is_past_tense(word) || vocabulary.whole(word).has(Class::NEGATION));
    let is_name = rest
        .split(' ')
        .take(3)
        .any(|word| word.starts_with(|c: char| c.is_uppercase() || c == '`'));
    let date = it.written(it.record().map_or(&Default::default(), |it| &it.fields));
    let drop = Drop {
        choice,
        note: 0,
        block: it.block.id(),
        date,
        is_done,
        is_name,
        ends_decision: false,
    };
    (successor.is_some() || verb.class.has(Class::DROPS)).then_some(drop)
}

/// `Redis for sessions` or `MySQL to SQLite`, up to the end of the clause, and any successor.
fn choice(text: &str, vocabulary: &Vocabulary) -> Option<(Choice, Option<Choice>)> {
    let ends = Class::CONTRAST | Class::VERSUS;
    let (mut parts, mut at) = ([Vec::new(), Vec::new(), Vec::new()], 0);
    for (index, word) in vocabulary
        .terms(text, ends | Class::PURPOSE | Class::IN_EXCHANGE | Class::SILENT)
        .enumerate()
    {
        match word.class {
            class if class.has(ends) || (word.follows_break && index > 0) => break,
            class if class.has(Class::PURPOSE) => at = 2,
            class if class.has(Class::IN_EXCHANGE) && at == 0 => at = 1,
            class if class.has(Class::SILENT) => {}
            _ => parts[at].push(term(&text[word.range])),
        }
    }
    let [thing, successor, purpose] = parts;
    let successor =
        (!successor.is_empty()).then(|| Choice { thing: successor, purpose: purpose.clone() });
    (1..=LONGEST_THING).contains(&thing.len()).then_some((Choice { thing, purpose }, successor))
}

/// What a decision takes up.
pub(super) fn adopted(text: &str, vocabulary: &Vocabulary) -> Option<Choice> {
    let verb = vocabulary.opening(text, Class::ADOPTS | Class::LEAVES)?;
    let (choice, successor) = choice(head(&text[verb.range.end..], REACH), vocabulary)?;
    if verb.class.has(Class::ADOPTS) { Some(choice) } else { successor }
}
