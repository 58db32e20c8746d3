//! Compares a batch of notes with the inbox, and files them through the plan and the writer.

use agent_wiki_core::internal::{
    Filing, INBOX_FOLDER, InboxPlan, decode_fact, is_filed_name, is_note_name,
};
use agent_wiki_core::{Note, OnDisk, Plan};
use camino::Utf8Path;

use super::report::{Action, Captured};
use crate::error::{Error, Result};
use crate::locate::{Output, Source};
use crate::print::Progress;
use crate::read::file;
use crate::read::inbox::inbox_file;
use crate::read::transcripts::find::listing;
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

fn plan(batch: &mut [Captured], output: &Output) -> Result<Plan> {
    let mut plan = InboxPlan::new(renamed_notes(&output.path().join(INBOX_FOLDER))?);
    for captured in batch.iter_mut().filter(|captured| matches!(captured.action, Action::Create)) {
        let Some(draft) = &captured.draft else { continue };
        captured.action = match plan.add(draft, existing(output, &draft.path)?) {
            Filing::Create(_) => Action::Create,
            Filing::Update(_) => Action::Update,
            Filing::Unchanged => Action::Keep,
            Filing::Keep(reason) => Action::Skip(reason),
        };
    }
    Ok(plan.finish()?)
}

/// The text of each note that someone renamed, or moved to a folder of the inbox.
fn renamed_notes(inbox: &Utf8Path) -> Result<Vec<String>> {
    let is_folder = |path: &Utf8Path| path.symlink_metadata().is_ok_and(|it| it.is_dir());
    let mut texts = Vec::new();
    let mut folders = Vec::from_iter(is_folder(inbox).then(|| inbox.to_owned()));
    while let Some(folder) = folders.pop() {
        let open = file::open_folder(&folder).map_err(|it| Error::io("open", &folder, &it))?;
        for path in listing(&folder) {
            let name = path.file_name().unwrap_or_default();
            if folder == inbox && is_filed_name(name) {
                continue;
            }
            if is_folder(&path) {
                folders.push(path);
            } else if is_note_name(name) && !path.is_symlink() && path.is_file() {
                match file::read(&open, name, Note::SIZE_LIMIT as u64) {
                    Ok(bytes) => texts.extend(decode_fact(&bytes)),
                    Err(error) if error.kind() == std::io::ErrorKind::FileTooLarge => {}
                    Err(error) => return Err(Error::io("read", &path, &error)),
                }
            }
        }
    }
    Ok(texts)
}

fn existing(output: &Output, path: &str) -> Result<Option<Vec<u8>>> {
    let what = match inbox_file(output, path)? {
        None => return Ok(None),
        Some(OnDisk::File(bytes)) => return Ok(Some(bytes)),
        Some(OnDisk::Unreadable(what) | OnDisk::Other(what)) => what,
        Some(_) => "a folder".to_owned(),
    };
    let place = output.path().join(path);
    Err(Error::refused(format!("\"{place}\" is {what}, where a note belongs"))
        .with_hint("move it away"))
}
