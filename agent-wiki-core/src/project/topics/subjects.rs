//! The subjects that a text names on purpose: by a link, a tag or a code span.

use super::names::stem;
use super::{aliases, code};
use crate::links::Target;
use crate::model::{BlockId, Inline, NoteId, Origin, Style, path};
use crate::note::{BlockKind, Link, LinkForm, Note};
use crate::project::Project;
use crate::statements;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// One subject, however it is spelled.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Key {
    Note(NoteId),
    /// The stem of a name that no note has.
    Name(String),
}

/// How a subject is written. Sorts the best title first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Spelling {
    Link,
    Code,
    Tag,
}

/// The first place at which a note names a subject.
#[derive(Clone, Debug)]
pub(super) struct Sighting<'a> {
    pub(super) key: Key,
    pub(super) name: &'a str,
    pub(super) spelling: Spelling,
    /// The block and the offset in its text. `None` in the properties.
    pub(super) at: Option<(BlockId, usize)>,
}

pub(super) struct Subjects<'a> {
    project: &'a Project,
    /// By the letters of their names and aliases. `None` where several notes have a name.
    notes: FxHashMap<String, Option<NoteId>>,
}

impl<'a> Subjects<'a> {
    pub(super) fn of(project: &'a Project) -> Self {
        let mut notes = FxHashMap::with_capacity_and_hasher(project.notes.len(), FxBuildHasher);
        let stated = project.notes.iter().enumerate().filter(|(_, it)| it.origin == Origin::Stated);
        for (id, note) in stated {
            for name in [note.name()].into_iter().chain(aliases(note)) {
                let known = notes.entry(stem(name)).or_insert(Some(id));
                *known = known.filter(|&other| other == id);
            }
        }
        Self { project, notes }
    }

    pub(super) fn key(&self, name: &str) -> Key {
        let name = stem(name);
        self.notes.get(&name).copied().flatten().map_or(Key::Name(name), Key::Note)
    }

    /// Each subject once. One that the properties name is the subject of the whole note.
    pub(super) fn in_note(&self, id: NoteId, note: &'a Note) -> Vec<Sighting<'a>> {
        let tags = note.property("tags").iter().flat_map(|tags| tags.split([',', ' ']));
        let mut found: Vec<_> = tags.filter_map(|tag| self.tag(tag, None)).collect();
        let body = note.blocks().next().map_or(u32::MAX, |block| block.line());
        let in_properties = (0..note.links.len()).take_while(|&link| note.links[link].line < body);
        found.extend(in_properties.filter_map(|link| self.link(id, link, None)));
        for block in note.blocks().filter(|block| block.kind() != BlockKind::Fence) {
            found.extend(self.in_text(id, block.id(), block.inline()));
            found.extend(
                statements::tags(block).filter_map(|tag| self.tag(tag, Some((block.id(), 0)))),
            );
        }
        let mut seen = FxHashSet::with_capacity_and_hasher(found.len(), FxBuildHasher);
        found.retain(|sighting| seen.insert(sighting.key.clone()));
        found
    }

    /// The links and code spans of a text from `block` of `note`.
    pub(super) fn in_text(
        &self,
        note: NoteId,
        block: BlockId,
        text: Inline<'a>,
    ) -> impl Iterator<Item = Sighting<'a>> {
        text.marks().filter_map(move |(style, range)| {
            let at = Some((block, range.start));
            match style {
                Style::Link(link) => self.link(note, link as usize, at),
                Style::Code => self.code(text.as_str()[range].trim_matches(['`', ' ']), at),
                _ => None,
            }
        })
    }

    pub(super) fn code(&self, span: &'a str, at: Option<(BlockId, usize)>) -> Option<Sighting<'a>> {
        let (name, spelled) = match code::file_path(span) {
            // A note that is named and not linked may be a private one.
            Some(file) if path::is_note_name(file) => return None,
            Some(file) => code::telling_end(file).map(|end| (end, code::module(end)))?,
            None => code::identifier(span).map(|name| (name, name))?,
        };
        Some(Sighting { key: self.key(spelled), name, spelling: Spelling::Code, at })
    }

    pub(super) fn tag(&self, tag: &'a str, at: Option<(BlockId, usize)>) -> Option<Sighting<'a>> {
        let name = tag.trim_start_matches('#');
        let sighting = || Sighting { key: self.key(name), name, spelling: Spelling::Tag, at };
        name.contains(char::is_alphabetic).then(sighting)
    }

    fn link(
        &self,
        note: NoteId,
        link: usize,
        at: Option<(BlockId, usize)>,
    ) -> Option<Sighting<'a>> {
        let Link { form, target, .. } = &self.project.notes[note].links[link];
        let name = || path::note_name(target);
        let key = match self.project.links().target(note, link) {
            Target::Note(id) => Key::Note(id),
            Target::File(_) => return self.code(target.trim_start_matches(['.', '/']), at),
            Target::Unresolved if *form == LinkForm::Wiki && !code::is_attachment(name()) => {
                self.key(name())
            }
            _ => return None,
        };
        Some(Sighting { key, name: name(), spelling: Spelling::Link, at })
    }
}
