//! What each note is, as programs see it.

use super::Project;
use crate::model::{Role, Standing};
use serde::Serialize;

/// What a note mostly is, and whether it still holds. It serialises to a note of `graph --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NoteProfile<'a> {
    /// Relative to the project's folder, with `/`.
    pub path: &'a str,
    /// See [`Note::title`](crate::Note::title).
    pub title: &'a str,
    /// What it mostly is.
    pub role: Role,
    /// Why, in words.
    pub role_reason: &'a str,
    /// Whether it still holds as a whole.
    pub standing: Standing,
    /// Why not.
    pub reason: Option<&'a str>,
}

impl Project {
    /// The role and the standing of each note, in order of path.
    pub fn profiles(&self) -> impl Iterator<Item = NoteProfile<'_>> {
        self.notes.iter().enumerate().map(|(id, note)| {
            let (profile, validity) = (self.profile(id), self.note_validity(id));
            NoteProfile {
                path: note.path(),
                title: note.title(),
                role: profile.role,
                role_reason: profile.reason,
                standing: validity.standing,
                reason: validity.reason(),
            }
        })
    }
}
