//! The only place that asks for the time of day.

use jiff::Timestamp;

use crate::error::{Error, Result};

/// The time to the second, or that of `SOURCE_DATE_EPOCH` where it is set.
pub(crate) fn now() -> Result<Timestamp> {
    let fixed = std::env::var_os("SOURCE_DATE_EPOCH").filter(|value| !value.is_empty());
    let seconds = match &fixed {
        Some(value) => value.to_str().and_then(|value| value.trim().parse().ok()),
        None => Some(Timestamp::now().as_second()),
    };
    seconds.and_then(|seconds| Timestamp::from_second(seconds).ok()).ok_or_else(|| {
        Error::usage(format!(
            "SOURCE_DATE_EPOCH is no time: {}",
            fixed.unwrap_or_default().display()
        ))
        .with_hint("set it to whole seconds since 1970, or unset it")
    })
}
