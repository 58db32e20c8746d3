//! What the hosts call their transcripts, and the folders that hold them.

const ENDINGS: [&str; 2] = [".jsonl", ".jsonl.zst"];
/// Claude Code cuts a longer folder name here, and appends a hash.
const LONGEST_FOLDER_NAME: usize = 200;
/// Gemini CLI ends a file's name with this much of the session's id.
const SHORT_ID: usize = 8;

/// The name of a transcript's file.
#[derive(Clone, Copy, Debug)]
pub struct TranscriptName<'a>(pub &'a str);

impl<'a> TranscriptName<'a> {
    /// Whether a transcript could have this name.
    pub fn is_usual(self) -> bool {
        self.stem().len() < self.0.len()
    }

    /// The name without its ending.
    pub fn stem(self) -> &'a str {
        ENDINGS.iter().find_map(|ending| self.0.strip_suffix(ending)).unwrap_or(self.0)
    }

    /// Whether Claude Code keeps a subagent's conversation in it.
    pub fn is_of_subagent(self) -> bool {
        self.0.starts_with("agent-")
    }

    /// Whether its host would give this name to the session with this id.
    pub fn is_of_session(self, id: &str) -> bool {
        let ends_with = |id| {
            self.stem().strip_suffix(id).is_some_and(|rest| rest.is_empty() || rest.ends_with('-'))
        };
        ends_with(id)
            || (self.0.starts_with("session-") && id.get(..SHORT_ID).is_some_and(ends_with))
    }

    /// The session's id, where the name is nothing else.
    pub fn session_id(self) -> Option<&'a str> {
        let is_uuid = |text: &&str| {
            text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
                && text.chars().all(|letter| letter == '-' || letter.is_ascii_hexdigit())
        };
        Some(self.stem()).filter(is_uuid)
    }
}

/// Whether Claude Code keeps the sessions that start in `cwd` in a folder of this name. Other
/// projects may share the folder, since its name drops all punctuation.
pub fn is_claude_folder_of(name: &str, cwd: &str) -> bool {
    let plain = |unit| u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric);
    let full: String = cwd.encode_utf16().map(|unit| plain(unit).map_or('-', char::from)).collect();
    if full.len() > LONGEST_FOLDER_NAME {
        name.starts_with(&full[..LONGEST_FOLDER_NAME])
    } else {
        name == full
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_host_ends_the_name_with_the_id_in_its_own_way() {
        let id = "07da93b9-4956-4c68-9857-61b85d42dcb3";
        for name in [
            format!("{id}.jsonl"),
            format!("rollout-2026-06-15T09-00-00-{id}.jsonl.zst"),
            "session-2026-06-15T09-00-07da93b9.jsonl".to_owned(),
        ] {
            assert!(TranscriptName(&name).is_of_session(id), "{name}");
            assert!(!TranscriptName(&name).is_of_session("b3"), "{name}");
        }
    }

    #[test]
    fn a_long_folder_is_known_by_its_start() {
        assert!(is_claude_folder_of("-srv-my-app-v2", "/srv/my_app.v2"));
        assert!(!is_claude_folder_of("-srv-app-web", "/srv/app"));
        let long = "a".repeat(300);
        assert!(is_claude_folder_of(&format!("{}-1x2y", &long[..200]), &long));
    }
}
