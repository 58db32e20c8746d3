//! A project's notes together. What is derived from them is worked out when first asked for.

pub(crate) mod conflicts;
pub(crate) mod gaps;
pub(crate) mod inbox;
pub(crate) mod links;
pub(crate) mod topics;
mod withheld;

use crate::model::config::Config;
use crate::model::{BlockId, Entry, NoteId, Validity};
use crate::note::{Link, Note};
use crate::roles::{self, Profile};
use crate::standing::{Corpus, Judgement, Overruled, Standings};
use crate::text::dates::DayOrder;
use crate::text::fold::nfc;
use crate::vocabulary::Vocabulary;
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
    vocabulary: Vocabulary,
    profiles: OnceLock<Vec<Profile>>,
    standings: OnceLock<Standings>,
    resolver: OnceLock<links::Resolver>,
    links: OnceLock<links::Links>,
    clashes: OnceLock<Vec<conflicts::Clash>>,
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
    let mut vocabulary = Vocabulary::configured(&config);
    vocabulary.day_order = DayOrder::of(notes.iter().flat_map(|note| [note.path(), &note.source]));
    let (profiles, standings, resolver, links, clashes) = Default::default();
    let mut project = Project {
        name,
        config,
        notes,
        surroundings,
        vocabulary,
        profiles,
        standings,
        resolver,
        links,
        clashes,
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
        &self.standings().entries
    }

    /// The places whose own status another note has overtaken.
    pub(crate) fn overruled(&self) -> &[Overruled] {
        &self.standings().overruled
    }

    /// The entries whose main place is in this note.
    pub(crate) fn entries_of(&self, note: NoteId) -> &[Entry] {
        let entries = self.entries();
        let before = |note| entries.partition_point(|entry| entry.place.note < note);
        &entries[before(note)..before(note + 1)]
    }

    pub(crate) fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    pub(crate) fn corpus(&self) -> Corpus<'_> {
        let (notes, vocabulary) = (&self.notes, &self.vocabulary);
        let profiles =
            self.profiles.get_or_init(|| roles::profiles(notes, &self.config, vocabulary));
        Corpus { notes, profiles, vocabulary }
    }

    pub(crate) fn profile(&self, note: NoteId) -> &Profile {
        &self.corpus().profiles[note]
    }

    pub(crate) fn standings(&self) -> &Standings {
        let follow = |from, link: &Link| match self.follow(from, link) {
            links::Target::Note(note) => Some(note),
            _ => None,
        };
        self.standings.get_or_init(|| Standings::of(self.corpus(), &follow))
    }

    /// The standing and the salience of a block.
    pub(crate) fn judge(&self, note: NoteId, block: BlockId) -> Judgement {
        self.standings().judge(self.corpus(), note, block)
    }

    /// Whether a block still holds. No view has another way to tell.
    pub(crate) fn validity(&self, note: NoteId, block: BlockId) -> Validity {
        self.judge(note, block).validity
    }

    /// Whether a whole note still holds.
    pub(crate) fn note_validity(&self, note: NoteId) -> &Validity {
        &self.standings().notes[note].validity
    }

    /// The innermost entry that a block is a part of, or repeats.
    pub(crate) fn entry_at(&self, note: NoteId, block: BlockId) -> Option<&Entry> {
        self.standings().entry_at(note, block).map(|id| &self.entries()[id])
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
        let _ = (self.corpus(), self.links(), self.entries(), self.clashes());
    }

    pub(crate) fn note_id(&self, path: &str) -> Option<NoteId> {
        self.notes.binary_search_by(|note| note.path().cmp(path)).ok()
    }
}
