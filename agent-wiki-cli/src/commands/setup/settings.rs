//! The hooks, MCP entry and permission rules of a host, as values and as snippets.

use serde_json::{Map, Value, json};

use super::instructions;
use super::quote::{self, Shell};
use super::snippet::Snippet;
use super::target::Setup;
use crate::hosts::{Dialect, Host, READING_TOOLS};

/// How long a host is asked to wait for `context --hook`.
const CONTEXT_SECONDS: u32 = 10;

/// One entry in a host's list of hooks.
pub(super) struct Hook {
    event: &'static str,
    /// The tools at whose use it runs.
    matcher: Option<String>,
    /// The arguments of `agent-wiki`.
    words: Vec<&'static str>,
    seconds: u32,
}

/// Whether the edit hook also decides on permissions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Guard {
    ByRules,
    ByHook,
}

/// The briefing at a start, and the recall at an edit.
pub(super) fn context_hooks(host: &Host, guard: Guard) -> Vec<Hook> {
    let words = vec!["context", "--hook", "--host", host.key];
    let event = if host.hooks.dialect == Dialect::Cursor { "sessionStart" } else { "SessionStart" };
    let start = Hook { event, matcher: None, words: words.clone(), seconds: CONTEXT_SECONDS };
    let edit = host.hooks.edit_event.map(|event| {
        let (mut tools, mut words) = (host.hooks.edit_tools.join("|"), words);
        if guard == Guard::ByHook {
            words.push("--guard");
            let prefix = host.plugin.as_ref().and_then(|plugin| plugin.tool_prefix);
            tools.extend(prefix.map(|it| format!("|{it}({})", READING_TOOLS.join("|"))));
        }
        Hook { event, matcher: Some(format!("^({tools})$")), words, seconds: CONTEXT_SECONDS }
    });
    std::iter::once(start).chain(edit).collect()
}

pub(super) fn capture_hooks(host: &Host) -> Vec<Hook> {
    let hook = |&(event, seconds)| Hook {
        event,
        matcher: None,
        words: vec!["capture", "--hook", "--yes"],
        seconds,
    };
    host.hooks.capture_events.iter().map(hook).collect()
}

/// The host's JSON for its hooks. `command` makes a command line of a hook's arguments.
pub(super) fn hooks_file(
    host: &Host,
    hooks: &[Hook],
    command: impl Fn(&[&str]) -> String,
) -> Value {
    let entry = |hook: &Hook| {
        let (command, timeout) =
            (command(&hook.words), hook.seconds * host.hooks.ticks_in_a_second);
        let mut entry = match host.hooks.dialect {
            Dialect::Cursor => json!({"command": command}),
            Dialect::Common => {
                json!({"hooks": [{"type": "command", "command": command, "timeout": timeout}]})
            }
        };
        if let Some(matcher) = &hook.matcher {
            entry["matcher"] = json!(matcher);
        }
        (hook.event.to_owned(), json!([entry]))
    };
    let events: Map<String, Value> = hooks.iter().map(entry).collect();
    match host.hooks.dialect {
        Dialect::Common => json!({"hooks": events}),
        Dialect::Cursor => json!({"version": 1, "hooks": events}),
    }
}

/// All that connects the host without its plugin. `capture` are the hooks that write.
pub(super) fn snippets(host: &Host, setup: &Setup, capture: Vec<Hook>) -> Vec<Snippet> {
    let mut snippets = vec![hooks(host, setup, capture), server(host, setup)];
    snippets.extend(host.permissions.as_ref().map(|permissions| {
        let rules = (permissions.rules)(&quote::glob(&setup.wiki));
        let title = "Permissions: no edits to the wiki";
        Snippet::of_value("deny", title, &permissions.file, setup.reach, &rules)
    }));
    snippets.extend([instructions::skill(host, setup), instructions::contract(host, setup)]);
    snippets
}

fn hooks(host: &Host, setup: &Setup, capture: Vec<Hook>) -> Snippet {
    let remark = if !capture.is_empty() {
        Some("The `capture` hooks write a note in Agent Wiki/INBOX/ for each session.")
    } else if !host.hooks.capture_events.is_empty() {
        Some("Run this command with --capture to also file each session as a note.")
    } else {
        None
    };
    let guard = if host.permissions.is_some() { Guard::ByRules } else { Guard::ByHook };
    let mut hooks = context_hooks(host, guard);
    hooks.extend(capture);
    let value = hooks_file(host, &hooks, |words| Shell::NATIVE.line(&setup.command(words)));
    let title = "Hooks: start each session knowing the project";
    let snippet = Snippet::of_value("hooks", title, &host.hooks.file, setup.reach, &value);
    let advice: Vec<_> = host.hooks.file.advice.into_iter().chain(remark).collect();
    Snippet { advice: (!advice.is_empty()).then(|| advice.join(" ")), ..snippet }
}

fn server(host: &Host, setup: &Setup) -> Snippet {
    let key =
        if host.server.in_repository.ends_with(".toml") { "mcp_servers" } else { "mcpServers" };
    let entry = json!({"command": setup.program, "args": setup.command(&["mcp"])[1..]});
    let title = "MCP server: search and read the notes";
    Snippet::of_value("mcp", title, &host.server, setup.reach, &json!({key: {"agent-wiki": entry}}))
}
