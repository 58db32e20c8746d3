//! The one tool that writes, which `mcp --yes` adds. It does what the `remember` command does.

use agent_wiki_core::Kind;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::args::SourceArgs;
use crate::commands::remember::{self, Mode, Request};
use crate::error::{Error, Result};
use crate::locate;

#[derive(Deserialize)]
pub(super) struct RememberCall {
    text: String,
    kind: Option<Kind>,
    title: Option<String>,
    replaces: Option<String>,
}

impl RememberCall {
    pub(super) fn schema() -> Value {
        let properties = json!({
            "text": {"type": "string", "description": "Whole sentences that stand on their own"},
            "kind": {"type": "string", "enum": Kind::ALL},
            "title": {"type": "string"},
            "replaces": {"type": "string", "description": "The entry's path:line, as it was cited"},
        });
        json!({"type": "object", "properties": properties, "required": ["text"]})
    }

    pub(super) fn answer(&self, args: &SourceArgs) -> Result<String> {
        let cited = self.replaces.as_deref().filter(|cited| !cited.trim().is_empty());
        let replaces = cited.map(str::parse).transpose();
        let request = Request {
            text: &self.text,
            kind: self.kind,
            title: self.title.as_deref(),
            replaces: replaces.map_err(|error| Error::usage(format!("`replaces`: {error}")))?,
            mode: Mode::Write,
        };
        let filed = remember::file(request, locate::source(args)?)?;
        Ok([vec![filed.summary()], filed.remarks].concat().join("\n"))
    }
}
