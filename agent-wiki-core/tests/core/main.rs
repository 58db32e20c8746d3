//! Tests of the core through what it exports, one module for each topic.

mod capture;
mod citations;
mod context;
mod documents;
mod extract;
mod graph;
mod lint;
mod pages;
mod plan;
mod read_note;
mod reading;
mod search;
mod support;
