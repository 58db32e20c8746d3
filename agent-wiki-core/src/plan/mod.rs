//! From pages and the disk to changes.
