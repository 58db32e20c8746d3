//! `TIMELINE.md`.

use crate::support::{page, project};

#[test]
fn dated_entries_come_newest_first_with_captured_ones_last() {
    let project = project(&[
        ("Agent Wiki/INBOX/2026-06-15-a.md", "# Decisions\n\n- Sort the berths by draught.\n"),
        ("Bugs.md", "# Bugs\n\n## 2026-06-20\n\n- [x] The chart flickers at dusk.\n"),
        (
            "Decisions.md",
            "# Decisions\n\n- Keep the logo.\n\n## 2026-06-15\n\n- Cache the tables.\n",
        ),
    ]);
    let timeline = page(&project, "TIMELINE.md");
    let lines: Vec<_> = timeline.lines().filter(|line| line.starts_with(['#', '-'])).collect();
    let expected = [
        "# Harbour: timeline",
        "## 2026-06-20",
        "- Bug · *Resolved:* The chart flickers at dusk.",
        "## 2026-06-15",
        "- Decision · Cache the tables.",
        "- Decision · *Captured:* Sort the berths by draught.",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn without_dates_there_is_no_timeline() {
    let project = project(&[("Decisions.md", "# Decisions\n\n- Keep the logo.\n")]);
    assert!(project.pages().iter().all(|page| page.path != "TIMELINE.md"));
}
