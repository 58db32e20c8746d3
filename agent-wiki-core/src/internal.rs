//! What the `agent-wiki` binary needs beyond the promised API. Any release may change any of it.

// For the writer, and for the reports of `compile` and `status`.
pub use crate::import::document::DocumentFormat;
pub use crate::model::path::{INBOX_FOLDER, is_note_name};
pub use crate::plan::{MANIFEST_FILE, WRITTEN_FOLDERS};
pub use crate::views::status::{Attention, InboxSize, attention};

// For finding the project and its output, and refusing what is neither.
pub use crate::model::config::{Settings, is_selective};
pub use crate::model::path::is_wiki_page;
pub use crate::model::spelling::fold_case;
pub use crate::plan::Manifest;
pub use crate::project::measure_wanted;
pub use crate::safety::{
    Choice, Chosen, Folders, Layout, Listed, Obstacle, OutputFacts, Rivals, UserSettings,
    VAULT_SIGNS, Vault, Workplace, check_output, is_named_like_settings, similar_folder,
    tries_to_exclude,
};

// For `capture` and `remember`.
pub use crate::import::inbox::{Draft, EXCLUDED_INBOX, Filing, is_filed_name};
pub use crate::import::transcript::{
    Agent, Checkout, Session, Territory, TranscriptName, TranscriptReader, is_claude_folder_of,
    patched_files,
};
pub use crate::plan::InboxPlan;
pub use crate::views::capture::{
    Capture, Citation, CitationError, FACT_SIZE_LIMIT, Fact, FactError, Prompt, Remembered,
    capture, decode_fact, remember,
};
