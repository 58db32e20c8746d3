//! Secrets that are known by their label: `DB_PASSWORD=…`, `**API key:** …`, a table's column.

use super::{Found, is_random};
use crate::text::head;
use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use std::ops::Range;
use std::sync::LazyLock;

const SHAPE: &str = "assigned secret";
/// One of these stands in every label. Most lack their first letter, which may be a capital.
const CLUES: [&str; 16] = [
    "key",
    "Key",
    "KEY",
    "ecret",
    "ECRET",
    "oken",
    "OKEN",
    "pass",
    "Pass",
    "PASS",
    "pwd",
    "Pwd",
    "PWD",
    "redential",
    "REDENTIAL",
    "_AUTH",
];
/// With one of these before it, a key is no database's or cache's.
const KINDS_OF_KEY: [&str; 20] = [
    "access",
    "account",
    "admin",
    "api",
    "app",
    "auth",
    "client",
    "consumer",
    "deploy",
    "encryption",
    "license",
    "licence",
    "master",
    "private",
    "role",
    "secret",
    "service",
    "shared",
    "signing",
    "subscription",
];
/// What Markdown, code and data put around a label or a value.
const DRESS: [char; 12] = ['*', '_', '`', '"', '\'', '\\', '“', '”', '‘', '’', ' ', '\t'];
const LONGEST_LABEL: usize = 48;
const LONGEST_VALUE: usize = 4000;

static FINDER: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let mut builder = AhoCorasick::builder();
    builder.match_kind(MatchKind::LeftmostFirst).kind(Some(AhoCorasickKind::NoncontiguousNFA));
    builder.build(CLUES).expect("the clues are few")
});

/// What a label promises, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
    /// A key that may as well be a cache's.
    AnyKey,
    Token,
    Password,
}

pub(super) fn find(text: &str, found: &mut Vec<Found>) {
    let is_name = |it: char| it.is_ascii_alphanumeric() || "_-\\".contains(it);
    let mut done = 0;
    for clue in FINDER.find_iter(text) {
        if clue.start() < done {
            continue;
        }
        let rest = head(&text[clue.end()..], LONGEST_LABEL);
        let end = clue.end() + rest.len() - rest.trim_start_matches(is_name).len();
        let before = &text
            [text.ceil_char_boundary(clue.start().saturating_sub(LONGEST_LABEL))..clue.start()];
        let start = clue.start() - (before.len() - before.trim_end_matches(is_name).len());
        let (name, after) = (&text[start..end], head(&text[end..], LONGEST_VALUE));
        done = end;
        let Some((joint, rest)) = joint(name, after) else { continue };
        let earlier = before.trim_end_matches(is_name).strip_suffix(' ');
        let Some(label) = label(earlier.and_then(|it| it.rsplit(|it| !is_name(it)).next()), name)
        else {
            continue;
        };
        // `Pass` is mostly a verb.
        if name.eq_ignore_ascii_case("pass") && !joint.starts_with([':', '=']) {
            continue;
        }
        let offset = end + after.len() - rest.len();
        if joint == "|" && column(text, end, label, found) {
            continue;
        }
        let is_code = joint == "=" && !name.contains(char::is_lowercase);
        if let Some(value) = value(rest, label, is_code) {
            done = offset + value.end;
            found.push((SHAPE, offset + value.start..done));
        }
    }
}

/// What joins a label to its value, and the text after that.
fn joint<'a>(name: &str, after: &'a str) -> Option<(&'static str, &'a str)> {
    let rest = after.trim_start_matches(DRESS);
    let rest = ["</b>", "</strong>", "</code>", "]"]
        .iter()
        .find_map(|it| rest.strip_prefix(it))
        .unwrap_or(rest);
    // `Token (staging): …`, `Password for the router: …`
    let remark = match rest.as_bytes() {
        [b'(', ..] if rest.len() < after.len() => head(rest, 40).find(')').map(|at| at + 1),
        [b'f', b'o', b'r', b' ', ..] => head(rest, 40).find([':', '\n']),
        _ => None,
    };
    let rest = rest[remark.unwrap_or(0)..].trim_start_matches(DRESS);
    let signs = ["::", ":=", "=>", ":", "=", "：", "|", "is ", "→", "->", "- ", "– ", "— "];
    let joint = signs.into_iter().find_map(|sign| Some((sign, rest.strip_prefix(sign)?)));
    let is_flag = name.starts_with("--") && after.starts_with(' ');
    let is_quoted = after.trim_start_matches('*').starts_with(" `");
    joint.or((is_flag || is_quoted).then_some((" ", after)))
}

