//! Word tables.
