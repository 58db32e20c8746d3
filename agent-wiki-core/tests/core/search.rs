//! What search finds, in which order, and how it cites it.

use crate::support::{project, seeded};
use agent_wiki_core::{Filter, Project, SearchResults};
use proptest::prelude::*;

fn find(project: &Project, query: &str) -> SearchResults {
    project.search(query, &Filter::new(), 10)
}

/// Searches one note for each text, and gives the texts of the results.
fn ranked(texts: &[&str], query: &str) -> Vec<String> {
    let paths: Vec<String> = (1..=texts.len()).map(|n| format!("{}.md", "z".repeat(n))).collect();
    let notes: Vec<_> = paths.iter().map(String::as_str).zip(texts.iter().copied()).collect();
    find(&project(&notes), query).results.into_iter().map(|result| result.text).collect()
}

#[track_caller]
fn check_finds(query: &str, wanted: &str, other: &str) {
    assert_eq!(
        ranked(&[other, wanted], query).first().map(String::as_str),
        Some(wanted),
        "{query}"
    );
}

#[test]
fn words_match_by_stem_and_without_accents() {
    check_finds("caching", "Tables are cached.", "Tables are printed.");
    check_finds("retry", "It retries twice.", "It prints twice.");
    check_finds("choose", "We chose tea.", "We drank tea.");
    check_finds("resume", "Le RÉSUMÉ du jour.", "Le menu du jour.");
    check_finds("cafe\u{301}", "The café closes.", "The quay closes.");
    check_finds("маяки", "Свет маяка виден.", "Свет луны виден.");
    check_finds("frontend", "The front end is plain.", "The front door is plain.");
    check_finds("tide table", "A tidetable is kept.", "A chart is kept.");
}

#[test]
fn identifiers_match_whole_and_in_parts() {
    check_finds("max_tide_height", "Set `max_tide_height` low.", "The height of a tide, at max.");
    check_finds("tide height", "Call `readTideHeight`.", "Call `readWind`.");
    check_finds("readTideHeight", "Call `read_tide_height`.", "Read the height of each tide.");
    check_finds("DEC-0054", "See DEC-0054 for it.", "See DEC-0055, and 54 others.");
    check_finds("ADR 7", "See ADR-0007.", "See ADR-0070.");
    check_finds("src/upload/queue.rs", "In `src/upload/queue.rs`.", "In `src/mail/queue.rs`.");
    check_finds("1.2.3", "Pinned at v1.2.3.", "Pinned at 1.2.30, 12.3 and 3.2.1.");
    check_finds("1.2", "Pinned at 1.2.3.", "Pinned at 1.25.");
    check_finds("2026-06-15", "Met on 2026-06-15.", "Met on 2026-15-06.");
    check_finds("os", "The OS sleeps.", "The bus sleeps.");
}

#[test]
fn chinese_japanese_and_korean_need_no_spaces() {
    check_finds("为什么缓存潮汐表？", "我们缓存潮汐表六小时。", "我们存放表格。");
    check_finds("潮", "今天的潮很高。", "今天的风很大。");
    check_finds("キャッシュの期限は？", "キャッシュは六時間で切れる。", "ログは毎日消す。");
    check_finds("캐시를", "조석표는 캐시에 저장한다.", "로그는 매일 지운다.");
}

#[test]
fn a_related_word_matches_below_the_word_itself() {
    let texts = ["Purge the charts.", "Delete the charts.", "Fold the sails."];
    assert_eq!(ranked(&texts, "delete"), ["Delete the charts.", "Purge the charts."]);
    let texts = ["Turn the page.", "The view is wide."];
    assert_eq!(ranked(&texts, "view cursor")[0], texts[1], "one word stands for one other");
}

#[test]
fn an_absent_word_does_not_empty_the_result() {
    let texts = ["The buoy is red.", "The buoy and the anchor.", "What is it that we do?"];
    let found = ranked(&texts, "What is the zeppelin's buoy anchor?");
    assert_eq!(found, ["The buoy and the anchor.", "The buoy is red."]);
    assert_eq!(ranked(&texts, "what is it").first().unwrap(), "What is it that we do?");
}

#[test]
fn quotes_ask_for_a_phrase() {
    let texts = ["The tide is low.", "At low\ntide, wait."];
    assert_eq!(ranked(&texts, "\"low tide\""), ["At low tide, wait."]);
    assert_eq!(ranked(&texts, "when is “LOW tide”"), ["At low tide, wait."]);
    assert_eq!(ranked(&texts, "\"tide low\""), [""; 0]);
    assert_eq!(ranked(&texts, "\"low tide").len(), 2);

    let found = find(&project(&[("A.md", texts[0])]), "is the \"neap tide\" low");
    assert!(found.to_text().starts_with("No passage holds the quoted phrase."));
    assert_eq!(found.results.len(), 1);
}

