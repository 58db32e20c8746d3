//! A project's notes together. What is derived from them is worked out when first asked for.

pub(crate) mod conflicts;
mod dead_repeats;
pub(crate) mod entries;
pub(crate) mod gaps;
pub(crate) mod inbox;
pub(crate) mod links;
pub(crate) mod topics;
mod withheld;

use crate::model::config::Config;
use crate::model::{Entry, NoteId};
use crate::note::{Link, Note};
use crate::text::fold::nfc;
use dead_repeats::DeadRepeats;
use std::sync::OnceLock;

/// What the project's folder holds besides its notes, and where it lies.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    /// Every other file that a link may lead to: attachments, and notes that were skipped.
    pub other_files: Vec<String>,
    /// Private and excluded files, and excluded folders with a final `/`. No output names them.
    pub withheld: Vec<String>,
    /// The project's path in its vault, such as `02 Projects/Harbour`. `None` outside a vault.
    pub vault_path: Option<String>,
    /// How many notes and folders should have been read, and could not be.
    pub unread: usize,
}

/// One project's notes, and all that is derived from them.
#[derive(Debug)]
pub struct Project {
    pub(crate) name: String,
    pub(crate) config: Config,
    /// Sorted by path.
    pub(crate) notes: Vec<Note>,
    /// Its lists are sorted, and in Unicode's composed form.
    pub(crate) surroundings: Surroundings,
    entries: OnceLock<entries::Entries>,
    resolver: OnceLock<links::Resolver>,
    links: OnceLock<links::Links>,
    clashes: OnceLock<Vec<conflicts::Clash>>,
    dead_repeats: OnceLock<DeadRepeats>,
}

/// A project that knows what lies around its notes.
pub fn project_in(
    name: &str,
    config: Config,
    mut notes: Vec<Note>,
    mut surroundings: Surroundings,
) -> Project {
    notes.sort_by(|a, b| a.path.cmp(&b.path));
    for paths in [&mut surroundings.other_files, &mut surroundings.withheld] {
        paths.iter_mut().for_each(|path| *path = nfc(path).into_owned());
        paths.sort();
    }
    let name = nfc(name).into_owned();
    let (entries, resolver, links, clashes, dead_repeats) = Default::default();
    let mut project = Project {
        name,
        config,
        notes,
        surroundings,
        entries,
        resolver,
        links,
        clashes,
        dead_repeats,
    };
    withheld::unlink(&mut project);
    project
}

impl Project {
    /// A project of these notes, given in any order. `name` heads its pages. A note that `config`
    /// excludes is left out.
    pub fn new(name: &str, config: Config, notes: Vec<Note>) -> Self {
        let (notes, withheld) = withheld::without_excluded(&config, notes);
        project_in(name, config, notes, Surroundings { withheld, ..Surroundings::default() })
    }

    /// The name that heads its pages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its notes, in order of path.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Its entries, in order of path and line. A repeated one is listed once.
    pub fn entries(&self) -> &[Entry] {
        &self.entries.get_or_init(|| entries::Entries::of(self)).all
    }

    /// The places whose own status another note has overtaken.
    pub(crate) fn overruled(&self) -> &[entries::Overruled] {
        &self.entries.get_or_init(|| entries::Entries::of(self)).overruled
    }

    /// The entries whose main place is in this note.
    pub(crate) fn entries_of(&self, note: NoteId) -> &[Entry] {
        let entries = self.entries();
        let before = |note| entries.partition_point(|entry| entry.place.note < note);
        &entries[before(note)..before(note + 1)]
    }

    pub(crate) fn dead_repeats(&self) -> &DeadRepeats {
        self.dead_repeats.get_or_init(|| DeadRepeats::of(self.entries()))
    }

    /// Where one link leads from a note, without the cost of following all others.
    pub(crate) fn follow(&self, from: NoteId, link: &Link) -> links::Target {
        self.resolver().resolve(self, from, link).target
    }

    fn resolver(&self) -> &links::Resolver {
        self.resolver.get_or_init(|| links::Resolver::new(self))
    }

    pub(crate) fn links(&self) -> &links::Links {
        self.links.get_or_init(|| links::Links::resolve(self))
    }

    pub(crate) fn clashes(&self) -> &[conflicts::Clash] {
        self.clashes.get_or_init(|| conflicts::find(self))
    }

    /// Works out all that is lazy, so that parallel work may ask for any of it.
    pub(crate) fn derive_all(&self) {
        let _ = (self.links(), self.entries(), self.clashes(), self.dead_repeats());
    }

    pub(crate) fn note_id(&self, path: &str) -> Option<NoteId> {
        self.notes.binary_search_by(|note| note.path().cmp(path)).ok()
    }
}
