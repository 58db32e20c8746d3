//! Tests of the binary as users run it, one module for each topic.
#![expect(clippy::disallowed_methods, clippy::unwrap_used, reason = "tests set files up")]

mod canary;
mod capture;
mod compile;
mod context;
#[cfg(feature = "pdf")]
mod documents;
mod explain;
mod first_release;
mod graph;
mod hook;
mod lint;
mod list;
mod locate;
#[cfg(feature = "mcp")]
mod mcp;
#[cfg(not(any(feature = "mcp", feature = "pdf")))]
mod missing_features;
mod privacy;
mod readme;
mod remember;
mod safety;
mod search;
mod setup;
mod skips;
mod status;
mod support;
mod usage;
mod watch;
