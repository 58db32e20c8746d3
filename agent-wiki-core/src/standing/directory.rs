//! Looks up the entry that a name, a link, a date or a title points at. Where two fit, none does.

use super::mentions::Pointer;
use super::reading::Found;
use super::{Corpus, Follow};
use crate::model::{EntryId, Kind, NoteId, Style, path};
use crate::statements::Extent;
use crate::statements::ident::{Ident, idents_in};
use crate::text::fold::letters;
use jiff::civil::Date;
use rustc_hash::FxHashMap;

/// How far around a note a name is looked for. Each ADR folder counts from one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Area<'a> {
    Note(NoteId),
    Folder(&'a str),
    Project,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Ident(Ident),
    Date(Date),
    Title(String),
    File(String),
    /// The entry that is a whole note.
    Whole,
}

#[derive(Clone, Copy)]
struct Holder {
    extent: Extent,
    /// `None` where two of that extent claim the key.
    entry: Option<EntryId>,
}

pub(super) struct Directory<'a> {
    corpus: Corpus<'a>,
    follow: Follow<'a>,
    holders: FxHashMap<(Area<'a>, Kind, Key), Holder>,
}

impl<'a> Directory<'a> {
    pub(super) fn new(corpus: Corpus<'a>, follow: Follow<'a>, found: &[Found]) -> Self {
        let mut directory = Self { corpus, follow, holders: FxHashMap::default() };
        let is_needed = found.iter().any(|it| !it.mentions.is_empty());
        for (id, Found { entry, ident, extent, .. }) in found.iter().enumerate() {
            let (note, holder) = (entry.place.note, Holder { extent: *extent, entry: Some(id) });
            let areas = directory.areas(note);
            let mut enter = |areas: &[Area<'a>], key: Key| {
                areas
                    .iter()
                    .for_each(|&area| directory.claim((area, entry.kind, key.clone()), holder));
            };
            if *extent == Extent::Note {
                enter(&areas[..1], Key::Whole);
                enter(&areas[1..], Key::File(letters(corpus.notes[note].name())));
            }
            if let Some(ident) = ident {
                // A number in a list means something only in its own note.
                let is_local = ident.series.is_empty() && *extent == Extent::Block;
                enter(&areas[..if is_local { 1 } else { 3 }], Key::Ident(ident.normalized()));
            }
            if entry.kind == Kind::Decision && is_needed {
                let bold = entry.text.inline().marks().find(|(style, _)| *style == Style::Strong);
                let title = bold.map_or(entry.text(), |(_, range)| &entry.text()[range]);
                enter(&areas, Key::Title(letters(title)));
                entry.date.into_iter().for_each(|date| enter(&areas[..2], Key::Date(date)));
            }
        }
        directory
    }

    pub(super) fn find(&self, from: NoteId, kind: Kind, pointer: &Pointer) -> Option<EntryId> {
        let key = match pointer {
            Pointer::Ident(ident) => Key::Ident(ident.normalized()),
            Pointer::Date(date) => Key::Date(*date),
            Pointer::Title(title) => Key::Title(letters(title)),
            Pointer::File(name) => Key::File(letters(name)),
            Pointer::Link(link) => return self.follow(from, kind, *link as usize),
        };
        // The nearest area wins, but a record further off beats a line that only lists it.
        let holders = self.areas(from).map(|area| self.holders.get(&(area, kind, key.clone())));
        let mut holders = holders.into_iter().flatten();
        let nearest = holders.clone().next()?;
        let record = holders.find(|it| it.extent > Extent::Block && matches!(key, Key::Ident(_)));
        record.unwrap_or(nearest).entry
    }

    fn follow(&self, from: NoteId, kind: Kind, link: usize) -> Option<EntryId> {
        let link = self.corpus.notes[from].links.get(link).filter(|_| !self.holders.is_empty())?;
        let note = (self.follow)(from, link)?;
        let held = |key| self.holders.get(&(Area::Note(note), kind, key))?.entry;
        let Some(fragment) = &link.fragment else {
            return held(Key::Whole);
        };
        let spaced = fragment.replacen('-', " ", 1);
        let named = idents_in(&spaced, self.corpus.vocabulary).next();
        let undated = fragment.trim_start_matches(|c: char| !c.is_alphabetic());
        named
            .and_then(|it| held(Key::Ident(it.normalized())))
            .or_else(|| held(Key::Title(letters(undated))))
            .or_else(|| held(Key::Whole))
    }

    fn areas(&self, note: NoteId) -> [Area<'a>; 3] {
        [
            Area::Note(note),
            Area::Folder(path::folder(self.corpus.notes[note].path())),
            Area::Project,
        ]
    }

    fn claim(&mut self, key: (Area<'a>, Kind, Key), new: Holder) {
        let held = self.holders.entry(key).or_insert(new);
        if new.extent > held.extent {
            *held = new;
        } else if new.extent == held.extent && new.entry != held.entry {
            held.entry = None;
        }
    }
}
