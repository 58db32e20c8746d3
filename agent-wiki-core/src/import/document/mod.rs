//! Documents as notes.
