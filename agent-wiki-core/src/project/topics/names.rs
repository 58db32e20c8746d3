//! Which names stand for a subject, and which only sort notes.

use crate::note::Note;
use crate::text::fold::letters;
use crate::vocabulary::{Class, Vocabulary, is_number};

/// The classes of words that say what kind of note or section something is.
const SORTING: Class = Class::all(&[
    Class::DECISION,
    Class::DECISION_WEAK,
    Class::DECISION_LABEL,
    Class::BUG,
    Class::BUG_WEAK,
    Class::BUG_LABEL,
    Class::ARCHITECTURE,
    Class::ARCHITECTURE_WEAK,
    Class::PROMPT,
    Class::QUESTION,
    Class::QUESTION_LABEL,
    Class::RULES,
    Class::RULES_WEAK,
    Class::PROPOSAL,
    Class::TEMPLATE,
    Class::ASIDE,
    Class::QUALIFIER,
    Class::STATUS,
    Class::STATUSES,
    Class::OVERVIEW,
    Class::NAVIGATION,
    Class::FOCUS,
]);

/// Tags and names that say what a note is in a vault.
const NOTE_TYPES: &[&str] = &[
    "app",
    "area",
    "article",
    "backend",
    "code",
    "component",
    "concept",
    "dev",
    "development",
    "feature",
    "finding",
    "frontend",
    "important",
    "person",
    "plan",
    "research",
    "review",
    "spec",
    "daily",
    "doc",
    "docs",
    "entity",
    "evergreen",
    "guide",
    "journal",
    "meeting",
    "meetings",
    "meta",
    "moc",
    "reference",
    "seedling",
    "source",
    "task",
    "type",
    "wiki",
];

/// The stems of names that are in nearly any code.
const COMMON_CODE: &[&str] = &[
    "attributeerror",
    "buildgradle",
    "cargotoml",
    "consolelog",
    "createdat",
    "inprogress",
    "keyerror",
    "nodemodule",
    "packagelockjson",
    "processenv",
    "pyprojecttoml",
    "requirementstxt",
    "runtimeerror",
    "tostring",
    "typeerror",
    "updatedat",
    "useeffect",
    "userid",
    "usestate",
    "valueerror",
];

pub(super) fn is_common_code(stem: &str) -> bool {
    COMMON_CODE.contains(&stem)
}

/// The letters of a name without a plural's `s`, so that `tide_tables` and `TideTable` are one.
pub(super) fn stem(name: &str) -> String {
    let mut stem = letters(name);
    if stem.len() > 4 && stem.ends_with('s') && !stem.ends_with("ss") {
        stem.pop();
    }
    stem
}

pub(crate) fn aliases(note: &Note) -> impl Iterator<Item = &str> {
    let values = note.property("aliases").iter().chain(note.property("alias"));
    values.map(|alias| alias.trim()).filter(|alias| !alias.is_empty())
}

/// Whether a name is made only of words that any project's notes use: "Open questions", "Update 2".
pub(crate) fn is_generic(name: &str) -> bool {
    Vocabulary::built_in().terms(name, SORTING).all(|term| {
        let word = &name[term.range];
        term.class.has(SORTING)
            || is_number(word)
            || NOTE_TYPES.iter().any(|known| known.eq_ignore_ascii_case(word))
    })
}
