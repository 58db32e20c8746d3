//! Chooses what to show: the passages that answer a query, and the lines that fit a budget.
//!
//! There is no index. A [`Query`] becomes a table of word forms, one scan of each note counts them
//! block by block, the counts are scored, and only the best blocks are read again for an excerpt.

mod english;
mod excerpt;
mod filter;
mod intent;
mod matcher;
mod pieces;
mod query;
mod rank;
mod record;
mod score;
mod spelling;
mod stop_words;
mod tally;

pub use filter::{Filter, FilterError};
pub(crate) use query::Query;
pub(crate) use rank::{Passage, Ranking, only_points, rank};
pub(crate) use record::tells_cause_or_fix;
pub(crate) use spelling::near_spellings;
