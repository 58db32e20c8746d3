//! The outline of notes as people really type and save them.

use super::{BlockKind, LinkForm, Note, Skip};

pub(super) fn read(text: &str) -> Note {
    Note::read("Note.md", text.as_bytes()).expect("a note")
}

/// One line for each block: its lines, kind and text, indented by its depth.
pub(super) fn outline(note: &Note) -> Vec<String> {
    let describe = |block: super::Block<'_>| {
        let kind = match block.kind() {
            BlockKind::Heading { level } => format!("h{level}"),
            BlockKind::Item { task: Some(mark), .. } => format!("[{mark}]"),
            BlockKind::Item { .. } => "item".to_owned(),
            other => format!("{other:?}{}", block.label()).to_lowercase(),
        };
        let indent = " ".repeat(block.ancestors().count());
        format!("{indent}{}-{} {kind} {}", block.line(), block.end_line(), block.text())
    };
    note.blocks().map(|block| describe(block).trim_end().to_owned()).collect()
}

#[track_caller]
pub(super) fn check(text: &str, expected: &[&str]) {
    assert_eq!(outline(&read(text)), expected);
}

const CLEAN: &str = "# Café\n\n## Bugs\n\n- One\n  more\n  - Child\n- Two\n";

#[test]
fn sections_hold_items_and_items_their_children() {
    check(
        CLEAN,
        &[
            "1-8 h1 Café",
            " 3-8 h2 Bugs",
            "  5-7 item One\nmore",
            "   7-7 item Child",
            "  8-8 item Two",
        ],
    );
}

