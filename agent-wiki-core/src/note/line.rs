//! One line of a note, taken apart into its quote marks, indent and content.

/// How the lines start that git puts around the sides of a merge conflict.
pub(super) const CONFLICT_SIGNS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

#[derive(Clone, Copy, Default)]
pub(super) struct Line<'a> {
    /// Without the line end.
    pub(super) whole: &'a str,
    /// The offset at which the next line starts.
    pub(super) next: usize,
    pub(super) quotes: usize,
    /// The `>` marks, with any indent before them and one space after.
    pub(super) quote_prefix: &'a str,
    /// In columns after the quote marks. A tab is four.
    pub(super) indent: usize,
    pub(super) content: &'a str,
}

impl<'a> Line<'a> {
    fn new(whole: &'a str, next: usize) -> Self {
        if !whole.starts_with([' ', '\t', '>']) {
            return Self {
                whole,
                next,
                quotes: 0,
                quote_prefix: &whole[..0],
                indent: 0,
                content: whole,
            };
        }
        let (mut rest, mut quotes) = (whole, 0);
        while let Some(quoted) = rest.trim_ascii_start().strip_prefix('>') {
            rest = quoted.strip_prefix(' ').unwrap_or(quoted);
            quotes += 1;
        }
        let content = rest.trim_ascii_start();
        let indent = columns(&rest[..rest.len() - content.len()]);
        let quote_prefix = &whole[..whole.len() - rest.len()];
        Self { whole, next, quotes, quote_prefix, indent, content }
    }
}

pub(super) fn columns(blanks: &str) -> usize {
    blanks.bytes().fold(0, |at, byte| if byte == b'\t' { at + 4 - at % 4 } else { at + 1 })
}

pub(super) fn lines_from(text: &str, mut start: usize) -> impl Iterator<Item = Line<'_>> + Clone {
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        // Every other line is blank, and needs no search.
        let end =
            if rest.starts_with('\n') { Some(0) } else { memchr::memchr(b'\n', rest.as_bytes()) };
        let length = end.unwrap_or(rest.len());
        start = text.len().min(start + length + 1);
        Some(Line::new(&rest[..length], start))
    })
}

/// As `str::lines` for clean text, and faster.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len());
        let line = text.get(..end).filter(|_| !text.is_empty())?;
        text = text.get(end + 1..).unwrap_or("");
        Some(line)
    })
}

/// The offset at which the line starts that holds `at`.
pub(super) fn line_start(text: &str, at: usize) -> usize {
    memchr::memrchr(b'\n', &text.as_bytes()[..at]).map_or(0, |it| it + 1)
}

pub(super) fn count_line_ends(text: &str) -> u32 {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() as u32
}

/// What opens a list item.
#[derive(Clone, Copy)]
pub(super) struct ListMarker<'a> {
    pub(super) is_ordered: bool,
    /// A dash or a number, which a wrapped sentence could start with too.
    pub(super) is_doubtful: bool,
    /// The item's text.
    pub(super) rest: &'a str,
}

/// Takes the bullets of word processors and of Chinese and Japanese as well as Markdown's.
pub(super) fn list_marker(content: &str) -> Option<ListMarker<'_>> {
    if content.as_bytes().first().is_none_or(|first| first.is_ascii_alphabetic() || *first == b'#')
    {
        return None;
    }
    let digits = content.bytes().take(4).take_while(u8::is_ascii_digit).count();
    let mut letters = content[digits..].chars();
    let (mark, rest) = (letters.next()?, letters.as_str());
    let is_spaced = rest.is_empty() || rest.starts_with([' ', '\t', '\u{3000}']);
    let is_word = || rest.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2;
    let is_doubtful = match (digits, mark) {
        (0, '-' | '*' | '+') if is_spaced => false,
        (0, '•' | '◦' | '▪' | '‣' | '●' | '○' | '■' | '・') | (1..=3, '、' | '）') => {
            false
        }
        (0, '–' | '—' | '·') if is_spaced => true,
        (0, '-') if is_word() => true,
        (1..=3, '.' | ')') if is_spaced => &content[..digits] != "1",
        _ => return None,
    };
    Some(ListMarker { is_ordered: digits > 0, is_doubtful, rest: rest.trim_start() })
}

/// The length of the code span that `text` starts with, else of its opening backticks.
pub(super) fn code_span_length(text: &str) -> usize {
    /// Keeps a line of unmatched backticks from costing its length squared.
    const LONGEST: usize = 2000;
    let run = |from: usize| text.as_bytes()[from..].iter().take_while(|&&it| it == b'`').count();
    let opening = run(0);
    let (mut at, limit) = (opening, text.len().min(opening + LONGEST));
    while let Some(gap) = text.as_bytes().get(at..limit).and_then(|it| memchr::memchr(b'`', it)) {
        let closing = run(at + gap);
        at += gap + closing;
        if closing == opening {
            return at;
        }
    }
    opening
}
