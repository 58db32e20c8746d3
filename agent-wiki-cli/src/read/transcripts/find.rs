//! Finds transcripts where Claude Code, Codex and Gemini CLI keep them.

use agent_wiki_core::internal::{TranscriptName, is_claude_folder_of};
use camino::{Utf8Path, Utf8PathBuf};

use crate::read::real_path::home_folder;

/// The folders that hold each host's transcripts.
pub(crate) struct Stores {
    claude: Option<Utf8PathBuf>,
    codex: Option<Utf8PathBuf>,
    gemini: Option<Utf8PathBuf>,
}

impl Stores {
    pub(crate) fn of_user() -> Self {
        let named = |variable| {
            std::env::var(variable).ok().filter(|value| !value.is_empty()).map(Utf8PathBuf::from)
        };
        let folder = |variable, usual| named(variable).or_else(|| Some(home_folder()?.join(usual)));
        Self {
            claude: folder("CLAUDE_CONFIG_DIR", ".claude").map(|top| top.join("projects")),
            codex: folder("CODEX_HOME", ".codex"),
            gemini: folder("GEMINI_CLI_HOME", "").map(|home| home.join(".gemini").join("tmp")),
        }
    }

    /// The transcripts of all sessions, of every project.
    pub(crate) fn all(&self) -> Vec<Utf8PathBuf> {
        let claude = self.claude.iter().flat_map(|projects| below(projects, 2));
        let codex = self.codex.iter().flat_map(|top| {
            ["sessions", "archived_sessions"].into_iter().flat_map(|name| below(&top.join(name), 4))
        });
        let projects = self.gemini.iter().flat_map(|top| listing(top));
        let gemini = projects.flat_map(|project| below(&project.join("chats"), 1));
        claude.chain(codex).chain(gemini).filter(|path| !name(path).is_of_subagent()).collect()
    }

    /// Claude Code's transcripts in the folder that it names after `cwd`.
    pub(crate) fn named_after(&self, cwd: &Utf8Path) -> Vec<Utf8PathBuf> {
        let folders = self.claude.iter().flat_map(|projects| listing(projects));
        folders
            .filter(|folder| is_claude_folder_of(folder.file_name().unwrap_or(""), cwd.as_str()))
            .flat_map(|folder| below(&folder, 1))
            .filter(|path| !name(path).is_of_subagent())
            .collect()
    }

    /// The folders that are searched, for a message.
    pub(crate) fn describe(&self) -> String {
        let folders = [&self.claude, &self.codex, &self.gemini].into_iter().flatten();
        folders.map(|folder| format!("\"{folder}\"")).collect::<Vec<_>>().join(" or ")
    }
}

/// The transcripts at most `depth` levels below `folder`, in order.
pub(super) fn below(folder: &Utf8Path, depth: usize) -> std::vec::IntoIter<Utf8PathBuf> {
    let mut found = Vec::new();
    for path in listing(folder) {
        if name(&path).is_usual() {
            found.extend(path.is_file().then_some(path));
        } else if depth > 1 {
            found.extend(below(&path, depth - 1));
        }
    }
    found.into_iter()
}

/// What a folder holds, in order; nothing if it is absent.
pub(crate) fn listing(folder: &Utf8Path) -> Vec<Utf8PathBuf> {
    let entries = folder.read_dir_utf8().into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.into_path()).collect();
    paths.sort_unstable_by(|a, b| a.as_str().cmp(b.as_str()));
    paths
}

pub(crate) fn name(path: &Utf8Path) -> TranscriptName<'_> {
    TranscriptName(path.file_name().unwrap_or_default())
}
