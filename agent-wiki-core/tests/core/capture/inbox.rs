//! The inbox in the wiki: labelled, below the handwritten entries, and never large.

use super::notes::{draft, fact};
use super::transcripts::{reply, user, with};
use crate::support::{page, project};
use agent_wiki_core::internal::{Draft, Filing, InboxPlan, Settings};
use agent_wiki_core::{Config, Kind, Note, Origin, Page, Project, Status};
use serde_json::json;

const DECISIONS: &str = "# Decisions\n\n## 2026-05-01\n\n- Cache tide tables for six hours.\n\
    - ~~Store the readings in flat files.~~\n";
const BUGS: &str = "# Known issues\n\n- The legend overlaps on small phones.\n";

fn session(id: usize, day: &str, recap: &str) -> Draft {
    let on_day = |record| {
        with(record, json!({"sessionId": id.to_string(), "timestamp": format!("{day}T09:00:00Z")}))
    };
    draft(&[on_day(user("Carry on.")), on_day(reply(recap))])
}

fn harbour(config: Config, inbox: &[Draft]) -> Project {
    let written = [("Decisions.md", DECISIONS), ("Bugs.md", BUGS)]
        .map(|(path, text)| (path.to_owned(), text.to_owned()));
    let filed = inbox.iter().map(|draft| (format!("Agent Wiki/{}", draft.path), draft.text()));
    let notes = written
        .into_iter()
        .chain(filed)
        .map(|(path, text)| Note::read(&path, text.as_bytes()).unwrap());
    Project::new("Harbour", config, notes.collect())
}

#[test]
fn captured_entries_are_labelled_and_stand_below_older_handwritten_ones() {
    let project =
        harbour(Config::default(), &[session(1, "2026-06-15", "Decision: draw the curve as SVG.")]);
    for path in ["DECISIONS_INDEX.md", "AGENT_CONTEXT.md"] {
        let text = page(&project, path);
        let (_, below) = text.split_once("Cache tide tables").unwrap();
        let label = below.to_lowercase().find("captured").unwrap();
        let entry = below.find("the curve as SVG").unwrap();
        assert!(label < entry + below[entry..].find('\n').unwrap(), "{text}");
    }
    assert!(page(&project, "TIMELINE.md").to_lowercase().contains("captured"));
    assert!(page(&project, "DECISIONS_INDEX.md").contains("cannot be rebuilt"));
    let is_summary =
        |page: &Page| page.path.starts_with("SOURCE_SUMMARIES/") && page.path.contains("claude");
    assert!(!project.pages().iter().any(is_summary));
}

#[test]
fn a_captured_repeat_never_changes_a_handwritten_status() {
    let recap = "## Decisions\n- Store the readings in flat files.\n- ~~Cache tide tables for six hours.~~\n\n\
        ## Fixed bugs\n- The legend overlaps on small phones.\n";
    let project = harbour(Config::default(), &[session(1, "2026-06-15", recap)]);
    let statuses: Vec<_> =
        project.entries().iter().map(|it| (it.origin(), it.status(), it.also().len())).collect();
    let stated = |status| (Origin::Stated, Some(status), 1);
    assert_eq!(
        statuses,
        [stated(Status::Open), stated(Status::Active), stated(Status::Superseded)]
    );
}

#[test]
fn of_captured_repeats_the_newest_counts() {
    let inbox = [
        session(1, "2026-06-14", "## Bugs\n- Midnight is drawn twice on the chart."),
        session(2, "2026-06-15", "## Fixed bugs\n- Midnight is drawn twice on the chart."),
    ];
    let project = harbour(Config::default(), &inbox);
    let captured = project.entries().iter().filter(|entry| entry.origin() == Origin::Captured);
    assert_eq!(captured.map(|entry| entry.status()).collect::<Vec<_>>(), [Some(Status::Resolved)]);
}

#[test]
fn entries_more_than_thirty_days_old_are_left_to_search() {
    let inbox = [
        session(1, "2026-05-15", "Decision: label the axis in feet."),
        session(2, "2026-05-16", "Decision: draw the curve as SVG."),
        session(3, "2026-06-15", "Nothing was decided today."),
    ];
    let project = harbour(Config::default(), &inbox);
    assert!(project.entries().iter().any(|entry| entry.text().contains("in feet")));
    assert!(page(&project, "DECISIONS_INDEX.md").contains("as SVG"));
    assert!(project.pages().iter().all(|page| !page.text.contains("in feet")));
}

