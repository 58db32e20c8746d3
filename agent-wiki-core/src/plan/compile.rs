//! Rules 6, 7, 8 and 11: what a compile creates, replaces, removes, leaves alone or refuses.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::manifest::Record;
use super::path::{PAGE_FOLDERS, REPLACED_FOLDER};
use super::{Change, Disk, MANIFEST_FILE, Manifest, OnDisk, OutputPath, Plan, Step};
use crate::markdown::marker::{Marked, same_text};
use crate::model::path::{self, file_name, note_name};
use crate::model::{Origin, Page};
use crate::project::Project;
use crate::safety::{Obstacle, Refusal, SkipReason, placeholder_for};
use crate::text::fold::{fold_case, nfc};
use crate::text::head;

impl Project {
    /// The changes that would make a wiki's folder, which now holds `disk`, hold this project's
    /// pages and manifest. `now` is an RFC 3339 time, for the manifest if that changes.
    ///
    /// It is refused where a file that agent-wiki did not write is in the way. Before you apply a
    /// plan, ask for its [objection](Plan::objection).
    ///
    /// ```
    /// use agent_wiki_core::{Config, Disk, Note, OnDisk, Project};
    ///
    /// let note = Note::read("Plan.md", b"Paint the buoys.")?;
    /// let project = Project::new("Harbour", Config::default(), vec![note]);
    /// let now = "2026-06-15T09:30:00Z";
    /// assert!(!project.plan(Disk::new(), now)?.is_up_to_date());
    ///
    /// let handwritten = ("AGENT_CONTEXT.md".to_owned(), OnDisk::File(b"Mine.".to_vec()));
    /// assert!(project.plan(Disk::from([handwritten]), now).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn plan(&self, disk: Disk, now: &str) -> Result<Plan, Refusal> {
        let unreadable = self.skipped().iter().filter_map(|it| match &it.reason {
            SkipReason::Unreadable(cause) => {
                Some(Obstacle { path: it.path.clone(), cause: cause.clone() })
            }
            _ => None,
        });
        let unreadable: Vec<_> = unreadable.collect();
        let objection = (!unreadable.is_empty()).then_some(Refusal::Unreadable(unreadable));
        if has_notes_left(self, &disk) {
            return Ok(Plan { objection, ..plan_pages(self, self.pages(), disk, now)? });
        }
        let folder = self.omissions.folder.as_ref().unwrap_or(&self.name).into();
        Ok(Plan { objection: objection.or(Some(Refusal::NoNotes { folder })), ..Plan::default() })
    }
}

/// Not so where all handwritten notes have gone, as those of an unmounted disk have. A project that
/// never had anything but its inbox may go on.
fn has_notes_left(project: &Project, disk: &Disk) -> bool {
    let had_own_notes = || match disk.get(MANIFEST_FILE) {
        Some(OnDisk::File(bytes)) => Manifest::parse(bytes)
            .is_some_and(|last| last.sources().any(|it| path::origin(it) != Origin::Captured)),
        _ => false,
    };
    let has_own_notes = project.notes.iter().any(|note| note.origin != Origin::Captured);
    has_own_notes || !(project.notes.is_empty() || had_own_notes())
}

fn plan_pages(project: &Project, pages: Vec<Page>, disk: Disk, now: &str) -> Result<Plan, Refusal> {
    let mut planner = Planner { disk, ..Planner::default() };
    let last = planner.place_manifest(Record::new(project, &pages), now)?;
    let listed = last.outputs();
    let mut vacated = Vec::new();
    for folder in PAGE_FOLDERS {
        let inside = |path: &str| path::folder(path) == folder;
        if pages.iter().any(|page| inside(&page.path)) {
            planner.need_folder(folder);
        } else if listed.iter().any(|path| inside(path)) {
            vacated.push(folder);
        }
    }
    for page in pages {
        planner.place_page(page)?;
    }
    planner.prune(&listed);
    planner.finish().map(|changes| Plan { changes, vacated, objection: None })
}

