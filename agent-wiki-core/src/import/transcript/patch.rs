//! The files that one of Codex's patches touches.

use std::collections::BTreeMap;

use memchr::memmem;
use serde::Deserialize;

use super::json::Field;

/// What the output of a patch that worked says, before it lists the files.
pub(super) const SUCCESS: &str = "Success. Updated the following files";

const BEGIN: &str = "*** Begin Patch";
const FILE_LINES: [&str; 4] =
    ["*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "];

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Change<'a> {
    path: Field<'a>,
    move_path: Field<'a>,
}

pub(super) fn is_in(text: &str) -> bool {
    memmem::find(text.as_bytes(), BEGIN.as_bytes()).is_some()
}

/// The paths that the patches in `script` name: a bare patch, a shell command or JavaScript.
pub fn named_in(script: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for patch in script.split(BEGIN).skip(1) {
        // In a string literal of the script, the patch's line ends are still escaped.
        let lines: Box<dyn Iterator<Item = &str>> = if patch.starts_with("\\n") {
            Box::new(patch.split("\\n"))
        } else {
            Box::new(patch.lines())
        };
        let named =
            lines.filter_map(|line| FILE_LINES.iter().find_map(|tag| line.strip_prefix(tag)));
        // A path that the script computes is not known here.
        paths.extend(
            named.filter(|path| !path.contains("${")).map(|path| path.trim().replace(r"\\", r"\")),
        );
    }
    paths
}

/// The paths in the `changes` of an event: an object keyed by path, or a list.
pub(super) fn listed_in(changes: Field) -> Vec<String> {
    let keyed: BTreeMap<String, Change> = changes.parse().unwrap_or_default();
    let listed: Vec<Change> = changes.parse().unwrap_or_default();
    let inner = keyed.values().chain(&listed).flat_map(|change| [change.path, change.move_path]);
    keyed.keys().cloned().chain(inner.map(|path| path.text().into_owned())).collect()
}
