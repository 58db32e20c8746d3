//! "Switch from MySQL to SQLite" retires the earlier "Use MySQL", though it names no record.

use super::Ledger;
use crate::extract::Found;
use crate::model::{EntryId, Kind, Status};
use crate::text::fold::letters;
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary};
use rustc_hash::FxHashMap;

/// In bytes: a choice stands in a decision's first words.
const REACH: usize = 160;

/// What a decision's first clause takes up or leaves, and what for.
struct Choice {
    thing: String,
    purpose: String,
}

pub(super) fn apply(ledger: &mut Ledger, vocabulary: &Vocabulary) {
    let switches = choices(ledger, |text| Some(exchanged(text, vocabulary)?.0));
    if switches.is_empty() {
        return;
    }
    // Where two decisions take up one thing, only its purpose tells them apart.
    let mut adopters = FxHashMap::default();
    for (id, Choice { thing, purpose }) in choices(ledger, |text| adopted(text, vocabulary)) {
        for key in [(thing.clone(), String::new()), (thing, purpose)] {
            let only = adopters.entry(key).or_insert(Some(id));
            *only = only.filter(|&other| other == id);
        }
    }
    for (new, Choice { thing, purpose }) in switches {
        let Some(&Some(old)) = adopters.get(&(thing, purpose)) else { continue };
        if is_later(&ledger.found[new], &ledger.found[old])
            && ledger.retire(old, Status::Superseded, new)
        {
            ledger.retirements.push((old, new));
        }
    }
}

/// Of the decisions in force.
fn choices(ledger: &Ledger, read: impl Fn(&str) -> Option<Choice>) -> Vec<(EntryId, Choice)> {
    let current = (0..ledger.found.len()).filter(|&id| {
        let entry = ledger.entry(id);
        ledger.listed_as[id] == id
            && (entry.kind, entry.status) == (Kind::Decision, Some(Status::Active))
    });
    let read = current.filter_map(|id| Some((id, read(ledger.entry(id).text())?)));
    read.filter(|(_, choice)| !choice.thing.is_empty()).collect()
}

/// A log may run either way, so only dates and numbers give an order.
fn is_later(new: &Found, old: &Found) -> bool {
    match (new.entry.date.zip(old.entry.date), new.ident.as_ref().zip(old.ident.as_ref())) {
        (Some((new, old)), _) if new != old => new > old,
        (_, Some((new, old))) => new.series == old.series && new.number > old.number,
        _ => false,
    }
}

fn adopted(text: &str, vocabulary: &Vocabulary) -> Option<Choice> {
    let Some(clause) = after(Class::ADOPTS, text, vocabulary) else {
        return Some(exchanged(text, vocabulary)?.1);
    };
    let (thing, purpose) = split(clause, vocabulary);
    Some(Choice { thing: letters(thing), purpose })
}

/// What is left, and what takes its place.
fn exchanged(text: &str, vocabulary: &Vocabulary) -> Option<(Choice, Choice)> {
    let (change, purpose) = split(after(Class::LEAVES, text, vocabulary)?, vocabulary);
    let joint = vocabulary.find(change, Class::IN_EXCHANGE)?.range;
    let choice = |thing| Choice { thing: letters(thing), purpose: purpose.clone() };
    Some((choice(&change[..joint.start]), choice(&change[joint.end..])))
}

/// The rest of the clause that opens with a phrase of the class.
fn after<'a>(class: Class, text: &'a str, vocabulary: &Vocabulary) -> Option<&'a str> {
    let text = head(text, REACH);
    let rest = &text[vocabulary.opening(text, class)?.range.end..];
    let ends =
        [". ", ", ", "; ", ": ", " (", " —", " –", " - "].iter().filter_map(|it| rest.find(it));
    let reason = vocabulary.find(rest, Class::CONTRAST | Class::VERSUS).map(|it| it.range.start);
    Some(&rest[..ends.chain(reason).min().unwrap_or(rest.len())])
}

/// `MySQL for the readings` as its two parts.
fn split<'a>(clause: &'a str, vocabulary: &Vocabulary) -> (&'a str, String) {
    vocabulary.find(clause, Class::PURPOSE).map_or((clause, String::new()), |it| {
        (&clause[..it.range.start], letters(&clause[it.range.end..]))
    })
}
