//! Tests of locate.
