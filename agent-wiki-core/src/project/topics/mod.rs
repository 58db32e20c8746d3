//! Subjects that several notes share: few, and each with something to gather.

pub(crate) mod code;
mod members;
mod names;
mod subjects;

pub(crate) use names::{aliases, is_generic};
pub(crate) use subjects::{Key, Spelling};

use super::Project;
use super::links::roles;
use crate::model::{BlockId, EntryId, Kind, NoteId, Origin};
use crate::parallel;
use crate::text::fold::{fold, letters};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use subjects::{Sighting, Subjects};

/// The cap. A small project has at most one topic for each note.
pub(crate) const MOST_TOPICS: usize = 30;
/// With fewer notes than this, the indexes already gather all there is.
const FEWEST_NOTES: usize = 3;
/// From this many notes on, what most of them name is the project itself, and no topic in it.
const SIZEABLE: usize = 10;
/// A tag in the properties of a note with more entries than this does not describe each of them.
const FOCUSED_NOTE: usize = 8;

#[derive(Debug)]
pub(crate) struct Topic<'a> {
    pub(crate) key: Key,
    pub(crate) name: &'a str,
    pub(crate) spelling: Spelling,
    /// In order.
    pub(crate) entries: Vec<EntryId>,
    /// The first place at which each handwritten note names it, in order of path.
    pub(crate) mentions: Vec<Mention>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mention {
    pub(crate) note: NoteId,
    /// The block and the offset in its text. `None` in the properties.
    pub(crate) at: Option<(BlockId, usize)>,
}

/// The project's topics, in order of name.
pub(crate) fn find(project: &Project) -> Vec<Topic<'_>> {
    let note_count = project.notes.iter().filter(|note| note.origin == Origin::Stated).count();
    if note_count < FEWEST_NOTES {
        return Vec::new();
    }
    let subjects = Subjects::of(project);
    let mut topics = candidates(project, &subjects);
    topics.retain(|topic| note_count < SIZEABLE || 3 * topic.mentions.len() <= 2 * note_count);
    members::gather(project, &subjects, &mut topics);

    let mut ranked: Vec<_> =
        topics.into_iter().filter_map(|topic| Some((worth(project, &topic)?, topic))).collect();
    ranked.sort_by(|(a, one), (b, other)| (Reverse(a), &one.key).cmp(&(Reverse(b), &other.key)));
    let mut chosen: Vec<Topic<'_>> = Vec::new();
    for (_, topic) in ranked {
        if chosen.len() == MOST_TOPICS.min(note_count) {
            break;
        }
        if !chosen.iter().any(|better| repeats(&topic, better)) && !is_withheld(project, &topic) {
            chosen.push(topic);
        }
    }
    chosen.sort_by_cached_key(|topic| (fold(topic.name), topic.key.clone()));
    chosen
}

/// The subjects that two notes name, or that have a note with an alias, still without entries.
fn candidates<'a>(project: &'a Project, subjects: &Subjects<'a>) -> Vec<Topic<'a>> {
    project.links();
    let per_note = parallel::map(&project.notes, |id, note| {
        let is_own = note.origin == Origin::Stated && !roles::is_template(note);
        if is_own { subjects.in_note(id, note) } else { Vec::new() }
    });
    let (mut topics, mut positions) = (Vec::new(), FxHashMap::default());
    let mut add = |note, Sighting { key, name, spelling, at }: Sighting<'a>| {
        let position = *positions.entry(key).or_insert_with_key(|key| {
            let (entries, mentions) = (Vec::new(), Vec::new());
            topics.push(Topic { key: key.clone(), name, spelling, entries, mentions });
            topics.len() - 1
        });
        let topic = &mut topics[position];
        if spelling < topic.spelling {
            (topic.name, topic.spelling) = (name, spelling);
        }
        if topic.key != Key::Note(note) {
            topic.mentions.push(Mention { note, at });
        }
    };
    for (id, note) in project.notes.iter().enumerate() {
        if note.origin == Origin::Stated {
            add(
                id,
                Sighting {
                    key: Key::Note(id),
                    name: note.title(),
                    spelling: Spelling::Link,
                    at: None,
                },
            );
        }
    }
    for (id, sightings) in per_note.into_iter().enumerate() {
        sightings.into_iter().for_each(|sighting| add(id, sighting));
    }
    let project_key = Key::Name(letters(project.name()));
    let is_subject = parallel::map(&topics, |_, topic| match topic.key {
        Key::Note(id) => {
            let note = &project.notes[id];
            (!topic.mentions.is_empty() || aliases(note).next().is_some())
                && note.origin == Origin::Stated
                && !roles::is_front_page(project, note)
                && !roles::is_conventional(note)
                && !roles::is_dated(note)
                && !is_generic(note.name())
        }
        Key::Name(_) => {
            topic.mentions.len() > 1 && topic.key != project_key && !is_label(project, topic)
        }
    });
    topics.into_iter().zip(is_subject).filter_map(|(topic, keep)| keep.then_some(topic)).collect()
}

/// Whether it sorts notes, as `#status/open` and `#project/harbour` do.
fn is_label(project: &Project, topic: &Topic<'_>) -> bool {
    let (first, last) = topic.name.split_once('/').unwrap_or((topic.name, topic.name));
    topic.spelling != Spelling::Code
        && (is_generic(last)
            || matches!(first, "status" | "type")
            || letters(last) == letters(project.name()))
}

/// How much a page would gather, unless that is too little for one.
fn worth(project: &Project, topic: &Topic<'_>) -> Option<usize> {
    let entries = topic.entries.iter().map(|&id| &project.entries()[id]);
    let stated: Vec<_> = entries.filter(|entry| entry.origin == Origin::Stated).collect();
    let with_entries: BTreeSet<_> = stated.iter().map(|entry| entry.place.note).collect();
    let mut notes: BTreeSet<_> = topic.mentions.iter().map(|mention| mention.note).collect();
    notes.extend(&with_entries);
    let mut others = with_entries.len();
    if let Key::Note(own) = topic.key {
        notes.insert(own);
        others -= usize::from(with_entries.contains(&own));
    }
    let weighty = stated.iter().filter(|entry| entry.kind != Kind::Architecture).count();
    let is_widely_shared =
        notes.len() >= 3 && (topic.spelling != Spelling::Code || stated.len() >= 2);
    let is_much_discussed = with_entries.len() >= 2 && weighty >= 3;
    (others > 0 && (is_widely_shared || is_much_discussed)).then(|| {
        4 * with_entries.len()
            + 2 * weighty.min(20)
            + (stated.len() - weighty).min(10)
            + notes.len().min(10)
    })
}

/// Whether a better topic already shows all that this one has.
fn repeats(topic: &Topic<'_>, better: &Topic<'_>) -> bool {
    topic.spelling == Spelling::Code
        && topic.entries.iter().all(|entry| better.entries.binary_search(entry).is_ok())
}

fn is_withheld(project: &Project, topic: &Topic<'_>) -> bool {
    let Key::Name(name) = &topic.key else { return false };
    let mut paths = project.surroundings.withheld.iter();
    paths.any(|path| letters(crate::model::path::note_name(path.trim_end_matches('/'))) == *name)
}
