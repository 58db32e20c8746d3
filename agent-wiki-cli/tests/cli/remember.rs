//! Tests of remember.
