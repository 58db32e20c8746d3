//! Inbox notes.
