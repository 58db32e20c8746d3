//! Turns the language files into the hash table of `src/vocabulary/table.rs`, so that no run
//! has to build it. It also lists the lint rules for the settings, which may not import them.
//!
//! A language file has a `[section]` for each [`Class`], with phrases parted by commas or lines.
//! `(a|b)` stands for either, and `(s)` for that or nothing. Case and accents do not count.

#![expect(clippy::disallowed_methods, reason = "this runs while the pure library is built")]

/// The parts of the library that say what a word is, and what it can mean.
#[allow(dead_code, unreachable_pub, unused_imports)]
#[path = "src"]
mod library {
    pub(crate) mod model {
        pub(crate) mod spelling;
    }
    pub(crate) mod text {
        pub(crate) mod fold;
    }
    pub(crate) mod vocabulary {
        pub(crate) mod class;
        pub(crate) mod slot;
        pub(crate) mod words;
    }
}

use library::vocabulary::class::Class;
use library::vocabulary::slot::{BUCKETS, Meaning, SLOTS, beginnings, bucket, filled, slot};
use library::{model, text};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::{env, fs};

const LANGUAGES: &str = "src/vocabulary/languages";
const LINT_RULES: &str = "src/views/lint/rules";

type Phrases = BTreeMap<u64, Meaning>;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={LANGUAGES}");
    let mut phrases = Phrases::new();
    for file in fs::read_dir(LANGUAGES)? {
        let path = file?.path();
        if path.extension().is_some_and(|it| it == "txt") {
            read(&fs::read_to_string(&path)?, &mut phrases)
                .map_err(|fault| format!("{}: {fault}", path.display()))?;
        }
    }
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("lint_rules.rs"), format!("{:?}", lint_rules()?))?;
    Ok(fs::write(Path::new(&out).join("phrases.rs"), table(&phrases)?)?)
}

/// Each rule is named like its file.
fn lint_rules() -> Result<Vec<String>, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={LINT_RULES}/mod.rs");
    let mut names = Vec::new();
    for file in fs::read_dir(LINT_RULES)? {
        let name = file?.file_name().to_string_lossy().replace('_', "-");
        names.extend(name.strip_suffix(".rs").filter(|it| *it != "mod").map(str::to_owned));
    }
    names.sort();
    Ok(names)
}

fn read(language: &str, phrases: &mut Phrases) -> Result<(), String> {
    let mut class = Class::NONE;
    for line in language.lines().filter(|line| !line.starts_with('#')) {
        if let Some(name) = line.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            class = Class::named(name).ok_or(format!("unknown section {line}"))?;
            continue;
        }
        for pattern in line.split(',') {
            for phrase in readings(pattern).ok_or(format!("unmatched bracket in {pattern}"))? {
                for (hash, meaning) in beginnings(&phrase, class) {
                    phrases.entry(hash).or_default().add(meaning);
                }
            }
        }
    }
    Ok(())
}

fn readings(pattern: &str) -> Option<Vec<String>> {
    let Some((plain, group)) = pattern.split_once('(') else {
        return (!pattern.contains([')', '|'])).then(|| vec![pattern.to_owned()]);
    };
    let (choices, rest) = group.split_once(')').filter(|(it, _)| !it.contains('('))?;
    let endings = readings(rest)?;
    let choices = choices.split('|').chain((!choices.contains('|')).then_some(""));
    let joined = |choice| endings.iter().map(move |ending| format!("{plain}{choice}{ending}"));
    Some(choices.flat_map(joined).collect())
}

/// Meanings are few, so each is stored once. The first is the empty one.
fn table(phrases: &Phrases) -> Result<String, Box<dyn Error>> {
    let (mut buckets, mut meanings) = (vec![Vec::new(); BUCKETS], vec![Meaning::default()]);
    for (&hash, &meaning) in phrases {
        let index = meanings.iter().position(|it| *it == meaning).unwrap_or(meanings.len());
        meanings.extend((index == meanings.len()).then_some(meaning));
        buckets[bucket(hash)].push((hash, u16::try_from(index)?));
    }
    // The fullest are the hardest to place.
    buckets.retain(|it| !it.is_empty());
    buckets.sort_by_key(|it| Reverse(it.len()));
    let (mut shifts, mut slots) = (vec![0; BUCKETS], vec![0; SLOTS]);
    for members in buckets {
        let fits = |&shift: &u16| {
            let mut taken = BTreeSet::new();
            members.iter().map(|it| slot(it.0, shift)).all(|at| slots[at] == 0 && taken.insert(at))
        };
        let shift = (0..=u16::MAX).find(fits).ok_or("the phrases need more SLOTS")?;
        for (hash, meaning) in members {
            (shifts[bucket(hash)], slots[slot(hash, shift)]) = (shift, filled(hash, meaning));
        }
    }
    Ok(format!(
        "static SHIFTS: [u16; BUCKETS] = {shifts:?};\n\
         static FILLED: [u64; SLOTS] = {slots:?};\n\
         static MEANINGS: [Meaning; {}] = {meanings:?};\n",
        meanings.len()
    ))
}
