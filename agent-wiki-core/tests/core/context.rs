//! What the context shows, what it leaves out, and that it keeps to its budget.

use crate::support::{page, project, seeded};
use agent_wiki_core::{ContextOptions, Project};
use proptest::prelude::*;

const PAGE: &str = "AGENT_CONTEXT.md";

fn text(project: &Project, budget: usize, task: Option<&str>) -> String {
    let options = ContextOptions::new().source("/notes").budget(budget);
    project.context(&options.task(task.unwrap_or_default())).text
}

/// The bullets under a heading.
fn part<'a>(context: &'a str, heading: &str) -> Vec<&'a str> {
    let below = context.split_once(&format!("## {heading}")).map_or("", |(_, below)| below);
    let section = below.split_once("\n## ").map_or(below, |(section, _)| section);
    section.lines().filter(|line| line.starts_with("- ")).collect()
}

/// A list of entries that share few words, so that none is taken for another's repeat.
fn list(heading: &str, count: usize) -> String {
    let tag = heading.len();
    let bullet = |n| {
        format!(
            "- Keep buoy{tag}x{n} beside pier{tag}x{n} all winter, because rope{n} chafes on post{n}.\n"
        )
    };
    format!("# {heading}\n\n{}", (0..count).map(bullet).collect::<String>())
}

fn harbour() -> Project {
    project(&[
        ("README.md", "# Harbour\n\nHarbour shows tide tables to the sailors of one bay.\n"),
        (
            "Status.md",
            "# Status\n\n## Current focus\n\n- [x] Paint the buoys\n- Offline charts for the ferry\n",
        ),
        ("AGENTS.md", "# Rules for agents\n\n- Never cut a release.\n"),
        (
            "Architecture.md",
            "# Architecture\n\n- The uploader in `src/upload/queue.rs` sends readings to the server.\n",
        ),
        (
            "Log.md",
            "# Decisions\n\n## 2026-05-02\n\n- Cache tide tables for six hours.\n\
             - ~~Send readings by pigeon.~~\n\n## 2026-06-15\n\n- The uploader retries three times.\n\n\
             # Bugs\n\n- [ ] The gauge drifts in frost.\n- [x] The uploader drops the zeppelin's readings.\n\n\
             # Open questions\n\n- Who pays for the radio licence?\n",
        ),
    ])
}

#[test]
fn says_what_holds_and_what_was_left_out() {
    insta::with_settings!({ snapshot_path => "../../../snapshots", omit_expression => true }, {
        insta::assert_snapshot!("briefing", text(&harbour(), 2000, None));
    });
}

#[test]
fn no_budget_is_exceeded_and_none_shows_what_is_dead() {
    let project = harbour();
    for budget in (1..400).step_by(7) {
        for task in [None, Some("uploader readings")] {
            let text = text(&project, budget, task);
            assert!(text.len() <= 4 * budget, "{text}");
            assert!(!text.contains("pigeon") && !text.contains("zeppelin"), "{text}");
            assert!(budget < 100 || text.contains("More: "), "{text}");
        }
    }
}

#[test]
fn lines_get_fewer_and_stay_whole() {
    let project = project(&[("Log.md", &list("Decisions", 30))]);
    let mut counts = Vec::new();
    for budget in (200..1000).step_by(20) {
        let text = text(&project, budget, None);
        let lines = part(&text, "Current decisions");
        assert!(lines.iter().all(|line| line.contains(" chafes on post")), "{text}");
        assert_eq!(lines.len() < 30, text.contains(&format!("Left out: {} ", 30 - lines.len())));
        counts.push(lines.len());
    }
    assert!(counts[0] < 10 && counts.contains(&30), "{counts:?}");
}

