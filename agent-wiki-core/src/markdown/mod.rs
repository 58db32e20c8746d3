//! Writes Markdown: the one escaper, citations and the marker.

pub(crate) mod marker;
