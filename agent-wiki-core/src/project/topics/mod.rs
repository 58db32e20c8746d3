//! Chooses the subjects that get a topic page: those that several notes say enough about.

pub(crate) mod code;
mod members;
mod names;
mod subjects;

pub(crate) use names::{aliases, is_generic};
pub(crate) use subjects::{Key, Spelling};

use super::Project;
use super::parts;
use crate::model::{BlockId, EntryId, NoteId, Origin, path};
use crate::parallel;
use crate::text::fold::{fold, letters};
use rustc_hash::{FxHashMap, FxHashSet};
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
    drop_withheld(project, &mut topics);
    members::gather(project, &subjects, &mut topics);

    let mut ranked: Vec<_> =
        topics.into_iter().filter_map(|topic| Some((worth(project, &topic)?, topic))).collect();
    ranked.sort_by(|(a, one), (b, other)| (Reverse(a), &one.key).cmp(&(Reverse(b), &other.key)));
    let mut chosen: Vec<Topic<'_>> = Vec::new();
    for (_, topic) in ranked {
        if chosen.len() == MOST_TOPICS.min(note_count) {
            break;
        }
        if !chosen.iter().any(|better| repeats(&topic, better)) {
            chosen.push(topic);
        }
    }
    chosen.sort_by_cached_key(|topic| (fold(topic.name), topic.key.clone()));
    chosen
}

/// The subjects that two notes name, or that have a note with an alias, still without entries.
fn candidates<'a>(project: &'a Project, subjects: &Subjects<'a>) -> Vec<Topic<'a>> {
    let per_note = parallel::map(&project.notes, |id, note| {
        if parts::is_own(project, id) { subjects.in_note(id, note) } else { Vec::new() }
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
    let project_name = names::stem(project.name());
    let is_subject = parallel::map_light(&topics, |_, topic| match topic.key {
        Key::Note(id) => {
            let note = &project.notes[id];
            (!topic.mentions.is_empty() || aliases(note).next().is_some())
                && parts::is_own(project, id)
                && !parts::is_front_page(project, note)
                && !parts::is_conventional(note)
                && !parts::is_dated(note)
                && !is_generic(note.name())
        }
        Key::Name(ref name) => {
            topic.mentions.len() > 1
                && *name != project_name
                && !names::is_common_code(name)
                && !is_label(project, topic)
        }
    });
    topics.into_iter().zip(is_subject).filter_map(|(topic, keep)| keep.then_some(topic)).collect()
}

/// Whether it sorts notes, as `#status/open`, `#project/harbour` and `#runbook` in `Runbooks/` do.
fn is_label(project: &Project, topic: &Topic<'_>) -> bool {
    let (first, last) = topic.name.split_once('/').unwrap_or((topic.name, topic.name));
    let is_in_its_folder = |mention: &Mention| {
        let folder = path::file_name(path::folder(project.notes[mention.note].path()));
        letters(folder).starts_with(&letters(last))
    };
    topic.spelling != Spelling::Code
        && (is_generic(last)
            || matches!(first, "status" | "type")
            || letters(last) == letters(project.name())
            || (topic.spelling == Spelling::Tag && topic.mentions.iter().all(is_in_its_folder)))
}

/// How much a page would gather, unless that is too little for one. A note's own entries and
/// captured ones earn it nothing.
fn worth(project: &Project, topic: &Topic<'_>) -> Option<usize> {
    let mut entries: Vec<_> = topic.entries.iter().map(|&id| &project.entries()[id]).collect();
    entries.retain(|it| it.origin == Origin::Stated && topic.key != Key::Note(it.place.note));
    let events = entries.iter().filter(|it| it.status.is_some()).count();
    let mut notes: BTreeSet<_> = entries.iter().map(|entry| entry.place.note).collect();
    let with_entries = notes.len();
    notes.extend(topic.mentions.iter().map(|mention| mention.note));
    let sharing = notes.len() + usize::from(matches!(topic.key, Key::Note(_)));

    let has_substance = match topic.spelling {
        Spelling::Code => with_entries >= 2 && (events > 0 || entries.len() >= 4),
        Spelling::Link | Spelling::Tag => events > 0 || with_entries >= 2,
    };
    let is_shared = sharing >= 3 || (with_entries >= 2 && events >= 3);
    let worth = 4 * with_entries + 2 * events.min(20) + entries.len().min(10) + sharing.min(10);
    (has_substance && is_shared).then_some(worth)
}

/// Whether a better topic already shows all that this one has.
fn repeats(topic: &Topic<'_>, better: &Topic<'_>) -> bool {
    topic.spelling == Spelling::Code
        && topic.entries.iter().all(|entry| better.entries.binary_search(entry).is_ok())
}

/// Takes out the subjects that are named like a private or excluded file.
fn drop_withheld(project: &Project, topics: &mut Vec<Topic<'_>>) {
    if project.surroundings.withheld.is_empty() {
        return;
    }
    let name = |path: &String| letters(path::note_name(path));
    let withheld: FxHashSet<_> = project.surroundings.withheld.iter().map(name).collect();
    let is_withheld = |it: &Topic<'_>| withheld.contains(&letters(path::note_name(it.name)));
    topics.retain(|topic| matches!(topic.key, Key::Note(_)) || !is_withheld(topic));
}
