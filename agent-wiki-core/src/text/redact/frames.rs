//! Secrets that are known by what stands around them: an address, a header, a key's first line.

use super::{Found, is_random};
use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use regex::bytes::{Regex, RegexBuilder};
use std::sync::{LazyLock, OnceLock};

struct Frame {
    shape: &'static str,
    /// One of these, which `|` parts, stands in every match.
    signs: &'static str,
    /// The one group that takes part in a match is the secret.
    pattern: &'static str,
    /// A quick look at the text after a sign that is common, since a pattern reads the whole note.
    may_follow: fn(&str) -> bool,
    is_secret: fn(&str) -> bool,
}

const fn frame(shape: &'static str, signs: &'static str, pattern: &'static str) -> Frame {
    Frame { shape, signs, pattern, may_follow: |_| true, is_secret: |_| true }
}

const FRAMES: &[Frame] = &[
    frame(
        "private key",
        "PRIVATE KEY",
        concat!(
            r"(-----BEGIN[A-Z0-9 ]* PRIVATE KEY[A-Z ]*-----",
            r#"(?:[\w\s+/=\\<>:,.()`"'*]|-[\w ])*-----END[A-Z0-9 ]*-----"#,
            r"|BEGIN[A-Z0-9 ]* PRIVATE KEY[A-Z ]*(?:[^A-Za-z0-9+/]{1,24}n?[A-Za-z0-9+/=]{16,})+)",
        ),
    ),
    frame(
        "webhook",
        "hooks.slack|/webhooks/|/webhookb2/",
        concat!(
            r"(?:hooks\.slack\.com/(?:services|workflows|triggers)|discord(?:app)?\.com/api/webhooks",
            r"|office\.com/webhookb2)/([\w/@\\-]{20,})",
        ),
    ),
    frame("JSON web token", ".eyJ", r"(eyJ[\w\\-]{8,}\.eyJ[\w\\-]{4,}\.[\w\\-]*)"),
    frame("Telegram token", ":AA", r"([0-9]{8,10}:AA[\w\\-]{30,})"),
    Frame {
        may_follow: starts_with_login,
        is_secret: is_password_in_address,
        ..frame(
            "password in a URL",
            "://",
            r#"://(?:[\w.%+@\\-]*:([^\s`"<>/]*(?:/[^\s`"<>/@]*)??)|(\w{20,}))@[\w\[<${]"#,
        )
    },
    Frame {
        may_follow: starts_with_long_word,
        is_secret: is_random,
        ..frame("bearer token", "earer|EARER", r#"(?i:bearer)[ *`"']+([\w.~+/=\\-]{16,})"#)
    },
    frame(
        "basic authentication",
        ": Basic|: basic|\"Basic",
        r#"(?i:authorization)[ *`"':]+(?i:basic) +([A-Za-z0-9+/]{8,}=*)"#,
    ),
    Frame {
        may_follow: |after| after.split_whitespace().next().is_some_and(|it| it.contains(':')),
        is_secret: is_no_variable,
        ..frame(
            "password in a command",
            " -u | --user ",
            r#"curl\b(?:[^\n]|\\\n)* (?:-u|--user) +["']?[^\s:]+:([^\s"'`]+)"#,
        )
    },
    Frame {
        may_follow: |after| after.lines().next().is_some_and(|it| it.contains(" -p")),
        is_secret: is_no_variable,
        ..frame(
            "password in a command",
            "mysql|sshpass",
            r#"(?:mysql(?:dump|admin)? (?:[^\n]* )?-p|sshpass -p ?)["']?([^\s"'`]{4,})"#,
        )
    },
];

/// Finds the signs of all frames in one pass. A pattern is compiled only once its sign was seen,
/// which spares most runs most of that cost.
struct Finder {
    signs: AhoCorasick,
    frame_of_sign: Vec<usize>,
    patterns: [OnceLock<Regex>; FRAMES.len()],
}

static FINDER: LazyLock<Finder> = LazyLock::new(|| {
    let signs_of =
        |(index, frame): (usize, &Frame)| frame.signs.split('|').map(move |it| (index, it));
    let (frame_of_sign, signs): (Vec<_>, Vec<_>) =
        FRAMES.iter().enumerate().flat_map(signs_of).unzip();
    let signs = AhoCorasick::builder()
        .match_kind(MatchKind::LeftmostFirst)
        .kind(Some(AhoCorasickKind::NoncontiguousNFA))
        .build(signs);
    let signs = signs.expect("the signs are few");
    Finder { signs, frame_of_sign, patterns: [const { OnceLock::new() }; FRAMES.len()] }
});

pub(super) fn find(text: &str, found: &mut Vec<Found>) {
    let mut is_hinted = [false; FRAMES.len()];
    for sign in FINDER.signs.find_iter(text) {
        let index = FINDER.frame_of_sign[sign.pattern()];
        let after = crate::text::head(&text[sign.end()..], 400);
        is_hinted[index] = is_hinted[index] || (FRAMES[index].may_follow)(after);
    }
    for (index, frame) in FRAMES.iter().enumerate().filter(|(index, _)| is_hinted[*index]) {
        let pattern = FINDER.patterns[index].get_or_init(|| {
            RegexBuilder::new(frame.pattern).unicode(false).build().expect("the pattern is valid")
        });
        let ranges = pattern
            .captures_iter(text.as_bytes())
            .filter_map(|it| Some(it.get(1).or(it.get(2))?.range()));
        let secrets = ranges.filter(|it| text.get(it.clone()).is_some_and(frame.is_secret));
        found.extend(secrets.map(|range| (frame.shape, range)));
    }
}

fn starts_with_login(after: &str) -> bool {
    let bytes = after.as_bytes();
    let address = &bytes[..memchr::memchr2(b' ', b'\n', bytes).unwrap_or(bytes.len())];
    let login_end = memchr::memchr3(b':', b'@', b'/', address);
    login_end.is_some_and(|end| address[end] != b'/' && address[end..].contains(&b'@'))
}

fn starts_with_long_word(after: &str) -> bool {
    after.split_whitespace().take(2).any(|word| word.len() >= 16)
}

/// In `localhost:8080/a@b` the colon opens a port.
fn is_password_in_address(found: &str) -> bool {
    let is_port = found.split_once('/').is_some_and(|(port, _)| port.parse::<u16>().is_ok());
    !is_port && is_no_variable(found)
}

fn is_no_variable(found: &str) -> bool {
    !found.starts_with(['$', '{', '[', '<']) && found.contains(|c: char| c.is_alphanumeric())
}
