//! Path rules.
