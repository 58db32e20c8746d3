//! `manifest.json`: what a compile read and wrote.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Serializer, Value};

use super::item_per_line::ItemPerLine;
use crate::markdown::marker::same_text;
use crate::model::config::CONFIG_FILE;
use crate::model::{Origin, Page};
use crate::note::Note;
use crate::parallel;
use crate::project::Project;

/// The manifest's name in the output.
pub const MANIFEST_FILE: &str = "manifest.json";
const GENERATOR: &str = "agent-wiki";
const FORMAT_VERSION: u32 = 1;

/// What a manifest says about its run. The order of the fields is part of the format.
#[derive(Serialize)]
pub(super) struct Record<'a> {
    generator: &'static str,
    format_version: u32,
    project: &'a str,
    config: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other_configs: Vec<String>,
    generated_at: String,
    sources: Vec<Source<'a>>,
    outputs: Vec<Output<'a>>,
}

#[derive(Serialize)]
struct Source<'a> {
    path: &'a str,
    hash: String,
}

#[derive(Serialize)]
struct Output<'a> {
    path: &'a str,
}

impl<'a> Record<'a> {
    pub(super) fn new(project: &'a Project, pages: &'a [Page]) -> Self {
        let shown = |note: &&Note| project.config.inbox_in_pages || note.origin != Origin::Captured;
        let notes: Vec<&Note> = project.notes.iter().filter(shown).collect();
        // The text is hashed, not the file: neither line ends nor private comments leave a trace.
        let sources = parallel::map(&notes, |_, &note| Source {
            path: note.path(),
            hash: blake3::hash(note.source.as_bytes()).to_hex().as_str().to_owned(),
        });
        let folders = &project.config.paths.other_settings_folders;
        Self {
            generator: GENERATOR,
            format_version: FORMAT_VERSION,
            project: &project.name,
            config: project.config.from_file.then_some(CONFIG_FILE),
            other_configs: folders.iter().map(|it| format!("{it}{CONFIG_FILE}")).collect(),
            generated_at: String::new(),
            sources,
            outputs: pages.iter().map(|page| Output { path: &page.path }).collect(),
        }
    }

    /// The file, as generated at `time`.
    pub(super) fn at(&mut self, time: &str) -> Vec<u8> {
        self.generated_at = time.to_owned();
        let mut file = Serializer::with_formatter(Vec::new(), ItemPerLine::default());
        self.serialize(&mut file).expect("strings and numbers are written to memory");
        file.into_inner()
    }

    /// Whether the manifest `old` says the same. Comparing is much quicker than parsing it.
    pub(super) fn agrees_with(&mut self, old: &[u8]) -> bool {
        let time = str::from_utf8(old).ok().and_then(|old| field_on_a_line(old, "generated_at"));
        time.is_some_and(|time: String| same_text(&self.at(&time), old))
    }
}

/// The first value under `key` that has a line to itself, as our own fields have.
fn field_on_a_line<T: serde::de::DeserializeOwned>(text: &str, key: &str) -> Option<T> {
    text.lines().find_map(|line| {
        let line = line.trim().trim_end_matches(',');
        let value = line.strip_prefix('"')?.strip_prefix(key)?.strip_prefix("\":")?;
        serde_json::from_str(value).ok()
    })
}

/// The manifest of an earlier run. Its paths are only ever compared, never opened.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Manifest {
    generator: Option<String>,
    project: Option<String>,
    config: Option<String>,
    other_configs: Vec<String>,
    sources: Vec<Listed>,
    outputs: Vec<Listed>,
}

#[derive(Debug, Deserialize)]
struct Listed {
    path: String,
}

