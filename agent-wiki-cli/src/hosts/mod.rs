//! The agents that can be connected. Each has one file, which describes it and holds no logic but
//! the spelling of its permission rules. To add one, write that file and list it in [`HOSTS`].

mod claude;
mod codex;
mod cursor;
mod event;
mod gemini;
mod instructions;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};

pub(crate) use event::Event;
use instructions::Instructions;

/// The first is the one that a hook assumes.
pub(crate) const HOSTS: &[&Host] = &[&claude::HOST, &codex::HOST, &cursor::HOST, &gemini::HOST];

/// The server's tools that change nothing.
pub(crate) const READING_TOOLS: [&str; 4] = ["context", "search", "list", "read_note"];

#[derive(Debug)]
pub(crate) struct Host {
    /// The word for it after `setup` and `--host`.
    pub(crate) key: &'static str,
    /// What its makers call it.
    pub(crate) name: &'static str,
    pub(crate) instructions: Instructions,
    pub(crate) hooks: Hooks,
    /// Where the MCP server is listed. A `.toml` file has `mcp_servers`, any other `mcpServers`.
    pub(crate) server: Setting,
    pub(crate) permissions: Option<Permissions>,
    /// Where our skill is put.
    pub(crate) skill: Setting,
    pub(crate) plugin: Option<Plugin>,
}

/// A file of the host's settings.
#[derive(Debug)]
pub(crate) struct Setting {
    /// The file that serves one repository.
    pub(crate) in_repository: &'static str,
    /// The file that serves all of the user's, if there is one that works.
    pub(crate) for_user: Option<&'static str>,
    /// What else it takes to make it work.
    pub(crate) advice: Option<&'static str>,
}

#[derive(Debug)]
pub(crate) struct Hooks {
    pub(crate) file: Setting,
    pub(crate) dialect: Dialect,
    /// How many units of a hook's `timeout` make a second.
    pub(crate) ticks_in_a_second: u32,
    /// The variable that holds the folder in which the session started.
    pub(crate) folder_variable: Option<&'static str>,
    /// How the names of its transcripts begin. That tells the host where `--host` does not.
    pub(crate) transcript_prefix: Option<&'static str>,
    /// The kinds of start at which the conversation still holds an earlier briefing.
    pub(crate) briefed_starts: &'static [&'static str],
    /// The event around an edit at which a hook can add context.
    pub(crate) edit_event: Option<&'static str>,
    /// The tools by which it edits a file.
    pub(crate) edit_tools: &'static [&'static str],
    /// The events at which a session is captured, with the seconds to wait at each.
    pub(crate) capture_events: &'static [(&'static str, u32)],
}

/// The shape of a host's list of hooks, and of a hook's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// Claude Code's, which most others have taken over.
    Common,
    Cursor,
}

/// The rules that deny edits of a wiki and allow the reading tools.
#[derive(Debug)]
pub(crate) struct Permissions {
    pub(crate) file: Setting,
    /// The rules for the wiki at this path, which is written with `/` and escaped as a glob.
    pub(crate) rules: fn(&str) -> Value,
}

/// The host's plugin or extension, in `plugins/<key>`. It names no path.
#[derive(Debug)]
pub(crate) struct Plugin {
    /// The commands that install it. `{root}` is the folder that holds `plugins/`, `{folder}` the
    /// plugin's own, and `{name}` its name.
    pub(crate) install: &'static [&'static str],
    pub(crate) advice: Option<&'static str>,
    /// The file that names it.
    pub(crate) manifest: &'static str,
    /// What the names of the server's tools begin with, where a call needs the user's consent.
    pub(crate) tool_prefix: Option<&'static str>,
    /// Whether its edit hook denies edits of a wiki, because it can carry no permission rules.
    #[cfg_attr(not(test), expect(dead_code, reason = "a test writes plugins/ from it"))]
    pub(crate) guards_by_hook: bool,
    /// The files that only this host's plugin has, by their paths from the repository's top.
    #[cfg_attr(not(test), expect(dead_code, reason = "a test writes plugins/ from it"))]
    pub(crate) files: fn(&PluginParts) -> Vec<(&'static str, Value)>,
}

/// What the plugins of all hosts share.
pub(crate) struct PluginParts {
    /// The name, version and description of the plugin, and of the one that captures sessions.
    pub(crate) about: [Value; 2],
    /// The MCP server's `command` and `args`.
    pub(crate) server: Value,
}

impl Host {
    /// Parses a host's key.
    pub(crate) fn parser() -> impl TypedValueParser<Value = &'static Self> {
        PossibleValuesParser::new(Self::choices())
            .try_map(|key| Self::of(&key).ok_or("no such host"))
    }

    pub(crate) fn choices() -> impl Iterator<Item = PossibleValue> {
        HOSTS.iter().copied().map(|host| PossibleValue::new(host.key).help(host.name))
    }

    pub(crate) fn of(key: &str) -> Option<&'static Self> {
        HOSTS.iter().copied().find(|host| host.key == key)
    }

    /// The host that sent an event, for a hook that was set up without `--host`.
    pub(crate) fn behind(event: &Event) -> &'static Self {
        let transcript = event.transcript_path.as_ref().and_then(|path| path.file_name());
        let is_its = |host: &&Self| {
            transcript
                .zip(host.hooks.transcript_prefix)
                .is_some_and(|(it, own)| it.starts_with(own))
        };
        HOSTS.iter().copied().find(is_its).unwrap_or(HOSTS[0])
    }
}

impl Dialect {
    /// A hook's answer that puts `text` in front of the model.
    pub(crate) fn context(self, event: &str, text: &str) -> Value {
        match self {
            Self::Common => {
                json!({"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}})
            }
            Self::Cursor => json!({"additional_context": text}),
        }
    }

    /// A hook's answer before a tool is used: `decision` is `allow` or `deny`.
    pub(crate) fn permission(self, event: &str, decision: &str, reason: &str) -> Value {
        match self {
            Self::Common => json!({"hookSpecificOutput": {
                "hookEventName": event,
                "permissionDecision": decision,
                "permissionDecisionReason": reason,
            }}),
            Self::Cursor => json!({"permission": decision, "agent_message": reason}),
        }
    }
}

/// `object` with one more field.
fn with(object: &Value, key: &str, value: Value) -> Value {
    let mut object = object.clone();
    object[key] = value;
    object
}
