//! Which folders may be read and written: pure rules over facts that the caller has looked up.
//!
//! Every path given to these rules is a real one, with symlinks and `..` already resolved. The
//! rule numbers are those of `SAFETY.md`.

mod access;
mod folders;
mod infer;
mod limits;
mod mistakes;
mod output;
mod refusal;
mod skips;
mod source;
mod vault;

use camino::Utf8Path;

use crate::text::fold::fold_case;

pub use access::Access;
pub use folders::{Folders, Listed, VAULT_SIGNS};
pub use infer::{Choice, Chosen, Rivals, Workplace, similar_folder};
pub(crate) use limits::Tally;
pub(crate) use mistakes::{IdleExclude, idle_excludes};
pub use mistakes::{is_named_like_settings, tries_to_exclude};
pub use output::{OutputFacts, check_output};
pub use refusal::{Obstacle, Refusal};
pub use skips::SkipReason;
pub(crate) use skips::{placeholder_for, skip_folder};
pub use vault::{Layout, UserSettings, Vault};

/// Whether `path` is `folder` or lies below it on any file system, one that ignores case included.
/// Only refusals use this, so a doubt ends in a refusal.
fn may_lie_in(path: &Utf8Path, folder: &Utf8Path) -> bool {
    Utf8Path::new(&fold_case(path.as_str())).starts_with(fold_case(folder.as_str()))
}
