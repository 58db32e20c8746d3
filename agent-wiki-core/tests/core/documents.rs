//! Documents under `raw/`: what each format becomes, and on which lines.

use agent_wiki_core::internal::DocumentFormat;
use agent_wiki_core::{Config, DocumentError, Note, Project, ReadOptions, Skip};
use proptest::prelude::*;

use crate::support::seeded;

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Note, DocumentError> {
    Note::read_document(&format!("raw/{name}"), bytes.as_ref(), |_| unreachable!("not a PDF"))
}

fn read_pdf(pages: &[Option<&str>]) -> Result<Note, DocumentError> {
    Note::read_document("raw/a.pdf", b"", |_| {
        Ok(pages.iter().map(|page| page.map(str::to_owned)).collect())
    })
}

/// The note's lines that hold anything, as `number text`, without Markdown's escapes.
fn lines(note: Note) -> Vec<String> {
    let path = note.path().to_owned();
    let project = Project::new("Harbour", Config::default(), vec![note]);
    let text = project.read_note(&path, &ReadOptions::new()).unwrap();
    text.lines()
        .skip(1)
        .map(|line| line.replacen('\t', " ", 1).replace('\\', "").replace("&lt;", "<"))
        .collect()
}

#[track_caller]
fn check(name: &str, bytes: impl AsRef<[u8]>, expected: &[&str]) {
    assert_eq!(lines(read(name, bytes).unwrap()), expected);
}

#[test]
fn only_files_under_raw_are_documents() {
    assert_eq!(DocumentFormat::of("raw/specs/Tides.PDF"), Some(DocumentFormat::Pdf));
    assert_eq!(DocumentFormat::of("raw/page.htm"), Some(DocumentFormat::Html));
    assert_eq!(DocumentFormat::of("package.json"), None);
    assert_eq!(DocumentFormat::of("raw/chart.png"), None);
}

#[test]
fn a_web_page_keeps_its_lines_and_loses_its_furniture() {
    let html = "<!doctype html>
<title>Tide API</title>
<style>p { color: red }</style><script>let a = '<p>code</p>';</script>
<nav><a href=/>Home</a><nav>Inner</nav>Still navigation</nav>
<h2>Rate
  limits<a class=headerlink>¶</a></h2>
<p>At most <b>100</b> calls &amp; no
bursts.</p>
<p>Keys ex<i>pire</i>.<!-- private --></p>
<div hidden>Unseen</div><div style='DISPLAY: none'>Unseen</div>
<ul><li><p>Cache them</p>
<li>Retry</ul>
<table><tr><th>Plan<th>Calls
<tr><td><p>Free</p></td><td>100</td></tr></table>

After.";
    let expected = [
        "2 # Tide API",
        "5 ## Rate limits",
        "7 At most 100 calls & no",
        "8 bursts.",
        "9 - Keys expire.",
        "11 - Cache them",
        "12 - Retry",
        "13 - Plan; Calls",
        "14 - Free; 100",
        "16 After.",
    ];
    check("a.html", html, &expected);
    check("a.html", format!("\u{feff}{}", html.replace('\n', "\r\n")), &expected);
}

#[test]
fn a_page_that_marks_its_main_content_is_read_for_that() {
    let html =
        "<title>Tides</title>\n<p>Sign in\n<div role=main><div>High</div>\nwater</div>\nCookies";
    check("a.html", html, &["1 # Tides", "3 High", "4 - water"]);
}

#[test]
fn blocks_that_share_a_line_move_down_only_until_there_is_room() {
    let html = "<h1>Tides</h1><p>One.</p><p>Two.</p>\n\n\n\n<p>Five.</p>";
    check("a.html", html, &["1 # Tides", "2 One. Two.", "5 Five."]);
}

#[test]
fn a_web_page_is_read_in_the_encoding_that_it_declares() {
    check("a.html", b"<meta charset=windows-1251><p>\xef\xee\xf0\xf2", &["1 порт"]);
    let old = b"<meta http-equiv=Content-Type content='text/html; charset=Shift_JIS'><p>\x8d\x60";
    check("a.html", old, &["1 港"]);
}

#[test]
fn each_row_names_its_columns_in_every_dialect() {
    let expected = [
        "1 station; depth; remark",
        "2 - station: Dover; depth: 6,5",
        "4 - station: Calais; remark: dry,",
        "5 silted",
    ];
    for delimiter in [",", ";", "\t", "|"] {
        let csv = "station~depth~remark\nDover~\"6,5\"~\n\nCalais~~\"dry,\nsilted\"\n";
        check("a.csv", csv.replace('~', delimiter), &expected);
    }
    check("a.csv", "sep=;\na,b;c\nd,e;f\n", &["2 a,b; c", "3 - a,b: d,e; c: f"]);
}

#[test]
fn a_title_above_the_table_and_a_row_of_figures_are_no_header() {
    let titled = "Soundings,,\n,,\nstation,2025,2026\nDover,6,7\n";
    check(
        "a.csv",
        titled,
        &["1 Soundings", "3 station; 2025; 2026", "4 - station: Dover; 2025: 6; 2026: 7"],
    );
    check("a.csv", "Dover,6.5\nCalais,7\n", &["1 Dover; 6.5", "2 - Calais; 7"]);
}

#[test]
fn json_values_keep_their_lines_keys_and_spelling() {
    let json = r#"{
  "name": "tide\u0073 \"v2\"",
  "version": 1.10,
  "stations": [
    {"id": "dover", "open": true},
    {"id": "calais", "tags": ["ferry", "dry"]}
  ]
}"#;
    let expected = [
        "2 name: tides \"v2\";",
        "3 version: 1.10",
        "5 - stations › id: dover; open: true",
        "6 - stations › id: calais; stations › tags: ferry; dry",
    ];
    check("a.json", json, &expected);
    check("a.json", "{\"a\": 1}\n{\"a\": 2}\n", &["1 a: 1", "2 - a: 2"]);
}

