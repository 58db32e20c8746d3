//! One note's entries.
