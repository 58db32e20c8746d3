//! Finds settings that were meant to hide something, and hide nothing.

use super::access::{reaches, steps};
use crate::model::config::{CONFIG_FILE, Config};
use crate::model::path::{extension, file_name, is_note_name, note_name};
use crate::model::patterns::{Patterns, Shape};
use crate::text::fold::{fold_case, letters, words};

/// Each costs a look at every path.
const MOST_GUESSES: usize = 64;

/// An `exclude` pattern that matches nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct IdleExclude {
    /// As written.
    pub(crate) pattern: String,
    /// The paths that it misses only by a slip, and that are therefore private.
    pub(crate) meant: Vec<String>,
}

/// The project's own `exclude` patterns that match none of `paths`, in which a folder ends in `/`.
/// One that opens with `*` is taken for a precaution. `folder_name` is the project's folder's.
pub(crate) fn idle_excludes<'a>(
    config: &Config,
    folder_name: &str,
    paths: impl Iterator<Item = &'a String>,
) -> Vec<IdleExclude> {
    let Some(own) = config.paths.own_exclusions() else { return Vec::new() };
    let paths: Vec<_> = paths.map(|path| (path, fold_case(path))).collect();
    let mut is_used = vec![false; own.patterns.written.len()];
    for (path, folded) in &paths {
        for index in steps_to(folded).flat_map(|(step, shape)| own.patterns.matches(step, shape)) {
            is_used[index] |= reaches(&own.patterns.written[index], path);
        }
    }
    let unused = own.patterns.written.iter().zip(is_used).filter(|(_, is_used)| !is_used);
    let idle = unused.map(|(pattern, _)| pattern).filter(|it| !it.starts_with(['!', '*']));
    let guess = |(index, pattern): (usize, &String)| {
        let slip = (index < MOST_GUESSES).then(|| Slip::of(pattern, folder_name));
        let is_meant = |folded: &str| slip.as_ref().is_some_and(|it| it.covers(folded));
        let meant = paths.iter().take_while(|_| slip.is_some()).filter(|it| is_meant(&it.1));
        IdleExclude { pattern: pattern.clone(), meant: meant.map(|it| it.0.clone()).collect() }
    };
    idle.enumerate().map(guess).collect()
}

fn steps_to(path: &str) -> impl Iterator<Item = (&str, Shape)> {
    match path.strip_suffix('/') {
        Some(folder) => steps(folder, Shape::Folder),
        None => steps(path, Shape::File),
    }
}

/// What a pattern that matches nothing was meant to match.
struct Slip {
    /// The rest of a pattern that starts above the project, as `/home/ada/Harbour/Diary` does.
    inside: Option<Patterns>,
    /// The names in the pattern.
    names: Vec<String>,
    is_for_folders: bool,
    is_anchored: bool,
}

impl Slip {
    fn of(pattern: &str, folder_name: &str) -> Self {
        let is_anchored = pattern.starts_with(['/', '\\']) || pattern.starts_with("./");
        let pattern = format!("/{}", fold_case(pattern).replace('\\', "/"));
        let rest = pattern.split_once(&format!("/{}/", fold_case(folder_name))).map(|it| it.1);
        let inside = rest.and_then(|rest| Patterns::of_exclude(vec![format!("/{rest}")]).ok());
        let names = pattern.trim_end_matches(['*', '/', '.']).split('/');
        let names = names.map(|name| letters(note_name(name))).filter(|name| !name.is_empty());
        Self { inside, names: names.collect(), is_for_folders: pattern.ends_with('/'), is_anchored }
    }

    fn covers(&self, path: &str) -> bool {
        steps_to(path).any(|(step, shape)| {
            let mut found = step.rsplit('/').map(|name| letters(note_name(name)));
            let is_near = |name: &String| found.next().is_some_and(|it| is_slip_for(name, &it));
            let has_its_form = (shape == Shape::Folder || !self.is_for_folders)
                && (!self.is_anchored || step.split('/').count() == self.names.len());
            self.inside.as_ref().is_some_and(|it| it.verdict(step, shape) == Some(true))
                || (has_its_form && !self.names.is_empty() && self.names.iter().rev().all(is_near))
        })
    }
}

/// One letter wrong, missing, added or swapped, in a word long enough to tell. Notes that differ in
/// a number are a series, and no slip.
fn is_slip_for(written: &str, name: &str) -> bool {
    let digits = |text: &str| text.matches(char::is_numeric).collect::<String>();
    written == name
        || (written.chars().count().max(name.chars().count()) >= 5
            && written.chars().next() == name.chars().next()
            && strsim::osa_distance(written, name) == 1
            && digits(written) == digits(name))
}

/// Whether the file at `path` is named nearly like a settings file, and not as a backup or example.
pub fn is_named_like_settings(path: &str) -> bool {
    const SET_ASIDE: [&str; 12] = [
        "bak", "backup", "old", "orig", "swp", "swo", "tmp", "icloud", "example", "sample",
        "template", "dist",
    ];
    let name = file_name(path);
    let first = name.trim_start_matches(['.', '_']).bytes().next();
    if !first.is_some_and(|it| it.eq_ignore_ascii_case(&b'a')) || name == CONFIG_FILE {
        return false;
    }
    let (bare, folded) = (letters(name), fold_case(name));
    let is_text =
        |ending: &str| ["txt", "yaml", "yml", "json", "ini", "conf", "cfg"].contains(&ending);
    let is_like = strsim::osa_distance(&bare, "agentwikitoml") <= 2
        || bare.strip_prefix("agentwiki").is_some_and(|rest| {
            rest.contains("toml")
                || ["", "rc", "ignore"].contains(&rest) && name.starts_with('.')
                || extension(&folded).is_some_and(is_text)
        });
    is_like
        && (!is_note_name(name) || bare.starts_with("agentwikitoml"))
        && !name.ends_with('~')
        && !words(&folded).any(|word| SET_ASIDE.contains(&word))
}

/// Whether a file that [is named like settings](is_named_like_settings) says what to leave out.
pub fn tries_to_exclude(path: &str, bytes: &[u8]) -> bool {
    // Without its zero bytes, UTF-16 reads as ASCII.
    let text = String::from_utf8_lossy(bytes).replace('\0', "").to_lowercase();
    let is_rule = |line: &str| {
        let key = line.split([':', '=']).next().filter(|key| key.len() < line.len());
        let is_key = key.is_some_and(|key| ["exclude", "include"].contains(&&*letters(key)));
        !line.is_empty() && !line.starts_with('#') && (is_key || path.ends_with("ignore"))
    };
    text.lines().map(str::trim).any(is_rule)
}
