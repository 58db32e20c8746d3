//! Ranking and budgets.