#[derive(Default)]
struct Planner {
    /// What is on disk and not yet accounted for.
    disk: Disk,
    /// The path on disk for each path that a file system may take for it. A run that finds every
    /// page under its own name never needs this.
    spellings: OnceCell<FxHashMap<String, String>>,
    /// The folded paths of the planned files.
    planned: FxHashSet<String>,
    changes: Vec<Change>,
    obstacles: BTreeSet<Obstacle>,
}

impl Planner {
    fn block(&mut self, path: &str, cause: &str) {
        self.obstacles.insert(Obstacle { path: path.to_owned(), cause: cause.to_owned() });
    }

    /// The other spelling under which `path` is on disk. One that only some file systems would
    /// take for it is in the way on all of them, so that every clone of the notes agrees.
    fn other_spelling(&mut self, path: &str) -> Option<String> {
        let spellings = self.spellings.get_or_init(|| spellings(&self.disk));
        let other = spellings.get(&fold_case(path))?.clone();
        if nfc(&other) == path {
            return Some(other);
        }
        let cause = match placeholder_for(file_name(&other)) {
            Some(_) => format!("a cloud placeholder for {path}"),
            None => format!("the same name as {path} where letter case is ignored"),
        };
        self.block(&other, &cause);
        None
    }

    fn need_folder(&mut self, folder: &str) {
        match self.disk.get(folder) {
            Some(OnDisk::Folder) => {}
            Some(other) => {
                self.block(folder, &format!("{}, where a folder belongs", other.describe()))
            }
            None => drop(self.other_spelling(folder)),
        }
    }

    /// The file's path as the disk spells it, and its bytes if it is there.
    fn claim(&mut self, wanted: &str) -> Result<(OutputPath, Option<Vec<u8>>), Refusal> {
        let path = OutputPath::new(wanted)?;
        let in_page_folder = path.folder().is_none_or(|folder| PAGE_FOLDERS.contains(&folder));
        if !in_page_folder || !self.planned.insert(fold_case(wanted)) {
            return Err(Refusal::UnsafePath(wanted.to_owned()));
        }
        let (path, found) = match self.disk.remove(wanted) {
            Some(found) => (path, Some(found)),
            None => match self.other_spelling(wanted) {
                Some(other) => (OutputPath::new(&other)?, self.disk.remove(&other)),
                None => (path, None),
            },
        };
        match found {
            Some(OnDisk::File(old)) => return Ok((path, Some(old))),
            Some(other) => self.block(path.as_str(), other.describe()),
            None => {}
        }
        Ok((path, None))
    }

    /// Plans the manifest, and returns the last one if it says something else.
    fn place_manifest(&mut self, mut record: Record<'_>, now: &str) -> Result<Manifest, Refusal> {
        let (path, old) = self.claim(MANIFEST_FILE)?;
        let (step, last) = match old {
            None => (Step::Create { new: record.at(now) }, None),
            Some(old) if record.agrees_with(&old) => (Step::Keep, None),
            Some(old) => {
                let last = Manifest::parse(&old);
                if last.is_none() {
                    self.block(MANIFEST_FILE, "a manifest that agent-wiki did not write");
                }
                (Step::Update { old, new: record.at(now) }, last)
            }
        };
        self.changes.push(Change { path, step, kept_as: None });
        Ok(last.unwrap_or_default())
    }

