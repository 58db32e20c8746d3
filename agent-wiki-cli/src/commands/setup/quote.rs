//! Quotes paths and commands for the shells and file formats that snippets are written in.

use camino::Utf8Path;

/// The shell that a host hands a command to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shell {
    Posix,
    /// cmd, PowerShell or Git Bash: it depends on the host and the machine.
    Windows,
}

impl Shell {
    pub(super) const NATIVE: Self = if cfg!(windows) { Self::Windows } else { Self::Posix };

    /// A program and its arguments as one command line.
    pub(super) fn line(self, words: &[String]) -> String {
        let quoted = words.iter().enumerate().map(|(index, word)| match self {
            _ if is_plain(word) => word.clone(),
            Self::Posix => format!("'{}'", word.replace('\'', r"'\''")),
            // PowerShell takes a quoted first word for a string, so `PATH` has to find the program.
            Self::Windows if index == 0 => "agent-wiki".to_owned(),
            Self::Windows => format!("\"{word}\""),
        });
        quoted.collect::<Vec<_>>().join(" ")
    }
}

fn is_plain(word: &str) -> bool {
    word.starts_with(|first| first != '@')
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "/._-:@".contains(c))
}

/// A path as it is written in snippets: on Windows with `/`, which no shell takes for an escape.
pub(super) fn path_text(path: &Utf8Path) -> String {
    if cfg!(windows) { path.as_str().replace('\\', "/") } else { path.to_string() }
}

/// A PowerShell string, which typographic quotes would end too.
pub(super) fn powershell(text: &str) -> String {
    let doubled =
        text.chars().flat_map(|c| std::iter::repeat_n(c, 1 + usize::from("'‘’‚‛".contains(c))));
    format!("'{}'", doubled.collect::<String>())
}

pub(super) fn xml(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A glob that matches just this text.
pub(super) fn glob(text: &str) -> String {
    let escape = |c: char| r"\*?[](){}".contains(c).then_some('\\');
    text.chars().flat_map(|c| escape(c).into_iter().chain([c])).collect()
}

/// A run of backticks longer than any in `text`, and at least `shortest` long.
pub(super) fn backticks_around(text: &str, shortest: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(shortest.max(longest + 1))
}

/// A Markdown code span.
pub(super) fn code(text: &str) -> String {
    let ticks = backticks_around(text, 1);
    let pad = if text.contains('`') { " " } else { "" };
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_commands_suit_cmd_powershell_and_git_bash() {
        let line =
            |program: &str| Shell::Windows.line(&[program.into(), "C:/My Vault/Sam's".into()]);
        assert_eq!(line("C:/bin/agent-wiki.exe"), r#"C:/bin/agent-wiki.exe "C:/My Vault/Sam's""#);
        assert_eq!(line("C:/Program Files/agent-wiki.exe"), r#"agent-wiki "C:/My Vault/Sam's""#);
    }

    #[test]
    fn powershell_strings_double_every_kind_of_single_quote() {
        assert_eq!(powershell("Sam's ‘$x’"), "'Sam''s ‘‘$x’’'");
    }
}
