//! What an entry claims, split into a subject and what is said of it.

use super::Disagreement;
use super::tokens::{Token, tokens, unit};
use crate::model::{Entry, Kind};
use crate::text::dates::first_date;
use crate::text::fold::fold;
use crate::text::sentences::sentence_ends;
use crate::vocabulary::{Class, Vocabulary};
use std::hash::{DefaultHasher, Hash, Hasher};

const MOST_SENTENCES: usize = 3;
const MOST_TOKENS: usize = 24;
/// A later sentence leans on the first for its subject, unless it has this many words of its own.
const STANDS_ALONE: usize = 4;

/// What follows these gives a reason, which two opposite claims will not share.
const REASONS: &[&str] =
    &[" because ", ", since ", ", so ", " so that ", ", as ", "; ", ", which "];
/// A number after these names a thing, and measures nothing.
const COUNTED: &[&str] = &[
    "#",
    "§",
    "adr",
    "batch",
    "bug",
    "chapter",
    "day",
    "decision",
    "figure",
    "group",
    "issue",
    "item",
    "layer",
    "level",
    "line",
    "milestone",
    "option",
    "part",
    "pass",
    "phase",
    "pr",
    "rfc",
    "round",
    "rule",
    "section",
    "session",
    "sprint",
    "stage",
    "step",
    "table",
    "task",
    "tier",
    "week",
];
/// In a sentence that opens so, a bare number such as that of `Node 20` leaves room for no other.
const EXCLUSIVE: &[&str] = &["use", "pin", "require", "target", "run", "listen"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Claim {
    pub(super) subject: u64,
    pub(super) says: u64,
    pub(super) over: Disagreement,
}

pub(super) fn of(entry: &Entry) -> Vec<Claim> {
    let text = fold(entry.text());
    let ends = sentence_ends(&text).chain([text.len()]).take(MOST_SENTENCES);
    let (mut claims, mut start) = (Vec::new(), 0);
    for end in ends {
        let sentence = without_reason(&text[start..end]);
        let least_words = if start == 0 { 2 } else { STANDS_ALONE };
        // A later `Name: value` is a field of the first sentence's subject.
        let is_field =
            start > 0 && (entry.kind != Kind::Decision || sentence.contains([':', '：']));
        if !is_field && !sentence.ends_with(['?', '？']) {
            claims.extend(stance(sentence, least_words));
            values(sentence, least_words - 1, &mut claims);
        }
        start = end;
    }
    claims
}

fn without_reason(sentence: &str) -> &str {
    let reason = REASONS.iter().filter_map(|reason| sentence.find(reason)).min();
    &sentence[..reason.unwrap_or(sentence.len())]
}

/// The sentence without its negation, and whether it had one.
fn stance(sentence: &str, least_words: usize) -> Option<Claim> {
    let negation = Vocabulary::built_in().find(sentence, Class::NEGATION).map(|term| term.range);
    let negation =
        negation.or_else(|| sentence.find("no longer").map(|at| at..at + "no longer".len()));
    let (before, after) = match &negation {
        Some(range) => (&sentence[..range.start], &sentence[range.end..]),
        None => (sentence, ""),
    };
    let words = tokens(before).chain(tokens(after)).filter(|token| !token.is_filler());
    let subject = subject(Disagreement::Negation as u8, words, least_words)?;
    Some(Claim { subject, says: u64::from(negation.is_some()), over: Disagreement::Negation })
}

/// For each value in the sentence, the rest of the sentence and that value.
fn values(sentence: &str, least_words: usize, claims: &mut Vec<Claim>) {
    let tokens: Vec<_> = tokens(sentence).take(MOST_TOKENS + 1).collect();
    if tokens.len() > MOST_TOKENS {
        return;
    }
    for at in (1..tokens.len()).filter(|&at| is_value(&tokens, at)) {
        if first_date(sentence).is_some() {
            return;
        }
        let unit = tokens.get(at + 1).and_then(|next| unit(next.stem()));
        let (measure, size) = unit.unwrap_or(("", 1.0));
        let rest = tokens[..at].iter().chain(&tokens[at + 1 + usize::from(unit.is_some())..]);
        let words = rest.copied().filter(|it| !it.is_filler() && !it.is_tie() && it.text != "set");
        let says = match tokens[at].is_number.then(|| tokens[at].number()).flatten() {
            Some(number) => (number * size).to_bits(),
            None => hash(tokens[at].text),
        };
        let subject = subject((Disagreement::Value as u8, measure), words, least_words);
        claims.extend(subject.map(|subject| Claim { subject, says, over: Disagreement::Value }));
    }
}

fn is_value(tokens: &[Token<'_>], at: usize) -> bool {
    let (previous, next) = (tokens[at - 1], tokens.get(at + 1));
    if !tokens[at].is_number {
        let sets = |it: &Token<'_>| matches!(it.stem(), "set" | "default" | "=");
        let is_flag = matches!(tokens[at].text, "true" | "false");
        return next.is_none() && previous.is_tie() && (is_flag || tokens[..at].iter().any(sets));
    }
    let verb = tokens.iter().find(|token| !token.is_filler());
    !COUNTED.contains(&previous.text)
        && !previous.is_number
        && (previous.is_tie()
            || previous.text == "port"
            || next.is_some_and(|next| unit(next.stem()).is_some() || counts(*next))
            || verb.is_some_and(|verb| EXCLUSIVE.contains(&verb.stem())))
}

/// Whether a number before this word is an amount of it: `3 retries`, `80 %`, `6 小时`.
fn counts(word: Token<'_>) -> bool {
    word.stem() != word.text || matches!(word.text, "%" | "px") || !word.text.is_ascii()
}

/// `None` where the words are too few to name a subject.
fn subject<'a>(
    seed: impl Hash,
    words: impl Iterator<Item = Token<'a>>,
    least_words: usize,
) -> Option<u64> {
    let (mut hasher, mut weight) = (DefaultHasher::new(), 0);
    seed.hash(&mut hasher);
    for word in words {
        // Nothing parts the words, since a negation cut out of Chinese text leaves no space.
        hasher.write(word.stem().as_bytes());
        weight += if word.is_number { 0 } else { word.weight() };
    }
    (weight >= least_words).then(|| hasher.finish())
}

fn hash(word: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    word.hash(&mut hasher);
    hasher.finish()
}
