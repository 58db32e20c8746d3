//! Tests of the core through what it exports, one module for each topic.
#![expect(clippy::disallowed_methods, clippy::unwrap_used, reason = "tests read the fixtures")]

mod access;
mod builder;
mod capture;
mod citations;
mod context;
mod documents;
mod entries;
mod filter;
mod first_release;
mod graph;
mod lint;
mod pages;
mod plan;
mod read_note;
mod reading;
mod search;
mod standing_in_views;
mod support;
mod task;
mod wide_text;