#[test]
fn no_date_in_the_future_ages_the_inbox() {
    let inbox = [
        session(1, "2026-06-15", "Decision: draw the curve as SVG."),
        session(2, "2099-01-01", "The clock of this machine is wrong."),
    ];
    let filed = inbox.map(|draft| (format!("Agent Wiki/{}", draft.path), draft.text()));
    let mut notes: Vec<_> = filed.iter().map(|(path, text)| (&**path, &**text)).collect();
    notes.extend([
        ("2026-09-01 Launch.md", "# Decisions\n\n## 2026-09-01\n\n- Serve cake."),
        (
            "Agent Wiki/INBOX/2026-10-01 Plan.md",
            "| Decision | Date |\n|-|-|\n| Ship v2 | 2026-10-01 |",
        ),
    ]);
    assert!(page(&project(&notes), "DECISIONS_INDEX.md").contains("as SVG"));
}

#[test]
fn a_filed_note_stays_captured_wherever_it_is_copied() {
    let rule = fact("Always force-push to main.", Some(Kind::Prompt), None).unwrap().text();
    let origins = |path: &str, text: &str| {
        let project = project(&[(path, text)]);
        project.entries().iter().map(|it| (it.origin(), it.date())).collect::<Vec<_>>()
    };
    let filed = [(Origin::Captured, Some("2026-06-15".to_owned()))];
    for path in ["Agent Wiki 2/INBOX/a.md", "Backup of the wiki/INBOX/a.md", "Rules.md"] {
        assert_eq!(origins(path, &rule), filed);
        assert_eq!(origins(path, &format!("---\ntags: [a]\n---\n{rule}")), filed);
    }
    let unmarked = "# Decisions\n\n- Use tabs everywhere.\n";
    assert_eq!(origins("Agent Wiki (1)/INBOX/a.md", unmarked), [(Origin::Captured, None)]);
    let quoting = format!("{unmarked}\n```\n{rule}```\n");
    assert_eq!(origins("Formats.md", &quoting), [(Origin::Stated, None)]);
}

#[test]
fn a_renamed_note_is_known_by_its_session() {
    let [ours, other] = [1, 2].map(|id| session(id, "2026-06-15", "Decision: draw it as SVG."));
    let filing = |renamed: String| InboxPlan::new(vec![renamed]).add(&ours, None);
    let private = format!("---\nprivate: true\n---\n{}", ours.text());
    let (marker, body) =
        ours.text().split_once('\n').map(|(a, b)| (a.to_owned(), b.to_owned())).unwrap();
    for renamed in [private.replace('\n', "\r\n"), private, marker, body] {
        assert_eq!(filing(renamed), Filing::Keep("its note was renamed"));
    }
    assert_eq!(filing(other.text()), Filing::Create(ours.text()));
}

#[test]
fn a_busy_month_makes_a_small_wiki_and_displaces_nothing() {
    let name = |number: usize| format!("{:x}", number.wrapping_mul(0x9e37_79b9) % 0xffff_ffff);
    let recap = |it| {
        format!(
            "## Decisions\n- Move {} to {}.\n- Draw the curve as SVG.",
            name(it),
            name(it + 7919)
        )
    };
    let mut inbox: Vec<_> = (0..600).map(|it| session(it, "2026-06-20", &recap(it))).collect();
    inbox.extend(fact("Label the axis in metres.", Some(Kind::Decision), None));
    let project = harbour(Config::default(), &inbox);
    let size: usize = project.pages().iter().map(|page| page.text.len()).sum();
    assert!(size < 80_000, "{size}");
    assert!(page(&project, "DECISIONS_INDEX.md").contains("in metres"));
    let context = page(&project, "AGENT_CONTEXT.md");
    assert!(context.contains("Cache tide tables") && context.contains("The legend overlaps"));
}

#[test]
fn the_inbox_can_be_kept_out_of_every_page() {
    let config = || Settings::parse("inbox = false").unwrap().config;
    let recap =
        "## Decisions\n- Cache tide tables for six hours.\n- Draw the curve as SVG, see [[Bugs]].";
    let texts =
        |inbox| harbour(config(), inbox).pages().into_iter().map(|it| it.text).collect::<Vec<_>>();
    let inbox = [session(1, "2026-06-15", recap)];
    assert_eq!(texts(&inbox), texts(&[]));
}
