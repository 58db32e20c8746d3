//! What several rules ask of a project, worked out once.

use super::suggest::Suggestions;
use super::{LintOptions, LintRule, cited, quoted};
use crate::links::fragments::Fragments;
use crate::links::{Resolution, Target};
use crate::model::{Entry, Finding, NoteId, Origin, path};
use crate::note::{Link, Note};
use crate::parallel;
use crate::project::{Project, parts};
use crate::text::claims::Disagreement;
use crate::text::fold::fold_case;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

pub(super) struct Survey<'a> {
    pub(super) project: &'a Project,
    pub(super) options: &'a LintOptions,
    /// The notes that are the author's to mend, in order.
    own: Vec<NoteId>,
    /// The names of the files that git ignores.
    ignored: BTreeSet<String>,
    suggestions: OnceLock<Suggestions<'a>>,
    /// Of the notes to a part of which some link leads.
    fragments: BTreeMap<NoteId, Fragments>,
}

/// A link, where it stands and where it leads.
#[derive(Clone, Copy)]
pub(super) struct Followed<'a> {
    pub(super) from: NoteId,
    pub(super) note: &'a Note,
    pub(super) link: &'a Link,
    pub(super) resolution: Resolution,
}

impl<'a> Survey<'a> {
    pub(super) fn of(project: &'a Project, options: &'a LintOptions) -> Self {
        project.derive_all();
        let own = parallel::map(&project.notes, |id, _| parts::is_own(project, id).then_some(id));
        let own = own.into_iter().flatten().collect();
        let (suggestions, fragments) = Default::default();
        let ignored = project
            .omissions
            .ignored_files
            .iter()
            .map(|it| fold_case(path::note_name(it)))
            .collect();
        let survey = Self { project, options, own, ignored, suggestions, fragments };
        Self { fragments: survey.read_fragments(), ..survey }
    }

    pub(super) fn own_notes(&self) -> impl Iterator<Item = (NoteId, &'a Note)> {
        self.own.iter().map(|&id| (id, &self.project.notes[id]))
    }

    pub(super) fn is_own(&self, note: NoteId) -> bool {
        self.own.binary_search(&note).is_ok()
    }

    /// Runs `check` on each of the author's notes, in parallel.
    pub(super) fn each_note<T: Send>(
        &self,
        check: impl Fn(NoteId, &'a Note) -> Vec<T> + Sync + Send,
    ) -> Vec<T> {
        let found = parallel::map(&self.own, |_, &id| check(id, &self.project.notes[id]));
        found.into_iter().flatten().collect()
    }

    /// The warnings of this rule's name that were given when the notes were read.
    pub(super) fn reading_warnings(&self, rule: &LintRule) -> impl Iterator<Item = Finding> {
        let notes = self.project.notes.iter().enumerate();
        let notes = notes.filter(|&(id, note)| note.origin == Origin::Captured || self.is_own(id));
        notes.flat_map(|(_, note)| note.warnings()).filter(|it| it.rule == rule.name).cloned()
    }

    /// The links in the author's notes.
    pub(super) fn links(&self) -> impl Iterator<Item = Followed<'a>> {
        self.own_notes().flat_map(|(from, note)| {
            let pairs = note.links.iter().zip(self.project.links().resolutions(from));
            pairs.map(move |(link, &resolution)| Followed { from, note, link, resolution })
        })
    }

    pub(super) fn unresolved_links(&self) -> impl Iterator<Item = Followed<'a>> {
        self.links().filter(|it| self.is_missing(it.resolution.target, &it.link.target))
    }

    /// Whether a link is unresolved, and does not name a file that git ignores either.
    pub(super) fn is_missing(&self, target: Target, written: &str) -> bool {
        target == Target::Unresolved
            && (self.ignored.is_empty()
                || !self.ignored.contains(&fold_case(path::note_name(written))))
    }

    /// The links to a part of a Markdown note, each with that note and its parts.
    pub(super) fn fragment_links(
        &self,
    ) -> impl Iterator<Item = (Followed<'a>, &'a str, &'a Note, &Fragments)> {
        let links = self.links().filter_map(|link| Some((link, self.part_linked(link)?)));
        links.map(|(link, (to, fragment))| {
            (link, fragment, &self.project.notes[to], &self.fragments[&to])
        })
    }

    fn part_linked(&self, followed: Followed<'a>) -> Option<(NoteId, &'a str)> {
        let fragment = followed.link.fragment.as_deref()?;
        let Target::Note(to) = followed.resolution.target else { return None };
        path::is_note_name(self.project.notes[to].path()).then_some((to, fragment))
    }

    fn read_fragments(&self) -> BTreeMap<NoteId, Fragments> {
        let targets: BTreeSet<_> =
            self.links().filter_map(|link| Some(self.part_linked(link)?.0)).collect();
        let read = |_, &id: &NoteId| (id, Fragments::of(&self.project.notes[id]));
        parallel::map(&Vec::from_iter(targets), read).into_iter().collect()
    }

    pub(super) fn suggestions(&self) -> &Suggestions<'a> {
        self.suggestions.get_or_init(|| Suggestions::of_files(self.project))
    }

    /// A finding for each two entries that disagree, placed at the less trusted or earlier one.
    pub(super) fn clash_findings(
        &self,
        rule: &LintRule,
        over: Disagreement,
        verb: &str,
    ) -> Vec<Finding> {
        let entries = self.project.entries();

        let fault = |here: &Entry, there: &Entry, hint| {
            let (one, other) = (quoted(here.text()), quoted(there.text()));
            let message = format!("{one} {verb} {other} at {}", cited(&there.place));
            rule.finding(here.path(), message, hint).at(here.place.line).against(&there.place)
        };
        let faults =
            self.project.clashes().iter().filter(|clash| clash.over == over).map(|clash| {
                let (first, second) = (&entries[clash.first], &entries[clash.second]);
                match second.origin {
                    Origin::Stated => {
                        fault(first, second, "strike out the one that no longer holds")
                    }
                    _ => {
                        fault(second, first, "the handwritten note wins; update it if it is behind")
                    }
                }
            });
        faults.collect()
    }

    pub(super) fn is_in_vault(&self) -> bool {
        self.project.surroundings.vault_path.is_some()
    }

    pub(super) fn is_linked(&self, note: NoteId) -> bool {
        let links = self.project.links();
        !links.backlinks(note).is_empty() || !links.outgoing(note).is_empty()
    }

    /// Whether the author links notes at all. If not, a missing link is no fault.
    pub(super) fn has_linking_habit(&self) -> bool {
        2 * self.own.iter().filter(|&&id| self.is_linked(id)).count() >= self.own.len()
    }
}

impl Followed<'_> {
    pub(super) fn finding(
        self,
        rule: &LintRule,
        message: String,
        hint: impl Into<String>,
    ) -> Finding {
        let words = self.link.fragment.as_deref().filter(|_| self.link.target.is_empty());
        rule.finding(self.note.path(), message, hint)
            .at(self.link.line)
            .on(words.unwrap_or(&self.link.target))
    }
}
