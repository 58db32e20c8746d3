//! A remembered fact that corrects an entry.

use super::notes::{fact, read_back};
use crate::support::project;
use agent_wiki_core::internal::{Citation, CitationError, Fact, FactError, Remembered, remember};
use agent_wiki_core::{Entry, Kind, Project, Standing};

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

/// The project once a correction has been filed among `before`, and the notes changed to `after`.
fn corrected(
    before: &[(&str, &str)],
    cited: Option<&str>,
    text: &str,
    after: &[(&str, &str)],
) -> Project {
    let draft = correct(before, cited, text).unwrap().draft;
    let (path, text) = (format!("Agent Wiki/{}", draft.path), draft.text());
    project(&[after, &[(&*path, &*text)]].concat())
}

fn reports(project: &Project) -> Vec<String> {
    let report = |it: &Entry| {
        Some(format!("{}:{} {}, {}", it.path(), it.line(), it.status()?, it.reported()?))
    };
    project.entries().iter().filter_map(report).collect()
}

#[test]
fn a_handwritten_entry_stays_with_its_report_until_it_is_edited() {
    for (cited, text) in [
        (Some("Bugs.md:3"), "It wraps now."),
        (None, "Fixed: The legend overlaps on small phones."),
    ] {
        let after = |bugs: &str| reports(&corrected(&NOTES, cited, text, &[("Bugs.md", bugs)]));
        assert_eq!(after(BUGS), ["Bugs.md:3 open, reported fixed 2026-06-15"]);
        let moved = BUGS.replace("1. The", "1. It is slow to start.\n2. The");
        assert_eq!(after(&moved), ["Bugs.md:4 open, reported fixed 2026-06-15"]);
        for edit in ["phones. Still so on iOS.", "phones!"] {
            assert_eq!(after(&BUGS.replace("phones.", edit)), [""; 0]);
        }
        assert_eq!(after(&BUGS.replace("1. The", "1. [x] The")), [""; 0]);
    }
    let replaced = corrected(&NOTES, Some("Decisions.md:3"), "Cache them for a day.", &NOTES);
    assert_eq!(reports(&replaced), ["Decisions.md:3 active, reported replaced 2026-06-15"]);
}

#[test]
fn a_captured_entry_is_retired_unless_it_comes_back() {
    for kind in Kind::ALL {
        let old = fact("Tables live in flat files.", Some(*kind), None).unwrap();
        let (path, text) = (format!("Agent Wiki/{}", old.path), old.text());
        let (inbox, cited) = ((&*path, &*text), format!("{path}:8"));
        let old_entry = |after: &[(&str, &str)]| {
            let project = corrected(&[inbox], Some(&cited), "They moved to SQLite.", after);
            project.entries().iter().find(|it| it.text().contains("flat")).unwrap().clone()
        };
        let retired = old_entry(&[inbox]);
        assert_eq!((retired.standing(), retired.reported()), (Standing::Retired, None), "{kind}");
        assert!(retired.replaced_by().unwrap().path().contains("they-moved"));
        let again = path.replace("06-15", "06-16");
        assert_eq!(old_entry(&[inbox, (&again, &text)]).standing(), Standing::Current, "{kind}");
    }
}
