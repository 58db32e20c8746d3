//! The outline of notes that were written for other tools.

use crate::note::Note;
use crate::note::tests::{check, outline, read};

#[track_caller]
fn check_mdx(text: &str, expected: &[&str]) {
    assert_eq!(outline(&Note::read("Note.mdx", text.as_bytes()).expect("a note")), expected);
}

#[test]
fn every_tools_admonition_is_a_callout() {
    for text in [
        "!!! warning \"Hot\"\n    It burns.\n\nAfter\n",
        "???+ warning inline end \"Hot\"\n\tIt burns.\n\nAfter\n",
        "!!!Warning Hot\n  It burns.\n\nAfter\n",
        ":::warning Hot\nIt burns.\n:::\nAfter\n",
        ":::warning[Hot]\nIt burns.\n:::\nAfter\n",
        "::: warning Hot\nIt burns.\n:::\nAfter\n",
        ":::{warning} Hot\nIt burns.\n:::\nAfter\n",
        "::: {.callout-warning title=\"Hot\"}\nIt burns.\n:::\nAfter\n",
        "/// warning | Hot\nIt burns.\n///\nAfter\n",
        "{% hint style=\"warning\" title=\"Hot\" %}\nIt burns.\n{% endhint %}\nAfter\n",
        "#+BEGIN_WARNING Hot\nIt burns.\n#+END_WARNING\nAfter\n",
    ] {
        let expected =
            ["1-2 calloutwarning Hot", " 2-2 paragraph It burns.", "4-4 paragraph After"];
        assert_eq!(outline(&read(text)), expected, "{text}");
    }
}

#[test]
fn admonitions_follow_each_other_nest_and_hold_any_block() {
    check(
        "!!! note\n\n    a\n\n!!! tip\n    - b\n\n    ```sh\n    !!! c\n    ```\n## Next\n",
        &[
            "1-3 calloutnote",
            " 3-3 paragraph a",
            "5-10 callouttip",
            " 6-6 item b",
            " 8-10 fencesh !!! c",
            "11-11 h2 Next",
        ],
    );
    check(
        "::::note\na\n:::tip\nb\n:::\nc\n::::\nd\n",
        &[
            "1-6 calloutnote",
            " 2-2 paragraph a",
            " 3-4 callouttip",
            "  4-4 paragraph b",
            " 6-6 paragraph c",
            "8-8 paragraph d",
        ],
    );
    check(
        "1. a\n\n    !!! note\n        b\n\n2. c\n",
        &["1-4 item a", " 3-4 calloutnote", "  4-4 paragraph b", "6-6 item c"],
    );
    check("=== \"Linux\"\n\n    a\n", &["1-3 callouttab Linux", " 3-3 paragraph a"]);
    check(":::note\n\n## Bugs\n", &["1-1 calloutnote", "3-3 h2 Bugs"]);
}

#[test]
fn shouts_code_and_prose_open_no_box() {
    for text in ["!!! Do not deploy", "!!! URGENT", "???", "/// Returns it", "::: a.b", "=== x"] {
        check(&format!("{text}\n"), &[&format!("1-1 paragraph {text}")]);
    }
    check("```\n!!! note\n    a\n```\n", &["1-4 fence !!! note\n    a"]);
}

#[test]
fn mdx_gives_only_its_prose() {
    check_mdx(
        "import {A,\n  B} from './a'\nexport const x = {\n\n  y: 1 }\n\n# Title {/* #top */}\n\n\
         {/* a\n\nnote */}\n<Card\n  on={() => a > b}\n/>\n\nA <Badge n=\"1\">new</Badge> `<B/>` Vec<T>\n",
        &["7-16 h1 Title", " 16-16 paragraph A new `<B/>` Vec<T>"],
    );
    check_mdx(
        "<Tabs>\n  <TabItem label=\"Linux\">\n    - a\n      - b\n  </TabItem>\n</Tabs>\n\
         <Callout type=\"bug\">\n    c\n</Callout>\n<Note>d</Note>\n",
        &[
            "2-4 callouttabitem Linux",
            " 3-4 item a",
            "  4-4 item b",
            "7-8 calloutbug",
            " 8-8 paragraph c",
            "10-10 paragraph d",
        ],
    );
    check_mdx("```js\nimport a from 'b'\n```\n", &["1-3 fencejs import a from 'b'"]);
    check_mdx("We\nimport <A and more\n", &["1-2 paragraph We\nimport <A and more"]);
    check("import T from '@theme/Tabs';\n\n<T>\n\na\n\n</T>\n", &["5-5 paragraph a"]);
    check("import a from 'b'\n", &["1-1 paragraph import a from 'b'"]);
}