#[test]
fn any_way_of_saving_gives_the_clean_outline() {
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let marked = format!("\u{feff}{CLEAN}");
    let saved: [Vec<u8>; 9] = [
        CLEAN.replace("Two", "Two\0").into(),
        CLEAN.replace("One", "\u{1b}[1;32mOne\u{1b}[0m").into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('é', "e\u{301}").into(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        CLEAN.chars().map(|c| c as u8).collect(),
    ];
    for bytes in saved {
        assert_eq!(outline(&Note::read("Note.md", &bytes).unwrap()), outline(&read(CLEAN)));
    }
}

#[test]
fn a_legacy_code_page_is_recognised_and_reported() {
    use encoding_rs::{
        EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252, WINDOWS_1254, WINDOWS_1255,
    };
    for (encoding, words) in [
        (WINDOWS_1251, "Используем SQLite."),
        (SHIFT_JIS, "データベースはSQLite"),
        (GBK, "我们决定使用数据库来保存潮汐表"),
        (EUC_KR, "데이터베이스를 사용하기로 결정했습니다"),
        (WINDOWS_1252, "Größe “geändert” – café"),
        (WINDOWS_1254, "Veritabanı olarak bunu kullanacağız, çünkü değişmiyor"),
        (WINDOWS_1255, "החלטנו להשתמש במסד נתונים אחד"),
    ] {
        let text = format!("## Decisions\n\n- {words}\n");
        let note = Note::read("Note.md", &encoding.encode(&text).0).unwrap();
        assert_eq!(note.block(1).text(), words);
        assert!(note.warnings[0].message.contains(encoding.name()));
    }
    let cut = Note::read("Note.md", &"Café 語".as_bytes()[..8]).unwrap();
    assert_eq!((cut.block(0).text(), cut.warnings[0].rule), ("Café \u{fffd}", "encoding"));
}

#[test]
fn any_way_of_typing_gives_the_clean_outline() {
    let mut typed = ["* ", "+ ", "1. ", "2) ", "• ", "-\t", "-\u{a0}", "-     ", "– "]
        .map(|bullet| CLEAN.replace("- ", bullet))
        .to_vec();
    typed.extend([" ", "   ", "\t", "\t\t", "        "].map(|it| CLEAN.replace("  ", it)));
    typed.push(CLEAN.replace("# ", "#"));
    typed.push(CLEAN.replace("\n-", "\n\t-").replace("\n  ", "\n\t\t"));
    typed.push(CLEAN.replace("# Café\n", "Café\n====").replace("## Bugs\n", "Bugs\n---"));
    for text in typed {
        assert_eq!(outline(&read(&text)), outline(&read(CLEAN)), "{text:?}");
    }
}

#[test]
fn bold_lines_are_headings_only_where_they_introduce_something() {
    check("- a\n**Bugs:**\n- b\n", &["1-1 item a", "2-3 h7 Bugs:", " 3-3 item b"]);
    check("**We use SQLite.**\n\nWhy\n", &["1-1 paragraph We use SQLite.", "3-3 paragraph Why"]);
    check("**Accepted**\n\n## Next\n", &["1-1 paragraph Accepted", "3-3 h2 Next"]);
}

#[test]
fn tags_and_sentences_are_no_headings() {
    check("#bug crash\n", &["1-1 paragraph #bug crash"]);
    check("It works.\n---\n", &["1-1 paragraph It works.", "2-2 rule"]);
    check("- a\n\t- \n- b\n", &["1-1 item a", "3-3 item b"]);
}

#[test]
fn tables_keep_their_cells_and_end_where_they_end() {
    let note = read("- a\n| A | B |\n|---|---|\n| [[N|n]] | `x|y` |\nafter\n");
    let expected = ["1-1 item a", "2-4 table A | B", " 4-4 row n | `x|y`", "5-5 paragraph after"];
    assert_eq!(outline(&note), expected);
    assert_eq!(note.block(2).cells().map(|it| it.as_str()).collect::<Vec<_>>(), ["n", "`x|y`"]);
}

#[test]
fn callouts_tasks_and_logseq_blocks() {
    check(
        "> [!Bug]- On tablets\n> Text\n> - [/] Lag ^a1\n",
        &["1-3 calloutbug On tablets", " 2-2 paragraph Text", " 3-3 [/] Lag"],
    );
    check(
        "- ## Decisions\n  collapsed:: true\n\t- Use it\n- Other\n",
        &["1-3 h2 Decisions", " 3-3 item Use it", "4-4 item Other"],
    );
    check("- a\n  > q\n  - b\n", &["1-3 item a", " 2-2 quote", "  2-2 paragraph q", " 3-3 item b"]);
}

#[test]
fn fences_stay_whole_and_an_unclosed_one_costs_nothing() {
    check(
        "1. a\n  ```sh\n  - x\n# y\n  ```\n2. b\n",
        &["1-5 item a", " 2-5 fencesh - x\n# y", "6-6 item b"],
    );
    let note = read("```\ncode\n\n## Bugs\n- Lag\n");
    assert_eq!(outline(&note), ["2-2 paragraph code", "4-5 h2 Bugs", " 5-5 item Lag"]);
    assert_eq!((note.warnings[0].rule, note.warnings[0].line), ("unclosed-fence", Some(1)));
}

#[test]
fn what_only_looks_like_markup_stays_text() {
    for text in ["Vec<String>", "[BUG]: crash", "2*3*4", "__init__.py", "[[ -f x ]]", "~a~ $5-$6"] {
        check(&format!("- {text}\n"), &[&format!("1-1 item {text}")]);
    }
    check("<details>\n- a<br>b\n", &["1-1 paragraph", "2-2 item a b"]);
    let note = read("**决定：**使用缓存\n");
    assert_eq!(note.block(0).inline().bold_lead().unwrap().0.as_str(), "决定：");
}

#[test]
fn links_are_split_decoded_and_placed() {
    let note =
        read("---\nup: \"[[Home]]\"\n---\n[a](My%20Note.md#Top)\n![[b.png|9]] <https://x.test>\n");
    let links: Vec<_> = note
        .links
        .iter()
        .map(|it| (it.line, it.form, &*it.target, it.fragment.as_deref()))
        .collect();
    let expected = [
        (2, LinkForm::Wiki, "Home", None),
        (4, LinkForm::Markdown, "My Note.md", Some("Top")),
        (5, LinkForm::Wiki, "b.png", None),
        (5, LinkForm::External, "https://x.test", None),
    ];
    assert_eq!(links, expected);
}

#[test]
fn properties_are_read_even_when_broken() {
    let note = read("---\ntitle: \"A: b\"\nv: 1.10\ntags: [x, 'y, z']\nalso:\n  - p\n---\n");
    assert_eq!((note.title(), note.warnings.len()), ("A: b", 0));
    assert_eq!(note.property("v"), ["1.10"]);
    assert_eq!(note.property("tags"), ["x", "y, z"]);
    assert_eq!(note.property("also"), ["p"]);
    let note = read("---\ntitle: A: b\nStatus: done\n---\nBody\n");
    assert_eq!((note.title(), note.warnings[0].rule), ("A: b", "broken-properties"));
    assert_eq!(note.property("status"), ["done"]);
    assert_eq!(outline(&note), ["5-5 paragraph Body"]);
    check("---\n## Bugs\n- a\n\n---\n", &["1-1 rule", "2-5 h2 Bugs", " 3-3 item a", " 5-5 rule"]);
}

#[test]
fn comments_are_hidden_and_lines_keep_their_numbers() {
    for (text, visible) in [
        ("a %%x%% b\n<!--\nx\n-->\nc", "a b\n\n\n\nc"),
        ("%%\nx\n```mermaid\n%% x\n```\nx\n%%\nc", "\n\n\n\n\n\n\nc"),
        ("a %% x\n\nx %%\nc", "a \n\n\nc"),
        ("a\n%% x\nx", "a\n\n"),
        ("```\na\n%%x%%", "```\na\n"),
        ("`%%a` and `%%b`\n```\n%%c\n<!-- d -->\n```\n100%% e", ""),
    ] {
        assert_eq!(read(text).source, if visible.is_empty() { text } else { visible });
    }
    let note = read("<!-- KEY-RULES:START -->\n- a\n<!-- KEY-RULES:END -->\n%% Agent-Wiki: Bug %%");
    assert_eq!(note.key_rules, Some(1..=3));
    assert_eq!((note.directives[0].words.as_str(), note.directives[0].line), ("bug", 4));
}

#[test]
fn private_notes_are_skipped_however_their_properties_are_written() {
    let huge = format!("---\nx: {}\nprivate: true\n---\n", "y".repeat(70_000));
    for text in [
        "---\nprivate: true\n---\n",
        "---\ntitle: a: [\nPrivate:  \"True\" # yes\n---\n",
        "---\nagent-wiki:\n  - ignore\n---\n",
        "---\n{\"a\": 1, \"private\": true}\n---\n",
        "---\n@broken\nprivate: true\n---\n",
        "---\ntitle: x\n\nprivate: true\nNo closing line\n",
        "\n<!-- x -->\n---\nprivate: yes\n---\n",
        "private:: true\n\n- a\n",
        &huge,
    ] {
        assert_eq!(Note::read("a.md", text.as_bytes()).err(), Some(Skip::Private), "{text:.60}");
    }
    for text in ["---\nprivate: false\nnot-private: true\n---\n", "# A\n\nprivate: true\n"] {
        assert!(Note::read("a.md", text.as_bytes()).is_ok());
    }
}

#[test]
fn limits_are_kept() {
    assert_eq!(Note::read("a.md", b"\x89PNG\0\0\0\r").err(), Some(Skip::Binary));
    assert_eq!(Note::read("a.md", &vec![b'a'; (16 << 20) + 1]).err(), Some(Skip::TooLarge));
    for dense in ["- a\n".repeat(1_000_001), "[[a]]".repeat(2_000_001)] {
        assert_eq!(Note::read("a.md", dense.as_bytes()).err(), Some(Skip::TooDense));
    }
    let note = read(&format!("---\ntitle: x\ny: {}\n---\n", "z".repeat(70_000)));
    assert_eq!((note.title(), note.warnings[0].rule), ("Note", "broken-properties"));
    let list: String = (0..200).map(|depth| format!("{}- a\n", " ".repeat(depth))).collect();
    for (text, blocks) in [(list, 200), (format!("{} a", ">".repeat(5000)), 65)] {
        let note = read(&text);
        assert_eq!(note.blocks().len(), blocks);
        assert!(note.blocks().all(|block| block.ancestors().count() <= 64));
    }
    let bomb = format!("---\na: &a {}\nb: [{}]\n---\n", "x".repeat(9000), "*a,".repeat(9000));
    assert_eq!(read(&bomb).warnings[0].rule, "broken-properties");
}

#[test]
fn a_drawing_gives_only_its_prose() {
    let drawing =
        |prose| format!("---\n\nexcalidraw-plugin: parsed\n---\n{prose}\n# Excalidraw Data\nx");
    assert_eq!(Note::read("a.md", drawing("").as_bytes()).err(), Some(Skip::Drawing));
    assert_eq!(outline(&read(&drawing("The flow"))), ["5-5 paragraph The flow"]);
}
