//! Ranked, cited passages.
