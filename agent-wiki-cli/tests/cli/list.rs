//! `list`: its filters and both of its forms.

use crate::support::Sandbox;

fn project() -> Sandbox {
    let sandbox = Sandbox::with_project();
    sandbox.note(
        "Log.md",
        "# Bugs\n\n## 2026-05-02\n\n- [x] The clock drifts by an hour.\n\n\
         ## 2026-06-15\n\n- [ ] The pump stalls when it is cold.\n",
    );
    sandbox
}

#[test]
fn each_entry_is_one_line_that_starts_with_its_place() {
    assert_eq!(
        project().run_on_project(&["list"]).exits(0).stdout,
        "Decisions.md:3 [decision, active] Cache tide tables for six hours.\n\
         Log.md:5 [bug, resolved, retired (2026-05-02): the bug is resolved] The clock drifts by an hour.\n\
         Log.md:9 [bug, open, 2026-06-15] The pump stalls when it is cold.\n"
    );
}

#[test]
fn filters_combine() {
    let sandbox = project();
    for (flags, lines) in [
        (&["--kind", "bugs"][..], &[5, 9][..]),
        (&["--kind", "bug", "--status", "open"], &[9]),
        (&["--status", "open,active"], &[3, 9]),
        (&["--since", "2026-06-15"], &[9]),
        (&["--since", "2026-05"], &[5, 9]),
        (&["--standing", "retired"], &[5]),
        (&["--path", "Log.md", "--origin", "stated"], &[5, 9]),
        (&["--tag", "pump"], &[]),
        (&["--kind", "prompt"], &[]),
    ] {
        let listing =
            sandbox.run_on_project(&[&["list", "--json"], flags].concat()).exits(0).json();
        let found: Vec<_> =
            listing["entries"].as_array().unwrap().iter().map(|it| &it["line"]).collect();
        assert_eq!(found, lines, "{flags:?}");
    }
    sandbox.run_on_project(&["list", "--since", "last week"]).exits(2);
}
