//! One change as a unified diff.

use std::time::Duration;

use agent_wiki_core::{Change, Step};
use similar::TextDiff;

/// `None` for a file that stays as it is.
pub(super) fn unified(Change { path, step, .. }: &Change) -> Option<String> {
    if *step == Step::Keep {
        return None;
    }
    let side = |bytes: Option<&[u8]>, prefix: &str| match bytes {
        Some(bytes) => {
            (String::from_utf8_lossy(bytes).replace("\r\n", "\n"), format!("{prefix}/{path}"))
        }
        None => (String::new(), "/dev/null".to_owned()),
    };
    let (old, old_name) = side(step.old_bytes(), "a");
    let (new, new_name) = side(step.new_bytes(), "b");
    // Past the timeout the diff is still right, only longer than it need be.
    let diff = TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(&old, &new);
    Some(diff.unified_diff().header(&old_name, &new_name).to_string())
}
