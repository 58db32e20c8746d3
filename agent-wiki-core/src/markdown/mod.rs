//! Writes Markdown: the one escaper, citations and the marker.

mod cite;
mod escape;
mod link;
pub(crate) mod marker;

pub(crate) use cite::PageContext;
pub(crate) use escape::{Destination, code_span, escape, escape_inline, escape_linked, fence};
pub(crate) use link::{encode_url, hashed_name, link_to_page, link_to_source};
