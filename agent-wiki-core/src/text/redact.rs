//! Replaces keys and tokens of well-known shapes. Entropy is no test: it would hit commit hashes.

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use regex::bytes::{Regex, RegexBuilder};
use std::borrow::Cow;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

const REDACTED: &str = "[redacted]";

/// A secret that was replaced by `[redacted]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Secret {
    /// Such as `GitHub token`.
    pub(crate) shape: &'static str,
    pub(crate) line: u32,
}

struct Shape {
    name: &'static str,
    /// One of these, which `|` parts, stands in every match.
    signs: &'static str,
    /// Its one group is the secret. `\\?_` also takes an underscore that an editor escaped.
    pattern: &'static str,
    /// A quick look at the text after a sign that is common, since a pattern reads the whole note.
    may_follow: fn(&str) -> bool,
    is_secret: fn(&str) -> bool,
}

const fn shape(name: &'static str, signs: &'static str, pattern: &'static str) -> Shape {
    Shape { name, signs, pattern, may_follow: |_| true, is_secret: |_| true }
}

const SHAPES: &[Shape] = &[
    shape(
        "private key",
        "PRIVATE KEY",
        concat!(
            r"(-----BEGIN[A-Z0-9 ]* PRIVATE KEY[A-Z ]*-----",
            r"(?:[\w\s+/=\\>:,.()]|-[\w ])*-----END[A-Z0-9 ]*-----",
            r"|-----BEGIN[A-Z0-9 ]* PRIVATE KEY[A-Z ]*-----(?:[\s>]*[A-Za-z0-9+/=\\]{16,})+)",
        ),
    ),
    shape("AWS access key", "AKIA|ASIA", r"(A[KS]IA[A-Z0-9]{16})"),
    shape(
        "GitHub token",
        r"ghp|gho|ghu|ghs|ghr|_pat",
        r"(gh[pousr]\\?_[A-Za-z0-9]{20,}|github\\?_pat\\?_[\w\\]{20,})",
    ),
    shape("GitLab token", "glpat-", r"(glpat-[\w-]{16,})"),
    shape("Slack token", "xox|xapp-", r"(x(?:ox[abeprs]|app)-[A-Za-z0-9-]{10,})"),
    shape(
        "webhook",
        "hooks.slack|/webhooks/",
        r"(?:hooks\.slack\.com/services|discord\.com/api/webhooks)/([\w/-]{20,})",
    ),
    shape(
        "Stripe key",
        "_live|_test|whsec",
        r"((?:[sr]k\\?_(?:live|test)|whsec)\\?_[A-Za-z0-9]{16,})",
    ),
    // `task-…` holds `sk-…`. Longer prefixes are unmistakable wherever they stand.
    Shape { is_secret: is_no_phrase, ..shape("API key", "sk-", r"(?:\b|_|\\n)(sk-[\w-]{20,})") },
    shape("Google key", "AIza|ya29.|GOCSPX-", r"((?:AIza|ya29\.|GOCSPX-)[\w-]{20,})"),
    shape("SendGrid key", "SG.", r"(SG\.[\w-]{16,}\.[\w-]{16,})"),
    shape(
        "access token",
        r"npm_|npm\|hf_|hf\|gsk|dop_v1|shpat|pypi-Ag|AGE-SECRET",
        r"((?:npm|hf|gsk|dop_v1|shpat)\\?_[A-Za-z0-9]{30,}|(?:pypi-Ag|AGE-SECRET-KEY-1)[\w-]{20,})",
    ),
    shape("JSON web token", ".eyJ", r"(eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]*)"),
    Shape {
        may_follow: starts_with_login,
        is_secret: is_no_variable,
        ..shape("password in a URL", "://", r"://[\w.%+-]*:([\w.%+~!$&*=^@#-]+)@")
    },
    Shape { is_secret: is_random, ..shape("bearer token", "Bearer ", r"Bearer ([\w.~+/=-]{20,})") },
    Shape {
        may_follow: starts_with_assignment,
        is_secret: is_random,
        ..shape(
            "assigned secret",
            "key|Key|KEY|ecret|ECRET|oken|OKEN|assword|ASSWORD",
            r#"(?i:(?:api|access|secret|account)[_-]?key|secret|token|password)["']? *[:=] *["'`]?([\w+/=-]{16,})"#,
        )
    },
];