impl Manifest {
    /// Reads a manifest of ours; `None` if the file is somebody else's.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}');
        if text.trim().is_empty() {
            return Some(Self::default());
        }
        // Serde would also fill a struct from an array.
        let parsed = serde_json::from_str(text).ok().filter(|_| text.trim_start().starts_with('{'));
        let manifest = parsed.unwrap_or_else(|| Self::salvage(text));
        (manifest.generator.as_deref() == Some(GENERATOR)).then_some(manifest)
    }

    /// Reads the project and the settings from the first bytes of a manifest, if they stand there.
    pub fn parse_head(head: &[u8]) -> Option<Self> {
        let head = String::from_utf8_lossy(head);
        let (fields, _) = head.split_once("\n  \"sources\":")?;
        let is_complete = fields.contains("\n  \"project\":") && fields.contains("\n  \"config\":");
        Self::parse(fields.as_bytes()).filter(|_| is_complete)
    }

    /// Reads what a manifest still says after a merge conflict, a cut or a change of its shape.
    fn salvage(text: &str) -> Self {
        let whole: Option<Value> = serde_json::from_str(text).ok();
        let field = |key: &str| match &whole {
            Some(whole) => whole.get(key)?.as_str().map(str::to_owned),
            None => field_on_a_line(text, key),
        };
        let listed = |part: &str| {
            let lines = part.lines().map(|line| line.trim().trim_end_matches(','));
            lines.filter_map(|line| serde_json::from_str(line).ok()).collect()
        };
        let (sources, outputs) = text.split_once("\"outputs\":").unwrap_or((text, ""));
        Self {
            generator: field("generator"),
            project: field("project"),
            config: field("config"),
            other_configs: field_on_a_line(text, "other_configs").unwrap_or_default(),
            sources: listed(sources),
            outputs: listed(outputs),
        }
    }

    /// The name of the project that was compiled.
    pub fn project(&self) -> Option<&str> {
        self.project.as_deref()
    }

    /// Whether that run used an `agent-wiki.toml`.
    pub fn was_configured(&self) -> bool {
        self.config.is_some()
    }

    /// The settings files below and above the source whose `exclude` that run applied.
    pub fn other_configs(&self) -> &[String] {
        &self.other_configs
    }

    /// The paths of the notes that were compiled.
    pub(super) fn sources(&self) -> impl Iterator<Item = &str> {
        self.sources.iter().map(|source| source.path.as_str())
    }

    pub(super) fn outputs(&self) -> BTreeSet<&str> {
        self.outputs.iter().map(|output| output.path.as_str()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rendered() -> String {
        let config = crate::model::config::Settings::parse("").unwrap().config;
        let project = Project::new("P", config, vec![Note::read("A \"b\".md", b"").unwrap()]);
        let page = Page { path: "AGENT_CONTEXT.md".into(), text: String::new() };
        String::from_utf8(Record::new(&project, &[page]).at("2026-06-15T00:00:00Z")).unwrap()
    }

    #[test]
    fn a_manifest_reads_back_even_with_a_merge_conflict_in_it() {
        let conflict =
            "<<<<<<< HEAD\n  \"generated_at\": \"x\",\n=======\n>>>>>>> b\n  \"sources\"";
        for text in [rendered(), rendered().replace("  \"sources\"", conflict)] {
            let manifest = Manifest::parse(text.as_bytes()).unwrap();
            assert_eq!(manifest.project(), Some("P"));
            assert!(Manifest::parse_head(&text.as_bytes()[..220]).unwrap().was_configured());
            assert!(manifest.was_configured());
            assert_eq!(manifest.sources().collect::<Vec<_>>(), ["A \"b\".md"]);
            assert_eq!(manifest.outputs(), BTreeSet::from(["AGENT_CONTEXT.md"]));
        }
    }

    #[test]
    fn only_the_generator_field_at_the_top_makes_a_manifest_ours() {
        assert!(Manifest::parse(br#"{"outputs": 7, "generator": "agent-wiki"}"#).is_some());
        for text in [
            "{}",
            "[\"agent-wiki\"]",
            "{\"generator\": \"other\"}",
            "{\"tool\": {\n\"generator\": \"agent-wiki\"\n}}",
            "written by agent-wiki",
        ] {
            assert!(Manifest::parse(text.as_bytes()).is_none(), "{text}");
        }
    }
}
