//! Chooses what to show: the passages that answer a query, and those that bear on a file.
//!
//! There is no index. A [`Query`] becomes a table of word forms, one scan of each note counts them
//! block by block, the counts are scored, and only the best blocks are read again for an excerpt.

mod candidate;
mod english;
mod excerpt;
mod file;
mod filter;
mod ids;
mod intent;
mod matcher;
mod merit;
mod numbers;
mod passage;
mod pieces;
mod query;
mod rank;
mod record;
mod score;
mod sieve;
mod spelling;
mod stop_words;
mod tally;

pub(crate) use file::{Bearing, File, Reference};
pub use filter::{Filter, FilterError};
pub(crate) use merit::only_points;
pub(crate) use passage::Passage;
pub(crate) use query::Query;
pub(crate) use rank::{Ranking, rank};
pub(crate) use record::tells_cause_or_fix;
pub(crate) use spelling::near_spellings;
