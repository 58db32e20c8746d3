//! In these texts `SECRET` must go and `kept` must stay.

use crate::note::{Note, Skip, without_private_text};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

#[track_caller]
fn check(texts: &[&str]) {
    for text in texts {
        let note =
            Note::read("a.md", text.as_bytes()).unwrap_or_else(|it| panic!("{text:?}: {it}"));
        for shown in [&note.source, &without_private_text(text)] {
            assert!(!shown.contains("SECRET"), "{text:?} shows {shown:?}");
            assert_eq!(
                shown.matches("kept").count(),
                text.matches("kept").count(),
                "{text:?} shows {shown:?}"
            );
            assert_eq!(shown.matches('\n').count(), text.matches('\n').count(), "{text:?}");
        }
    }
}

#[test]
fn a_comment_is_hidden_whatever_stands_further_down() {
    let comments = [
        "- kept %% between us:\n  SECRET %%\n",
        "kept %% SECRET\n\nSECRET %%\nkept\n",
        "kept %% SECRET\n%%\n",
        "%%\nTried `%%time` here\n- SECRET\n%%\n",
        "<!--\n```mermaid\nA-->B\n```\nSECRET\n-->\n",
        "- Run `make\n  all` kept %% SECRET %% then `test`.\n",
        "- Run `make\n  all` kept <!-- SECRET --> then `make\n  test`.\n",
        "It`s kept %% SECRET %% and `kept`.\n",
        "```\nnever closed\n\nkept %% SECRET %%\n",
        "kept <!-- SECRET\nSECRET\n",
        "kept %% SECRET\nSECRET\n",
        "100%% sure %% SECRET %%\n",
        "kept.%% SECRET\n",
    ];
    let endings = [
        "",
        "```mermaid\ngraph TD\n%% data flow\nA-->B\n```\n",
        "```\ncode\n```\n",
        "- Time cells with `%%time`.\n",
        "for %%i in 100%%\n",
        "a %% SECRET %% b <!-- SECRET -->\n",
        "%%\nSECRET\n%%\n",
        "a %% SECRET\nSECRET %%\n",
    ];
    for comment in comments {
        endings.iter().for_each(|ending| check(&[&format!("{comment}\n{ending}")]));
    }
}

#[test]
fn comments_of_every_tool_are_hidden_and_no_more() {
    check(&[
        "%%\nSECRET\n%%\nkept\n%%\nSECRET\n%%\nkept 100%%",
        "kept %% SECRET\nSECRET %% kept %% SECRET %%\n\nkept",
        "kept <!-- SECRET <!-- SECRET --> SECRET --> kept",
        "kept <!-- SECRET %% SECRET --> SECRET %% kept",
        "kept <!— SECRET —> kept {/* SECRET */} kept {/*.rs} kept",
        "[//]: # (SECRET)\nkept\n\n[comment]: <> (SECRET\nSECRET)\n\nkept",
        "- #+BEGIN_COMMENT\n  SECRET\n  #+END_COMMENT\n- kept",
        "```python\n%%time kept\n```\n```yacc\nkept\n```\nkept %% SECRET %%\n```\nkept",
        "```yacc\n%%\nkept\n%%\n```",
        "SECRET</private> SECRET</private> kept",
        "{% comment %}SECRET{% endcomment %} kept",
        "kept <private>SECRET</private> kept <PRIVATE why=\"x\">\n\nSECRET\n</Private> kept",
        "<private>SECRET <private>SECRET</private> <private>a</private> SECRET</private> kept",
        "kept <private>SECRET\n\nSECRET",
        "kept\n\n<privat>SECRET</private> kept",
        "```sh\nkept <private>SECRET</private>\n```\nkept",
        "`<private>` kept <PrivateRoute> kept <private key> kept \\<private> kept \\<!-- kept",
        "`%%kept` and `<!-- kept -->`\n```\n%% kept\n<!-- kept -->\n```\n100%% kept",
    ]);
}

#[test]
fn a_tag_hides_its_block() {
    check(&[
        "- kept\n- SECRET #private\n  - SECRET\n\n  SECRET\n- kept",
        "- kept\n\t- SECRET\n\t  #Private/pay\n\t- kept",
        "- kept\n- SECRET\n  private:: true\n\t- SECRET\n- kept",
        "- kept\n- SECRET\n  tags:: pay, private\n- SECRET #[[private]]\n- SECRET [private:: true]",
        "kept\n\nSECRET\nSECRET (#private).\nSECRET\n\nkept",
        "kept\n\nSECRET\n#private\n\nkept",
        "kept\n\nSECRET: #private\n\n- SECRET\n- SECRET\n\nkept",
        "# kept\n## SECRET #private\nSECRET\n### SECRET\n```\nSECRET\n```\n## kept",
        "# kept\n## SECRET\n#private\n\nSECRET\n## kept",
        "# kept\n**SECRET** #private\n- SECRET\n## kept",
        "kept\n\n> SECRET\n>\n> SECRET #private\n\n> [!private]- SECRET\n> - SECRET\n\nkept",
        "| kept | b |\n|-|-|\n| SECRET | #private |\n| kept | c |",
        "- kept\n<<<<<<< HEAD\n- SECRET #private\n  - SECRET\n=======\n- kept\n>>>>>>> b",
        "- kept\n- SECRET %% #private %%\n- kept",
        "- kept %% SECRET #private %%",
        "kept `#private` [a](#private) [[a#private]] #private-api #privateer \\#private\n```\nkept #private\n```",
    ]);
    let note = Note::read("a.md", b"<!-- agent-wiki: pin -->\n- a #private\n- b").unwrap();
    assert!(note.directives.is_empty());
}