#[test]
fn headings_titles_and_parent_bullets_count() {
    let note = "## Radio\n\nIt waits ten seconds.\n\n## Uploader\n\nIt waits two seconds.\n\n\
                ## Parts\n\n- Buoy\n  - It blinks twice.\n- Mast\n  - It blinks once.\n";
    let project = project(&[("A.md", note), ("Moorings.md", "Ask the warden.")]);
    let first = |query| find(&project, query).results.remove(0);
    assert!(first("how long does the uploader wait").text.ends_with("It waits two seconds."));
    assert!(first("mast blinks").text.ends_with("It blinks once."));
    assert_eq!(first("moorings").citation(), "Moorings.md:1");
}

#[test]
fn a_long_block_is_cut_to_the_sentences_that_match() {
    let filler = "The harbour is calm today and nothing much happens on the quay.\n".repeat(20);
    let prose = format!("{filler}The foghorn sounds at noon.\n{filler}");
    let code = format!("```\n{filler}foghorn()\n{filler}```\n");
    for (note, line) in [(prose.as_str(), 21), (&code, 22), (&prose.replace('\n', " "), 1)] {
        let result = find(&project(&[("A.md", note)]), "foghorn").results.remove(0);
        assert!((result.line..=result.end_line).contains(&line), "{result:?}");
        assert!(result.end_line - result.line < 5 && result.text.len() < 420, "{result:?}");
        assert_eq!(&result.text[result.matches[0].clone()], "foghorn");
    }
}

#[test]
fn struck_words_and_ticked_boxes_keep_their_marks() {
    assert_eq!(ranked(&["- [x] Paint the ~~red~~ buoy"], "buoy"), ["[x] Paint the ~~red~~ buoy"]);
}

#[test]
fn why_favours_decisions() {
    let project = project(&[
        ("A.md", "# Trip\n\n- Readings go to SQLite daily.\n"),
        ("B.md", "# Decisions\n\n- Keep all of the readings in SQLite.\n"),
    ]);
    assert_eq!(find(&project, "Why did we put readings in SQLite?").results[0].path, "B.md");
}

#[test]
fn a_hit_in_a_record_brings_its_outcome_and_for_why_its_reason() {
    let adr = "# Storage\n\n## Context\n\nA power cut left half a line.\n\n\
               ## Decision\n\nKeep readings in SQLite.\n";
    let (reason, outcome) = ("A power cut left half a line.", "Keep readings in SQLite.");
    assert_eq!(ranked(&[adr], "power cut"), [reason, outcome]);
    assert_eq!(ranked(&[adr], "why SQLite"), [outcome, reason]);
    assert_eq!(ranked(&[adr], "SQLite"), [outcome]);
    assert_eq!(ranked(&[adr], "\"power cut\""), [reason]);
}

#[test]
fn a_table_of_contents_ranks_below_the_text() {
    let texts = ["- [Mooring fees](#fees)", "The warden collects the mooring fees on Fridays."];
    assert_eq!(ranked(&texts, "mooring fees")[0], texts[1]);
}

#[test]
fn what_is_dead_ranks_lower_and_is_labelled() {
    let bugs =
        "# Bugs\n\n- [x] The gauge drifts in frost.\n- [ ] The gauge drifts in great heat.\n";
    let project = project(&[("Bugs.md", bugs), ("Trip.md", "A gauge.")]);
    let found = find(&project, "gauge drifts");
    let labels: Vec<_> = found.results.iter().map(|it| (it.line, it.label())).collect();
    let resolved = "resolved bug, retired: the bug is resolved";
    assert_eq!(labels[..2], [(4, Some("open bug".into())), (3, Some(resolved.into()))]);
}

#[test]
fn handwritten_ranks_over_sourced_over_captured() {
    let project = project(&[
        ("Agent Wiki/INBOX/a.md", "The foghorn is red."),
        ("raw/a.md", "The foghorn is big."),
        ("z.md", "The foghorn is old."),
    ]);
    let labels: Vec<_> = find(&project, "foghorn").results.iter().map(|it| it.label()).collect();
    assert_eq!(labels, [None, Some("sourced".into()), Some("captured".into())]);
}

#[test]
fn no_hit_suggests_near_spellings_but_no_hidden_word() {
    let project = project(&[("A.md", "The foghorn sounds. %% foghorm %%")]);
    let text = find(&project, "fohgorn").to_text();
    assert_eq!(text, "No passage matches. Near spellings in the notes: foghorn.\n");
    let mixed_case = crate::support::project(&[("A.md", "SQLite holds the tideTable.")]);
    assert_eq!(find(&mixed_case, "sqlte tabel").suggestions, ["sqlite", "table"]);
    assert_eq!(find(&project, "zeppelin").to_text(), "No passage matches.\n");
}

