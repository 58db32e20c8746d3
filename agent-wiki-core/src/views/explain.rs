//! Why each block of a note is an entry or is not.