    fn place_page(&mut self, page: Page) -> Result<(), Refusal> {
        let (path, old) = self.claim(&page.path)?;
        let new = page.text.into_bytes();
        let (step, kept_as) = match old {
            None => (Step::Create { new }, None),
            Some(old) if old.is_empty() => (Step::Update { old, new }, None),
            Some(old) => match Marked::find(&old) {
                None => {
                    self.block(path.as_str(), "a file that agent-wiki did not write");
                    return Ok(());
                }
                Some(marked) if !marked.conflicted && same_text(marked.page, &new) => {
                    (Step::Keep, None)
                }
                Some(marked) => {
                    let edited = !marked.is_intact(&page.path) && !marked.has_body_of(&new);
                    let kept_as = edited.then(|| replaced_path(&path, &old));
                    let new = [marked.properties, &new].concat();
                    (Step::Update { old, new }, kept_as.transpose()?)
                }
            },
        };
        self.changes.push(Change { path, step, kept_as });
        Ok(())
    }

    /// Removes the pages that are provably ours and no longer generated.
    fn prune(&mut self, listed: &BTreeSet<&str>) {
        // Passing over one would leave it for good, as the next manifest no longer lists it.
        for (path, found) in &self.disk {
            if let OnDisk::Unreadable(cause) = found
                && listed.contains(&*nfc(path))
            {
                self.obstacles.insert(Obstacle { path: path.clone(), cause: cause.clone() });
            }
        }
        let unclaimed = self.disk.extract_if(.., |_, found| matches!(found, OnDisk::File(_)));
        self.changes.extend(unclaimed.filter_map(|(on_disk, found)| {
            let OnDisk::File(old) = found else { return None };
            let path = OutputPath::new(&on_disk).ok()?;
            path.folder().is_none_or(|folder| PAGE_FOLDERS.contains(&folder)).then_some(())?;
            let was_listed = listed.contains(&*nfc(&on_disk));
            let keep_a_copy = match Marked::find(&old) {
                Some(marked) if marked.is_intact(&on_disk) => !marked.properties.is_empty(),
                Some(_) if was_listed => true,
                None if was_listed && old.is_empty() => false,
                _ => return None,
            };
            let kept_as = keep_a_copy.then(|| replaced_path(&path, &old)).transpose().ok()?;
            Some(Change { path, step: Step::Remove { old }, kept_as })
        }));
    }

    fn finish(mut self) -> Result<Vec<Change>, Refusal> {
        if self.changes.iter().any(|change| change.kept_as.is_some()) {
            self.need_folder(REPLACED_FOLDER);
        }
        if !self.obstacles.is_empty() {
            return Err(Refusal::InTheWay(self.obstacles.into_iter().collect()));
        }
        self.changes.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(self.changes)
    }
}

fn spellings(disk: &Disk) -> FxHashMap<String, String> {
    let spelling = |on_disk: &String| {
        let name = file_name(on_disk);
        let folder = &on_disk[..on_disk.len() - name.len()];
        let stands_for = [folder, placeholder_for(name).unwrap_or(name)].concat();
        (fold_case(&stands_for), on_disk.clone())
    };
    disk.keys().map(spelling).collect()
}

/// Where these bytes of an edited page are kept. The same edit is kept once.
fn replaced_path(page: &OutputPath, bytes: &[u8]) -> Result<OutputPath, Refusal> {
    let (stem, hash) = (note_name(page.name()), blake3::hash(bytes).to_hex());
    let stem = head(stem, 100);
    OutputPath::new(&format!("{REPLACED_FOLDER}/{stem}-{}.md", &hash[..16]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Config, Note};

    #[test]
    fn a_page_goes_into_no_other_folder_and_onto_no_other_page() {
        let notes = vec![Note::read("a.md", b"").unwrap()];
        let project = Project::new("Harbour", Config::default(), notes);
        let awkward = ["../a.md", "/a.md", "TOPICS/../../a.md", "..\\a.md", "C:a.md", "CON.md", ""];
        let taken = ["INBOX/a.md", ".replaced/a.md", "other/a.md", "MANIFEST.json"];
        for path in awkward.into_iter().chain(taken) {
            let mut pages = project.pages();
            pages[0].path = path.to_owned();
            assert!(plan_pages(&project, pages, Disk::new(), "now").is_err(), "{path}");
        }
    }
}