/// `earlier` is the word before the name, as in `API key`.
fn label(earlier: Option<&str>, name: &str) -> Option<Label> {
    let mut spaced = earlier.map_or(String::new(), |it| it.to_ascii_lowercase() + " ");
    let mut was_lower = false;
    for letter in name.chars() {
        spaced.extend((was_lower && letter.is_uppercase()).then_some(' '));
        was_lower = letter.is_lowercase();
        spaced.push(if letter.is_alphanumeric() { letter.to_ascii_lowercase() } else { ' ' });
    }
    let words: Vec<_> = spaced.split_whitespace().collect();
    let describes = |word: &&str| {
        [
            "id", "name", "url", "uri", "path", "file", "type", "length", "min", "max", "ttl",
            "hash", "policy", "reset", "field", "label", "prefix", "header", "endpoint", "address",
        ]
        .contains(word)
            || word.starts_with("expir")
    };
    if words.last().is_some_and(describes) || words.iter().any(|it| it.starts_with("publi")) {
        return None;
    }
    let is_variable = !name.contains(char::is_lowercase) && name.trim_matches('_').contains('_');
    let of_word = |(index, word): (usize, &&str)| match word.strip_suffix("key") {
        Some(kind) => {
            let kind = if kind.is_empty() && index > 0 { words[index - 1] } else { kind };
            let is_secret = KINDS_OF_KEY.contains(&kind) || is_variable;
            Some(if is_secret { Label::Token } else { Label::AnyKey })
        }
        None if ["password", "passwd", "passphrase", "passcode", "passwort"]
            .iter()
            .any(|it| word.ends_with(it)) =>
        {
            Some(Label::Password)
        }
        None if ["pass", "pwd"].contains(word) => (is_variable
            || name.len() == word.len() && !name.starts_with("PASS"))
        .then_some(Label::Password),
        None => ["secret", "token", "credential", "credentials", "auth"]
            .iter()
            .any(|it| word.ends_with(it))
            .then_some(Label::Token),
    };
    words
        .iter()
        .enumerate()
        .skip(usize::from(earlier.is_some_and(|it| !it.is_empty())))
        .filter_map(of_word)
        .max()
}

/// The secret that `text` starts with. `is_code` says that it is assigned to a variable in capitals,
/// where a plain word is no prose.
fn value(text: &str, label: Label, is_code: bool) -> Option<Range<usize>> {
    let mut rest = text
        .strip_prefix("</b>")
        .or(text.strip_prefix("</strong>"))
        .unwrap_or(text)
        .trim_start_matches(DRESS);
    let is_below = rest.starts_with('\n');
    if is_below {
        // On the next line, maybe in a quote or a fence.
        let mut lines = rest.split_inclusive('\n').take(4);
        let is_edge =
            |line: &&str| line.trim_matches(['>', ' ', '\n']).is_empty() || line.contains("```");
        let skipped: usize = lines.by_ref().take_while(is_edge).map(str::len).sum();
        rest = rest[skipped..].trim_start_matches(|it| it == '>' || DRESS.contains(&it));
    }
    let start = text.len() - rest.len();
    let quote = text[..start].chars().next_back().filter(|it| "`\"'".contains(*it));
    let quoted = quote.and_then(|it| rest.lines().next()?.split_once(it)).map(|it| it.0);
    let word = rest.split(|it: char| it.is_whitespace() || "`\"'|".contains(it)).next()?;
    let is_cut_short = word.ends_with("-...") || word.ends_with("_...");
    let word = word.trim_end_matches(|it| ".,;:)]}>".contains(it) || DRESS.contains(&it));
    let length = match label {
        _ if is_cut_short || is_placeholder(word) => return None,
        Label::Password if !is_below => {
            let whole = quoted.filter(|it| it.len() < 64).unwrap_or(word);
            let is_literal = is_code || quoted.is_some_and(|it| !it.contains(' '));
            (is_password(word) || (is_literal && whole.len() >= 4)).then_some(whole.len())?
        }
        _ => {
            let key = word.split(['&', ';', '<', ',']).next()?;
            is_key(key, if is_below { Label::AnyKey } else { label }, is_code)
                .then_some(key.len())?
        }
    };
    Some(start..start + length)
}

