//! Agent transcripts.
