//! Keys that say by their first letters who issued them.

use super::{Found, is_random};
use aho_corasick::{AhoCorasick, AhoCorasickKind, Input, MatchKind};
use std::ops::Range;
use std::sync::LazyLock;

/// A shape, the fewest characters that follow its prefix, and its prefixes.
const PREFIXES: &[(&str, usize, &str)] = &[
    ("AWS access key", 16, "AKIA ASIA ABIA ACCA"),
    ("GitHub token", 20, "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_"),
    (
        "GitLab token",
        16,
        "glpat- gldt- glrt- glcbt- glptt- glft- gloas- glsoat- glagent- glimt- glffct-",
    ),
    ("Slack token", 14, "xoxa- xoxb- xoxe- xoxo- xoxp- xoxr- xoxs- xapp-"),
    ("Stripe key", 16, "sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_ whsec_"),
    ("API key", 20, "sk- xai- pplx- nvapi- tvly- pcsk_ lsv2_ r8_ bedrock-api-key- sb_secret_ AKCp"),
    ("Google key", 20, "AIza ya29. GOCSPX-"),
    ("SendGrid key", 33, "SG."),
    ("access token", 20, "pypi-Ag AGE-SECRET-KEY-1 dckr_pat_ tskey- sq0atp- sq0csp- LTAI ops_eyJ"),
    (
        "access token",
        30,
        "npm_ hf_ api_org_ gsk_ dop_v1_ doo_v1_ dor_v1_ shpat_ shpca_ shppa_ shpss_",
    ),
    ("access token", 30, "ATATT3 ABSK dapi dp.pt. dp.st. dt0c01. fo1_ fm1a_ fm1r_ fm2_ glc_ glsa_"),
    (
        "access token",
        30,
        "eyJrIjoi HRKU- hvs. hvb. lin_api_ ntn_ secret_ PMAK- pnu_ pul- rdme_ sbp_",
    ),
    ("access token", 30, "pscale_tkn_ pscale_pw_ pscale_oauth_ rubygems_ xkeysib- sntrys_ sntryu_"),
    (
        "access token",
        30,
        "sgp_ sha256~ shippo_live_ EZAK p8e- CLOJARS_ figd_ nfp_ phx_ EAAA EAAC EAAM",
    ),
];
/// No key is shorter, with its prefix.
const SHORTEST: usize = 19;
/// A key has a word of this length, or a shorter one and several digits.
const LONG_WORD: usize = 16;
const RANDOM_WORD: usize = 9;

static IS_KEY_BYTE: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0_u8);
    while byte < 128 {
        let is_sign = matches!(byte, b'_' | b'-' | b'.' | b'\\' | b'+' | b'/' | b'=' | b'~');
        table[byte as usize] = byte.is_ascii_alphanumeric() || is_sign;
        byte += 1;
    }
    table
};

struct Finder {
    prefixes: AhoCorasick,
    /// For each prefix, its row in [`PREFIXES`].
    rows: Vec<usize>,
}

static FINDER: LazyLock<Finder> = LazyLock::new(|| {
    let (mut prefixes, mut rows) = (Vec::new(), Vec::new());
    for (row, (_, _, listed)) in PREFIXES.iter().enumerate() {
        // Editors escape underscores.
        prefixes.extend(listed.split(' ').flat_map(|it| [it.to_owned(), it.replace('_', "\\_")]));
        rows.resize(prefixes.len(), row);
    }
    let mut builder = AhoCorasick::builder();
    builder.match_kind(MatchKind::LeftmostLongest).kind(Some(AhoCorasickKind::NoncontiguousNFA));
    Finder {
        prefixes: builder.prefilter(false).build(prefixes).expect("the prefixes are few"),
        rows,
    }
});

pub(super) fn find(text: &str, found: &mut Vec<Found>) {
    for Range { start, end } in long_runs(text, SHORTEST, |it| IS_KEY_BYTE[usize::from(*it)]) {
        let run = &text[start..end];
        // A key's prefix lies before the end of the long word that `is_no_phrase` asks for. Most
        // runs are paths, which have no such word.
        let words = long_words(run, RANDOM_WORD);
        let is_random = std::cell::LazyCell::new(|| is_random(run));
        let Some(word) = words.filter(|it| it.len() >= LONG_WORD || *is_random).last() else {
            continue;
        };
        let mut from = 0;
        while let Some(prefix) =
            FINDER.prefixes.find(Input::new(run).range(from.min(word.end)..word.end))
        {
            let (shape, shortest, _) = PREFIXES[FINDER.rows[prefix.pattern()]];
            let (before, written) = (&run[..prefix.start()], &run[prefix.range()]);
            let body = body(written, &run[prefix.end()..]);
            // `task-…` holds `sk-…`, and base64 holds any four letters. `\n` is a line end in JSON.
            let opens_word = !before.ends_with(|it: char| it.is_ascii_alphanumeric() || it == '+')
                || before.ends_with("\\n");
            let is_distinct =
                written.len() > 3 && written.ends_with(['_', '-']) && written != "secret_";
            from = prefix.end();
            if body.len() >= shortest && (opens_word || is_distinct) && is_no_phrase(written, body)
            {
                from += body.len();
                found.push((shape, start + prefix.start()..start + from));
            }
        }
    }
}

/// What follows `prefix` in a key.
fn body<'a>(prefix: &str, rest: &'a str) -> &'a str {
    /// Keeps a run of prefixes from costing its length squared.
    const LONGEST: usize = 2000;
    let is_base64 = ["fm", "glc", "ops", "sntrys", "ABSK"].iter().any(|it| prefix.starts_with(it));
    let belongs = |byte: &u8| match byte {
        b'.' => prefix.ends_with('.') || prefix.starts_with("gl"),
        b'+' | b'/' | b'=' => is_base64 || (*byte == b'=' && prefix == "ATATT3"),
        _ => *byte != b'~',
    };
    let body = &rest[..rest.bytes().take(LONGEST).take_while(belongs).count()];
    let escape = body.match_indices('\\').find(|(at, _)| !body[at + 1..].starts_with(['_', '-']));
    body[..escape.map_or(body.len(), |(at, _)| at)].trim_end_matches(['.', '_', '\\'])
}

/// `sk-learn-pipeline-settings` and `secret_rotation_2026_06_15_plan` are words.
fn is_no_phrase(prefix: &str, body: &str) -> bool {
    let is_long_word = long_words(body, LONG_WORD).next().is_some();
    match prefix {
        "AKIA" | "ASIA" | "ABIA" | "ACCA" => {
            body.bytes().take(16).all(|it| it.is_ascii_uppercase() || it.is_ascii_digit())
        }
        "secret_" | "secret\\_" | "dapi" => is_long_word && is_random(body),
        _ => is_long_word || (is_random(body) && long_words(body, RANDOM_WORD).next().is_some()),
    }
}

fn long_words(text: &str, shortest: usize) -> impl Iterator<Item = Range<usize>> {
    long_runs(text, shortest, u8::is_ascii_alphanumeric)
}

/// The runs of at least `shortest` wanted bytes. The text is passed in strides: where the last byte
/// of a stride is not wanted, no run starts in it.
fn long_runs(
    text: &str,
    shortest: usize,
    is_wanted: impl Fn(&u8) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut start) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        while let Some(gap) =
            bytes.get(start..start + shortest)?.iter().rposition(|it| !is_wanted(it))
        {
            start += gap + 1;
        }
        let further = bytes[start + shortest..].iter().take_while(|it| is_wanted(it)).count();
        let run = start..start + shortest + further;
        start = run.end;
        Some(run)
    })
}