/// A variable, a call, a path or a stand-in for the secret.
fn is_placeholder(word: &str) -> bool {
    let is_variable = word.strip_prefix(['$', '%']).is_some_and(|name| {
        name.starts_with(['{', '(']) || !name.contains(|it: char| it.is_ascii_digit())
    });
    let is_code = word.split_once(['(', '[', '.']).is_some_and(|(name, rest)| {
        !name.contains(|it: char| !it.is_ascii_alphabetic() && !"_-:".contains(it))
            && !is_random(rest)
    });
    let lower = head(word, 64).to_ascii_lowercase();
    let is_stock =
        ["your", "xxx", "...", "…", "***", "redacted"].iter().any(|it| lower.contains(it))
            || ["true", "false", "null", "none", "string", "password"].contains(&&*lower);
    let is_path = word.contains("://")
        || word.starts_with("~/")
        || word.starts_with('/') && word.matches('/').count() > 1 && !is_random(word);
    word.starts_with(['<', '{', '[', '='])
        || is_variable
        || is_code
        || is_path
        || (is_stock && !(word.len() >= 24 && is_random(word)))
}

/// Unlike a word of prose, it mixes letters with digits or signs.
fn is_password(word: &str) -> bool {
    const NAMES: [&str; 8] =
        ["argon2", "base64", "bcrypt", "pbkdf2", "scrypt", "sha", "varchar", "aes"];
    let has = |test: fn(char) -> bool| word.contains(test);
    let is_mixed = has(|it| it.is_ascii_digit())
        || word.trim_end_matches(['!', '?']).contains(['!', '@', '#', '$', '%', '^', '&', '*']);
    let is_measure =
        word.split_once(['-', '+', '/']).is_some_and(|(number, _)| number.parse::<u16>().is_ok());
    let lower = head(word, 8).to_ascii_lowercase();
    word.len() >= 6
        && is_mixed
        && (has(|it| it.is_ascii_alphabetic()) || word.bytes().all(|it| it.is_ascii_digit()))
        && !is_measure
        && !NAMES.iter().any(|name| lower.starts_with(name))
}

fn is_key(word: &str, label: Label, is_code: bool) -> bool {
    let longest = word
        .split(|it: char| !it.is_ascii_alphanumeric())
        .max_by_key(|it| it.len())
        .unwrap_or_default();
    let turns = longest
        .as_bytes()
        .windows(2)
        .filter(|it| it[0].is_ascii_lowercase() != it[1].is_ascii_lowercase())
        .count();
    // Names in camel case turn a few times, random letters at every other one.
    let is_jumbled = longest.len() >= 20
        && turns * 5 >= longest.len() * 2
        && longest.contains(char::is_uppercase);
    let has_digit = word.contains(|it: char| it.is_ascii_digit());
    word.is_ascii()
        && match label {
            Label::AnyKey => is_jumbled,
            _ => {
                is_jumbled
                    || (word.len() >= 16 && is_random(word))
                    || (is_code && has_digit && is_password(word))
            }
        }
}

/// If the label that ends at `end` heads a column of a table, finds the secrets below it.
fn column(text: &str, end: usize, label: Label, found: &mut Vec<Found>) -> bool {
    const LONGEST_HEADER: usize = 400;
    let before = &text[text.ceil_char_boundary(end.saturating_sub(LONGEST_HEADER))..end];
    let index = before.rsplit('\n').next().unwrap_or_default().matches('|').count();
    let Some(line_end) = head(&text[end..], LONGEST_HEADER).find('\n') else { return false };
    let mut start = end + line_end + 1;
    let mut rows = text[start..].split_inclusive('\n').take_while(|row| row.contains('|'));
    let is_rule = |row: &&str| row.contains("--") && row.chars().all(|it| "|-:> \n".contains(it));
    let Some(rule) = rows.next().filter(is_rule) else { return false };
    start += rule.len();
    for row in rows.take_while(|row| !is_rule(row)) {
        let cell = start + row.split_inclusive('|').take(index).map(str::len).sum::<usize>();
        let secret = row.trim_end().split('|').nth(index).and_then(|it| value(it, label, false));
        found.extend(secret.map(|it| (SHAPE, cell + it.start..cell + it.end)));
        start += row.len();
    }
    true
}
