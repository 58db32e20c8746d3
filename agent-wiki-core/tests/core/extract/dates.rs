//! Which date an entry gets.

use super::{check, check_all};

#[test]
fn the_nearest_date_wins() {
    check_all(&[
        (
            "a.md",
            "---\ndate: 2026-01-05\n---\n# Decisions
- Show local time. ⇒ 2026-01-05
## 3 May 2026
- Cache tide tables. ⇒ 2026-05-03
- 2026-05-04: Poll once a minute. ⇒ 2026-05-04
- Keep SQLite (15.06.2026). ⇒ 2026-06-15",
        ),
        ("2026-02-01 Visit.md", "# Decisions\n- Move the north sensor. ⇒ 2026-02-01"),
    ]);
}

#[test]
fn an_ambiguous_date_or_one_that_is_talked_about_is_none() {
    check(
        "# Decisions
- Keep readings from 2020-01-01 on for the yearly chart. ⇒ undated
## 03/04/2026
- Show local time. ⇒ undated",
    );
}
