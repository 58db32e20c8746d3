//! `context --hook`: answers a host's event with a briefing, a recall, a permission or nothing.

use agent_wiki_core::{ContextOptions, OUTPUT_FOLDER};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

use crate::args::SourceArgs;
use crate::error::Result;
use crate::hosts::{Event, Host, READING_TOOLS};
use crate::load::{Documents, load};
use crate::locate::{self, Source};
use crate::print;

/// Hosts cut longer output of a hook down to a preview. In bytes, the line end included.
const OUTPUT_LIMIT: usize = 9_499;

/// The flags of `context` that make it a hook.
#[derive(Debug, clap::Args)]
#[group(skip)]
pub(crate) struct HookArgs {
    /// Answer a host's event on standard input, in its JSON; print nothing where there is no project
    ///
    /// At a start it gives the briefing, without the instruction files that the host has loaded, and
    /// nothing to a resumed conversation. At an edit it gives what bears on that file, in at most
    /// 300 tokens.
    #[arg(long)]
    pub(crate) hook: bool,

    /// The agent that runs the hook [default: told from its event, else claude]
    #[arg(long, value_parser = Host::parser(), requires = "hook")]
    host: Option<&'static Host>,

    /// Before a tool is used, deny an edit of a wiki and allow the plugin's reading tools
    #[arg(long, requires = "hook")]
    guard: bool,
}

/// `budget` and `task` are those of the briefing.
pub(crate) fn run(
    args: &HookArgs,
    source: &SourceArgs,
    budget: Option<usize>,
    task: Option<&str>,
) -> Result<()> {
    // Without an event this is a start, as when someone tries the hook by hand.
    let event = Event::read_if_sent().unwrap_or_default();
    let host = args.host.unwrap_or_else(|| Host::behind(&event));
    let cwd = event.cwd.clone().filter(|cwd| cwd.is_absolute() && cwd.is_dir());
    let cwd = cwd.or_else(|| event.start_folders().next());
    let hook = Hook { host, cwd: cwd.map_or_else(locate::current_folder, Ok)?, event, source };
    let answer = match args.guard.then(|| hook.permission()).flatten() {
        Some(permission) => Some(permission),
        None if hook.event.is_about_a_tool() => hook.recall()?,
        None => hook.briefing(budget, task)?,
    };
    answer.iter().try_for_each(print::json)
}

struct Hook<'a> {
    host: &'static Host,
    event: Event,
    /// The agent's working folder. Cursor starts a hook elsewhere.
    cwd: Utf8PathBuf,
    source: &'a SourceArgs,
}

impl Hook<'_> {
    fn briefing(&self, budget: Option<usize>, task: Option<&str>) -> Result<Option<Value>> {
        let start = self.event.source.as_deref().unwrap_or_default();
        if self.host.hooks.briefed_starts.contains(&start) {
            return Ok(None);
        }
        let Some((source, found_from)) = self.locate()? else { return Ok(None) };
        let project = load(&source, Documents::Leave)?.project;
        if project.notes().is_empty() {
            return Ok(None);
        }
        let budget = budget.map(|tokens| tokens.min(OUTPUT_LIMIT / 4));
        let folder = source.path.as_str();
        let session = locate::real_path(&found_from)?;
        let loaded = &self.host.instructions.notes_loaded(&session, &source.path);
        let options = ContextOptions::new().source(folder).task(task.unwrap_or_default());
        let mut options = budget.into_iter().fold(options.loaded(loaded), ContextOptions::budget);
        // JSON's escapes take room too, so the budget is lowered until all of it fits.
        loop {
            let made = project.context(&options);
            let answer = self.with_context("SessionStart", &made.text);
            let bytes = answer.to_string().len() + 1;
            if bytes <= OUTPUT_LIMIT {
                return Ok(Some(answer));
            }
            options = options.budget((made.tokens * OUTPUT_LIMIT / bytes).saturating_sub(5));
        }
    }

    fn recall(&self) -> Result<Option<Value>> {
        let files = self.event.files();
        if files.is_empty() {
            return Ok(None);
        }
        let Some((source, folder)) = self.locate()? else { return Ok(None) };
        let paths =
            files.iter().filter_map(|file| locate::code_path(&self.cwd.join(file), &folder));
        let paths: Vec<String> = paths.collect();
        if paths.is_empty() {
            return Ok(None);
        }
        let options = ContextOptions::new().source(source.path.as_str()).recall(paths);
        let text = load(&source, Documents::Leave)?.project.context(&options).text;
        Ok((!text.is_empty()).then(|| self.with_context("PreToolUse", &text)))
    }

    fn permission(&self) -> Option<Value> {
        let tool = self.event.tool_name.as_deref()?;
        let prefix = self.host.plugin.as_ref().and_then(|plugin| plugin.tool_prefix);
        let is_reading =
            |prefix| tool.strip_prefix(prefix).is_some_and(|it| READING_TOOLS.contains(&it));
        let (decision, reason) = if prefix.is_some_and(is_reading) {
            ("allow", "It only reads this project's notes.")
        } else if self.host.hooks.edit_tools.contains(&tool)
            && self.event.files().iter().any(|file| is_in_a_wiki(&self.cwd.join(file)))
        {
            (
                "deny",
                "Agent Wiki is generated, and is never edited by hand. Edit the note that it cites, or file a fact with `agent-wiki remember`.",
            )
        } else {
            return None;
        };
        Some(self.host.hooks.dialect.permission(self.event_name("PreToolUse"), decision, reason))
    }

    /// The project, and the folder from which it was found. The agent may have left the folder in
    /// which its session started.
    fn locate(&self) -> Result<Option<(Source, Utf8PathBuf)>> {
        if self.source.source().is_some() {
            let source = locate::source(self.source)?;
            return Ok(Some((source, self.cwd.clone())));
        }
        for folder in std::iter::once(self.cwd.clone()).chain(self.event.start_folders()) {
            if let Some(source) = locate::for_hook(self.source, &folder)? {
                return Ok(Some((source, folder)));
            }
        }
        Ok(None)
    }

    fn with_context(&self, usual_event: &'static str, text: &str) -> Value {
        self.host.hooks.dialect.context(self.event_name(usual_event), &print::clean(text))
    }

    /// A host takes an answer only under the name of the event that it sent.
    fn event_name(&self, usual: &'static str) -> &str {
        self.event.hook_event_name.as_deref().filter(|name| name.len() < 100).unwrap_or(usual)
    }
}

fn is_in_a_wiki(file: &Utf8Path) -> bool {
    // A worktree's notes may have no wiki of their own yet.
    let is_project = |folder: &Utf8Path| {
        let found = || locate::for_hook(&SourceArgs::default(), folder).ok().flatten();
        locate::has_wiki(folder) || found().is_some_and(|source| source.path == folder)
    };
    let is_wiki = |folder: &Utf8Path| {
        folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case(OUTPUT_FOLDER))
            && folder.parent().is_some_and(is_project)
    };
    locate::real_path(file).is_ok_and(|file| file.ancestors().any(is_wiki))
}
