//! Narrows a list or a search.

use crate::model::patterns::Patterns;
use crate::model::{BlockId, Entry, Kind, NoteId, Origin, Place, Standing, Status};
use crate::note::{Block, BlockKind, Note};
use crate::project::Project;
use crate::statements::tags;
use crate::text::fold::fold_case;
use jiff::civil::Date;

/// Which entries [`Project::list`] gives, and which passages [`Project::search`] may give.
///
/// The default allows all. Different methods narrow one another, and calling one method again adds
/// an alternative.
///
/// ```
/// use agent_wiki_core::{Filter, Kind, Standing};
///
/// let open_matters =
///     Filter::new().kind(Kind::Bug).kind(Kind::Question).standing(Standing::Current).path("api/")?;
/// # Ok::<(), agent_wiki_core::FilterError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Filter {
    kinds: Vec<Kind>,
    statuses: Vec<Status>,
    standings: Vec<Standing>,
    origins: Vec<Origin>,
    paths: Patterns,
    /// In lower case, without `#`.
    tags: Vec<String>,
    since: Option<Date>,
}

/// A path pattern or a date that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FilterError(String);

impl Filter {
    /// The filter that allows all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only entries of this kind, and their passages.
    pub fn kind(mut self, kind: Kind) -> Self {
        self.kinds.push(kind);
        self
    }

    /// Only entries with this status, and their passages.
    pub fn status(mut self, status: Status) -> Self {
        self.statuses.push(status);
        self
    }

    /// Only what has this standing.
    pub fn standing(mut self, standing: Standing) -> Self {
        self.standings.push(standing);
        self
    }

    /// Only what has this origin.
    pub fn origin(mut self, origin: Origin) -> Self {
        self.origins.push(origin);
        self
    }

    /// Only what stands in a note that matches this pattern, which is written as in a `.gitignore`
    /// and ignores case: `adr/`, `Decisions.md`, `plans/**/2026-*`. A repeated entry passes if any
    /// of its places does.
    pub fn path(mut self, pattern: &str) -> Result<Self, FilterError> {
        let pattern = match pattern.trim() {
            "" => return Err(FilterError("the path pattern is empty".to_owned())),
            "." | "./" => "**",
            pattern => pattern,
        };
        let mut written = self.paths.written;
        written.push(pattern.to_owned());
        self.paths = Patterns::of_settings(written).map_err(FilterError)?;
        Ok(self)
    }

    /// Only what has this tag, or one nested in it, in any case and with or without `#`.
    ///
    /// A tag in the properties or in a paragraph is the whole note's. One on a heading, bullet or
    /// row is only for that and what stands below it.
    pub fn tag(mut self, tag: &str) -> Self {
        self.tags.push(bare(tag));
        self
    }

    /// Only what is dated on or after this day: `2026-06-15`, `2026-06` or `2026`.
    pub fn since(mut self, date: &str) -> Result<Self, FilterError> {
        let mut spellings = ["", "-01", "-01-01"].into_iter();
        self.since = spellings.find_map(|rest| format!("{date}{rest}").parse().ok());
        match self.since {
            Some(_) => Ok(self),
            None => Err(FilterError("write a date as 2026-06-15, 2026-06 or 2026".to_owned())),
        }
    }

    pub(crate) fn allows_all(&self) -> bool {
        !self.asks_for_entries()
            && !self.asks_for_validity()
            && self.origins.is_empty()
            && self.paths.is_empty()
            && self.tags.is_empty()
    }

