//! How well the notes are connected. The inbox is no part of that: nobody links to it.

use super::GraphLink;
use crate::model::{NoteId, Origin, path};
use crate::project::Project;
use crate::project::parts::is_front_page;
use serde::Serialize;
use std::cmp::Reverse;

const MOST_HUBS: usize = 10;
/// Each costs a walk over the graph.
const MOST_STARTS_TRIED: usize = 8;

/// How well a project's notes are connected.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct GraphMeasures<'a> {
    /// How many notes there are.
    pub notes: usize,
    /// How many links the graph has.
    pub links: usize,
    /// How many of them lead to nothing.
    pub unresolved: usize,
    /// Ordered pairs of different notes that a link joins.
    pub edges: usize,
    /// The edges between folders, which the layout of the files would not show.
    pub link_only_edges: usize,
    /// Their share of all edges, from 0 to 1.
    pub link_only_share: Option<f64>,
    /// The index or overview that reaches the most notes.
    pub start: Option<&'a str>,
    /// How many it reaches, itself included.
    pub reached: Option<usize>,
    /// The notes that most others link to.
    pub hubs: Vec<Hub<'a>>,
    /// The notes that no other note links to.
    pub orphans: Vec<&'a str>,
    /// The groups of notes that links join, in either direction.
    pub components: usize,
    /// The notes in the largest.
    pub largest_component: usize,
}

/// A note that several others link to.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Hub<'a> {
    /// Relative to the project's folder.
    pub path: &'a str,
    /// How many notes link to it.
    pub incoming: usize,
    /// How many notes it links to.
    pub outgoing: usize,
}

impl<'a> GraphMeasures<'a> {
    pub(super) fn of(project: &'a Project, arrows: &[GraphLink<'_>]) -> Self {
        let links = project.links();
        let path = |id: NoteId| project.notes[id].path();
        let ids = || (0..project.notes.len()).filter(|&id| !is_in_inbox(project, id));
        let edges = || ids().flat_map(|to| links.backlinks(to).iter().map(move |&from| (from, to)));
        let crosses_folders = |&(from, to): &_| path::folder(path(from)) != path::folder(path(to));
        let (edge_count, link_only_edges) =
            (edges().count(), edges().filter(crosses_folders).count());
        let share = || (1000.0 * link_only_edges as f64 / edge_count as f64).round() / 1000.0;

        let mut hubs: Vec<_> = ids().filter(|&id| links.backlinks(id).len() > 1).collect();
        hubs.sort_by_key(|&id| Reverse(links.backlinks(id).len()));
        let hub = |id| Hub {
            path: path(id),
            incoming: links.backlinks(id).len(),
            outgoing: links.outgoing(id).len(),
        };

        let start = best_start(project);
        let sizes = component_sizes(project);
        Self {
            notes: project.notes.len(),
            links: arrows.len(),
            unresolved: arrows.iter().filter(|arrow| arrow.is_unresolved).count(),
            edges: edge_count,
            link_only_edges,
            link_only_share: (edge_count > 0).then(share),
            start: start.map(|(id, _)| path(id)),
            reached: start.map(|(_, reached)| reached),
            hubs: hubs.into_iter().take(MOST_HUBS).map(hub).collect(),
            orphans: ids().filter(|&id| links.backlinks(id).is_empty()).map(path).collect(),
            components: sizes.len(),
            largest_component: sizes.into_iter().max().unwrap_or(0),
        }
    }
}

fn is_in_inbox(project: &Project, note: NoteId) -> bool {
    project.notes[note].origin == Origin::Captured
}

/// Of the front pages nearest the top, the one that reaches the most notes, and how many.
fn best_start(project: &Project) -> Option<(NoteId, usize)> {
    let depth = |id: NoteId| project.notes[id].path().matches('/').count();
    let is_start = |&id: &NoteId| {
        let note = &project.notes[id];
        depth(id) <= 1 && note.origin == Origin::Stated && is_front_page(project, note)
    };
    let mut starts: Vec<_> = (0..project.notes.len()).filter(is_start).collect();
    let top = starts.iter().map(|&id| depth(id)).min()?;
    starts.retain(|&id| depth(id) == top);
    let reach = |start| {
        let forwards = |id| project.links().outgoing(id).iter();
        (start, visit(start, &mut inbox_as_seen(project), forwards))
    };
    starts.into_iter().take(MOST_STARTS_TRIED).map(reach).min_by_key(|&(_, count)| Reverse(count))
}

/// The sizes of the groups of notes that links join, in either direction.
fn component_sizes(project: &Project) -> Vec<usize> {
    let links = project.links();
    let mut seen = inbox_as_seen(project);
    let both_ways = |id| links.outgoing(id).iter().chain(links.backlinks(id));
    let sizes = (0..project.notes.len()).map(|id| visit(id, &mut seen, both_ways));
    sizes.filter(|&size| size > 0).collect()
}

fn inbox_as_seen(project: &Project) -> Vec<bool> {
    (0..project.notes.len()).map(|id| is_in_inbox(project, id)).collect()
}

/// Marks what can be reached from `start`, and counts the notes that were not marked before.
fn visit<'a, Next: Iterator<Item = &'a NoteId>>(
    start: NoteId,
    seen: &mut [bool],
    next: impl Fn(NoteId) -> Next,
) -> usize {
    let (mut pending, mut count) = (vec![start], 0);
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut seen[id], true) {
            count += 1;
            pending.extend(next(id));
        }
    }
    count
}
