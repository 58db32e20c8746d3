//! What the `agent-wiki` binary needs beyond the promised API. Any release may change any of it.

pub use crate::import::{document::*, inbox::*, transcript::*};
pub use crate::model::config::{CONFIG_FILE, ConfigError, Settings, is_selective};
pub use crate::model::path::{INBOX_FOLDER, OUTPUT_FOLDER, is_note_name};
pub use crate::note::NOTE_SIZE_LIMIT;
pub use crate::plan::*;
pub use crate::project::{Surroundings, gaps::gap_notice, project_in};
pub use crate::safety::*;
pub use crate::text::fold::{fold_case, nfc};
pub use crate::views::capture::*;
pub use crate::views::status::*;
pub use crate::views::{explain::*, graph::*, lint::*, read_note::*};
