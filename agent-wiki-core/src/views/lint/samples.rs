//! Templates and test data, whose faults are meant, or are none of the author's.

use crate::model::{NoteId, Role, path};
use crate::project::Project;
use crate::project::links::roles;

const TEST_FOLDERS: &[&str] = &["test", "tests", "__tests__", "__snapshots__"];

pub(super) fn is_sample(project: &Project, id: NoteId) -> bool {
    let (note, profile) = (&project.notes[id], project.profile(id));
    let is_filler = profile.role == Role::Filler;
    if !profile.is_weighed() {
        return is_filler;
    }
    // A bare index or a translation weighs as filler too, and its broken links are real faults.
    // So the weights count only beside tests, and further down only a README is no test's input.
    let is_for_tests = |folder: &str| TEST_FOLDERS.iter().any(|it| it.eq_ignore_ascii_case(folder));
    match path::folder(note.path()).rsplit('/').position(is_for_tests) {
        Some(0) if is_filler => true,
        Some(1..) if !note.name().eq_ignore_ascii_case("readme") => true,
        _ => roles::is_template(note),
    }
}
