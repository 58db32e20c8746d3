//! One entry in several places, and a bug that another note marks as fixed.

use super::check_all;

#[test]
fn a_repeat_is_listed_once_at_its_newest_place() {
    let project = check_all(&[
        ("2026-05-01.md", "# Decisions\n- Cache tide tables for six hours."),
        ("2026-06-15.md", "# Decisions\n* **Cache** tide tables for six hours ⇒ decision"),
    ]);
    let also: Vec<_> =
        project.entries()[0].also().iter().map(|it| (it.path(), it.line())).collect();
    assert_eq!(also, [("2026-05-01.md", 2)]);
}

#[test]
fn a_number_or_a_negation_makes_another_entry() {
    check_all(&[
        ("a.md", "# Decisions\n- Cache for 6 hours. ⇒ decision\n- Do cache charts. ⇒ decision"),
        ("b.md", "# Decisions\n- Cache for 8 hours. ⇒ decision\n- Do not cache charts. ⇒ decision"),
    ]);
}

#[test]
fn a_later_fix_resolves_the_same_bug_and_no_other() {
    check_all(&[
        (
            "Bugs.md",
            "# Bugs
- The tide chart flickers at dusk. ⇒ resolved
- The tide chart flickers at noon. ⇒ open
- BUG-12: the pump stalls when cold. ⇒ resolved
- BUG-13: the pump is loud. ⇒ open",
        ),
        (
            "2026-06-15.md",
            "- Fixed tide chart flickering at dusk. ⇒ resolved\n- Fixed BUG-12. ⇒ resolved",
        ),
    ]);
}

#[test]
fn a_bug_that_came_back_is_open() {
    check_all(&[
        ("2026-05-01.md", "- Fixed tide chart flickering at dusk. ⇒ resolved"),
        ("2026-06-15.md", "# Bugs\n- The tide chart flickers at dusk. ⇒ open"),
    ]);
}

#[test]
fn a_fix_may_be_a_plain_line_in_other_inflections() {
    check_all(&[
        (
            "Bugs.md",
            "- BUG-7: The sitemap is blank ⇒ resolved\n- CSV export drops umlauts ⇒ resolved",
        ),
        ("Log.md", "Fixed BUG-7. ⇒ resolved\n\nFixed the CSV export dropping umlauts. ⇒ resolved"),
    ]);
}
