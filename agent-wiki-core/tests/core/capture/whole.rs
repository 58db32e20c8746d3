//! A remembered text has no other copy, so all of it is kept.

use super::notes::{fact, read_back};
use crate::support::seeded;
use agent_wiki_core::Kind;
use agent_wiki_core::internal::FactError;
use proptest::prelude::*;
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

/// What a reader sees of a note, with the signs of code, bold, struck words and links put back.
fn shown(note: &str) -> String {
    let options =
        Options::ENABLE_STRIKETHROUGH | Options::ENABLE_WIKILINKS | Options::ENABLE_TABLES;
    let (mut shown, mut link_end) = (String::new(), String::new());
    for (event, range) in Parser::new_ext(note, options).into_offset_iter() {
        match event {
            Event::Text(text) => shown.push_str(&text),
            Event::Code(_) => shown.push_str(&note[range]),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => shown.push_str("**"),
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough) => {
                shown.push_str("~~")
            }
            Event::Start(Tag::Link { link_type: LinkType::WikiLink { .. }, .. }) => {
                shown.push_str("[[");
                link_end = "]]".to_owned();
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                shown.push('[');
                link_end = format!("]({dest_url})");
            }
            Event::End(TagEnd::Link) => shown.push_str(&link_end),
            Event::Start(Tag::CodeBlock(_)) => shown.push_str("\n```\n"),
            Event::End(TagEnd::CodeBlock) => shown.push_str("```\n"),
            _ => shown.push('\n'),
        }
    }
    shown.replace('\u{200b}', "")
}

#[test]
fn an_entry_says_what_was_typed() {
    for text in [
        "Batch loops need %%i, not %i, inside .bat files.",
        "Nest %%i in (%%j) and strip it with %%~nf.",
        "Use %%timeit in notebooks.",
        "Print 100%% with \"%d%\".",
        r"Keep settings in C:\Users\me\.config\app and \\nas\share\.",
        r"Match ^\d+\.\d*$ and a\_b.",
        "Ignore *.tmp,*.bak and **/*.o, **/x in the watcher.",
        "The buffer holds 4*width*height or 2**8 and 2**16 bytes.",
        "Export it from __init__.py as _private_.",
        "Follow [the runbook](/srv/docs/runbook.md) or [ops](mailto:ops@example.com).",
        "The layout is ![diagram](https://example.com/a.png), see ![[plan.png]].",
        "Return Vec<String> for &amp; and <br>, at ~5 to ~~7 a day.",
        "Index a[i][j] and b[^1], then ==compare== ^them all.",
    ] {
        let expected = [format!("decision active: {text}")];
        assert_eq!(read_back(&fact(text, Some(Kind::Decision), None).unwrap()), expected);
        assert_eq!(read_back(&fact(&format!("Decision: {text}"), None, None).unwrap()), expected);
        let titled = fact("See the title.", None, Some(text)).unwrap().text();
        assert!(shown(&titled).contains(text), "{titled}");
    }
}

#[test]
fn a_comment_is_left_out_and_one_that_never_closes_is_refused() {
    for text in
        ["Ship it. %%HIDDEN%%", "Ship %% HIDDEN %%it.", "Ship it.\n%%\nHIDDEN\n\nHIDDEN\n%%"]
    {
        match fact(text, Some(Kind::Decision), None) {
            Ok(draft) => assert!(!draft.text().contains("HIDDEN"), "{text}"),
            Err(error) => assert_eq!(error, FactError::OpenComment),
        }
    }
    let mixed = fact("%% HIDDEN %% Loop with %%i and `%%`.", Some(Kind::Decision), None).unwrap();
    assert_eq!(read_back(&mixed), ["decision active: Loop with %%i and `%%`."]);
    for sign in ["%%", "<!--", "<private>"] {
        let open = fact(&format!("Write {sign} here."), None, None);
        assert_eq!(open.unwrap_err(), FactError::OpenComment);
        assert!(fact(&format!("Write `{sign}` here."), None, None).is_ok());
    }
}

fn typed_text() -> impl Strategy<Value = String> {
    const PIECES: &str = "\n¦\n\n¦\n  ¦\n    ¦ ¦ ¦ ¦\t¦word¦潮¦7¦# ¦- ¦* ¦1. ¦> ¦[ ] ¦`¦``¦`a b`¦\n```\n¦\n~~~\n¦*¦**¦\
        **bold**¦_¦__¦~~¦|¦\\¦\\\\¦ %%i¦5%¦$¦=¦&lt;¦<b>¦<% x %>¦!¦[¦]¦(¦)¦[a](b)¦[a](https://a.org/b)¦[[Note]]¦\
        ---¦^¦::¦Bug: ";
    let pieces: Vec<&str> = PIECES.split('¦').collect();
    prop::collection::vec(prop::sample::select(pieces), 1..20).prop_map(|it| it.concat())
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_line_comes_back_in_order(text in typed_text(), kind in prop::option::of(Just(Kind::Bug))) {
        let note = match fact(&text, kind, Some("Title")) {
            Ok(draft) => draft.text(),
            Err(error) => {
                prop_assert!(text.trim().is_empty(), "{}", error);
                return Ok(());
            }
        };
        let shown = shown(note.split_once("Remembered on").unwrap().1);
        let mut rest = shown.as_str();
        for line in text.lines().map(str::trim) {
            // A reader sees a bullet in place of a list's marker.
            let words = line.split_once(' ').filter(|(first, _)| {
                ["-", "*"].contains(first) || first.strip_suffix('.').is_some_and(|it| it.parse::<u16>().is_ok())
            });
            let words = words.map_or(line, |it| it.1.trim_start());
            let found = rest.split_once(words);
            prop_assert!(found.is_some(), "{:?} is not in\n{}", words, note);
            rest = found.unwrap().1;
        }
    }
}
