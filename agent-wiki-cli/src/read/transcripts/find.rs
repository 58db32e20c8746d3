//! Finds transcripts where Claude Code and Codex keep them.

use camino::{Utf8Path, Utf8PathBuf};

use crate::read::real_path::home_folder;

const ENDINGS: [&str; 2] = [".jsonl", ".jsonl.zst"];
/// Claude Code cuts a longer folder name here, and appends a hash.
const LONGEST_FOLDER_NAME: usize = 200;

/// The folders that hold each host's transcripts.
pub(crate) struct Stores {
    claude: Option<Utf8PathBuf>,
    codex: Option<Utf8PathBuf>,
}

impl Stores {
    pub(crate) fn of_user() -> Self {
        let folder = |variable: &str, usual: &str| {
            let named = std::env::var(variable).ok().filter(|value| !value.is_empty());
            named.map(Utf8PathBuf::from).or_else(|| Some(home_folder()?.join(usual)))
        };
        Self {
            claude: folder("CLAUDE_CONFIG_DIR", ".claude").map(|top| top.join("projects")),
            codex: folder("CODEX_HOME", ".codex"),
        }
    }

    /// The transcripts of all sessions, of every project.
    pub(crate) fn all(&self) -> Vec<Utf8PathBuf> {
        let claude = self.claude.iter().flat_map(|projects| below(projects, 2));
        let codex = self.codex.iter().flat_map(|top| {
            ["sessions", "archived_sessions"].into_iter().flat_map(|name| below(&top.join(name), 4))
        });
        claude.chain(codex).filter(|path| !is_subagent_file(path)).collect()
    }

    /// Claude Code's transcripts in the folder that it names after `cwd`. Other projects may
    /// have the same folder, since the name drops all punctuation.
    pub(crate) fn named_after(&self, cwd: &Utf8Path) -> Vec<Utf8PathBuf> {
        let plain = |unit| u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric);
        let name: String =
            cwd.as_str().encode_utf16().map(|unit| plain(unit).map_or('-', char::from)).collect();
        let fits = |found: &str| match name.get(..=LONGEST_FOLDER_NAME) {
            Some(long) => found.starts_with(&long[..LONGEST_FOLDER_NAME]),
            None => found == name,
        };
        let folders = self.claude.iter().flat_map(|projects| listing(projects));
        let folders = folders.filter(|folder| folder.file_name().is_some_and(fits));
        folders
            .flat_map(|folder| below(&folder, 1))
            .filter(|path| !is_subagent_file(path))
            .collect()
    }

    /// The folders that are searched, for a message.
    pub(crate) fn describe(&self) -> String {
        let quoted = self.claude.iter().chain(&self.codex).map(|folder| format!("\"{folder}\""));
        quoted.collect::<Vec<_>>().join(" and ")
    }
}

/// The transcripts at most `depth` levels below `folder`, in order.
pub(super) fn below(folder: &Utf8Path, depth: usize) -> std::vec::IntoIter<Utf8PathBuf> {
    let mut found = Vec::new();
    for path in listing(folder) {
        if ENDINGS.iter().any(|ending| path.as_str().ends_with(ending)) {
            found.extend(path.is_file().then_some(path));
        } else if depth > 1 {
            found.extend(below(&path, depth - 1));
        }
    }
    found.into_iter()
}

/// What a folder holds, in order; nothing if it is absent.
pub(super) fn listing(folder: &Utf8Path) -> Vec<Utf8PathBuf> {
    let entries = folder.read_dir_utf8().into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.into_path()).collect();
    paths.sort_unstable_by(|a, b| a.as_str().cmp(b.as_str()));
    paths
}

/// The file's name without its ending. Both hosts end it with the session's id.
pub(crate) fn stem(path: &Utf8Path) -> &str {
    let name = path.file_name().unwrap_or_default();
    ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name)
}

pub(super) fn is_subagent_file(path: &Utf8Path) -> bool {
    stem(path).starts_with("agent-")
}
