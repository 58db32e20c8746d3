//! Which folders may be read and written: pure rules over facts that the caller has looked up.
//!
//! Every path given to these rules is a real one, with symlinks and `..` already resolved. The
//! rule numbers are those of `SAFETY.md`.

mod limits;
mod output;
mod refusal;
mod skips;
mod source;

use camino::Utf8Path;

use crate::text::fold::fold_case;

pub use limits::Tally;
pub use output::{OutputFacts, check_output};
pub use refusal::{Obstacle, Refusal};
pub use skips::{SkipReason, placeholder_for, skip_file, skip_folder};
pub use source::{Vault, check_source};

/// Where a vault keeps its projects, unless told otherwise.
pub const DEFAULT_PROJECTS_FOLDER: &str = "02 Projects";
/// A folder that holds a folder of one of these names is a vault.
pub const VAULT_SIGNS: [&str; 2] = [".obsidian", DEFAULT_PROJECTS_FOLDER];

/// Whether `path` is `folder` or lies below it on any file system, one that ignores case included.
/// Only refusals use this, so a doubt ends in a refusal.
fn may_lie_in(path: &Utf8Path, folder: &Utf8Path) -> bool {
    Utf8Path::new(&fold_case(path.as_str())).starts_with(fold_case(folder.as_str()))
}