#[test]
fn logseq_keeps_its_bookkeeping_to_itself() {
    let clock = "CLOCK: [2026-06-03 Wed 14:18:42]--[2026-06-03 Wed 14:40:00] =>  00:21:18";
    for own in [
        &format!(":LOGBOOK:\n  {clock}\n  * State \"DONE\" from \"TODO\"\n  :END:"),
        ":PROPERTIES:\n  :id: 1\n  :custom: 2\n  :END:",
        "SCHEDULED: <2026-06-04 Thu>\n  DEADLINE: <2026-06-05 Fri>\n  id:: 1\n  card-repeats:: 2",
    ] {
        check(&format!("- DOING a\n  {own}\n\t- b\n"), &["1-6 item DOING a", " 6-6 item b"]);
    }
    check("- a\n  :LOGBOOK:\n- b\n  :tada:\n", &["1-1 item a", "3-4 item b\n:tada:"]);
    check(
        "- a\n\t- #+BEGIN_TIP\n\t  b\n\t  #+END_TIP\n- #+BEGIN_QUERY\n  {:q 1}\n  #+END_QUERY\n- c\n",
        &["1-3 item a", " 3-3 item b", "8-8 item c"],
    );
    check("- {{embed [[Page]]}}\n- {{query (todo now)}}\n", &["1-1 item Page", "2-2 item"]);
    assert_eq!(Note::read("pages/a___b%3F.md", b"- c").expect("a note").title(), "a/b?");
}

#[test]
fn attribute_lists_are_anchors_and_no_text() {
    for heading in [
        "## Set up { #a_1 }",
        "## Set up{#a_1}",
        "## Set up {: .wide #a_1 data-toc-label=\"In short\" }",
        "## Set up \\{#a_1}",
        "## Set up { #a_1 } ##",
        "## [](){#a_1}Set up",
    ] {
        let note = read(heading);
        assert_eq!((note.block(0).text(), &*note.anchors), ("Set up", &["a_1".into()][..]));
    }
    check("See [a](b.md){ target=_blank } now\n{: .note }\n", &["1-2 paragraph See a now"]);
    for text in ["Pass {a=1}", "Use ${#items}", "## GET /users/{id}", "## Match {a, b}"] {
        assert_eq!(read(text).block(0).text(), text.trim_start_matches("## "));
    }
}

#[test]
fn neither_side_of_a_merge_conflict_is_read() {
    for end in [">>>>>>> origin/main", "> > > > > > > origin/main"] {
        let note = read(&format!(
            "- a\n<<<<<<< HEAD\n## B\n- c\n||||||| x\n- d\n=======\n- e\n{end}\n- f\n"
        ));
        assert_eq!(outline(&note), ["1-1 item a", "3-10 h2 B", " 10-10 item f"]);
        assert_eq!((note.warnings[0].rule, note.warnings[0].line), ("merge-conflict", Some(2)));
    }
    let note = read("---\n<<<<<<< a\nstatus: x\n=======\nstatus: y\n>>>>>>> b\ntitle: T\n---\n");
    assert_eq!((note.title(), note.property("status").len(), note.warnings.len()), ("T", 0, 1));
    check("<<<<<<< HEAD\n- a\n", &["2-2 item a"]);
    for text in ["```\n<<<<<<< a\nb\n=======\n>>>>>>> c\n```\n", "Title\n=======\n`<<<<<<< a`\n"] {
        assert_eq!(read(text).warnings, []);
    }
}
