//! Subjects that several notes share.
