//! The lines that open and close a box: an admonition, a tab, a hint, or one of Logseq's blocks.

/// The types that a line must name where its marks alone could be code or prose.
const USUAL_TYPES: &[&str] = &[
    "abstract",
    "admonition",
    "aside",
    "attention",
    "bug",
    "callout",
    "caution",
    "danger",
    "details",
    "error",
    "example",
    "failure",
    "hint",
    "important",
    "info",
    "note",
    "question",
    "quote",
    "success",
    "summary",
    "tab",
    "tip",
    "todo",
    "warning",
];

/// What a box's lines become.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Inside {
    Callout,
    /// They are read as if the box were not there.
    Prose,
    Code,
    Nothing,
}

/// What ends a box.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End<'a> {
    /// The first line that is not indented below the opener.
    Outdent,
    /// A line of three or more of this mark.
    Marks(u8),
    /// `{% endhint %}`, with this word after `end`.
    Liquid(&'a str),
    /// `#+END_NOTE`
    Org,
    /// `</Note>`, with this name.
    Tag(&'a str),
}

impl End<'_> {
    /// Whether a trimmed line is this end and nothing else.
    pub(super) fn is(self, line: &str) -> bool {
        match self {
            Self::Outdent => false,
            Self::Marks(mark) => line.len() >= 3 && line.bytes().all(|byte| byte == mark),
            Self::Liquid(name) => liquid(line).and_then(|it| it.strip_prefix("end")) == Some(name),
            Self::Org => without_prefix(line, "#+END_").is_some(),
            Self::Tag(name) => {
                line.strip_prefix("</").and_then(|it| it.strip_suffix('>')) == Some(name)
            }
        }
    }
}

/// The line that opens a box.
#[derive(Clone, Copy)]
pub(super) struct Opener<'a> {
    /// The callout's type.
    pub(super) name: &'a str,
    /// The callout's title, or the code's language. It may be empty.
    pub(super) title: &'a str,
    pub(super) end: End<'a>,
    pub(super) inside: Inside,
}

impl<'a> Opener<'a> {
    /// `line` is trimmed.
    pub(super) fn of(line: &'a str) -> Option<Self> {
        match line.as_bytes() {
            [b'!', b'!', b'!', ..] | [b'?', b'?', b'?', ..] => Self::mkdocs(&line[3..]),
            [b'=', b'=', b'=', ..] => Self::mkdocs_tab(&line[3..]),
            [b':', b':', b':', ..] => Self::colons(line.trim_start_matches(':').trim_start()),
            [b'/', b'/', b'/', ..] => Self::slashes(line.trim_start_matches('/').trim_start()),
            [b'{', b'%', ..] => Self::gitbook(liquid(line)?),
            [b'#', b'+', ..] => Self::org(without_prefix(line, "#+BEGIN_")?),
            _ => None,
        }
    }

    pub(super) fn callout(name: &'a str, title: &'a str, end: End<'a>) -> Self {
        Self { name, title, end, inside: Inside::Callout }
    }

    pub(super) fn unseen(end: End<'a>) -> Self {
        Self { name: "", title: "", end, inside: Inside::Prose }
    }

    /// `!!! warning inline "Title"` and `???+ note`, but not `!!! Do not deploy`.
    fn mkdocs(rest: &'a str) -> Option<Self> {
        let (name, rest) = first_word(rest.strip_prefix('+').unwrap_or(rest).trim_start());
        let title = match rest.split_once('"') {
            Some((classes, title)) if classes.split(' ').count() <= 4 => title.strip_suffix('"')?,
            _ if name.is_empty() => return None,
            _ if ["", "inline", "inline end", "annotate"].contains(&rest) => "",
            _ if is_usual_type(name) => rest.trim_start_matches([':', ' ']),
            _ => return None,
        };
        // A shout such as `!!! URGENT` has no body and must keep its word.
        let is_shout = rest.is_empty() && !is_usual_type(name) && name.contains(char::is_uppercase);
        let name = if name.is_empty() { "note" } else { name };
        (!is_shout).then(|| Self::callout(name, title, End::Outdent))
    }