    pub(crate) fn entries<'a>(&self, project: &'a Project) -> Vec<&'a Entry> {
        let notes: Vec<_> = project.notes.iter().map(|note| self.within(note)).collect();
        let is_within = |place: &Place| {
            let block = project.notes[place.note].block(place.block);
            notes[place.note].is_some_and(|it| it.has_tag(block, place.end_line))
        };
        let passes = |entry: &&Entry| {
            self.is_of_its_sort(entry)
                && allows(&self.standings, entry.standing())
                && allows(&self.origins, entry.origin)
                && entry.date >= self.since
                && entry.also.iter().chain([&entry.place]).any(is_within)
        };
        project.entries().iter().filter(passes).collect()
    }

    /// What is left to ask of the note's blocks, unless none of them can pass.
    pub(super) fn within(&self, note: &Note) -> Option<Within<'_>> {
        let is_allowed = allows(&self.origins, note.origin)
            && (self.paths.is_empty() || self.paths.cover(note.path()));
        is_allowed.then(|| Within { filter: self, is_tagged: self.is_tagged(note) })
    }

    /// The innermost entry of a wanted kind and status that a block is a part of.
    pub(super) fn entry_at<'a>(
        &self,
        project: &'a Project,
        note: NoteId,
        block: BlockId,
    ) -> Option<&'a Entry> {
        /// How many of the entries that start before a block may reach down to it.
        const MOST_AROUND: usize = 64;
        let innermost = project.entry_at(note, block)?;
        let (entries, line) = (project.entries_of(note), project.notes[note].block(block).line());
        let begun = &entries[..entries.partition_point(|it| it.place.line <= line)];
        let around = begun.iter().rev().take(MOST_AROUND).filter(|it| line <= it.place.end_line);
        [innermost].into_iter().chain(around).find(|it| self.is_of_its_sort(it))
    }

    fn asks_for_entries(&self) -> bool {
        !self.kinds.is_empty() || !self.statuses.is_empty()
    }

    fn asks_for_validity(&self) -> bool {
        !self.standings.is_empty() || self.since.is_some()
    }

    fn is_of_its_sort(&self, entry: &Entry) -> bool {
        allows(&self.kinds, entry.kind)
            && (self.statuses.is_empty()
                || entry.status.is_some_and(|it| self.statuses.contains(&it)))
    }

    fn is_tagged(&self, note: &Note) -> bool {
        let listed = ["tags", "tag"].iter().flat_map(|key| note.property(key));
        let paragraphs = note.blocks().filter(|it| it.kind() == BlockKind::Paragraph);
        let mut all = listed
            .flat_map(|it| it.split([',', ' ']).chain([it.as_str()]))
            .chain(paragraphs.flat_map(tags));
        self.tags.is_empty() || all.any(|tag| self.wants(tag))
    }

    fn wants(&self, tag: &str) -> bool {
        let tag = bare(tag);
        let mut rests = self.tags.iter().filter_map(|wanted| tag.strip_prefix(wanted.as_str()));
        !tag.is_empty() && rests.any(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}

/// A filter inside one note whose path and origin pass.
#[derive(Clone, Copy)]
pub(super) struct Within<'a> {
    filter: &'a Filter,
    /// The whole note has a wanted tag, or none is asked for.
    is_tagged: bool,
}

impl Within<'_> {
    pub(super) fn allows_block(self, project: &Project, note: NoteId, block: BlockId) -> bool {
        let filter = self.filter;
        let entry = || filter.entry_at(project, note, block);
        let is_valid = || {
            let validity = project.validity(note, block);
            allows(&filter.standings, validity.standing)
                && entry().and_then(|it| it.date).or(validity.date) >= filter.since
        };
        let block = project.notes[note].block(block);
        (!filter.asks_for_entries() || entry().is_some())
            && self.has_tag(block, block.last_line())
            && (!filter.asks_for_validity() || is_valid())
    }

    pub(super) fn allows_properties(self, project: &Project, note: NoteId) -> bool {
        self.is_tagged
            && !self.filter.asks_for_entries()
            && allows(&self.filter.standings, project.note_validity(note).standing)
            && project.profile(note).last_date >= self.filter.since
    }

    /// Whether a wanted tag is on the block, above it, or below it down to `end_line`.
    fn has_tag(self, block: Block<'_>, end_line: u32) -> bool {
        let below = block.descendants().take_while(|it| it.line() <= end_line);
        let blocks = block.ancestors().chain([block]).chain(below);
        let mut all = blocks.filter(|it| it.kind() != BlockKind::Fence).flat_map(tags);
        self.is_tagged || all.any(|tag| self.filter.wants(tag))
    }
}

fn allows<T: PartialEq>(wanted: &[T], value: T) -> bool {
    wanted.is_empty() || wanted.contains(&value)
}

fn bare(tag: &str) -> String {
    fold_case(tag.trim().trim_start_matches('#').trim_matches(['[', ']', '/']))
}