/// Finds the signs of all shapes in one pass. A pattern is compiled only once its sign was seen,
/// which spares most runs most of that cost.
struct Detector {
    signs: AhoCorasick,
    shape_of_sign: Vec<usize>,
    patterns: [OnceLock<Regex>; SHAPES.len()],
}

static DETECTOR: LazyLock<Detector> = LazyLock::new(|| {
    let signs_of =
        |(index, shape): (usize, &Shape)| shape.signs.split('|').map(move |it| (index, it));
    let (shape_of_sign, signs): (Vec<_>, Vec<_>) =
        SHAPES.iter().enumerate().flat_map(signs_of).unzip();
    let signs = AhoCorasick::builder()
        .match_kind(MatchKind::LeftmostFirst)
        .kind(Some(AhoCorasickKind::NoncontiguousNFA))
        .build(signs);
    let signs = signs.expect("the signs are few");
    Detector { signs, shape_of_sign, patterns: [const { OnceLock::new() }; SHAPES.len()] }
});

fn starts_with_login(after: &str) -> bool {
    after.bytes().find(|byte| b"@/ \n".contains(byte)) == Some(b'@')
}

fn starts_with_assignment(after: &str) -> bool {
    after.trim_start_matches(['"', '\'', ' ']).starts_with([':', '='])
}

/// `sk-learn-pipeline-settings` is words.
fn is_no_phrase(found: &str) -> bool {
    found.split('-').any(|part| part.len() >= 16) || is_random(found)
}

fn is_no_variable(found: &str) -> bool {
    !found.starts_with('$') && found.contains(|c: char| c.is_ascii_alphanumeric())
}

/// Names and paths have a digit or two at most.
fn is_random(found: &str) -> bool {
    found.bytes().filter(u8::is_ascii_digit).count() >= 3
        && found.contains(|c: char| c.is_ascii_alphabetic())
}

/// Examples are hidden like any password, but are no cause for alarm.
fn is_example(found: &str) -> bool {
    const TEXTBOOK_UUIDS: &[&str] = &["550e8400-e29b-", "123e4567-e89b-"];
    const WORDS: &[&str] = &["pass", "pwd", "secret", "postgres", "changeme", "xxx", "token"];
    let found = found.to_ascii_lowercase();
    let word = found.trim_start_matches("your").trim_start_matches('_');
    TEXTBOOK_UUIDS.iter().any(|start| found.starts_with(start))
        || (found.len() < 20 && WORDS.iter().any(|start| word.starts_with(start)))
}

/// In order, and none inside another.
fn secrets(text: &str) -> Vec<(&'static str, Range<usize>)> {
    let mut is_hinted = [false; SHAPES.len()];
    for sign in DETECTOR.signs.find_iter(text) {
        let index = DETECTOR.shape_of_sign[sign.pattern()];
        is_hinted[index] = is_hinted[index] || (SHAPES[index].may_follow)(&text[sign.end()..]);
    }
    let mut found = Vec::new();
    for (index, shape) in SHAPES.iter().enumerate().filter(|(index, _)| is_hinted[*index]) {
        let pattern = DETECTOR.patterns[index].get_or_init(|| {
            RegexBuilder::new(shape.pattern).unicode(false).build().expect("the pattern is valid")
        });
        if pattern.is_match(text.as_bytes()) {
            let ranges =
                pattern.captures_iter(text.as_bytes()).filter_map(|it| Some(it.get(1)?.range()));
            found.extend(
                ranges.filter(|it| (shape.is_secret)(&text[it.clone()])).map(|it| (shape.name, it)),
            );
        }
    }
    found.sort_by_key(|(_, range)| range.start);
    found.dedup_by(|(_, later), (_, earlier)| {
        let overlaps = later.start < earlier.end;
        if overlaps {
            earlier.end = earlier.end.max(later.end);
        }
        overlaps
    });
    found
}

