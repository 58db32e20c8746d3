//! The project's files, found by their whole path or by its end. Paths are compared by [`key`].

use super::{Resolution, Surroundings, Target};
use crate::model::path;
use crate::note::Note;
use crate::text::fold::fold_case;
use rustc_hash::FxHashMap;

/// Among files of one name, a link with more segments than this must give the whole path.
const LONGEST_ENDING: usize = 8;

/// A path as Obsidian compares it.
pub(super) fn key(path: &str) -> String {
    let key = fold_case(path);
    if key.is_ascii() { key } else { key.replace('\u{a0}', " ") }
}

/// Every path that a link may lead to.
pub(super) fn listed<'a>(
    notes: &'a [Note],
    around: &'a Surroundings,
) -> impl Iterator<Item = (&'a str, Target)> {
    let notes = notes.iter().enumerate().map(|(id, it)| (it.path(), Target::Note(id)));
    let others = around.other_files.iter().enumerate().map(|(id, it)| (&**it, Target::File(id)));
    notes.chain(others).chain(around.withheld.iter().map(|path| (&**path, Target::Withheld)))
}

#[derive(Debug)]
struct File {
    key: String,
    target: Target,
}

#[derive(Debug)]
pub(super) struct Files {
    files: Vec<File>,
    /// For each name, its files: the shortest path first, then in order of path. Where several
    /// share a name, the same for each longer run of whole segments that ends their paths.
    endings: FxHashMap<Box<str>, Vec<u32>>,
    folders: FxHashMap<Box<str>, Folder>,
}

#[derive(Clone, Copy, Debug)]
enum Folder {
    Listed,
    /// Skipped or excluded. Its files are not known, so every link into it gets this target.
    Closed(Target),
}

impl Files {
    pub(super) fn new(notes: &[Note], around: &Surroundings) -> Self {
        let (mut files, mut folders) = (Vec::new(), FxHashMap::default());
        for (path, target) in listed(notes, around) {
            let key = key(path);
            for (end, _) in key.rmatch_indices('/') {
                if folders.contains_key(&key[..end]) {
                    break;
                }
                folders.insert(key[..end].into(), Folder::Listed);
            }
            if let Some(folder) = key.strip_suffix('/') {
                let inside = if target == Target::Withheld { target } else { Target::Elsewhere };
                folders.insert(folder.into(), Folder::Closed(inside));
            } else {
                files.push(File { key, target });
            }
        }
        Self { endings: endings(&files), files, folders }
    }

    /// The file with this whole path.
    pub(super) fn at(&self, path: &str) -> Option<Target> {
        let shortest = self.file(*self.with_ending(path)?.first()?);
        (shortest.key.len() == path.len()).then_some(shortest.target)
    }

    /// Of the files whose path ends so, one in or below `folder`, else any; the shortest path wins.
    pub(super) fn ending_in(&self, ending: &str, folder: &str) -> Option<Resolution> {
        let candidates = self.with_ending(ending)?;
        if let [only] = candidates[..] {
            return Some(self.file(only).target.into());
        }
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let mut nearest: Vec<_> = self.below(candidates, &prefix).take(2).collect();
        if nearest.is_empty() {
            nearest.extend(self.below(candidates, "").take(2));
        }
        let chosen = nearest.first()?;
        let is_neighbour = chosen.key.strip_prefix(&prefix) == Some(ending);
        let rival = nearest.get(1).filter(|_| !is_neighbour).map(|file| file.target);
        Some(Resolution { target: chosen.target, rival })
    }

    pub(super) fn is_folder(&self, path: &str) -> bool {
        path.is_empty() || self.folders.contains_key(path)
    }

    /// The target of a path in, or of, a folder whose files are not known.
    pub(super) fn in_closed_folder(&self, path: &str) -> Option<Target> {
        let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
        ends.map_while(|end| self.folders.get(&path[..end])).find_map(|folder| match folder {
            Folder::Closed(target) => Some(*target),
            Folder::Listed => None,
        })
    }

    fn with_ending(&self, ending: &str) -> Option<&[u32]> {
        let namesakes = self.endings.get(path::file_name(ending))?;
        let [only] = namesakes[..] else { return self.endings.get(ending).map(Vec::as_slice) };
        let before = self.file(only).key.strip_suffix(ending)?;
        (before.is_empty() || before.ends_with('/')).then_some(namesakes)
    }

    fn file(&self, index: u32) -> &File {
        &self.files[index as usize]
    }

    /// Paths of one length are sorted, so each length costs a binary search, however many files
    /// share a name.
    fn below(&self, mut candidates: &[u32], prefix: &str) -> impl Iterator<Item = &File> {
        let of_each_length = std::iter::from_fn(move || {
            let length = self.file(*candidates.first()?).key.len();
            let count = candidates.partition_point(|&it| self.file(it).key.len() == length);
            candidates.split_off(..count)
        });
        of_each_length.flat_map(move |same| {
            let first = same.partition_point(|&it| self.file(it).key.as_str() < prefix);
            let files = same[first..].iter().map(|&it| self.file(it));
            files.take_while(move |file| file.key.starts_with(prefix))
        })
    }
}

fn endings(files: &[File]) -> FxHashMap<Box<str>, Vec<u32>> {
    let key = |index: u32| files[index as usize].key.as_str();
    let mut endings = FxHashMap::<Box<str>, Vec<_>>::default();
    endings.reserve(files.len());
    let mut shared = Vec::new();
    for index in 0..files.len() as u32 {
        let name = path::file_name(key(index));
        let namesakes = endings.entry(name.into()).or_default();
        namesakes.push(index);
        shared.extend((namesakes.len() == 2).then_some(name));
    }
    for name in shared {
        let mut namesakes = endings.remove(name).unwrap_or_default();
        namesakes.sort_by_key(|&index| (key(index).len(), key(index)));
        for index in namesakes {
            let starts = key(index).rmatch_indices('/').map(|(at, _)| at + 1).take(LONGEST_ENDING);
            for start in starts.chain([0]) {
                endings.entry(key(index)[start..].into()).or_default().push(index);
            }
        }
    }
    endings
}
