//! One filter narrows a list and a search alike.

use crate::support::project;
use agent_wiki_core::{Filter, Kind, Origin, Project, Standing, Status};

fn harbour() -> Project {
    project(&[
        (
            "Log.md",
            "# Bugs\n\n## 2026-05-02\n\n- [x] The gauge drifts in frost.\n\n## 2026-06-15\n\n\
             - [ ] The gauge sticks at noon. #Hardware/pier\n- [ ] A gauge rusts near salt.\n",
        ),
        (
            "adr/Storage.md",
            "---\ntags: [storage]\n---\n# Decisions\n\n- Keep one file for each gauge.\n",
        ),
        (
            "old/Radio.md",
            "---\nagent-wiki: historical\n---\n# Decisions\n\n- Poll every gauge by radio.\n\n#radio\n",
        ),
        ("Agent Wiki/INBOX/a.md", "# Decisions\n\n- Paint the gauge yellow.\n"),
    ])
}

#[test]
fn each_filter_gives_the_same_lines_in_a_list_and_in_a_search() {
    let (project, all) = (harbour(), Filter::new);
    for (filter, expected) in [
        (all().kind(Kind::Bug), "Log.md:10 Log.md:5 Log.md:9"),
        (all().kind(Kind::Prompt), ""),
        (all().status(Status::Resolved), "Log.md:5"),
        (
            all().standing(Standing::Retired).standing(Standing::Historical),
            "Log.md:5 old/Radio.md:6",
        ),
        (all().kind(Kind::Bug).standing(Standing::Current), "Log.md:10 Log.md:9"),
        (all().origin(Origin::Captured), "Agent Wiki/INBOX/a.md:3"),
        (all().path("ADR").unwrap(), "adr/Storage.md:6"),
        (
            all().path("adr/").unwrap().path("**/rad*.md").unwrap(),
            "adr/Storage.md:6 old/Radio.md:6",
        ),
        (all().tag("#Storage").tag("radio"), "adr/Storage.md:6 old/Radio.md:6"),
        (all().tag("hardware"), "Log.md:9"),
        (all().tag("hard"), ""),
        (all().since("2026-06").unwrap(), "Log.md:10 Log.md:9"),
    ] {
        let sorted = |mut places: Vec<String>| {
            places.sort();
            places.join(" ")
        };
        let listed =
            project.list(&filter).into_iter().map(|it| format!("{}:{}", it.path(), it.line()));
        assert_eq!(sorted(listed.collect()), expected, "{filter:?}");
        let found = project.search("gauge", &filter, 10).results;
        assert_eq!(sorted(found.iter().map(|it| it.citation()).collect()), expected, "{filter:?}");
    }
}

#[test]
fn an_answered_question_is_found_as_a_question_too() {
    let project =
        project(&[("Q.md", "# Open questions\n\n- ~~Which radio?~~ The marine band one.\n")]);
    let found = project.search("radio", &Filter::new().kind(Kind::Question), 5);
    assert_eq!(found.results[0].kind, Some(Kind::Question));
}

#[test]
fn a_bad_pattern_or_date_says_what_is_wrong() {
    assert!(Filter::new().path("a[z-a]").unwrap_err().to_string().starts_with("a[z-a]: "));
    assert!(Filter::new().since("last week").unwrap_err().to_string().contains("2026-06-15"));
}
