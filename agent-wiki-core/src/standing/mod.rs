//! What still holds. Every status and every standing is worked out here, and every view reads it.
//!
//! `reading` goes through each note alone. `ledger` then relates the entries of all notes, `notes`
//! judges each note as a whole, and `judge` gives any statement its standing when it is asked for.

mod choices;
mod corrections;
mod directory;
mod drops;
mod evidence;
mod fixes;
mod judge;
mod ledger;
mod mentions;
pub(crate) mod notes;
mod reading;
mod repeats;
mod replacements;
pub(crate) mod signals;
mod status;
mod status_words;
mod subject;
mod terms;

pub(crate) use judge::Judgement;
pub(crate) use ledger::Overruled;
pub(crate) use reading::{Facts, Found, Part, Reading, Step, entries_of_loose_note};
pub(crate) use status::StatusSource;

use crate::model::{BlockId, Entry, EntryId, NoteId, Standing};
use crate::note::{Link, Note};
use crate::parallel;
use crate::roles::Profile;
use crate::statements::Source;
use crate::vocabulary::Vocabulary;
use crate::weights::Scale;
use directory::Directory;
use drops::Drops;
use evidence::Evidence;
use ledger::Ledger;
use notes::NoteStanding;
use subject::Subject;

/// What the earlier stages have made of a project.
#[derive(Clone, Copy)]
pub(crate) struct Corpus<'a> {
    pub(crate) notes: &'a [Note],
    pub(crate) profiles: &'a [Profile],
    pub(crate) vocabulary: &'a Vocabulary,
}

impl Corpus<'_> {
    /// A short note, or a handful of notes, says too little for a guess without evidence.
    fn has_clues_to_guess(&self, note: &Note) -> bool {
        const FEW_BLOCKS: usize = 16;
        const FEW_NOTES: usize = 5;
        note.blocks().len() > FEW_BLOCKS && self.notes.len() > FEW_NOTES
    }
}

/// The note to which a link leads from a note.
pub(crate) type Follow<'a> = &'a dyn Fn(NoteId, &Link) -> Option<NoteId>;

#[derive(Debug)]
pub(crate) struct Standings {
    /// In order of path and line. A repeated one is listed once.
    pub(crate) entries: Vec<Entry>,
    pub(crate) overruled: Vec<Overruled>,
    /// By note.
    pub(crate) notes: Vec<NoteStanding>,
    pub(crate) readings: Vec<Reading>,
    /// For each entry that a note gave, the entry under which it is listed.
    listed_as: Vec<EntryId>,
    evidence: Evidence,
    drops: Drops,
}

impl<'a> Corpus<'a> {
    pub(crate) fn source(self, note: NoteId) -> Source<'a> {
        Source {
            note: &self.notes[note],
            profile: &self.profiles[note],
            vocabulary: self.vocabulary,
        }
    }
}

impl Standings {
    pub(crate) fn of(corpus: Corpus<'_>, follow: Follow<'_>) -> Self {
        let mut readings = parallel::map(corpus.notes, |id, _| Reading::of(corpus.source(id), id));
        let mut ledger = Ledger::gather(&mut readings);
        let mut evidence = Evidence::gather(corpus, &readings);
        let mut notes = notes::judge_all(corpus, &readings, &evidence);
        let directory = Directory::new(corpus, follow, &ledger.found);
        repeats::fold_index_lines(&mut ledger, &directory, corpus);
        repeats::merge(&mut ledger, &notes);
        replacements::apply(&mut ledger, &directory);
        let drops = Drops::gather(corpus, &readings, &notes, &mut ledger);
        fixes::apply(&mut ledger);
        corrections::apply(&mut ledger, corpus);
        notes::follow_records(&mut notes, &ledger);
        evidence.count_uses(corpus, &readings, |id| notes[id].validity.is_current());
        let (entries, listed_as, overruled) = ledger.close();
        let mut standings =
            Self { entries, overruled, notes, readings, listed_as, evidence, drops };
        let validities =
            parallel::map_light(&standings.entries, |id, _| standings.of_entry(corpus, id));
        standings
            .entries
            .iter_mut()
            .zip(validities)
            .for_each(|(entry, validity)| entry.validity = validity);
        standings
    }

    /// What was read from a block. A note that is set aside was not cut, and has none.
    pub(crate) fn facts(&self, note: NoteId, block: BlockId) -> Option<&Facts> {
        self.readings[note].facts.get(block as usize)
    }

    /// The innermost entry that a block is a part of, or repeats.
    pub(crate) fn entry_at(&self, note: NoteId, block: BlockId) -> Option<EntryId> {
        Some(
            self.listed_as
                [self.readings[note].first_entry + self.facts(note, block)?.owner? as usize],
        )
    }

    /// The standing and the salience of a block.
    pub(crate) fn judge(&self, corpus: Corpus<'_>, note: NoteId, block: BlockId) -> Judgement {
        self.judge_on(corpus, note, block, &mut Scale::for_statements())
    }

    /// [`Self::judge`], with the clues that the other notes give put on `scale`.
    pub(crate) fn judge_on(
        &self,
        corpus: Corpus<'_>,
        note: NoteId,
        block: BlockId,
        scale: &mut Scale,
    ) -> Judgement {
        let entry = self.entry_at(note, block).map(|id| &self.entries[id]);
        let mut judgement = Subject::new(self, corpus, note, block, entry).judge(scale);
        // An entry has one standing in all its places, though a part of it may be past.
        let starts_here = |entry: &Entry| {
            entry.also.iter().chain([&entry.place]).any(|it| (it.note, it.block) == (note, block))
        };
        if let Some(entry) = entry.filter(|it| {
            (!it.validity.is_current() || starts_here(it))
                && judgement.validity.standing != Standing::Retired
        }) {
            judgement.validity = entry.validity.clone();
        }
        judgement
    }

    /// Puts on `scale` the clues that the other notes give of a whole note.
    pub(crate) fn weigh_note(&self, corpus: Corpus<'_>, note: NoteId, scale: &mut Scale) {
        notes::Survey::of(corpus, &self.readings, &self.evidence).situation(note).judge(scale);
    }
}