    /// `=== "Linux"`
    fn mkdocs_tab(rest: &'a str) -> Option<Self> {
        let title = rest.trim_start_matches(['+', '!']).strip_prefix(" \"")?.strip_suffix('"')?;
        Some(Self::callout("tab", title, End::Outdent))
    }

    /// `:::tip Title`, `:::tip[Title]`, MyST's `:::{tip}` and Quarto's `::: {.callout-tip}`.
    fn colons(rest: &'a str) -> Option<Self> {
        let end = End::Marks(b':');
        if let Some(attributes) = rest.strip_prefix('{') {
            let (attributes, after) = attributes.rsplit_once('}')?;
            let title = attribute(attributes, "title").unwrap_or(after.trim());
            let words = attributes.split(' ').map(|it| it.trim_start_matches(".callout-"));
            let name = words.map(|it| it.trim_start_matches('.')).find(|it| is_usual_type(it));
            return Some(name.map_or(Self::unseen(end), |name| Self::callout(name, title, end)));
        }
        let (name, rest) = first_word(rest);
        let title = match rest.as_bytes().first() {
            Some(b'[') => rest[1..].rsplit_once(']')?.0,
            Some(b'{') => attribute(rest, "title").unwrap_or(""),
            // mkdocstrings' `::: package.module`, and a whole box on one line.
            _ if rest.starts_with('.') || rest.ends_with(":::") => return None,
            _ => rest,
        };
        (!name.is_empty()).then(|| Self::callout(name, title, end))
    }

    /// `/// note | Title`, but not a comment of Rust or C#.
    fn slashes(rest: &'a str) -> Option<Self> {
        let (name, rest) = first_word(rest);
        let title = if rest.is_empty() { rest } else { rest.strip_prefix('|')?.trim_start() };
        is_usual_type(name).then(|| Self::callout(name, title, End::Marks(b'/')))
    }

    /// `{% hint style="warning" %}` and `{% tab title="Linux" %}`.
    fn gitbook(tag: &'a str) -> Option<Self> {
        let (name, rest) = first_word(tag);
        let (end, title) = (End::Liquid(name), attribute(rest, "title").unwrap_or(""));
        match name {
            "hint" | "tab" => {
                Some(Self::callout(attribute(rest, "style").unwrap_or(name), title, end))
            }
            "tabs" | "stepper" | "step" | "code" | "content-ref" | "raw" => Some(Self::unseen(end)),
            _ => None,
        }
    }

    /// What follows `#+BEGIN_`.
    fn org(rest: &'a str) -> Option<Self> {
        let (name, title) = first_word(rest);
        let inside = match name.to_ascii_lowercase().as_str() {
            "" => return None,
            "src" | "example" | "export" => Inside::Code,
            "query" | "comment" => Inside::Nothing,
            "center" | "verse" => Inside::Prose,
            _ => Inside::Callout,
        };
        Some(Self { name, title, end: End::Org, inside })
    }
}

pub(super) fn is_usual_type(name: &str) -> bool {
    USUAL_TYPES.iter().any(|usual| usual.eq_ignore_ascii_case(name))
}

/// The value of `name="value"` or `name='value'` among attributes.
pub(super) fn attribute<'a>(attributes: &'a str, name: &str) -> Option<&'a str> {
    attributes.match_indices(name).find_map(|(at, _)| {
        let is_whole = !attributes[..at].ends_with(|c: char| c.is_alphanumeric() || c == '-');
        let value = attributes[at + name.len()..].strip_prefix('=').filter(|_| is_whole)?;
        let quote = value.chars().next().filter(|c| matches!(c, '"' | '\''))?;
        Some(value[1..].split_once(quote)?.0).filter(|it| !it.contains('\n'))
    })
}

/// The name that opens a text, and what follows it.
fn first_word(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '-').unwrap_or(text.len());
    (&text[..end], text[end..].trim())
}

fn liquid(line: &str) -> Option<&str> {
    Some(line.strip_prefix("{%")?.strip_suffix("%}")?.trim_matches([' ', '-']))
}

fn without_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}
