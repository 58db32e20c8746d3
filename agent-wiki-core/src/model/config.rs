//! `agent-wiki.toml`.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::patterns::Patterns;
use super::spelling::fold_case;
use super::{Kind, Role, Severity, Standing};

/// The name of the settings file, in the project's folder.
pub const CONFIG_FILE: &str = "agent-wiki.toml";

const KEYS: [&str; 10] = [
    "name",
    "repos",
    "include",
    "exclude",
    "budget",
    "inbox",
    "vault_is_project",
    "notes",
    "keywords",
    "lint",
];
/// What `[notes]`, a property or a comment may say of a note: each role, then its standing.
pub(crate) const NOTE_WORDS: [&str; Role::ALL.len() + 2] = {
    let mut words = [Standing::Current.name(); Role::ALL.len() + 2];
    let mut at = 0;
    while at < Role::ALL.len() {
        words[at] = Role::ALL[at].name();
        at += 1;
    }
    words[at] = Standing::Historical.name();
    words
};
/// The names that `[lint]` may hold: those of the files in `views/lint/rules/`.
pub(crate) const LINT_RULES: &[&str] = &include!(concat!(env!("OUT_DIR"), "/lint_rules.rs"));
const LEVELS: [(&str, Option<Severity>); 4] = [
    ("error", Some(Severity::Error)),
    ("warning", Some(Severity::Warning)),
    ("info", Some(Severity::Info)),
    ("off", None),
];

/// A project's settings. The default is that of a project without an `agent-wiki.toml`.
#[derive(Clone, Debug)]
pub struct Config {
    /// Heading keywords added to, and removed from, each kind.
    pub(crate) added_keywords: BTreeMap<Kind, Vec<String>>,
    pub(crate) removed_keywords: BTreeMap<Kind, Vec<String>>,
    /// The context's budget in tokens.
    pub(crate) budget: usize,
    /// A lint rule's severity, or `None` where it is switched off.
    pub(crate) lint: BTreeMap<String, Option<Severity>>,
    pub(crate) inbox_in_pages: bool,
    /// Whether a file gave these settings, which the manifest records.
    pub(crate) from_file: bool,
    /// The keys of `[notes]`, each with its patterns.
    notes: Vec<(&'static str, Patterns)>,
    pub(crate) paths: PathRules,
    name: Option<String>,
}

/// The patterns that say which paths are read.
#[derive(Clone, Debug, Default)]
pub(crate) struct PathRules {
    include: Arc<Patterns>,
    /// The paths that `include` spells out, and the folders above them, folded.
    asked_for: BTreeSet<String>,
    /// By the folded path of the folder in which they hold, with a final `/` unless it is the top.
    pub(crate) excludes: BTreeMap<String, Vec<Exclusions>>,
    /// Where the other settings files that exclude something lie, such as `ops/` and `../`.
    pub(crate) other_settings_folders: BTreeSet<String>,
    /// By their folder's path.
    pub(crate) gitignores: BTreeMap<String, Arc<Patterns>>,
}

/// The `exclude` of one settings file.
#[derive(Clone, Debug)]
pub(crate) struct Exclusions {
    /// For a file above the project, the folded path from there to the project, with a final `/`.
    pub(crate) above: String,
    pub(crate) patterns: Arc<Patterns>,
}

impl PathRules {
    pub(crate) fn own_exclusions(&self) -> Option<&Exclusions> {
        self.excludes.get("")?.iter().find(|it| it.above.is_empty())
    }

    pub(crate) fn includes(&self, file: &str) -> bool {
        self.include.is_empty() || self.include.cover(file)
    }

    /// Whether `include` names this outright, which lifts a skip.
    pub(crate) fn asks_for(&self, path: &str) -> bool {
        !self.asked_for.is_empty() && self.asked_for.contains(&fold_case(path))
    }

    fn set_include(&mut self, patterns: Patterns) {
        for pattern in &patterns.written {
            let path = fold_case(pattern).replace('\\', "/") + "/";
            let path = path.trim_start_matches("./").trim_start_matches('/');
            self.asked_for.extend(path.match_indices('/').map(|(end, _)| path[..end].to_owned()));
        }
        self.include = patterns.into();
    }

