//! Dates in their usual spellings.