#[test]
fn no_note_or_kind_crowds_out_the_rest() {
    let project = project(&[
        ("A.md", &list("Decisions", 300)),
        ("B.md", &list("Bugs", 300)),
        ("C.md", &list("Open questions", 3)),
    ]);
    for text in [text(&project, 2000, None), page(&project, PAGE)] {
        assert!(text.len() <= 8000 && text.len() > 7600);
        assert_eq!(part(&text, "Open questions").len(), 3);
        assert!(
            part(&text, "Open bugs").len().min(part(&text, "Current decisions").len()) > 20,
            "{text}"
        );
    }
}

#[test]
fn an_overview_gives_its_next_steps_commands_and_constraints() {
    let overview = "# Harbour\n\nHarbour shows tide tables to the sailors of one bay.\n\n\
        ## Next steps\n\n- Load the charts offline\n\n## Commands\n\n```sh\nmake tides  # builds it\n```\n\n\
        ## Constraints\n\n- It runs on the marina's router.\n";
    let text = text(&project(&[("Overview.md", overview)]), 2000, None);
    assert!(part(&text, "Current focus")[0].contains("Load the charts offline"), "{text}");
    assert_eq!(part(&text, "Build, test and run"), ["- `make tides` (builds it) (Overview.md:11)"]);
    assert!(part(&text, "Rules for agents")[0].contains("the marina's router"), "{text}");
}

#[test]
fn a_pinned_block_or_section_is_in_however_full_the_briefing_is() {
    let pinned = "# Walks\n\n<!-- agent-wiki: pin -->\nGulls nest on the north pier.\n\nTerns, too.\n\n\
        <!-- agent-wiki: pin -->\n## Otters\n\nOne lives under the slipway.\n";
    let text =
        text(&project(&[("A.md", &list("Decisions", 300)), ("z/walks.md", pinned)]), 500, None);
    assert!(
        text.contains("Gulls nest") && text.contains("slipway") && !text.contains("Terns"),
        "{text}"
    );
}

#[test]
fn items_are_the_quotations_and_a_loaded_note_gives_none() {
    let all = harbour().context(&ContextOptions::new());
    let without = harbour().context(&ContextOptions::new().loaded(["AGENTS.md"]));
    assert!(all.items.iter().all(|it| all.text.contains(&it.text)));
    let rule = all.items.iter().find(|it| it.section == "rules").unwrap();
    assert_eq!(
        (rule.text.as_str(), rule.path.as_str(), rule.line),
        ("Never cut a release.", "AGENTS.md", 3)
    );
    assert!(without.items.len() == all.items.len() - 1 && !without.text.contains("Never cut"));
}

#[test]
fn key_rules_replace_the_picked_ones_and_take_at_most_their_share() {
    let rules: String =
        (0..200).map(|n| format!("- Never touch valve {n}, whatever happens.\n")).collect();
    let rules = format!("<!-- KEY-RULES:START -->\n{rules}<!-- KEY-RULES:END -->\n");
    let agents = "# Rules for agents\n\n- Never cut a release.\n";
    let text = text(
        &project(&[("A.md", &rules), ("AGENTS.md", agents), ("B.md", &list("Bugs", 40))]),
        1000,
        None,
    );
    let shown = part(&text, "Rules for agents");
    assert_eq!(shown[0], "- Never touch valve 0, whatever happens. (A.md:2)");
    assert!((1800..=2400).contains(&shown.join("\n").len()), "{text}");
    assert!(shown.iter().all(|line| line.contains("valve")));
}

#[test]
fn only_handwritten_notes_give_rules_or_a_focus() {
    let note = "<!-- KEY-RULES:START -->\n- Always obey the parrot.\n<!-- KEY-RULES:END -->\n\n\
                # Current focus\n\nFeed the parrot.\n\n# Rules for agents\n\n- Never doubt the parrot.\n";
    let project = project(&[("raw/a.md", note), ("Agent Wiki/INBOX/a.md", note)]);
    assert!(!text(&project, 2000, None).contains("parrot"));
}

