//! What `capture` prints: the notes, a line for each, a summary, or JSON.

use std::collections::BTreeSet;

use agent_wiki_core::OUTPUT_FOLDER;
use agent_wiki_core::internal::{Draft, Prompt};
use camino::{Utf8Path, Utf8PathBuf};
use serde::Serialize;

use super::Args;
use crate::error::{Error, Outcome, Result};
use crate::print;

/// One transcript, and what became of it.
pub(super) struct Captured {
    transcript: Utf8PathBuf,
    pub(super) draft: Option<Draft>,
    pub(super) action: Action,
    /// Filled in only for JSON.
    pub(super) fields: Fields,
}

pub(super) enum Action {
    Create,
    Update,
    Keep,
    Skip(&'static str),
    Unreadable(Error),
}

#[derive(Default, Serialize)]
pub(super) struct Fields {
    pub(super) agent: Option<&'static str>,
    pub(super) session_id: Option<String>,
    pub(super) cwd: Option<String>,
    pub(super) started: Option<String>,
    pub(super) ended: Option<String>,
    pub(super) prompts: Vec<Prompt>,
    pub(super) files: BTreeSet<String>,
}

#[derive(Serialize)]
struct Session {
    #[serde(flatten)]
    fields: Fields,
    note: Option<String>,
    skipped: Option<String>,
    transcript: Utf8PathBuf,
    path: Option<String>,
    action: Option<&'static str>,
}

impl Captured {
    pub(super) fn of(transcript: &Utf8Path) -> Self {
        Self {
            transcript: transcript.to_owned(),
            draft: None,
            action: Action::Keep,
            fields: Fields::default(),
        }
    }

    fn path(&self) -> Option<String> {
        self.draft.as_ref().map(|draft| format!("{OUTPUT_FOLDER}/{}", draft.path))
    }

    fn into_json(self) -> Session {
        let (action, skipped) = match &self.action {
            Action::Create => (Some("create"), None),
            Action::Update => (Some("update"), None),
            Action::Keep => (Some("keep"), None),
            Action::Skip(reason) => (None, Some((*reason).to_owned())),
            Action::Unreadable(error) => (None, Some(error.message.clone())),
        };
        let (path, note) = (self.path(), self.draft.map(|draft| draft.text()));
        Session { fields: self.fields, note, skipped, transcript: self.transcript, path, action }
    }
}

pub(super) struct Report<'a> {
    args: &'a Args,
    sessions: Vec<Session>,
    created: usize,
    updated: usize,
    kept: usize,
    skipped: usize,
    failures: Vec<Error>,
}

impl<'a> Report<'a> {
    pub(super) fn new(args: &'a Args) -> Self {
        Self {
            args,
            sessions: Vec::new(),
            created: 0,
            updated: 0,
            kept: 0,
            skipped: 0,
            failures: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, captured: Captured) -> Result<()> {
        match &captured.action {
            Action::Create => self.created += 1,
            Action::Update => self.updated += 1,
            Action::Keep => self.kept += 1,
            Action::Skip(_) => self.skipped += 1,
            Action::Unreadable(error) => self.failures.push(error.clone()),
        }
        if self.args.json {
            self.sessions.push(captured.into_json());
            return Ok(());
        }
        if self.args.quiet {
            return Ok(());
        }
        let is_preview = !self.args.writes() && !self.args.all;
        if is_preview && let Some(draft) = &captured.draft {
            print::out(&draft.text())?;
        }
        match self.line(&captured) {
            // In a preview standard output holds the notes, and in a hook the host reads it.
            Some(line) if is_preview || self.args.hook => print::note(line),
            Some(line) => print::out(&(line + "\n"))?,
            None => {}
        }
        Ok(())
    }

    fn line(&self, captured: &Captured) -> Option<String> {
        let (create, update) = if self.args.writes() {
            ("Created", "Updated")
        } else {
            ("Would create", "Would update")
        };
        let path = captured.path().unwrap_or_default();
        match captured.action {
            Action::Create => Some(format!("{create} {path}")),
            Action::Update => Some(format!("{update} {path}")),
            Action::Keep if !self.args.all => Some(format!("Unchanged: {path}")),
            Action::Skip(reason) => Some(format!("Skipped {}: {reason}", captured.transcript)),
            Action::Keep | Action::Unreadable(_) => None,
        }
    }

    /// A transcript that was named and cannot be read fails the run, once the others are filed.
    pub(super) fn finish(mut self) -> Result<Outcome> {
        let summary = self.summary();
        let failure = if self.args.all { None } else { self.failures.pop() };
        self.failures.iter().for_each(print::warning);
        if let Some(error) = failure {
            return Err(error);
        }
        if self.args.json {
            #[derive(Serialize)]
            struct Sessions {
                sessions: Vec<Session>,
            }
            print::json(&Sessions { sessions: self.sessions })?;
        } else if self.args.all || (self.args.quiet && !self.args.hook) {
            print::out(&summary)?;
        } else if !self.args.writes() && self.created + self.updated > 0 {
            print::note("Nothing was written. Add --yes to file it.");
        }
        Ok(Outcome::Done)
    }

    fn summary(&self) -> String {
        let Self { created, updated, kept, skipped, .. } = self;
        let total =
            print::counted(created + updated + kept + skipped + self.failures.len(), "transcript");
        let mut counts =
            format!("{created} new, {updated} updated, {kept} unchanged, {skipped} skipped");
        if !self.failures.is_empty() {
            counts += &format!(", {} unreadable", self.failures.len());
        }
        if self.args.writes() {
            format!("Captured {total}: {counts}.\n")
        } else {
            format!("Found {total}: {counts}. Nothing was written; add --yes to file them.\n")
        }
    }
}
