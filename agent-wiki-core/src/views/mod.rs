//! What people and agents see of a project: pages, context, search, graph, lint and explanations.

pub(crate) mod capture;
mod cite;
pub(crate) mod context;
pub(crate) mod explain;
pub(crate) mod graph;
pub(crate) mod lint;
pub(crate) mod pages;
pub(crate) mod read_note;
pub(crate) mod search;
pub(crate) mod status;
pub(crate) mod timeline;
pub(crate) mod topics;
mod wiki;