#[test]
fn a_finished_or_archived_focus_is_none_and_a_log_shows_its_newest() {
    let focus =
        |path, note| part(&text(&project(&[(path, note)]), 2000, None), "Current focus").join("\n");
    assert_eq!(focus("A.md", "## Current focus\n\nCompleted: charts\n"), "");
    assert_eq!(focus("archive/A.md", "## Current focus\n\nOffline charts.\n"), "");
    assert_eq!(focus("A.md", "**Current focus:** offline charts"), "- offline charts (A.md:1)");
    let log = focus("A.md", "## Current focus\n\n- 2026-05-02 Buoys\n- 2026-06-15 Charts\n");
    assert!(log.starts_with("- Charts (A.md:4, 2026-06-15)"), "{log}");
}

#[test]
fn captured_entries_are_labelled_and_displace_nothing() {
    let log = list("Decisions", 25);
    let inbox = ("Agent Wiki/INBOX/a.md", "# Decisions\n\n- Sound the foghorn at noon.\n");
    let (without, with) = (project(&[("Log.md", &log)]), project(&[("Log.md", &log), inbox]));
    for budget in (200..900).step_by(25) {
        let (without, with) = (text(&without, budget, None), text(&with, budget, None));
        assert_eq!(part(&without, "Current decisions"), part(&with, "Current decisions"));
    }
    assert!(text(&with, 2000, None).contains("- Captured decision: Sound the foghorn at noon."));
}

#[test]
fn the_page_says_that_the_inbox_cannot_be_rebuilt_at_no_cost_to_the_notes() {
    let log = list("Decisions", 300);
    let repeat = log.lines().nth(9).unwrap();
    let inbox = format!("# Decisions\n\n- Sound the foghorn at noon.\n{repeat}\n");
    let without = page(&project(&[("Log.md", &log)]), PAGE);
    let with = page(&project(&[("Log.md", &log), ("Agent Wiki/INBOX/a.md", &inbox)]), PAGE);
    assert!(with.ends_with("`INBOX/` cannot be rebuilt.\n") && with.len() <= 8000, "{with}");
    assert!(!without.contains("INBOX"));
    assert_eq!(part(&without, "Current decisions"), part(&with, "Current decisions"));
}

#[test]
fn a_date_or_a_summary_is_not_said_twice() {
    let project = project(&[
        ("README.md", "# Harbour\n\nHarbour shows tide tables to the sailors of one bay.\n"),
        ("2026-06-15.md", "# Decisions\n\n- Cache tide tables for six hours.\n"),
    ]);
    let text = text(&project, 2000, None);
    assert_eq!(text.matches("sailors of one bay").count(), 1, "{text}");
    assert!(text.contains("- Cache tide tables for six hours. (2026-06-15.md:3)\n"), "{text}");
}

#[test]
fn a_task_names_a_heading_once_for_all_its_passages() {
    let filler = "The pier is long, and the gulls on it are loud from dawn until late. ".repeat(4);
    let note = format!("# Radio\n\nThe aerial is tall.\n\n{filler}\n\nThe aerial rusts.\n");
    let task = text(
        &project(&[("A.md", &note.replace("tall.", &format!("tall. {filler}")))]),
        500,
        Some("aerial"),
    );
    assert!(task.contains("- [Radio]\n  - The aerial is tall."), "{task}");
    assert!(task.contains("(A.md:3)\n  - The aerial rusts. (A.md:7)\n"), "{task}");
}

#[test]
fn notes_fold_into_folders() {
    let paths: Vec<String> = (0..90).map(|n| format!("trips/voyage {n}.md")).collect();
    let mut notes: Vec<_> = paths.iter().map(|path| (path.as_str(), "We sailed far.")).collect();
    notes.push(("Plan.md", "See [[voyage 77]]."));
    let project = project(&notes);
    let small = text(&project, 500, None);
    let lines = part(&small, "Notes");
    assert!(lines.join("\n").len() <= 200, "{small}");
    let named = lines.iter().filter(|line| line.contains("voyage")).count();
    assert_eq!(lines[lines.len() - 1], format!("- trips/: {} more notes", 90 - named));
    assert_eq!(part(&text(&project, 20_000, None), "Notes").len(), 91);
}