    fn set_exclude(&mut self, patterns: Patterns) {
        if !patterns.is_empty() {
            let own = Exclusions { above: String::new(), patterns: patterns.into() };
            self.excludes.insert(String::new(), vec![own]);
        }
    }
}

/// Whether `include` narrows what is read.
pub fn is_selective(config: &Config) -> bool {
    !config.paths.include.is_empty()
}

impl Config {
    /// Reads the text of an `agent-wiki.toml`.
    pub fn from_toml(text: &str) -> Result<Self, ConfigError> {
        Settings::parse(text).map(|settings| settings.config)
    }

    /// The project's name, where the settings give one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The keys of `[notes]` whose patterns match the note at `path`, in the order of the alphabet.
    #[cfg_attr(not(test), allow(dead_code))]
    pub(crate) fn note_words(&self, path: &str) -> Vec<&'static str> {
        self.notes.iter().filter(|(_, it)| it.cover(path)).map(|(word, _)| *word).collect()
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            added_keywords: BTreeMap::new(),
            removed_keywords: BTreeMap::new(),
            budget: 2000,
            lint: BTreeMap::new(),
            inbox_in_pages: true,
            from_file: false,
            notes: Vec::new(),
            paths: PathRules::default(),
            name: None,
        }
    }
}

/// The whole file: what helps to find the project, and its [`Config`].
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The names or paths of the repositories that belong to the project.
    pub repos: Vec<String>,
    /// Whether the vault that this file lies at the top of is one project.
    pub vault_is_project: bool,
    /// The rest.
    pub config: Config,
}

/// A fault in the settings file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct ConfigError {
    /// The 1-based line.
    pub line: usize,
    /// What is wrong.
    pub message: String,
    /// What would be right.
    pub hint: Option<String>,
}

impl Settings {
    /// Reads the file's text.
    pub fn parse(text: &str) -> Result<Self, ConfigError> {
        let reader = Reader { text: text.trim_start_matches('\u{feff}') };
        let table = DeTable::parse(reader.text)
            .map_err(|error| reader.typing_fault(error.span().unwrap_or(0..0), error.message()))?;
        let mut settings = Self::default();
        settings.config.from_file = true;
        for (key, value) in table.get_ref() {
            let config = &mut settings.config;
            match KEYS[reader.choice(key.get_ref(), key.span(), "key", &KEYS)?] {
                "name" => config.name = Some(reader.text("name", value)?),
                "repos" => settings.repos = reader.texts("repos", value)?,
                "include" => {
                    config.paths.set_include(reader.patterns(
                        "include",
                        value,
                        Patterns::of_settings,
                    )?);
                }
                "exclude" => {
                    config.paths.set_exclude(reader.patterns(
                        "exclude",
                        value,
                        Patterns::of_exclude,
                    )?);
                }
                "budget" => config.budget = reader.budget(value)?,
                "inbox" => config.inbox_in_pages = reader.switch("inbox", value)?,
                "vault_is_project" => {
                    settings.vault_is_project = reader.switch("vault_is_project", value)?;
                }
                "notes" => config.notes = reader.notes(value)?,
                "keywords" => reader.keywords(value, config)?,
                _ => config.lint = reader.lint(value)?,
            }
        }
        Ok(settings)
    }

    /// The `repos` in another project's file, whatever else is wrong with that file.
    pub fn repos_in(text: &str) -> Vec<String> {
        let reader = Reader { text: text.trim_start_matches('\u{feff}') };
        let (table, _) = DeTable::parse_recoverable(reader.text);
        let repos = table.get_ref().get("repos");
        repos.and_then(|list| reader.texts("repos", list).ok()).unwrap_or_default()
    }
}

type Value<'a> = Spanned<DeValue<'a>>;

/// Reads values by hand, so that each fault has its line and a message in the user's terms.
struct Reader<'a> {
    text: &'a str,
}

