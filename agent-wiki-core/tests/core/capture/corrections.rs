//! A remembered fact that corrects an entry.

use super::notes::read_back;
use crate::support::project;
use agent_wiki_core::Kind;
use agent_wiki_core::internal::{Citation, CitationError, Fact, FactError, Remembered, remember};

const BUGS: &str =
    "# Known issues\n\n1. The legend overlaps on small phones.\n2. The legend overlaps the axis.\n";
const DECISIONS: &str = "# Decisions\n\n- Cache tide tables for six hours.\n";
const NOTES: [(&str, &str); 2] = [("Bugs.md", BUGS), ("Decisions.md", DECISIONS)];

fn correct(
    notes: &[(&str, &str)],
    cited: Option<&str>,
    text: &str,
) -> Result<Remembered, FactError> {
    let cited = cited.map(str::parse::<Citation>).transpose()?;
    let date = "2026-06-15".parse().unwrap();
    remember(
        &Fact { text, kind: None, title: None, replaces: cited.as_ref(), date },
        &project(notes),
    )
}

fn replaced_lines(text: &str) -> Vec<usize> {
    correct(&NOTES, None, text).unwrap().replaces.iter().map(|place| place.line()).collect()
}

/// The paragraph that names what is replaced.
fn stored(notes: &[(&str, &str)], cited: &str) -> String {
    let note = correct(notes, Some(cited), "It wraps now.").unwrap().draft.text();
    note.lines().find(|line| line.starts_with("Replaces ")).unwrap().to_owned()
}

/// The hash is stored for good, so a change to it is a change to a promise.
#[test]
fn what_is_stored_follows_the_words_and_not_their_place() {
    let first = stored(&NOTES, "Bugs.md:3");
    assert_eq!(first, "Replaces `4c515d73dc805187`.");
    let moved = "# Bugs\n\n- It is slow.\n- The **legend** overlaps\n  on small phones.\n";
    assert_eq!(stored(&[("docs/Faults.md", moved)], "./docs/Faults.md:5"), first);
    assert_ne!(stored(&[("Bugs.md", &BUGS.replace("small", "all"))], "Bugs.md:3"), first);
    assert_ne!(stored(&NOTES, "Bugs.md:4"), first);
}

#[test]
fn a_correction_takes_the_kind_of_its_entry_and_opens_no_bug() {
    let entries = |cited, text| read_back(&correct(&NOTES, Some(cited), text).unwrap().draft);
    assert_eq!(entries("Bugs.md:3", "It wraps now."), ["bug resolved: It wraps now."]);
    assert_eq!(
        entries("Bugs.md:3", "Decision: drop the legend."),
        ["decision active: drop the legend."]
    );
    assert_eq!(
        entries("Decisions.md:3", "Cache them for a day."),
        ["decision active: Cache them for a day."]
    );

    let (cited, date) = ("Bugs.md:3".parse().unwrap(), "2026-06-15".parse().unwrap());
    let fact = Fact {
        text: "It wraps.",
        kind: Some(Kind::Bug),
        title: None,
        replaces: Some(&cited),
        date,
    };
    assert_eq!(
        read_back(&remember(&fact, &project(&NOTES)).unwrap().draft),
        ["bug resolved: It wraps."]
    );
}

#[test]
fn a_citation_that_leads_to_no_entry_is_an_error() {
    let error = |cited| correct(&NOTES, Some(cited), "It wraps now.").unwrap_err();
    for malformed in ["Bugs.md", "Bugs.md:0", "Bugs.md:x"] {
        assert_eq!(error(malformed), CitationError::Malformed.into());
    }
    assert_eq!(error("Faults.md:3").to_string(), "the project has no note \"Faults.md\"");
    assert_eq!(error("Bugs.md:40").to_string(), "no entry stands at Bugs.md:40");
}

#[test]
fn a_fix_in_a_bugs_own_words_corrects_that_bug_alone() {
    for text in [
        "Fixed: The legend overlaps on small phones.",
        "**fixed:** legend overlaps on small phones, by wrapping it",
        "Resolved: The legend overlaps on small",
        "## Fixed bugs\n\n- The legend overlaps on small phones.",
    ] {
        assert_eq!(replaced_lines(text), [3], "{text}");
    }
    for text in [
        "The legend overlaps on small phones.",
        "Not fixed: The legend overlaps on small phones.",
        "Fixed: The legend overlaps on tablets.",
        "Fixed: The legend",
        "Fixed: Cache tide tables for six hours.",
    ] {
        assert_eq!(replaced_lines(text), [0; 0], "{text}");
    }
    let twins =
        "# Bugs\n\n- Login fails after a reset on iOS.\n- Login fails after a reset on Android.\n";
    let unclear = correct(&[("Bugs.md", twins)], None, "Fixed: Login fails after a reset").unwrap();
    assert!(unclear.replaces.is_empty() && unclear.remarks[0].contains("Bugs.md:3 and Bugs.md:4"));
}
