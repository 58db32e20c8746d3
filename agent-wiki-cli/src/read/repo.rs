//! Reads the names of the files in a repository.
