//! Whether an entry still holds, by what its own note says.

use super::check_all;

#[test]
fn a_solution_elsewhere_does_not_close_a_bug_that_says_it_is_open() {
    let solved = "# Bugs\n## Tide chart skips midnight ⇒ resolved\nSolution: round the hour down.";
    check_all(&[
        ("a.md", solved),
        ("b.md", "# Bugs\n## Tide chart skips midnight ⇒ open\nStatus: unresolved"),
        ("c.md", "# Bugs\n- The tide chart skips midnight. ⇒ resolved"),
    ]);
}
