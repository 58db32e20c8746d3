//! One note, by heading or by lines.
