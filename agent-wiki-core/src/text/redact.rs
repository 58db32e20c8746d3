//! Replaces keys and tokens of well-known shapes. Entropy is no test: it would hit commit hashes.

use regex::bytes::{Regex, RegexBuilder};
use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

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
    /// Its one group is the secret. `\\?_` also takes an underscore that an editor escaped.
    pattern: &'static str,
    is_secret: fn(&str) -> bool,
}

const fn shape(name: &'static str, pattern: &'static str) -> Shape {
    Shape { name, pattern, is_secret: |_| true }
}

const SHAPES: &[Shape] = &[
    shape(
        "private key",
        concat!(
            r"(-----BEGIN[A-Z0-9 ]* PRIVATE KEY[A-Z ]*-----",
            r"(?:[\w\s+/=\\>:,.()]|-[\w ])*-----END[A-Z0-9 ]*-----",
            r"|-----BEGIN[A-Z0-9 ]* PRIVATE KEY[A-Z ]*-----(?:[\s>]*[A-Za-z0-9+/=\\]{16,})+)",
        ),
    ),
    shape("AWS access key", r"(A[KS]IA[A-Z0-9]{16})"),
    shape("GitHub token", r"(gh[pousr]\\?_[A-Za-z0-9]{20,}|github\\?_pat\\?_[\w\\]{20,})"),
    shape("GitLab token", r"(glpat-[\w-]{16,})"),
    shape("Slack token", r"(x(?:ox[abeprs]|app)-[A-Za-z0-9-]{10,})"),
    shape("webhook", r"(?:hooks\.slack\.com/services|discord\.com/api/webhooks)/([\w/-]{20,})"),
    shape("Stripe key", r"((?:[sr]k\\?_(?:live|test)|whsec)\\?_[A-Za-z0-9]{16,})"),
    Shape { is_secret: is_no_phrase, ..shape("API key", r"(sk-[\w-]{20,})") },
    shape("Google key", r"((?:AIza|ya29\.|GOCSPX-)[\w-]{20,})"),
    shape("SendGrid key", r"(SG\.[\w-]{16,}\.[\w-]{16,})"),
    shape(
        "access token",
        r"((?:npm|hf|gsk|dop_v1|shpat)\\?_[A-Za-z0-9]{30,}|(?:pypi-Ag|AGE-SECRET-KEY-1)[\w-]{20,})",
    ),
    shape("JSON web token", r"(eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]*)"),
    Shape {
        is_secret: is_no_variable,
        ..shape("password in a URL", r"://[\w.%+-]*:([\w.%+~!$&*=^@#-]+)@")
    },
    Shape { is_secret: is_random, ..shape("bearer token", r"Bearer ([\w.~+/=-]{20,})") },
    Shape {
        is_secret: is_random,
        ..shape(
            "assigned secret",
            r#"(?i:(?:api|access|secret|account)[_-]?key|secret|token|password)["']? *[:=] *["'`]?([\w+/=-]{16,})"#,
        )
    },
];

/// One pass for all shapes. Without Unicode classes it compiles in about a millisecond.
static ANY_SHAPE: LazyLock<Regex> = LazyLock::new(|| {
    let patterns: Vec<_> = SHAPES.iter().map(|shape| shape.pattern).collect();
    RegexBuilder::new(&patterns.join("|")).unicode(false).build().expect("the patterns are valid")
});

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
    let found = found.to_ascii_lowercase();
    found.len() < 20
        && ["pass", "pwd", "secret", "postgres", "changeme", "xxx", "token"]
            .iter()
            .any(|word| found.trim_start_matches("your").trim_start_matches('_').starts_with(word))
}

fn secrets(text: &str) -> impl Iterator<Item = (&'static str, Range<usize>)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let start = ANY_SHAPE.find_at(text.as_bytes(), from)?.start();
            let groups = ANY_SHAPE.captures_at(text.as_bytes(), start)?;
            let (shape, found) = SHAPES
                .iter()
                .zip(groups.iter().skip(1))
                .find_map(|(s, group)| Some((s, group?)))?;
            from = found.end();
            // `task-…` holds `sk-…`. Longer prefixes are unmistakable wherever they stand.
            let inside_word = text[start..].starts_with("sk-")
                && text[..start].ends_with(|c: char| c.is_ascii_alphabetic())
                && !text[..start].ends_with("\\n");
            if !inside_word && (shape.is_secret)(&text[found.range()]) {
                return Some((shape.name, found.range()));
            }
            // A real key may start inside what was passed over, unless that is endless.
            if found.len() < 4096 {
                from = start + 1;
            }
        }
    })
}

/// `text` with each secret replaced by `[redacted]`, and its lines kept.
pub fn redact(text: &str) -> Cow<'_, str> {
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
