//! Finds the entries of one message, by the rules for notes. A message is laid out more loosely.

use super::{quote, said};
use crate::model::{Entry, Kind, Rich, Status};
use crate::note::{Block, Note};
use crate::standing::{Found, entries_of_loose_note};
use crate::statements::Extent;
use crate::text::fold::words;
use crate::vocabulary::{Class, Vocabulary};

const LONGEST_LABEL: usize = 32;

/// The message as a note, and its entries.
pub(super) fn entries(message: &str, vocabulary: &Vocabulary) -> Option<(Note, Vec<Entry>)> {
    let note = said::note(&as_note(&said::text(message)))?;
    let found = entries_of_loose_note(&note, vocabulary).into_iter();
    let entries = found.filter_map(|found| adjust(found, &note)).collect();
    Some((note, entries))
}

/// Whether the next thing after an entry is a heading such as "The fix".
pub(super) fn is_followed_by_fix(note: &Note, entry: &Entry, vocabulary: &Vocabulary) -> bool {
    let mut later = note.blocks().skip(entry.place.block as usize);
    let next = later.find(|block| block.line() > entry.place.end_line);
    next.is_some_and(|block| vocabulary.whole(block.text()).has(Class::FIX))
}

/// Gives each labelled line a paragraph of its own, and unwraps a recap in tags or in a fence.
fn as_note(message: &str) -> String {
    let mut note = String::with_capacity(message.len() + 64);
    let (mut in_code, mut in_recap) = (false, false);
    for line in message.lines() {
        let sign = line.trim();
        if quote::is_fence(line) {
            let opens_recap = !in_code && !in_recap && sign.ends_with("recap");
            if std::mem::replace(&mut in_recap, opens_recap) || opens_recap {
                note.push('\n');
                continue;
            }
            in_code = !in_code;
        } else if !in_code && sign.starts_with('<') && sign.ends_with("recap>") {
            note.push('\n');
            continue;
        }
        match label(line).filter(|_| !in_code) {
            // The rules read "Open:" as a status, but in a recap it means "Open threads:".
            Some(label)
                if label
                    .trim_start_matches(['-', '*', ' '])
                    .trim_end_matches('*')
                    .eq_ignore_ascii_case("open") =>
            {
                let word_end = label.trim_end_matches('*').len();
                let thread = if line.trim_end_matches(['*', ' ']).ends_with(':') {
                    " threads"
                } else {
                    " thread"
                };
                note.extend(["\n", &line[..word_end], thread, &line[word_end..]]);
            }
            Some(_) if !line.starts_with("- ") && !line.starts_with("* ") => {
                note.extend(["\n", line])
            }
            _ => note.push_str(line),
        }
        note.push('\n');
    }
    note
}

/// What stands before the colon of a line such as `Decision: …` or `- **Open:** …`.
fn label(line: &str) -> Option<&str> {
    let (label, rest) = line.split_once(':')?;
    let is_word = |c: char| c.is_alphabetic() || "*- ".contains(c);
    let is_label =
        label.len() <= LONGEST_LABEL && label.chars().all(is_word) && !label.starts_with(' ');
    (is_label && (rest.is_empty() || rest.starts_with([' ', '*']))).then_some(label)
}

fn adjust(found: Found, note: &Note) -> Option<Entry> {
    let mut entry = found.entry;
    // An entry for a whole note starts with the note's title, which here is a made-up name.
    if found.extent == Extent::Note && note.title_block.is_none() {
        let rest = entry.text().strip_prefix(note.name()).unwrap_or(entry.text());
        let rest = rest.trim_start_matches(['.', ':', ' ']);
        if entry.kind == Kind::Bug || rest.is_empty() {
            return None;
        }
        entry.text = Rich::from(entry.text.inline().after(entry.text().len() - rest.len()));
    }
    if entry.kind == Kind::Bug && is_reported_with_its_fix(note.block(entry.place.block)) {
        entry.status = Some(Status::Resolved);
    }
    Some(entry)
}

/// Agents describe a bug and say in the same breath "I fixed that".
fn is_reported_with_its_fix(block: Block) -> bool {
    let mut before = "";
    words(block.text()).any(|word| {
        let subject = std::mem::replace(&mut before, word);
        word == "fixed" && ["I", "ve", "also"].contains(&subject)
    })
}