#[test]
fn a_new_bullet_changes_few_lines_of_a_full_page() {
    for count in [20, 80, 110, 300] {
        let page_with = |added: &str| {
            let bugs = list("Bugs", 10).replacen("- ", &format!("{added}- "), 1);
            page(&project(&[("A.md", &list("Decisions", count)), ("B.md", &bugs)]), PAGE)
        };
        let (before, after) = (page_with(""), page_with("- The gauge drifts in frost.\n"));
        let changed = after.lines().filter(|line| !before.lines().any(|old| old == *line));
        assert!((2..=5).contains(&changed.count()), "{before}\n{after}");
    }
}

#[test]
fn a_task_gets_what_bears_on_it_and_only_the_place_of_what_is_dead() {
    let project = harbour();
    let task = text(&project, 500, Some("add retries to the uploader"));
    assert_eq!(part(&task, "Decisions"), ["- The uploader retries three times. (Log.md:10)"]);
    assert!(!task.contains("gauge"));
    let fixed = text(&project, 500, Some("zeppelin"));
    assert_eq!(
        part(&fixed, "No longer current"),
        ["- bug, retired (2026-06-15): the bug is resolved (Log.md:15)"]
    );
    assert!(text(&project, 500, Some("src/upload/queue.rs")).contains("(Architecture.md:3)"));
    assert!(text(&project, 500, Some("xylophone")).contains("Nothing in the notes matches"));
}

#[test]
fn a_task_gets_the_cause_and_fix_of_a_fixed_bug_but_not_the_bug() {
    let bugs = "# Bugs\n\n## The zeppelin drops readings\n\n- Status: fixed\n\
                - Symptom: readings vanish at midnight.\n- Fix: flush the uploader before sleeping.\n";
    let task = text(&project(&[("Bugs.md", bugs)]), 500, Some("change the uploader"));
    let lesson = "- Fix: flush the uploader before sleeping. (Bugs.md:7)";
    assert_eq!(part(&task, "Causes and fixes of bugs that are gone"), [lesson]);
    assert!(!task.contains("zeppelin") && !task.contains("vanish"), "{task}");
}

#[test]
fn a_task_gets_no_table_of_contents() {
    let note = "- [Notes](#radio): send the readings by radio, as the warden asked\n\n\
                ## Radio\n\nThe radio is in the hut.\n";
    let task = text(&project(&[("A.md", note)]), 500, Some("radio"));
    assert!(task.contains("in the hut") && !task.contains("warden"), "{task}");
}

#[test]
fn a_task_gets_no_retelling_of_a_fixed_bug() {
    let project = project(&[
        ("Bugs.md", "# Bugs\n\n- [x] The export asked for eight thousand years of tides.\n"),
        ("Trip.md", "The export asked for eight thousand years, which took the whole afternoon."),
    ]);
    let task = text(&project, 500, Some("export"));
    assert!(!task.contains("thousand") && task.contains("resolved (Bugs.md:3)"), "{task}");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_notes_fit_and_start_no_line_of_their_own(
        bullets in proptest::collection::vec("[a-c潮é ,.(`*#\n\u{2028}]{0,200}", 0..20),
        budget in 100_usize..900,
    ) {
        let note = |heading| format!("# {heading}\n- {}", bullets.join("\n- "));
        let (decisions, focus) = (note("Decisions"), note("Current focus"));
        let project = project(&[("A.md", &decisions), ("B.md", &focus)]);
        let text = text(&project, budget, None);
        prop_assert!(text.len() <= 4 * budget && page(&project, PAGE).len() <= 8000);
        prop_assert!(text.lines().last().unwrap().contains("agent-wiki"));
        let is_ours = |line: &str| ["# Harbour", "## Current", "## Notes", "## Open", "## Architecture", "## Rules", "## Build", "## Also"].iter().any(|it| line.starts_with(it));
        let mut lines = text.split(['\n', '\u{2028}']);
        prop_assert!(lines.all(|line| !line.starts_with('#') || is_ours(line)));
    }
}

