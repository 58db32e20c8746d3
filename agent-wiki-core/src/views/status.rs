//! What a project's owner may want to look at: the notes that were set aside, and the inbox.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::model::{Origin, Standing};
use crate::project::Project;

/// What needs the owner's attention.
#[derive(Clone, Debug, Serialize)]
pub struct Attention<'a> {
    /// The handwritten notes that search finds and a briefing passes over, under the role or the
    /// standing that is the cause.
    pub set_aside: BTreeMap<&'static str, Vec<&'a str>>,
    /// What `capture` and `remember` have filed.
    pub inbox: InboxSize,
}

/// How much waits in the inbox.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct InboxSize {
    /// Its notes.
    pub notes: usize,
    /// The current entries that stand only there.
    pub entries: usize,
}

/// What needs the attention of this project's owner.
pub fn attention(project: &Project) -> Attention<'_> {
    let mut set_aside = BTreeMap::<_, Vec<_>>::new();
    let notes = project.notes().iter().enumerate();
    for (id, note) in notes.filter(|(_, note)| note.origin == Origin::Stated) {
        let cause = match (project.profile(id).role, project.note_validity(id).standing) {
            (role, _) if role.is_set_aside() => role.name(),
            (_, Standing::Current) => continue,
            (_, standing) => standing.name(),
        };
        set_aside.entry(cause).or_default().push(note.path());
    }
    let captured = project.entries().iter().filter(|entry| entry.origin() == Origin::Captured);
    let inbox = InboxSize {
        notes: project.notes().iter().filter(|note| note.origin == Origin::Captured).count(),
        entries: captured.filter(|entry| entry.standing() == Standing::Current).count(),
    };
    Attention { set_aside, inbox }
}
