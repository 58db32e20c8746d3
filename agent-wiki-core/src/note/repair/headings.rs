//! Tells headings from what only looks like one, and the other way round.

use crate::note::line::list_marker;

/// The marks and title of a `#` heading, with or without the space between them. `#Title` is one
/// only where it `stands_apart` from the text above.
pub(super) fn atx(content: &str, stands_apart: impl FnOnce() -> bool) -> Option<(&str, &str)> {
    let title = content.trim_start_matches('#');
    let marks = &content[..content.len() - title.len()];
    let is_heading = match marks.len() {
        0 | 7.. => false,
        _ if title.is_empty() || title.starts_with([' ', '\t', '\u{3000}']) => true,
        1 => stands_apart() && is_no_tag(title),
        _ => true,
    };
    is_heading.then(|| (marks, title.trim_start()))
}

/// `#Known issues` is a heading; `#bug`, `#TODO fix`, `#12` and `#Work #Urgent` are not.
fn is_no_tag(title: &str) -> bool {
    let word = title.split(' ').next().unwrap_or(title);
    word.starts_with(char::is_uppercase)
        && word.contains(char::is_lowercase)
        && !word.contains(['/', '_', '-'])
        && !title.contains('#')
        && is_title(title)
}

pub(super) fn is_rule(content: &str) -> bool {
    content.bytes().next().is_some_and(|mark| {
        b"-*_".contains(&mark)
            && content.bytes().all(|byte| byte == mark || byte == b' ')
            && content.bytes().filter(|&byte| byte == mark).count() >= 3
    })
}

pub(super) fn is_underline(content: &str) -> bool {
    content == "--" || (content.len() > 1 && content.bytes().all(|byte| byte == b'='))
}

/// A sentence or a field above `---` is text above a rule.
pub(super) fn is_title(text: &str) -> bool {
    let text = text.trim_end();
    let is_field = [":** ", "**: ", ":: "].iter().any(|mark| text.contains(mark));
    text.chars().nth(120).is_none() && !text.ends_with(['.', '。', '!', ',']) && !is_field
}

/// Whether a line is all bold and introduces what follows it.
pub(super) fn is_bold_title<'a>(content: &str, following: impl Iterator<Item = &'a str>) -> bool {
    let Some(title) = bold_words(content).filter(|title| is_title(title)) else { return false };
    let mut following = following.take(4).peekable();
    let runs_on = following.peek().is_some_and(|next| next.starts_with(char::is_lowercase));
    let Some(next) = following.find(|line| !line.is_empty()) else { return false };
    if next.starts_with("# ") || next.starts_with("##") || is_rule(next) || is_underline(next) {
        return false;
    }
    let is_field = title.trim_end_matches([':', '：', ' ']).contains([':', '：']);
    list_marker(next).is_some() || !(is_field || (runs_on && !content.contains([':', '：'])))
}

/// The words of a line that is one bold run, with at most an emoji before and a colon after.
fn bold_words(content: &str) -> Option<&str> {
    let content = content.trim_end_matches([':', '：', ' ']);
    let mark = ["**", "__"].into_iter().find(|mark| content.ends_with(mark))?;
    let (before, words) = content.strip_suffix(mark)?.split_once(mark)?;
    let is_ornament = |c: char| c == ' ' || !(c.is_ascii() || c.is_alphanumeric());
    (before.chars().all(is_ornament) && !words.contains(mark) && !words.trim().is_empty())
        .then_some(words)
}
