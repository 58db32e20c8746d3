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