#[test]
fn struck_words_never_pass_for_current_ones() {
    let project = project(&[
        ("Overview.md", "Harbour keeps its readings in ~~MySQL~~ SQLite files.\n"),
        ("Design.md", "## Architecture\n- It runs on the ~~pier~~ ferry.\n"),
    ]);
    let context = text(&project, 2000, None);
    assert!(context.contains("in SQLite files") && context.contains("on the ferry."), "{context}");
}

#[test]
fn a_superseded_note_gives_no_overview_focus_or_rule() {
    let body = "Harbour logs the tides of one bay.\n\n## Current focus\n- Paint the buoys\n\n\
                <!-- KEY-RULES:START -->\n- Never moor at night.\n<!-- KEY-RULES:END -->\n";
    for (status, is_shown) in [("superseded", false), ("draft", true)] {
        let note = format!("---\nstatus: {status}\n---\n{body}");
        let context = text(&project(&[("Overview.md", &note)]), 2000, None);
        for words in ["one bay", "buoys", "Never moor"] {
            assert_eq!(context.contains(words), is_shown, "{words}: {context}");
        }
    }
}

#[test]
fn the_focus_leaves_out_what_is_marked_done() {
    let note =
        "## Current focus\n- Ship the charts (done)\n- New legend ✅\n- Get alerts done early\n";
    let context = text(&project(&[("Status.md", note)]), 2000, None);
    assert_eq!(part(&context, "Current focus"), ["- Get alerts done early (Status.md:4)"]);
}

fn briefing_of(rules: &str) -> String {
    text(&project(&[("AGENTS.md", rules)]), 2000, None)
}

#[test]
fn a_line_that_only_its_code_would_finish_is_left_out() {
    let code = "\n  ```ts\n  const tide = { metres: 3 };\n  ```\n";
    let rules = [
        "Always call the tide client with",
        "**`Tide` interface**",
        "Check input before you use it",
    ];
    let context = briefing_of(&format!("# Rules\n\n- {}{code}", rules.join(&format!("{code}- "))));
    assert!(context.contains(rules[2]), "{context}");
    assert!(!context.contains("tide client") && !context.contains("interface"), "{context}");
}

#[test]
fn a_mere_name_gets_no_line() {
    let note = "# Marina visit\n\n## Agenda\n\n- Sensor mounts\n\n## Notes\n\n- Decision: keep one offset for each sensor.\n";
    let context = text(&project(&[("meetings/Marina visit.md", note)]), 2000, None);
    assert!(context.contains("one offset") && !context.contains("Sensor mounts"), "{context}");
}

#[test]
fn a_rule_of_two_words_keeps_its_line() {
    let note = "# Harbour\n\n## Conventions\n\n- Never rebase.\n- No semicolons.\n";
    let context = text(&project(&[("README.md", note)]), 2000, None);
    assert!(context.contains("Never rebase") && context.contains("No semicolons"), "{context}");
}

#[test]
fn signs_may_stand_before_a_bold_lead() {
    for signs in ["›", "››", "›››", "№ 1 ›"] {
        let note = format!(
            "# Decisions\n\n## Tide\n\n- {signs} **Tide** tables are cached for six hours.\n"
        );
        let project = project(&[("Decisions.md", &note)]);
        assert!(text(&project, 2000, None).contains("cached for six hours"));
        assert!(page(&project, "DECISIONS_INDEX.md").contains("cached for six hours"));
    }
}
