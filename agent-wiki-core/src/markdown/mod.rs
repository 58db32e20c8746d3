//! Writes Markdown: the one escaper, links and the marker.

mod escape;
mod link;
pub(crate) mod marker;

pub(crate) use escape::{Destination, code_span, escape, escape_inline, escape_linked, fence};
pub(crate) use link::{
    encode_path, encode_url, hashed_name, link_to_heading, link_to_page, link_to_source, source_url,
};
