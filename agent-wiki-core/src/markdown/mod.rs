//! Writes Markdown: the one escaper, citations and the marker.

mod cite;
mod escape;
mod link;
pub(crate) mod marker;

pub(crate) use cite::PageContext;
pub(crate) use escape::{code_span, escape, escape_inline, fence};
pub(crate) use link::{hashed_name, link_to_page, link_to_source};
