//! Reads the small things that rules ask about: labels, titles, fields, statuses and references.

pub(crate) mod fields;
pub(crate) mod ident;
pub(crate) mod lead;
pub(crate) mod mention;
pub(crate) mod status;
pub(crate) mod title;