#[test]
fn json_may_have_comments_trailing_commas_and_nan() {
    let json = "// mine\n{\"url\" /* mine */: \"http://a/*\",\n\"depths\": [NaN, -Infinity, 1// mine\n,],}";
    check("a.json", json, &["2 url: http://a/*", "3 - depths: NaN; -Infinity; 1"]);
    check("a.json", r#"["\ud83c\udf0a", "cut \ud83c"]"#, &["1 🌊; cut ud83c"]);
}

#[test]
fn plain_text_is_as_private_as_a_note() {
    check("a.txt", "Depths %% mine %%\n\nare in metres.", &["1 Depths", "3 are in metres."]);
    let private = read("a.txt", "---\nprivate: true\n---\nDiary");
    assert_eq!(private.unwrap_err(), DocumentError::Note(Skip::Private));
}

#[test]
fn a_documents_words_are_never_markup_and_its_keys_are_redacted() {
    let key = ["ghp", &"a1B2".repeat(9)].join("_");
    let note = read("a.html", format!("<p># 100%% [[x]] &lt;!-- *a*</p>\n\n<p>Use {key} here</p>"))
        .unwrap();
    assert_eq!(note.title(), "a.html");
    assert_eq!(lines(note), ["1 # 100%% [[x]] <!-- *a*", "3 Use [redacted] here"]);
}

#[test]
fn a_pdf_has_a_heading_for_each_page_and_whole_words() {
    let first = "\n\nThe ﬁrst read-\ning is well-\nknown.\n\nIt is known well.";
    let note = read_pdf(&[Some(first), Some(" "), None, Some("Last.")]).unwrap();
    assert_eq!(note.warnings()[0].message, "1 of 4 pages could not be read: 3");
    let expected = [
        "1 ## Page 1",
        "3 The first reading is well-known.",
        "5 It is known well.",
        "7 ## Page 4",
        "9 Last.",
    ];
    assert_eq!(lines(note), expected);
}

#[test]
fn each_skip_has_its_reason() {
    let reason = |result: Result<Note, DocumentError>| result.unwrap_err().to_string();
    assert_eq!(
        reason(read("a.json", "{\n\"a\" 1}")),
        "not valid JSON: expected `:` at line 2 column 5"
    );
    assert_eq!(reason(read("a.html", "<script>app()</script>")), "holds no text");
    assert_eq!(reason(read("a.csv", b"PK\x03\x04\0\0\0\x01\x02\xff\0\0")), "binary file");
    assert_eq!(reason(read("a.csv", vec![b'a'; (16 << 20) + 1])), "larger than 16 MiB");
    assert_eq!(read_pdf(&[Some("\n")]).unwrap_err(), DocumentError::ScannedPdf);
    assert_eq!(read_pdf(&[None]).unwrap_err(), DocumentError::BrokenPdf);
}

#[test]
fn names_repeated_on_every_row_cannot_exhaust_memory() {
    let name = "n".repeat(100_000);
    let json = format!("{{\"{name}\": [{{\"a\": 1}}]}}");
    check("a.json", json, &[&format!("1 - {} › a: 1", &name[..200])]);
    let csv = format!("{name}\n{}", "x\n".repeat(90_000));
    assert_eq!(read("a.csv", csv).unwrap_err(), DocumentError::TooMuchText);
}

#[test]
fn deep_nesting_is_read_without_recursion() {
    check("a.json", format!("{}\"deep\"{}", "[".repeat(50_000), "]".repeat(50_000)), &["1 - deep"]);
    check("a.html", format!("{}deep", "<div>".repeat(50_000)), &["1 deep"]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_word_of_a_table_stands_on_its_line_of_the_file(
        rows in prop::collection::vec("(|,|\"\n\",|é,)", 1..20),
    ) {
        let numbered = rows.iter().enumerate().map(|(index, row)| format!("{row}w{index}x\n"));
        let csv = format!("a,b\n{}", numbered.collect::<String>());
        let lines = lines(read("a.csv", &csv).unwrap());
        for (number, line) in (1..).zip(csv.lines()) {
            if let Some(start) = line.find('w') {
                let found = lines.iter().find(|it| it.contains(&line[start..])).unwrap();
                prop_assert!(found.starts_with(&format!("{number} ")), "{found} is on line {number}");
            }
        }
    }

    #[test]
    fn no_text_panics_a_converter(
        text in r#"(<p>|</p>|<h1>|<tr>|<td>|<nav>|</nav>|&#10;|[\[\]{}",:;/*\n\r \\]|é|\u{a0}|1|"a"|-\n){0,30}"#,
    ) {
        for name in ["a.html", "a.csv", "a.json"] {
            if let Ok(note) = read(name, &text) {
                prop_assert!(!lines(note).is_empty());
            }
        }
        read_pdf(&[Some(&text)]).ok();
    }
}

#[test]
fn what_a_chat_or_a_terminal_leaves_in_a_document_is_not_read() {
    check(
        "a.csv",
        b"```csv\nport,depth\nDover,6\n```\n",
        &["2 port; depth", "3 - port: Dover; depth: 6"],
    );
    check(
        "a.json",
        b"```json\n{\"port\": \"\\u001b[32mDover\\u001b[0m\"}\n```",
        &["2 port: Dover"],
    );
}
