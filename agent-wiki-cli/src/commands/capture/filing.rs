//! Compares a batch of notes with the inbox, and files them through the plan and the writer.

use std::collections::BTreeMap;

use agent_wiki_core::internal::{Filing, OnDisk, Plan};

use super::report::{Action, Captured};
use crate::error::{Error, Result};
use crate::locate::{Output, Source};
use crate::print::Progress;
use crate::read::output::inbox_file;
use crate::writer::{self, Lock};

/// Sets each note's action to what filing it would do.
pub(super) fn preview(batch: &mut [Captured], source: &Source) -> Result<()> {
    plan(batch, &Output::wiki_of(source)?).map(drop)
}

/// Files the notes, and sets each one's action to what was done.
pub(super) fn file(batch: &mut [Captured], source: &Source) -> Result<()> {
    if !batch.iter().any(|captured| matches!(captured.action, Action::Create)) {
        return Ok(());
    }
    let output = Output::wiki_of(source)?;
    let lock = Lock::take(source, &output)?;
    let plan = plan(batch, &output)?;
    writer::apply(&lock, &output, &plan, &Progress::default())
}

struct Slot {
    on_disk: Option<Vec<u8>>,
    planned: Option<Vec<u8>>,
}

fn plan(batch: &mut [Captured], output: &Output) -> Result<Plan> {
    // Two files may hold one session, such as a transcript and its compressed copy.
    let mut slots: BTreeMap<String, Slot> = BTreeMap::new();
    for captured in batch.iter_mut().filter(|captured| matches!(captured.action, Action::Create)) {
        let Some(draft) = &captured.draft else { continue };
        let slot = match slots.remove(&draft.path) {
            Some(slot) => slot,
            None => Slot { on_disk: existing(output, &draft.path)?, planned: None },
        };
        let (action, text) = match draft.filing(slot.planned.as_deref().or(slot.on_disk.as_deref()))
        {
            Filing::Create(text) => (Action::Create, Some(text)),
            Filing::Update(text) => (Action::Update, Some(text)),
            Filing::Unchanged => (Action::Keep, None),
            Filing::Keep(reason) => (Action::Skip(reason), None),
        };
        captured.action = action;
        let planned = text.map(String::into_bytes).or(slot.planned);
        slots.insert(draft.path.clone(), Slot { planned, ..slot });
    }
    let mut plan = Plan::default();
    for (path, Slot { on_disk, planned }) in slots {
        if let Some(new) = planned {
            plan.file_note(&path, new, on_disk)?;
        }
    }
    Ok(plan)
}

fn existing(output: &Output, path: &str) -> Result<Option<Vec<u8>>> {
    let what = match inbox_file(output, path)? {
        None => return Ok(None),
        Some(OnDisk::File(bytes)) => return Ok(Some(bytes)),
        Some(OnDisk::Folder) => "a folder".to_owned(),
        Some(OnDisk::Unreadable(what) | OnDisk::Other(what)) => what,
    };
    let place = output.path().join(path);
    Err(Error::refused(format!("\"{place}\" is {what}, where a note belongs"))
        .with_hint("move it away"))
}
