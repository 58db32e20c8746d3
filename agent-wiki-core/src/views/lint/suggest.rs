//! Finds the name that was probably meant, without comparing it with every name.

use crate::model::path;
use crate::project::Project;
use crate::project::topics::aliases;
use crate::text::fold::letters;

/// How many names on each side of a sorted position are tried.
const NEIGHBOURS: usize = 2;
/// An edit distance costs the square of the length.
const LONGEST_NAME: usize = 200;

/// Names, each standing for something to suggest.
pub(super) struct Suggestions<'a> {
    /// Names are sorted forwards and backwards. A typo leaves one end intact, so in one of the two
    /// orders it sorts next to the name that was meant.
    forwards: Vec<(String, &'a str)>,
    backwards: Vec<(String, &'a str)>,
}

impl<'a> Suggestions<'a> {
    /// Of equal names, the first is suggested.
    pub(super) fn new(names: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let mut forwards: Vec<_> = names.map(|(name, meant)| (letters(name), meant)).collect();
        forwards.retain(|(name, _)| (1..=LONGEST_NAME).contains(&name.len()));
        forwards.sort_by(|a, b| a.0.cmp(&b.0));
        forwards.dedup_by(|a, b| a.0 == b.0);
        let mut backwards: Vec<_> =
            forwards.iter().map(|(name, it)| (reversed(name), *it)).collect();
        backwards.sort_unstable();
        Self { forwards, backwards }
    }

    /// Paths, by file name, alias and title.
    pub(super) fn of_files(project: &'a Project) -> Self {
        let notes = || project.notes.iter();
        let names = notes().map(|note| (note.name(), note.path()));
        let files = project.surroundings.other_files.iter().map(|it| (path::file_name(it), &**it));
        let aliases = notes().flat_map(|note| aliases(note).map(move |alias| (alias, note.path())));
        let titles = notes().map(|note| (note.title(), note.path()));
        let mut by_name: Vec<_> = names.chain(files).collect();
        by_name.sort_unstable();
        // One of many READMEs would be a wild guess.
        let unique = by_name.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() == 1);
        let titles = titles.filter(|(title, path)| *title != path::note_name(path));
        Self::new(unique.map(|same| same[0]).chain(aliases).chain(titles))
    }

    /// What a name spelled the same, or nearly, stands for. Other numbers make another name.
    pub(super) fn nearest(&self, name: &str) -> Option<&'a str> {
        let name = Some(letters(name)).filter(|name| name.len() <= LONGEST_NAME)?;
        let slips = match name.chars().count() {
            0..5 => 0,
            5..16 => 1,
            _ => 2,
        };
        let digits = |text: &str| text.matches(char::is_numeric).collect::<String>();
        let mut best = None;
        for (names, name) in [(&self.forwards, &name), (&self.backwards, &reversed(&name))] {
            let at = names.partition_point(|(known, _)| known < name);
            let near = &names[at.saturating_sub(NEIGHBOURS)..names.len().min(at + NEIGHBOURS)];
            for (known, meant) in near.iter().filter(|it| it.0.len().abs_diff(name.len()) <= 4) {
                let distance = strsim::osa_distance(known, name);
                let is_best = best.is_none_or(|(least, _)| distance < least);
                if distance <= slips && is_best && digits(known) == digits(name) {
                    best = Some((distance, *meant));
                }
            }
        }
        best.map(|(_, meant)| meant)
    }
}

fn reversed(name: &str) -> String {
    name.chars().rev().collect()
}
