//! Finds and streams agent transcripts.
