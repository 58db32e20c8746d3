//! `agent-wiki.toml`.

use super::Kind;
use std::collections::BTreeMap;

/// A project's settings.
#[derive(Clone, Debug)]
pub struct Config {
    /// Heading keywords added to, and removed from, each kind.
    pub(crate) added_keywords: BTreeMap<Kind, Vec<String>>,
    pub(crate) removed_keywords: BTreeMap<Kind, Vec<String>>,
    /// The context's budget in tokens.
    pub(crate) budget: usize,
    /// A lint rule's severity, or `None` where it is switched off.
    pub(crate) lint: BTreeMap<String, Option<super::Severity>>,
    pub(crate) inbox_in_pages: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            added_keywords: BTreeMap::new(),
            removed_keywords: BTreeMap::new(),
            budget: 2000,
            lint: BTreeMap::new(),
            inbox_in_pages: true,
        }
    }
}
