//! Writes remembered text so that every character of it shows.
//!
//! It is the only copy, and read as Markdown `*.tmp,*.bak` or `\\nas\share` would lose some. So
//! only markup that nobody types by accident stays live: code, bold and struck words, wikilinks
//! and links to the web.

use crate::markdown::{Destination, code_span, encode_url, escape_linked, fence};
use crate::model::{Inline, Rich, Style};
use crate::text::head;

/// Markup that is not closed within this many bytes is text.
const LONGEST_MARKUP: usize = 2000;

/// A run of lines.
#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    /// A fenced block, with its fences.
    Code(&'a str),
    /// Other lines, up to a blank one.
    Prose(&'a str),
}

/// The parts of `text`, each with its offset.
pub(super) fn parts(text: &str) -> impl Iterator<Item = (usize, Part<'_>)> {
    let mut lines = text.split_inclusive('\n').peekable();
    // As in a note, all that follows a fence that never closes is text.
    let (mut end, mut has_fences) = (0, true);
    std::iter::from_fn(move || {
        while let Some(blank) = lines.next_if(|line| line.trim().is_empty()) {
            end += blank.len();
        }
        let (start, first) = (end, lines.next()?);
        end += first.len();
        if let Some(signs) = fence_signs(first).filter(|_| has_fences) {
            let closes = |line: &str| line.starts_with(signs) && fence_signs(line) == Some(line);
            match lines.clone().position(|line| closes(line.trim())) {
                Some(last) => {
                    end += lines.by_ref().take(last + 1).map(str::len).sum::<usize>();
                    return Some((start, Part::Code(text[start..end].trim_end())));
                }
                None => has_fences = false,
            }
        }
        let ends = |line: &str| line.trim().is_empty() || has_fences && fence_signs(line).is_some();
        while let Some(line) = lines.next_if(|line| !ends(line)) {
            end += line.len();
        }
        Some((start, Part::Prose(text[start..end].trim_end())))
    })
}

/// The backticks or tildes of a line that opens or closes a fenced block.
fn fence_signs(line: &str) -> Option<&str> {
    let line = line.trim();
    let sign = line.chars().next().filter(|it| "`~".contains(*it))?;
    let (signs, info) = line.split_at(line.len() - line.trim_start_matches(sign).len());
    (signs.len() >= 3 && !info.contains(sign)).then_some(signs)
}

/// A block quote of the whole text, line for line.
pub(super) fn quote(text: &str) -> String {
    let written: Vec<String> = parts(text).map(|(_, part)| write_part(part)).collect();
    written
        .join("\n")
        .lines()
        .map(|line| format!("> {line}").trim_end().to_owned() + "\n")
        .collect()
}

fn write_part(part: Part) -> String {
    match part {
        Part::Code(block) => {
            let inside = block.strip_prefix("```").and_then(|rest| rest.strip_suffix("\n```"));
            let same = inside.and_then(|it| it.split_once('\n')).map(|it| fence(it.0, it.1));
            same.filter(|it| it.trim_end() == block).unwrap_or_else(|| fence("", block))
        }
        // Tables, tabs and indented code keep their shape only in a fence.
        Part::Prose(lines)
            if lines.starts_with("    ")
                || lines.contains('\t')
                || lines.lines().any(|it| split_bullet(it).1.starts_with(['|', ' '])) =>
        {
            fence("", lines)
        }
        Part::Prose(lines) => {
            let line = |(bullet, words)| format!("{bullet}{}\n", inline(words));
            lines.lines().map(split_bullet).map(line).collect()
        }
    }
}

/// The text as a note in which to look for entries: with its headings, lists and tables.
pub(super) fn as_note(text: &str) -> String {
    let line = |line: &str| {
        let (bullet, words) = split_bullet(line);
        let checkbox = ["[ ] ", "[x] ", "[X] "].into_iter().find(|it| words.starts_with(it));
        let sign =
            words.split_inclusive(' ').next().filter(|it| it.trim_matches(['#', '>']) == " ");
        let marker = checkbox.or(sign).unwrap_or_default();
        if words.trim_matches(['-', '=', '|', ':', '>', ' ']).is_empty() {
            line.to_owned()
        } else if words.starts_with('|') {
            words.split('|').map(inline).collect::<Vec<_>>().join("|")
        } else {
            format!("{bullet}{marker}{}", inline(&words[marker.len()..]))
        }
    };
    let part = |(_, part)| match part {
        Part::Code(block) => block.to_owned(),
        Part::Prose(lines) => lines.lines().map(line).collect::<Vec<_>>().join("\n"),
    };
    parts(text).map(part).collect::<Vec<_>>().join("\n\n")
}

/// A line's indentation with any list marker, and its words.
pub(super) fn split_bullet(line: &str) -> (&str, &str) {
    let line = line.trim_end();
    let words = line.trim_start_matches([' ', '\t']);
    let is_number =
        |it: &str| (1..4).contains(&it.len()) && it.bytes().all(|it| it.is_ascii_digit());
    let is_marker =
        |it: &str| matches!(it, "-" | "*" | "+") || it.strip_suffix('.').is_some_and(is_number);
    let words =
        words.split_once(' ').filter(|(first, _)| is_marker(first)).map_or(words, |it| it.1);
    line.split_at(line.len() - words.len())
}

/// Words as one line of Markdown.
pub(super) fn inline(words: &str) -> String {
    let mut links = Links::default();
    let text = links.read(words);
    links.write(&text)
}

/// Where the links of a line lead.
#[derive(Default)]
struct Links<'a>(Vec<&'a str>);

