//! "Dropped Redis" and "Switch from Redis to Postgres" retire the earlier "Use Redis", though they
//! name no record, and take what was written about Redis with it.

use super::Corpus;
use super::evidence::term;
use super::ledger::Ledger;
use super::notes::NoteStanding;
use super::reading::Reading;
use crate::model::{BlockId, EntryId, Kind, NoteId, Origin, Status};
use crate::statements::{Statement, Topic};
use crate::text::head;
use crate::vocabulary::{Certainty, Class, Vocabulary};
use jiff::civil::Date;
use rustc_hash::FxHashMap;

/// In bytes: a choice stands in a statement's first words.
const REACH: usize = 200;
/// A thing of more words is a phrase, and no name.
const LONGEST_THING: usize = 3;

/// A thing that is taken up or left, and what for, as terms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Choice {
    thing: Vec<u32>,
    purpose: Vec<u32>,
}

/// A block that says that a thing was given up.
#[derive(Clone, Debug)]
pub(super) struct Drop {
    choice: Choice,
    pub(super) note: NoteId,
    pub(super) block: BlockId,
    pub(super) date: Option<Date>,
    /// Whether it tells of a deed, and does not merely order one.
    is_done: bool,
    /// Whether the thing is capitalised or code, and so no common word.
    is_name: bool,
    /// Whether an earlier decision took the thing up.
    pub(super) ends_decision: bool,
}

#[derive(Debug)]
pub(super) struct Drops {
    all: Vec<Drop>,
    /// By the first term of its thing, the latest that leaves a thing for every purpose.
    by_term: FxHashMap<u32, usize>,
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
fn adopted(text: &str, vocabulary: &Vocabulary) -> Option<Choice> {
    let verb = vocabulary.opening(text, Class::ADOPTS | Class::LEAVES)?;
    let (choice, successor) = choice(head(&text[verb.range.end..], REACH), vocabulary)?;
    if verb.class.has(Class::ADOPTS) { Some(choice) } else { successor }
}

impl Drops {
    pub(super) fn gather(
        corpus: Corpus<'_>,
        readings: &[Reading],
        notes: &[NoteStanding],
        ledger: &mut Ledger,
    ) -> Self {
        let mut all = Vec::new();
        for (note, reading) in
            readings.iter().enumerate().filter(|it| corpus.notes[it.0].origin == Origin::Stated)
        {
            for drop in
                reading.drops.iter().filter(|it| reading.facts[it.block as usize].mark.is_none())
            {
                let owner = reading.facts[drop.block as usize]
                    .owner
                    .map(|it| reading.first_entry + it as usize);
                let decision = owner.filter(|&it| ledger.entry(it).kind == Kind::Decision);
                if decision
                    .map_or(drop.is_done, |it| ledger.entry(it).status == Some(Status::Active))
                {
                    all.push((Drop { note, ..drop.clone() }, decision));
                }
            }
        }
        if !all.is_empty() {
            retire_adopters(&mut all, corpus, ledger);
        }
        let mut all: Vec<_> = all.into_iter().map(|(drop, _)| drop).collect();
        all.retain(|it| it.ends_decision || (it.is_name && it.choice.purpose.is_empty()));
        all.iter_mut().for_each(|it| it.date = it.date.or(notes[it.note].validity.date));
        all.sort_by_key(|it| (it.ends_decision, it.date));
        let by_term = all.iter().enumerate().map(|(at, it)| (it.choice.thing[0], at)).collect();
        Self { all, by_term }
    }

    /// A drop of something that these terms name.
    pub(super) fn named_by(&self, terms: &[u32]) -> Option<&Drop> {
        let drops = terms.iter().filter_map(|term| Some(&self.all[*self.by_term.get(term)?]));
        drops
            .filter(|it| it.choice.thing.iter().all(|term| terms.contains(term)))
            .max_by_key(|it| it.ends_decision)
    }
}

fn retire_adopters(drops: &mut [(Drop, Option<EntryId>)], corpus: Corpus<'_>, ledger: &mut Ledger) {
    // Where two decisions take up one thing, only its purpose tells them apart.
    let mut adopters = FxHashMap::default();
    for id in ledger.listed(Status::Active) {
        let Some(choice) = adopted(ledger.entry(id).text(), corpus.vocabulary) else { continue };
        for key in [Choice { purpose: Vec::new(), ..choice.clone() }, choice] {
            let only = adopters.entry(key).or_insert(Some(id));
            *only = only.filter(|&other| other == id);
        }
    }
    for (drop, decision) in drops {
        let Some(&Some(old)) = adopters.get(&drop.choice).filter(|it| **it != *decision) else {
            continue;
        };
        // A log may run either way, so only dates and numbers give an order.
        let numbers = decision
            .and_then(|it| ledger.found[it].ident.as_ref())
            .zip(ledger.found[old].ident.as_ref());
        let is_later = match (drop.date.zip(ledger.entry(old).date), numbers) {
            (Some((new, old)), _) if new != old => Some(new > old),
            (_, Some((new, old))) if new.series == old.series => Some(new.number > old.number),
            _ => None,
        };
        // What was done came after the decision to use the thing, but that is too little to retire it.
        drop.ends_decision = is_later.unwrap_or(drop.is_done);
        if is_later == Some(true) {
            let note = &corpus.notes[drop.note];
            match *decision {
                Some(new) => ledger.replace(old, Status::Superseded, ledger.main(new)),
                None => ledger.retire(
                    old,
                    Status::Superseded,
                    (note.place(drop.note, note.block(drop.block)), note.origin),
                ),
            }
        }
    }
}
