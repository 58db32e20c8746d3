//! Tells an agent that an answer was made from only a part of the notes.

use super::Project;

impl Project {
    /// A blank line and a sentence to end an answer with; empty if every note was read. It names no
    /// file, since one that cannot be read may be marked private. A context has it already.
    pub fn gap_notice(&self) -> String {
        let missed = match self.skipped().iter().filter(|it| it.reason.is_a_failure()).count() {
            0 => return String::new(),
            1 => "1 note or folder".to_owned(),
            count => format!("{count} notes or folders"),
        };
        format!("\nIncomplete: {missed} could not be read; `agent-wiki status` says which.\n")
    }
}
