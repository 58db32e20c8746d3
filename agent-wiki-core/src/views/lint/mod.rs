//! Faults in the notes.