/// `text` with each secret replaced by `[redacted]`, and its lines kept.
pub(crate) fn redact(text: &str) -> Cow<'_, str> {
    redact_and_report(text).0
}

pub(crate) fn redact_and_report(text: &str) -> (Cow<'_, str>, Vec<Secret>) {
    let line_ends = |part: &str| memchr::memchr_iter(b'\n', part.as_bytes()).count();
    let (mut out, mut found, mut copied, mut line) = (String::new(), Vec::new(), 0, 1);
    for (shape, range) in secrets(text) {
        let (before, secret) = (&text[copied..range.start], &text[range.clone()]);
        line += line_ends(before);
        if !is_example(secret) {
            found.push(Secret { shape, line: line as u32 });
        }
        out.extend([before, REDACTED, &"\n".repeat(line_ends(secret))]);
        line += line_ends(secret);
        copied = range.end;
    }
    if copied == 0 {
        return (Cow::Borrowed(text), found);
    }
    (Cow::Owned(out + &text[copied..]), found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn well_known_shapes_are_redacted() {
        let body = "A1b2C3d4".repeat(5);
        let prefixes = "ghp_ ghp\\_ github_pat_ glpat- xoxb- sk_live_ sk-ant-api03- AIza npm_ hf_";
        for prefix in prefixes.split(' ') {
            assert_eq!(redact(&format!("key {prefix}{body} here")), "key [redacted] here");
        }
        assert_eq!(redact(&format!("_AKIA{}_", "Q7".repeat(8))), "_[redacted]_");
        assert_eq!(redact(&format!("API_KEY=\"{body}\"")), "API_KEY=\"[redacted]\"");
        assert_eq!(redact(&format!("token: ghp_{}", "a".repeat(36))), "token: [redacted]");
        for (before, after) in
            [("SG.", ".A1b2C3d4A1b2C3d4"), ("eyJ", ".eyJhbGc.sig"), ("ya29.", "")]
        {
            assert_eq!(redact(&format!("{before}{body}{after}")), "[redacted]");
        }
        for before in ["Bearer ", "hooks.slack.com/services/"] {
            assert_eq!(redact(&format!("{before}{body}")), format!("{before}[redacted]"));
        }
        assert_eq!(redact(&format!("a key, \"token\" : {body}")), "a key, \"token\" : [redacted]");
        assert_eq!(redact("http://a/ db://:hunt3r@host"), "http://a/ db://:[redacted]@host");
        assert_eq!(redact("db://app:h@nt3r@host/x"), "db://app:[redacted]@host/x");
    }

    #[test]
    fn a_key_block_goes_whole_and_keeps_its_lines() {
        let edge = |word| format!("-----{word} RSA PRIVATE KEY-----");
        let text = format!("a\n{}\n{}\nQUJD\n{}\nb", edge("BEGIN"), "M".repeat(64), edge("END"));
        let (redacted, found) = redact_and_report(&text);
        assert_eq!(redacted, "a\n[redacted]\n\n\n\nb");
        assert_eq!(found, [Secret { shape: "private key", line: 2 }]);
    }

    #[test]
    fn ordinary_text_is_left() {
        for text in [
            "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
            "task-2026-06-15-move-the-queue and sk-learn-pipeline-settings",
            "http://localhost:8080/a@b and db://app:$PASSWORD@host",
            "token: refresh_token_lifetime",
        ] {
            assert_eq!(redact(text), text);
        }
    }
}