fn text(most: usize) -> impl Strategy<Value = String> {
    let parts = [
        "tide",
        "Tide",
        "tideTable",
        "潮汐",
        "é",
        "e\u{301}",
        "İ",
        "ǅ",
        "ß",
        "ﬁ",
        "007",
        "1.2",
        "½",
        " ",
        " ",
        "\n",
        "\n\n",
        "\n# ",
        "\n- ",
        "\n> ",
        "\n```\n",
        "\n|a|b|\n|-|-|\n",
        ". ",
        "。",
        "\"",
        "`",
        "~~",
        "(",
        "-",
        "/",
        "\u{a0}",
        "🙂",
        "\n# Bugs\n- ",
        "and then the harbour was calm for days",
    ];
    proptest::collection::vec(proptest::sample::select(parts.to_vec()), 0..most)
        .prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn results_are_ordered_and_cite_lines_that_exist(note in text(120), query in text(6)) {
        let results = find(&project(&[("A.md", &note)]), &query).results;
        prop_assert!(results.is_sorted_by(|a, b| a.score >= b.score));
        for result in results {
            prop_assert!(1 <= result.line && result.line <= result.end_line);
            prop_assert!(result.end_line as usize <= note.split('\n').count());
            prop_assert!(result.score > 0.0 && !result.text.contains('\n'));
            prop_assert!(result.matches.is_sorted_by(|a, b| a.end <= b.start));
            prop_assert!(result.matches.into_iter().all(|range| result.text.get(range).is_some()));
        }
    }
}

#[test]
fn signs_strokes_and_scripts_without_spaces() {
    check_finds("C++", "It is written in C++17.", "It is C.");
    check_finds("why c#?", "It is written in C#.", "It is C++, or C.");
    check_finds("C", "It is written in C.", "It is C#.");
    check_finds(".NET", "The office runs on .NET now.", "The net is torn.");
    check_finds("--force", "Pass `--force` to it.", "Wind of force ten.");
    check_finds("lodz", "Port Łódź.", "Port Lund.");
    check_finds("smorrebrod", "Smørrebrød at noon.", "Soup at noon.");
    check_finds("Đường", "Mot duong dai.", "Mot cau dai.");
    check_finds("كتاب", "هذا كِتَاب جديد", "هذا قلم جديد");
    assert_eq!(ranked(&["วันนี้น้ำขึ้นสูงมาก", "เรือจอดอยู่ที่ท่า"], "น้ำขึ้น"), ["วันนี้น้ำขึ้นสูงมาก"]);
    check_finds("ទឹកជោរ", "ថ្ងៃនេះទឹកជោរខ្ពស់", "ទូកចតនៅកំពង់ផែ");
}

#[test]
fn a_property_is_found_and_cited() {
    let note = "---\nowner: Ingrid\nparts:\n  - winch\n  - davit\n---\nIt squeaks.\n";
    let project = project(&[("A.md", note), ("B.md", "---\nsupplier: Norrvik\n---\n")]);
    let first = |query| find(&project, query).results.remove(0);
    assert_eq!(
        (first("ingrid").citation(), first("ingrid").text),
        ("A.md:2".into(), "owner: Ingrid".into())
    );
    assert_eq!(first("davit").citation(), "A.md:3-5");
    assert_eq!(first("norrvik").citation(), "B.md:2");
}

#[test]
fn an_id_finds_its_own_note_before_those_that_mention_it() {
    let project = project(&[
        (
            "A.md",
            "# Decisions\n\n- Follow ADR 7 (ADR-7), task-12, HB-40 and DEC-3, as DEC-3 and HB-40 say.\n- ADR 7 is good.\n",
        ),
        ("adr/0007-storage.md", "# Storage\n\nKeep one file a day.\n"),
        ("tasks/task-12 - Paint.md", "Paint the buoys.\n"),
        ("tasks/task-120 - Sand.md", "Sand the hull.\n"),
        ("y.md", "---\nid: HB-40\n---\n# Winch\n\nIt squeaks.\n"),
        (
            "z.md",
            "# Log\n\n## DEC-3: Row out at dawn every single day of the week\n\nThe wind is low.\n",
        ),
    ]);
    for (id, path) in [
        ("ADR 7", "adr/0007-storage.md"),
        ("TASK-12", "tasks/task-12 - Paint.md"),
        ("hb-40", "y.md"),
        ("DEC-0003", "z.md"),
    ] {
        assert_eq!(find(&project, id).results[0].path, path, "{id}");
    }
}
