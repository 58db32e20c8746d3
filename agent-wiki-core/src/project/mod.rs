//! A project's notes together. What is derived from them is worked out when first asked for.

mod builder;
pub(crate) mod clashes;
mod gaps;
pub(crate) mod inbox;
mod omissions;
pub(crate) mod parts;
mod profiles;
pub(crate) mod topics;
mod withheld;

pub use builder::{ProjectBuilder, measure_wanted};
pub use omissions::Skipped;
pub use profiles::NoteProfile;

use crate::links::{self, Surroundings};
use crate::model::config::Config;
use crate::model::{BlockId, Entry, NoteId, Validity};
use crate::note::{Link, Note};
use crate::parallel;
use crate::roles::{self, Profile};
use crate::standing::{Corpus, Judgement, Overruled, Standings};
use crate::text::dates::DayOrder;
use crate::text::fold::{fold_case, nfc};
use crate::vocabulary::Vocabulary;
use omissions::Omissions;
use std::sync::OnceLock;

/// One project's notes, and all that is derived from them.
#[derive(Debug)]
pub struct Project {
    pub(crate) name: String,
    pub(crate) config: Config,
    /// Sorted by path.
    pub(crate) notes: Vec<Note>,
    pub(crate) surroundings: Surroundings,
    pub(crate) omissions: Omissions,
    vocabulary: Vocabulary,
    profiles: OnceLock<Vec<Profile>>,
    standings: OnceLock<Standings>,
    resolver: OnceLock<links::Resolver>,
    links: OnceLock<links::Links>,
    clashes: OnceLock<Vec<clashes::Clash>>,
}

fn project_in(
    name: &str,
    config: Config,
    mut notes: Vec<Note>,
    mut surroundings: Surroundings,
    omissions: Omissions,
) -> Project {
    notes.sort_by(|a, b| a.path.cmp(&b.path));
    for paths in [&mut surroundings.other_files, &mut surroundings.withheld] {
        paths.iter_mut().for_each(|path| *path = nfc(path).into_owned());
        paths.sort();
    }
    let name = nfc(name).into_owned();
    let mut vocabulary = Vocabulary::configured(&config);
    vocabulary.day_order = day_order(&notes);
    let (profiles, standings, resolver, links, clashes) = Default::default();
    let mut project = Project {
        name,
        config,
        notes,
        surroundings,
        omissions,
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

/// The order of day and month in which all the notes agree, if they show one.
fn day_order(notes: &[Note]) -> Option<DayOrder> {
    let orders: Vec<Vec<_>> = parallel::map_light(notes, |_, note| {
        [note.path(), &note.source].into_iter().flat_map(DayOrder::shown_by).collect()
    });
    let mut orders = orders.into_iter().flatten();
    orders.next().filter(|&first| orders.all(|it| it == first))
}

impl Project {
    /// A project of these notes, given in any order. `name` heads its pages. A note that `config`
    /// excludes is left out. To read a folder as the `agent-wiki` command does, use a
    /// [`ProjectBuilder`].
    pub fn new(name: &str, config: Config, notes: Vec<Note>) -> Self {
        let (notes, withheld) = withheld::without_excluded(&config, notes);
        let surroundings = Surroundings { withheld, ..Surroundings::default() };
        project_in(name, config, notes, surroundings, Omissions::default())
    }

    /// The name that heads its pages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its notes, in order of path.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The notes that a person may mean by `name`: the one at that path, else all whose path ends
    /// so, in any letter case and with or without the extension.
    pub fn notes_named(&self, name: &str) -> Vec<&Note> {
        let name = name.replace('\\', "/");
        let name = name.trim_start_matches("./");
        if let Some(id) = self.note_id(&nfc(name)) {
            return vec![&self.notes[id]];
        }
        let ending = format!("/{}", fold_case(name));
        let fits = |note: &&Note| {
            let path = format!("/{}", fold_case(note.path()));
            path.ends_with(&ending)
                || path.rsplit_once('.').is_some_and(|(stem, _)| stem.ends_with(&ending))
        };
        self.notes.iter().filter(fits).collect()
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
        self.standings.get_or_init(|| {
            let corpus = self.corpus();
            // Otherwise it is made late, while all other cores wait.
            parallel::ahead(
                self.notes.len(),
                || _ = self.resolver(),
                || Standings::of(corpus, &follow),
            )
        })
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
        self.resolver().resolve(&self.notes, from, link).target
    }

    /// The path of a link's target, if it is a file that may be named.
    pub(crate) fn path_of(&self, target: links::Target) -> Option<&str> {
        match target {
            links::Target::Note(id) => Some(self.notes[id].path()),
            links::Target::File(id) => Some(&self.surroundings.other_files[id]),
            _ => None,
        }
    }

    fn resolver(&self) -> &links::Resolver {
        self.resolver.get_or_init(|| links::Resolver::new(&self.notes, &self.surroundings))
    }

    pub(crate) fn links(&self) -> &links::Links {
        self.links.get_or_init(|| links::Links::resolve(&self.notes, self.resolver()))
    }

    pub(crate) fn clashes(&self) -> &[clashes::Clash] {
        self.clashes.get_or_init(|| clashes::find(self))
    }

    /// Works out all that is lazy, so that parallel work may ask for any of it.
    pub(crate) fn derive_all(&self) {
        let _ = (self.entries(), self.links(), self.clashes());
    }

    pub(crate) fn note_id(&self, path: &str) -> Option<NoteId> {
        self.notes.binary_search_by(|note| note.path().cmp(path)).ok()
    }
}
