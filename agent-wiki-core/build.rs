//! Turns the language files and the weights into tables, so that no run has to build them. It also
//! lists the lint rules for the settings, which may not import them.
//!
//! A language file has a `[section]` for each [`Class`], with phrases parted by commas or lines.
//! `(a|b)` stands for either, and `(s)` for that or nothing. Case and accents do not count.

#![expect(clippy::disallowed_methods, reason = "this runs while the pure library is built")]

/// The parts of the library that say what a word is, and what it can mean and weigh.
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
        pub(crate) mod lookup;
        pub(crate) mod meaning;
        pub(crate) mod words;
        pub(crate) use {
            class::Class,
            lookup::Lookup,
            words::{extend, words},
        };
    }
    pub(crate) mod weights {
        pub(crate) mod file;
    }
}

use library::vocabulary::meaning::{Meaning, beginnings};
use library::vocabulary::{Class, Lookup};
use library::{model, text, vocabulary, weights};
use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

const LANGUAGES: &str = "src/vocabulary/languages";
const WEIGHTS: &str = "src/weights/weights.txt";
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
    fs::write(Path::new(&out).join("weights.rs"), weights()?)?;
    let (lookup, meanings) = Lookup::of(&phrases).ok_or("the phrases have too many meanings")?;
    let phrases = format!("({}, &{meanings:?})", source(&lookup));
    Ok(fs::write(Path::new(&out).join("phrases.rs"), phrases)?)
}

fn weights() -> Result<String, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={WEIGHTS}");
    let text = fs::read_to_string(WEIGHTS)?;
    let tables = weights::file::read(&text).map_err(|fault| format!("{WEIGHTS}: {fault}"))?;
    let tables =
        tables.map(|(it, rows)| format!("Table {{ clues: {}, rows: &{rows:?} }}", source(&it)));
    Ok(format!("[{}]", tables.join(", ")))
}

fn source(Lookup { shifts, slots }: &Lookup) -> String {
    format!("Lookup {{ shifts: &{shifts:?}, slots: &{slots:?} }}")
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
