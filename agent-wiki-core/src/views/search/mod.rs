//! Ranked, cited passages for a query.

use crate::model::{Entry, Kind, Origin, Place, Report, Standing, Status, Validity};
use crate::note::Block;
use crate::project::Project;
use crate::select::{Filter, Passage, Query, Ranking, near_spellings, rank};
use crate::text::sentences::shorten;
use serde::Serialize;
use std::ops::Range;

/// What a search found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SearchResults {
    /// The best first.
    pub results: Vec<SearchResult>,
    /// Where there is no result, words of the notes that are spelt nearly like the query's.
    pub suggestions: Vec<String>,
    /// No passage holds the quoted phrase, so the results only match the query's words.
    #[serde(skip)]
    phrase_is_missing: bool,
    #[serde(skip)]
    is_filtered: bool,
}

/// One passage.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SearchResult {
    /// The note, relative to the source.
    pub path: String,
    /// The first line, 1-based.
    pub line: u32,
    /// The last line, inclusive.
    pub end_line: u32,
    /// Plain text on one line.
    pub text: String,
    /// That of the entry which the passage is part of.
    pub kind: Option<Kind>,
    /// That entry's status.
    pub status: Option<Status>,
    /// Whether it still holds.
    pub standing: Standing,
    /// Why not, in words.
    pub reason: Option<&'static str>,
    /// When it was written, as `YYYY-MM-DD`.
    pub date: Option<String>,
    /// What replaced, fixed or answered it.
    pub replaced_by: Option<Place>,
    /// Comparable within one search only.
    pub score: f64,
    /// The nearest heading above it.
    pub heading: Option<String>,
    /// Where its note comes from.
    pub origin: Origin,
    /// The byte ranges of `text` that match, in order.
    #[serde(skip)]
    pub matches: Vec<Range<usize>>,
    reported: Option<Box<Report>>,
    #[serde(skip)]
    validity: Validity,
    #[serde(skip)]
    is_detail: bool,
}

impl Project {
    /// The entries that pass the filter, in order of path and line.
    pub fn list(&self, filter: &Filter) -> Vec<&Entry> {
        filter.entries(self)
    }

    /// At most `limit` passages that pass the filter, the best first. `query` is words,
    /// identifiers or a whole question, and double quotes in it ask for a phrase.
    ///
    /// ```
    /// # use agent_wiki_core::{Config, Filter, Note, Project};
    /// let note = Note::read("Log.md", b"Tide tables are cached for six hours.")?;
    /// let project = Project::new("Harbour", Config::default(), vec![note]);
    /// let found = project.search("how long is caching", &Filter::new(), 10);
    /// assert_eq!(found.results[0].citation(), "Log.md:1");
    /// # Ok::<(), agent_wiki_core::Skip>(())
    /// ```
    pub fn search(&self, query: &str, filter: &Filter, limit: usize) -> SearchResults {
        let query = Query::parse(query);
        let Ranking { passages, phrase_is_missing, .. } = rank(self, &query, filter, limit);
        let suggestions =
            if passages.is_empty() { near_spellings(self, &query) } else { Vec::new() };
        let results = passages.into_iter().map(|it| SearchResult::new(self, it)).collect();
        SearchResults { results, suggestions, phrase_is_missing, is_filtered: !filter.allows_all() }
    }
}

pub(super) fn citation(path: &str, line: u32, end_line: u32) -> String {
    if line == end_line { format!("{path}:{line}") } else { format!("{path}:{line}-{end_line}") }
}

impl SearchResults {
    /// What the reader should know besides the results: why there are none, or no exact ones.
    pub fn remark(&self) -> Option<String> {
        if !self.results.is_empty() {
            let remark = "No passage holds the quoted phrase. These match some of the words.";
            return self.phrase_is_missing.then(|| remark.to_owned());
        }
        let among =
            if self.is_filtered { "No passage that passes the filters" } else { "No passage" };
        Some(match self.suggestions.join(", ").as_str() {
            "" => format!("{among} matches."),
            near => format!("{among} matches. Near spellings in the notes: {near}."),
        })
    }

    /// Everything as plain text, for an agent.
    pub fn to_text(&self) -> String {
        let results = self.results.iter().map(|it| {
            let heading = it.heading.as_ref().map(|heading| format!(" › {heading}"));
            let label = it.label().map(|label| format!(" [{label}]"));
            let (heading, label) = (heading.unwrap_or_default(), label.unwrap_or_default());
            format!("{}{heading}{label}\n{}\n", it.citation(), it.text)
        });
        self.remark().map(|it| it + "\n").into_iter().chain(results).collect::<Vec<_>>().join("\n")
    }
}

impl SearchResult {
    fn new(project: &Project, passage: Passage<'_>) -> Self {
        const LONGEST_HEADING: usize = 100;
        let note = &project.notes[passage.note];
        let entry = passage.entry;
        let validity = passage.validity.clone();
        let heading = passage.block(project).and_then(Block::heading).map(Block::inline);
        Self {
            is_detail: entry.is_some_and(|entry| passage.is_detail_of(entry)),
            path: note.path().to_owned(),
            line: passage.line,
            end_line: passage.end_line,
            text: passage.text,
            kind: entry.map(Entry::kind),
            status: entry.and_then(Entry::status),
            score: (f64::from(passage.score) * 1000.0).ceil() / 1000.0,
            heading: heading
                .map(|text| shorten(text, LONGEST_HEADING).as_str().to_owned())
                .filter(|text| !text.is_empty()),
            origin: note.origin,
            matches: passage.matches,
            standing: validity.standing,
            reason: validity.reason(),
            date: entry.and_then(|it| it.date).or(validity.date).map(|it| it.to_string()),
            replaced_by: validity.replaced_by().cloned(),
            reported: entry.and_then(|entry| entry.report.clone()),
            validity,
        }
    }

    /// `path:line`, or `path:first-last`.
    pub fn citation(&self) -> String {
        citation(&self.path, self.line, self.end_line)
    }

    /// What it is and how far it holds, such as `open bug, historical (2026-03-02): its plan is finished`.
    pub fn label(&self) -> Option<String> {
        let entry = self.kind.map(|kind| match self.status {
            Some(status) => format!("{status} {kind}"),
            None => kind.to_string(),
        });
        let entry = entry.map(|it| if self.is_detail { format!("part of {it}") } else { it });
        let past = (!self.validity.is_current()).then(|| self.validity.to_string());
        let origin = match self.origin {
            Origin::Stated => None,
            Origin::Sourced => Some("sourced".to_owned()),
            Origin::Captured => Some("captured".to_owned()),
        };
        let report = self.reported.as_ref().map(|report| report.cited());
        let parts: Vec<String> = [entry, past, report, origin].into_iter().flatten().collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }
}
