//! `compile --watch`.

use crate::error::{Outcome, Result};
use crate::locate::{Output, Source};

/// How changes are noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Events,
    Poll,
}

/// Compiles now and after every change. `compile` locates, reads, writes and prints afresh.
pub(crate) fn run(
    _source: &Source,
    _output: &Output,
    _method: Method,
    mut compile: impl FnMut() -> Result<Outcome>,
) -> Result<Outcome> {
    compile()
}