impl Reader<'_> {
    fn fault(&self, span: Range<usize>, message: impl Into<String>) -> ConfigError {
        let line = 1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        ConfigError { line, message: message.into(), hint: None }
    }

    /// A fault of syntax, with a hint where its line has what a keyboard or an editor slips in.
    fn typing_fault(&self, span: Range<usize>, message: impl Into<String>) -> ConfigError {
        let fault = self.fault(span, message);
        let hint = self.text.lines().nth(fault.line - 1).unwrap_or_default().chars().find_map(
            |c| match c {
                '\\' => {
                    Some("in double quotes `\\` starts an escape; write `/`, or use single quotes")
                }
                '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
                    Some("a value needs straight quotes on both sides, not curly ones")
                }
                '\u{a0}' | '\u{202f}' => Some("the line has a no-break space; use a plain one"),
                _ => None,
            },
        );
        ConfigError { hint: hint.map(str::to_owned), ..fault }
    }

    /// The position of `word` among `known`.
    fn choice(
        &self,
        word: &str,
        span: Range<usize>,
        what: &str,
        known: &[&str],
    ) -> Result<usize, ConfigError> {
        known.iter().position(|&it| it == word).ok_or_else(|| {
            let likeness = |it: &str| strsim::jaro_winkler(it, &word.to_lowercase());
            let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            let choices = format!("the choices are {}", known.join(", "));
            let hint = match nearest {
                _ if what != "key" && KEYS.contains(&word) => {
                    format!("move `{word}` above the first [table] line")
                }
                Some(nearest) if likeness(nearest) > 0.7 => format!("did you mean `{nearest}`?"),
                _ => choices,
            };
            ConfigError { hint: Some(hint), ..self.fault(span, format!("unknown {what} `{word}`")) }
        })
    }

    fn table<'v>(&self, key: &str, value: &'v Value<'v>) -> Result<&'v DeTable<'v>, ConfigError> {
        let wrong = || self.fault(value.span(), format!("`{key}` must be a table: [{key}]"));
        value.get_ref().as_table().ok_or_else(wrong)
    }

    fn text(&self, key: &str, value: &Value<'_>) -> Result<String, ConfigError> {
        let is_line = |text: &&str| !text.trim().is_empty() && !text.contains(char::is_control);
        let wrong = || {
            self.typing_fault(value.span(), format!("`{key}` takes one line of text, in quotes"))
        };
        value
            .get_ref()
            .as_str()
            .filter(is_line)
            .map(|text| text.trim().to_owned())
            .ok_or_else(wrong)
    }

    /// A list of strings. One string counts as a list of one.
    fn texts(&self, key: &str, value: &Value<'_>) -> Result<Vec<String>, ConfigError> {
        match value.get_ref().as_array() {
            Some(items) => items.iter().map(|item| self.text(key, item)).collect(),
            None => Ok(vec![self.text(key, value)?]),
        }
    }

    fn patterns(
        &self,
        key: &str,
        value: &Value<'_>,
        read: fn(Vec<String>) -> Result<Patterns, String>,
    ) -> Result<Patterns, ConfigError> {
        let patterns = self.texts(key, value)?;
        let leaves = |pattern: &&String| {
            pattern.starts_with("~/") || pattern.split(['/', '\\']).any(|part| part == "..")
        };
        match patterns.iter().find(leaves) {
            None => read(patterns)
                .map_err(|fault| self.fault(value.span(), format!("`{key}`: {fault}"))),
            Some(pattern) => Err(ConfigError {
                hint: Some("patterns are relative to the source, as in a .gitignore there".into()),
                ..self.fault(value.span(), format!("`{key}` cannot leave the source: {pattern}"))
            }),
        }
    }

    fn switch(&self, key: &str, value: &Value<'_>) -> Result<bool, ConfigError> {
        let wrong = || self.fault(value.span(), format!("`{key}` must be true or false"));
        value.get_ref().as_bool().ok_or_else(wrong)
    }

    fn notes(&self, value: &Value<'_>) -> Result<Vec<(&'static str, Patterns)>, ConfigError> {
        let lists = self.table("notes", value)?.iter().map(|(key, value)| {
            let word = NOTE_WORDS[self.choice(key.get_ref(), key.span(), "role", &NOTE_WORDS)?];
            Ok((word, self.patterns(word, value, Patterns::of_settings)?))
        });
        lists.collect()
    }

    fn budget(&self, value: &Value<'_>) -> Result<usize, ConfigError> {
        let number = value.get_ref().as_integer();
        let tokens = number.and_then(|it| u32::from_str_radix(it.as_str(), it.radix()).ok());
        let wrong = || self.fault(value.span(), "`budget` must be a number of tokens, 100 or more");
        tokens.filter(|&tokens| tokens >= 100).map(|tokens| tokens as usize).ok_or_else(wrong)
    }

    fn keywords(&self, value: &Value<'_>, config: &mut Config) -> Result<(), ConfigError> {
        let kinds: Vec<&str> = Kind::ALL.iter().map(|kind| kind.name()).collect();
        for (key, value) in self.table("keywords", value)? {
            let tables = ["keywords.add", "keywords.remove"];
            let name = format!("keywords.{}", key.get_ref());
            let keywords = match self.choice(&name, key.span(), "table", &tables)? {
                0 => &mut config.added_keywords,
                _ => &mut config.removed_keywords,
            };
            for (kind, words) in self.table(&name, value)? {
                let kind = Kind::ALL[self.choice(kind.get_ref(), kind.span(), "kind", &kinds)?];
                keywords.insert(kind, self.texts(kind.name(), words)?);
            }
        }
        Ok(())
    }

    fn lint(&self, value: &Value<'_>) -> Result<BTreeMap<String, Option<Severity>>, ConfigError> {
        let levels = self.table("lint", value)?.iter().map(|(rule, level)| {
            let rule =
                LINT_RULES[self.choice(rule.get_ref(), rule.span(), "lint rule", LINT_RULES)?];
            let names = LEVELS.map(|(name, _)| name);
            let level = self.choice(&self.text(rule, level)?, level.span(), "level", &names)?;
            Ok((rule.to_owned(), LEVELS[level].1))
        });
        levels.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Settings, ConfigError> {
        Settings::parse(text)
    }

    #[test]
    fn every_key_is_read() {
        let Settings { repos, config, .. } = parse(
            "\u{feff}name = 'Harbour'\r\nrepos = 'tides'\ninclude = ['docs/']\nexclude = ['a', 'b']\n\
             budget = 1_500\ninbox = false\n[keywords.add]\nbug = ['Snags']\n\
             [keywords.remove]\nprompt = ['Harness']\n[lint]\norphan = 'off'\nbroken-link = 'error'",
        )
        .unwrap();
        assert_eq!((config.name(), repos), (Some("Harbour"), vec!["tides".to_owned()]));
        assert!(config.paths.includes("docs/a.md") && !config.paths.includes("a.md"));
        assert_eq!(config.paths.own_exclusions().unwrap().patterns.written, ["a", "b"]);
        assert_eq!((config.budget, config.inbox_in_pages), (1500, false));
        assert_eq!(config.added_keywords[&Kind::Bug], ["Snags"]);
        assert_eq!(config.removed_keywords[&Kind::Prompt], ["Harness"]);
        assert_eq!(
            (config.lint["orphan"], config.lint["broken-link"]),
            (None, Some(Severity::Error))
        );
    }

    #[test]
    fn a_fault_has_its_line_and_the_nearest_right_word() {
        for (text, line, hint) in [
            ("name = 'a'\nexlude = []", 2, "`exclude`"),
            ("output = '/tmp'", 1, "the choices are name, repos"),
            ("[keywords.add]\n\ndecisions = ['x']", 3, "`decision`"),
            ("[lint]\norphans = 'off'", 2, "`orphan`"),
            ("[lint]\norphan = 'warn'", 2, "`warning`"),
            ("[lint]\nexclude = ['Diary']", 2, "above the first [table]"),
            ("include = ['../Diary']", 1, "relative to the source"),
            (r#"exclude = ["docs\drafts"]"#, 1, "single quotes"),
            (r#"exclude = ["docs\notes"]"#, 1, "single quotes"),
            ("\nname = “Harbour”", 2, "curly"),
            ("name\u{a0}= 'Harbour'", 1, "no-break"),
        ] {
            let error = parse(text).unwrap_err();
            assert_eq!(error.line, line, "{text}");
            assert!(error.hint.as_ref().unwrap().contains(hint), "{text}: {error:?}");
        }
        for text in
            ["name = ", "name = 7", "budget = -1", "inbox = 'no'", "lint = 1", "repos = [1]"]
        {
            assert!(parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn notes_get_the_words_whose_patterns_match_them() {
        let text = "vault_is_project = true\n[notes]\nplan = ['specs/']\nhistorical = ['**/old/*.md', 'Q1']";
        let Settings { config, vault_is_project, .. } = parse(text).unwrap();
        assert!(vault_is_project);
        assert_eq!(config.note_words("Specs/old/Login.md"), ["historical", "plan"]);
        assert_eq!(config.note_words("log/q1.md"), ["historical"]);
        assert!(config.note_words("README.md").is_empty());
        assert!(parse("[notes]\nplans = 'a'").unwrap_err().hint.unwrap().contains("`plan`"));
    }

    #[test]
    fn repos_are_found_in_a_file_with_other_faults() {
        assert_eq!(Settings::repos_in("repos = ['tides']\nbudget = 'many'\nx ="), ["tides"]);
    }
}