#[test]
fn a_note_is_private_however_that_is_said() {
    let properties = [
        "agent-wiki: decision private",
        "agent-wiki: [decision, ignore]",
        "agent-wiki:\n  - decision\n  - private",
        "agent-wiki: no",
        "private: “true”",
        "private: ja",
        "tags: [pay, private]",
        "tags:\n- pay\n- \"#Private/pay\"",
        "tags: pay private",
        "visibility: private",
    ];
    let others = [
        "<<<<<<< HEAD\n---\nprivate: true\n---\n# A\n=======\n# B\n>>>>>>> main",
        "<<<<<<< HEAD\n# B\n=======\n---\ntags:\n  - private\n---\n>>>>>>> main",
        "---\ncreated: 2026-01-01\n---\n---\nprivate: true\n---",
        "# A\n\n---\ntitle: a\nprivate: true\n---",
        "private: true\n---",
        "- private:: true\n- a",
        "- title:: A\n  tags:: private\n- a",
        "- #private\n- a",
        "# A\nagent-wiki: ignore",
        "# A\n\n## B\n\nprivate:: true\n\n## C",
        "#private\n\n# A",
        "# A #private",
        "# A\nTags: #pay #private",
        "# A\n\n## B\n\n- c\n\n#private",
        "<!-- agent-wiki: private. -->",
        "<!-- agent-wiki: ignore (salaries) -->",
        "a %% agent-wiki:\nprivate %%",
        "<!-- Salaries.\nagent-wiki: ignore -->",
        "<!-- agent_wiki ignore -->",
        "<!-- agent-wiki: privat -->",
        "<!-- agent-wiki: hide",
        "%% Private %%",
        "[//]: # (agent-wiki: ignore)",
    ];
    let fenced = properties.map(|it| format!("---\n{it}\n---"));
    for top in fenced.iter().map(String::as_str).chain(others) {
        let text =
            if top.ends_with("\n#private") { top.to_owned() } else { format!("{top}\n\nSECRET\n") };
        assert_eq!(Note::read("a.md", text.as_bytes()).err(), Some(Skip::Private), "{top}");
        assert_eq!(without_private_text(&text), "", "{top}");
    }
    check(&[
        "---\nprivate:\ntitle: private\ntags: [private-api]\nagent-wiki: no bug\n---\nkept",
        "<!-- agent-wiki: bug -->\n- The private API is kept.",
        "Private: the staff's pages are kept.",
        "# A\n\n```yaml\n---\nprivate: true\n---\n```\nkept",
        "<!-- agent-wiki: bug (hidden files) -->\nkept %% private: SECRET %%",
    ]);
}

/// The test of the binary has each way once among random blocks. This has many more mixtures.
#[test]
fn no_mixture_of_stray_signs_exposes_a_comment() {
    const HIDDEN: [&str; 10] = [
        "a %% SECRET %% b",
        "- a %% SECRET\n  SECRET %%",
        "a %% SECRET\n\nSECRET %% b",
        "%%\nTried `%%time`\nSECRET\n%%",
        "%% SECRET\n```mermaid\n%% flow\n```\nSECRET\n%%",
        "a <!-- SECRET --> b",
        "<!--\n```mermaid\nA-->B\n```\nSECRET\n-->",
        "<private>\n\nSECRET\n\n</private>",
        "- SECRET #private\n  - SECRET",
        "## SECRET #private\n\nSECRET",
    ];
    const STRAY: [&str; 11] = [
        "## Bugs",
        "It is 100%% steel.",
        "Loops need %%i there.",
        "It`s odd.",
        "Use `%%time` and `<!--`.",
        "A --> B",
        "a <!-- never closed",
        "a %% never closed",
        "```mermaid\n%% flow\nA-->B\n```",
        "```\ncode\n```",
        "```sh\nnever closed",
    ];
    let config = Config {
        cases: 5000,
        rng_seed: RngSeed::Fixed(12),
        failure_persistence: None,
        ..Config::default()
    };
    proptest!(config, |(blocks in vec(select([&HIDDEN[..], &STRAY].concat()), 1..7))| {
        let text = blocks.join("\n\n");
        prop_assert!(!without_private_text(&text).contains("SECRET"), "{text}");
    });
}
