//! The hooks, MCP entry and deny rule of each agent, in its own configuration format.

use super::instructions;
use super::quote::{self, Shell, string, strings};
use super::snippet::Snippet;
use super::target::{Reach, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Host {
    Claude,
    Codex,
    Cursor,
    Gemini,
}

impl Host {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Claude => "Claude Code",
            Self::Codex => "Codex",
            Self::Cursor => "Cursor",
            Self::Gemini => "Gemini CLI",
        }
    }

    /// The seconds that it is asked to wait for `capture`, where its transcripts can be read.
    pub(super) fn capture_timeout(self) -> Option<u32> {
        match self {
            Self::Claude => Some(30),
            // The most that Codex allows at the end of a session.
            Self::Codex => Some(3),
            Self::Cursor | Self::Gemini => None,
        }
    }
}

/// `capture_timeout` adds the capture hooks.
pub(super) fn snippets(host: Host, setup: &Setup, capture_timeout: Option<u32>) -> Vec<Snippet> {
    let mut snippets = vec![hooks(host, setup, capture_timeout), mcp_entry(host, setup)];
    snippets.extend(deny_rule(host, setup));
    snippets.extend([instructions::skill(host, setup), instructions::contract(host, setup)]);
    snippets
}

fn hooks(host: Host, setup: &Setup, capture_timeout: Option<u32>) -> Snippet {
    let command = |words: &[&str]| string(&Shell::NATIVE.line(&setup.command(words)));
    let event = |name: &str, words: &[&str], timeout: u32| {
        let command = command(words);
        format!(
            r#"    "{name}": [{{"hooks": [{{
      "type": "command",
      "command": {command},
      "timeout": {timeout}
    }}]}}]"#
        )
    };
    let text = if host == Host::Cursor {
        let command = command(&["context", "--hook", "--host", "cursor"]);
        format!(
            r#"{{
  "version": 1,
  "hooks": {{
    "sessionStart": [{{"command": {command}}}]
  }}
}}"#
        )
    } else {
        // Gemini CLI counts milliseconds.
        let timeout = if host == Host::Gemini { 10_000 } else { 10 };
        let mut events = vec![event("SessionStart", &["context", "--hook"], timeout)];
        if let Some(timeout) = capture_timeout {
            let capture = |name| event(name, &["capture", "--hook", "--yes"], timeout);
            events.extend(["SessionEnd", "PreCompact"].map(capture));
        }
        format!("{{\n  \"hooks\": {{\n{}\n  }}\n}}", events.join(",\n"))
    };
    let path = match (host, setup.reach) {
        (Host::Claude, _) => claude_settings(setup),
        (Host::Codex, reach) => reach.file(".codex/hooks.json"),
        (Host::Cursor, reach) => reach.file(".cursor/hooks.json"),
        (Host::Gemini, reach) => reach.file(".gemini/settings.json"),
    };
    let advice = [
        (host == Host::Codex, "Codex skips a new or changed hook until you trust it in /hooks."),
        (
            host == Host::Cursor,
            "Cursor also runs Claude Code's hooks: keep one of the two, or the context comes twice.",
        ),
        (
            host.capture_timeout().is_some() && capture_timeout.is_none(),
            "Run this command with --capture to also file each session as a note.",
        ),
        (
            capture_timeout.is_some(),
            "The last two write a note in Agent Wiki/INBOX/ for each session.",
        ),
    ];
    let advice: Vec<_> =
        advice.into_iter().filter_map(|(holds, text)| holds.then_some(text)).collect();
    Snippet {
        name: "hooks",
        title: "Hooks: start each session knowing the project",
        path,
        format: "json",
        text,
        advice: (!advice.is_empty()).then(|| advice.join(" ")),
    }
}

/// The settings that are not committed, since the snippets hold this machine's paths.
fn claude_settings(setup: &Setup) -> String {
    match setup.reach {
        Reach::Repository => ".claude/settings.local.json".to_owned(),
        Reach::User => "~/.claude/settings.json".to_owned(),
    }
}

fn mcp_entry(host: Host, setup: &Setup) -> Snippet {
    let words = setup.command(&["mcp"]);
    let (command, args) = (string(&setup.program), strings(&words[1..]));
    let (format, text) = match host {
        Host::Codex => {
            ("toml", format!("[mcp_servers.agent-wiki]\ncommand = {command}\nargs = {args}"))
        }
        _ => (
            "json",
            format!(
                r#"{{
  "mcpServers": {{
    "agent-wiki": {{
      "command": {command},
      "args": {args}
    }}
  }}
}}"#
            ),
        ),
    };
    let claude_add = |scope: &str| {
        let line = Shell::NATIVE.line(&words);
        Some(format!(
            "Or run {}.",
            quote::code(&format!("claude mcp add --scope {scope} agent-wiki -- {line}"))
        ))
    };
    let (path, advice) = match (host, setup.reach) {
        (Host::Claude, Reach::Repository) => (".mcp.json".to_owned(), claude_add("local")),
        (Host::Claude, Reach::User) => ("~/.claude.json".to_owned(), claude_add("user")),
        (Host::Codex, reach) => (
            reach.file(".codex/config.toml"),
            (reach == Reach::Repository)
                .then(|| "Codex reads it once you trust the repository.".to_owned()),
        ),
        (Host::Cursor, reach) => (reach.file(".cursor/mcp.json"), None),
        (Host::Gemini, reach) => (reach.file(".gemini/settings.json"), None),
    };
    Snippet {
        name: "mcp",
        title: "MCP server: search and read the notes",
        path,
        format,
        text,
        advice,
    }
}

fn deny_rule(host: Host, setup: &Setup) -> Option<Snippet> {
    let wiki = &setup.wiki;
    let (path, format, text, advice) = match host {
        Host::Codex => return None,
        Host::Claude => {
            let rule = string(&format!("Edit(/{}/**)", quote::glob(&posix_form(wiki))));
            let text = format!("{{\n  \"permissions\": {{\n    \"deny\": [{rule}]\n  }}\n}}");
            (claude_settings(setup), "json", text, None)
        }
        Host::Cursor => {
            let rule = string(&format!("Write({}/**)", quote::glob(wiki)));
            let text = format!(
                "{{\n  \"permissions\": {{\n    \"allow\": [],\n    \"deny\": [{rule}]\n  }}\n}}"
            );
            (
                ".cursor/cli.json".to_owned(),
                "json",
                text,
                Some("It binds Cursor's CLI, not its editor."),
            )
        }
        Host::Gemini => {
            // Matched against the arguments as JSON, in which the path may be relative or use `\`.
            let pattern = string(r#""file_path":"(?:[^"]|\\")*Agent Wiki[/\\]"#);
            let text = format!(
                "[[rule]]\ntoolName = [\"write_file\", \"replace\"]\nargsPattern = {pattern}\n\
                 decision = \"deny\"\npriority = 100"
            );
            (
                "~/.gemini/policies/agent-wiki.toml".to_owned(),
                "toml",
                text,
                Some("It covers every project's wiki."),
            )
        }
    };
    let advice = advice.map(str::to_owned);
    Some(Snippet {
        name: "deny",
        title: "Deny rule: no edits to the wiki",
        path,
        format,
        text,
        advice,
    })
}

/// `C:/Users` as `/c/Users`, which is how Claude Code's rules name it.
fn posix_form(path: &str) -> String {
    match path.split_once(":/") {
        Some((drive, rest)) if drive.len() == 1 => {
            format!("/{}/{rest}", drive.to_ascii_lowercase())
        }
        _ => path.to_owned(),
    }
}
