//! Which entries belong to which topic.

use super::subjects::{Key, Spelling, Subjects};
use super::{FOCUSED_NOTE, Topic, aliases, is_generic};
use crate::model::{Entry, NoteId};
use crate::parallel;
use crate::project::{Project, inbox};
use crate::statements;
use crate::vocabulary::{extend, words};
use rustc_hash::FxHashMap;

/// Gives each topic the entries that name it, and those of the notes that are about it.
pub(super) fn gather<'a>(project: &'a Project, subjects: &Subjects<'a>, topics: &mut [Topic<'a>]) {
    let entries = project.entries();
    let mut shown = inbox::shown_entries(project);
    // A diagram or a tree names nearly every topic, and cannot be quoted on one line.
    shown.retain(|&id| entries[id].verbatim.is_none());
    let positions: FxHashMap<_, _> = topics.iter().zip(0..).map(|(it, at)| (&it.key, at)).collect();
    let phrases = Phrases::of(project, topics);
    let mut entry_counts = vec![0; project.notes.len()];
    entries.iter().for_each(|entry| entry_counts[entry.place.note] += 1);
    let of_whole_note = whole_note_topics(topics, &entry_counts);

    let memberships = parallel::map_light(&shown, |_, &id| {
        let entry = &entries[id];
        let named =
            named_in(project, subjects, entry).filter_map(|key| positions.get(&key).copied());
        let mut found: Vec<usize> = named.chain(phrases.find(entry.text())).collect();
        found.extend(&of_whole_note[entry.place.note]);
        found.sort_unstable();
        found.dedup();
        found
    });
    for (id, found) in shown.into_iter().zip(memberships) {
        found.into_iter().for_each(|topic| topics[topic].entries.push(id));
    }
}

fn named_in<'a>(
    project: &'a Project,
    subjects: &Subjects<'a>,
    entry: &'a Entry,
) -> impl Iterator<Item = Key> {
    let block = project.notes[entry.place.note].block(entry.place.block);
    let marked = subjects.in_text(entry.place.note, block.id(), entry.text.inline());
    // One line of a paragraph may be an entry, which the tags of the other lines do not describe.
    let whole_block = (block.line() == entry.place.line
        && block.last_line() <= entry.place.end_line)
        .then_some(block);
    let tags = whole_block
        .into_iter()
        .flat_map(statements::tags)
        .filter_map(|tag| subjects.tag(tag, None));
    // Writers often leave out the backticks.
    let bare = entry.text().split(' ').filter(|word| !word.starts_with('`')).filter_map(|word| {
        let word = word.trim_matches(|c: char| !c.is_alphanumeric());
        subjects.code(word, None).filter(|_| word.contains(['_', '.']) || !word.contains('-'))
    });
    marked.chain(tags).chain(bare).map(|sighting| sighting.key)
}

/// For each note, the topics that it is about: its own name, and those in its properties.
fn whole_note_topics(topics: &[Topic<'_>], entry_counts: &[usize]) -> Vec<Vec<usize>> {
    let mut of_note = vec![Vec::new(); entry_counts.len()];
    for (position, topic) in topics.iter().enumerate() {
        if let Key::Note(own) = topic.key {
            of_note[own].push(position);
        }
        let is_focused = |note: &NoteId| entry_counts[*note] <= FOCUSED_NOTE;
        let in_properties = topic.mentions.iter().filter(|it| it.at.is_none()).map(|it| it.note);
        in_properties.filter(is_focused).for_each(|note| of_note[note].push(position));
    }
    of_note
}

/// The names of the topics that are words and not code, to be found in plain text.
#[derive(Default)]
struct Phrases<'a> {
    /// By the hash of the first words of a name: the topic, once the name is whole.
    starts: FxHashMap<u64, Option<usize>>,
    /// A one-word name must be capitalised to count: `Server` does, `server` does not.
    single_words: FxHashMap<&'a str, usize>,
}

impl<'a> Phrases<'a> {
    const LONGEST: usize = 6;

    fn of(project: &'a Project, topics: &[Topic<'a>]) -> Self {
        let mut phrases = Self::default();
        for (position, topic) in topics.iter().enumerate() {
            let names = match topic.key {
                Key::Note(id) => {
                    let note = &project.notes[id];
                    [note.name()].into_iter().chain(aliases(note)).collect()
                }
                Key::Name(_) if topic.spelling == Spelling::Code => Vec::new(),
                Key::Name(_) => vec![topic.name],
            };
            names.into_iter().filter(|it| !is_generic(it)).for_each(|it| phrases.add(it, position));
        }
        phrases
    }

    fn add(&mut self, name: &'a str, topic: usize) {
        if words(name).nth(1).is_none() {
            if !name.starts_with(char::is_lowercase) {
                self.single_words.entry(name).or_insert(topic);
            }
            return;
        }
        let mut hash = 0;
        for word in words(name) {
            hash = extend(hash, word.hash);
            self.starts.entry(hash).or_insert(None);
        }
        self.starts.entry(hash).or_insert(None).get_or_insert(topic);
    }

    fn find(&self, text: &str) -> Vec<usize> {
        let words: Vec<_> = words(text).collect();
        let from = |start: usize| {
            let longer = words[start..].iter().take(Self::LONGEST).scan(0, |hash, word| {
                *hash = extend(*hash, word.hash);
                self.starts.get(hash).copied()
            });
            let (before, rest) = text.split_at(words[start].start);
            let (word, after) = rest.split_at(words[start].end - words[start].start);
            let stands_alone = !before.ends_with(['-', '/']) && !after.starts_with(['-', '/']);
            longer.flatten().chain(self.single_words.get(word).copied().filter(|_| stands_alone))
        };
        (0..words.len()).flat_map(from).collect()
    }
}
