//! Finds the note or file to which each link leads.

mod files;
pub(crate) mod fragments;
pub(crate) mod logseq;
mod resolve;

use crate::model::{NoteId, Origin};
use crate::note::Note;
use crate::parallel;
pub(crate) use resolve::Resolver;

/// What a link may lead to besides a note. The lists are sorted, and in Unicode's composed form.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surroundings {
    /// Attachments and skipped files, and skipped folders with a final `/`.
    pub(crate) other_files: Vec<String>,
    /// Private and excluded files, and excluded folders with a final `/`. No output names them.
    pub(crate) withheld: Vec<String>,
    /// The project's path in its vault, such as `02 Projects/Harbour`. `None` outside a vault.
    pub(crate) vault_path: Option<String>,
}

/// Where a link leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Note(NoteId),
    /// An index into [`Surroundings::other_files`].
    File(usize),
    /// A private or excluded file.
    Withheld,
    External,
    /// What cannot be judged from here: a folder, a place outside the source or in a skipped
    /// folder, a page of the wiki, or a template's placeholder.
    Elsewhere,
    Unresolved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Resolution {
    pub(crate) target: Target,
    /// Another file that the link fits as well, and that lost only by a tie-break.
    pub(crate) rival: Option<Target>,
}

impl From<Target> for Resolution {
    fn from(target: Target) -> Self {
        Self { target, rival: None }
    }
}

#[derive(Debug)]
pub(crate) struct Links {
    /// For each note, one for each of its links.
    resolutions: Vec<Vec<Resolution>>,
    outgoing: Vec<Vec<NoteId>>,
    backlinks: Vec<Vec<NoteId>>,
}

impl Links {
    /// `resolver` was made for the same `notes`.
    pub(crate) fn resolve(notes: &[Note], resolver: &Resolver) -> Self {
        let per_note = parallel::map(notes, |id, note| {
            let resolve = |link| resolver.resolve(notes, id, link);
            let resolutions: Vec<_> = note.links.iter().map(resolve).collect();
            let outgoing = other_notes(id, &resolutions);
            (resolutions, outgoing)
        });
        let (resolutions, outgoing): (Vec<_>, Vec<_>) = per_note.into_iter().unzip();
        let mut backlinks = vec![Vec::new(); notes.len()];
        for (from, targets) in outgoing.iter().enumerate() {
            if notes[from].origin != Origin::Captured {
                targets.iter().for_each(|&to| backlinks[to].push(from));
            }
        }
        Self { resolutions, outgoing, backlinks }
    }

    /// `link` indexes the note's links.
    pub(crate) fn target(&self, note: NoteId, link: usize) -> Target {
        self.resolutions[note][link].target
    }

    /// One for each of the note's links.
    pub(crate) fn resolutions(&self, note: NoteId) -> &[Resolution] {
        &self.resolutions[note]
    }

    /// The other notes that this one links to, each once, in order of path.
    pub(crate) fn outgoing(&self, note: NoteId) -> &[NoteId] {
        &self.outgoing[note]
    }

    /// The other notes that link to this one, each once, in order of path. None is in the inbox.
    pub(crate) fn backlinks(&self, note: NoteId) -> &[NoteId] {
        &self.backlinks[note]
    }
}

fn other_notes(own: NoteId, resolutions: &[Resolution]) -> Vec<NoteId> {
    let other = |resolution: &Resolution| match resolution.target {
        Target::Note(id) if id != own => Some(id),
        _ => None,
    };
    let mut notes: Vec<_> = resolutions.iter().filter_map(other).collect();
    notes.sort_unstable();
    notes.dedup();
    notes
}
