//! One file for each family of rules.

pub(super) mod description;
pub(super) mod diagram;
pub(super) mod directive;
pub(super) mod heading;
pub(super) mod inherited;
pub(super) mod label;
pub(super) mod note;
pub(super) mod phrase;
pub(super) mod prompt;
pub(super) mod record;
pub(super) mod table;