impl<'a> Links<'a> {
    fn write(&self, text: &Rich) -> String {
        escape_linked(text.inline(), &|index| {
            let target = self.0.get(index as usize)?;
            Some(match is_web_address(target) {
                true => Destination::Url(encode_url(target)),
                false => Destination::Wiki((*target).to_owned()),
            })
        })
    }

    fn read(&mut self, words: &'a str) -> Rich {
        let (mut text, mut copied, mut at) = (Rich::default(), 0, 0);
        while let Some(found) = words[at..].find(['`', '*', '~', '[']) {
            let start = at + found;
            let rest = head(&words[start..], LONGEST_MARKUP);
            let opens_word = start == 0 || words[..start].ends_with([' ', '(']);
            let markup = code(rest).or_else(|| {
                opens_word.then(|| self.link(rest).or_else(|| self.emphasised(rest))).flatten()
            });
            let Some((length, marked)) = markup else {
                at = start + rest.len() - rest.trim_start_matches(&rest[..1]).len();
                continue;
            };
            text.push_str(&words[copied..start]);
            text.push(marked.inline());
            (copied, at) = (start + length, start + length);
        }
        text.push_str(&words[copied..]);
        text
    }

    /// The bold or struck words that open `text`, and their length with the signs.
    fn emphasised(&mut self, text: &'a str) -> Option<(usize, Rich)> {
        let signs = [("**", Style::Strong), ("~~", Style::Strike)];
        let (signs, style) = signs.into_iter().find(|(signs, _)| text.starts_with(signs))?;
        let (words, after) = text[signs.len()..].split_once(signs)?;
        let is_meant = words.starts_with(|c: char| c.is_alphanumeric() || c == '`')
            && !words.ends_with(char::is_whitespace)
            && ends_word(after);
        is_meant.then(|| (text.len() - after.len(), styled(style, self.read(words).inline())))
    }

    /// The link that opens `text` and its length, if it would be written just as it was typed.
    fn link(&mut self, text: &'a str) -> Option<(usize, Rich)> {
        let (shown, target, after) = match text.strip_prefix("[[") {
            Some(rest) => {
                let (inside, after) = rest.split_once("]]")?;
                let (name, shown) = inside.split_once('|').unwrap_or((inside, inside));
                (shown, name, after)
            }
            None => {
                let (shown, rest) = text.strip_prefix('[')?.split_once("](")?;
                let (target, after) = rest.split_once(')')?;
                (shown, target, after)
            }
        };
        let typed = &text[..text.len() - after.len()];
        let link = styled(Style::Link(self.0.len() as u32), Inline::plain(shown));
        self.0.push(target);
        (ends_word(after) && self.write(&link) == typed).then_some((typed.len(), link))
    }
}

/// The length of the code span that opens `text`, closed by as many backticks as open it.
pub(super) fn code_length(text: &str) -> Option<usize> {
    let ticks = |text: &str| text.len() - text.trim_start_matches('`').len();
    let (opening, mut at) = (Some(ticks(text)).filter(|count| *count > 0)?, ticks(text));
    loop {
        at += head(text, LONGEST_MARKUP).get(at..)?.find('`')?;
        let closing = ticks(&text[at..]);
        at += closing;
        if closing == opening {
            return Some(at);
        }
    }
}

fn code(text: &str) -> Option<(usize, Rich)> {
    let span = &text[..code_length(text)?];
    let inside = span.trim_matches('`');
    // The escaper chooses the number of backticks itself.
    let is_kept = span.matches('`').count() == 2 || code_span(inside.trim()) == span;
    is_kept.then(|| (span.len(), styled(Style::Code, Inline::plain(span))))
}

fn styled(style: Style, words: Inline) -> Rich {
    let mut text = Rich::default();
    text.push_styled(style, words);
    text
}

fn ends_word(after: &str) -> bool {
    after.is_empty() || after.starts_with([' ', '.', ',', ':', ';', '?', '!', ')', '\''])
}

fn is_web_address(target: &str) -> bool {
    target.starts_with("https://") || target.starts_with("http://")
}
