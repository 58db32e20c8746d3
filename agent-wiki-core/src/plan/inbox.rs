//! Which notes of a run are filed in the inbox, given what it holds.

use std::collections::BTreeMap;

use super::Plan;
use crate::import::inbox::{Draft, Filing};
use crate::safety::Refusal;

/// The notes that one run files.
#[derive(Debug, Default)]
pub struct InboxPlan {
    renamed: Vec<String>,
    slots: BTreeMap<String, Slot>,
}

#[derive(Debug)]
struct Slot {
    on_disk: Option<Vec<u8>>,
    planned: Option<Vec<u8>>,
}

impl InboxPlan {
    /// `renamed` holds the text of each note in the inbox whose name is none that we give.
    pub fn new(renamed: Vec<String>) -> Self {
        Self { renamed, slots: BTreeMap::new() }
    }

    /// Decides what becomes of a draft. `on_disk` are the bytes at its path.
    pub fn add(&mut self, draft: &Draft, on_disk: Option<Vec<u8>>) -> Filing {
        if on_disk.is_none() && self.renamed.iter().any(|text| draft.was_filed_as(text)) {
            return Filing::Keep("its note was renamed");
        }
        // Two files may hold one session, such as a transcript and its compressed copy.
        let slot = self.slots.entry(draft.path.clone()).or_insert(Slot { on_disk, planned: None });
        let filing = draft.filing(slot.planned.as_deref().or(slot.on_disk.as_deref()));
        if let Filing::Create(text) | Filing::Update(text) = &filing {
            slot.planned = Some(text.clone().into_bytes());
        }
        filing
    }

    /// The changes to the disk.
    pub fn finish(self) -> Result<Plan, Refusal> {
        let mut plan = Plan::default();
        for (path, Slot { on_disk, planned }) in self.slots {
            if let Some(new) = planned {
                plan.file_note(&path, new, on_disk)?;
            }
        }
        Ok(plan)
    }
}
