//! Takes MDX's imports, expressions and component tags out of its prose.

use super::boxes::{End, Opener, attribute, is_usual_type};
use crate::note::line::code_span_length;
use std::borrow::Cow;

/// HTML elements that MDX pages use as they use components: to wrap indented Markdown.
const WRAPPERS: &[&str] = &["div", "section", "details"];

/// Docusaurus reads `.md` files as MDX too.
pub(super) fn imports_from_docusaurus(line: &str) -> bool {
    line.starts_with("import ")
        && line.split_once(" from ").is_some_and(|(_, module)| {
            let module = module.trim_start_matches(['"', '\'']);
            ["@theme/", "@site/", "@docusaurus/"].iter().any(|it| module.starts_with(it))
        })
}

/// One line without its JSX.
#[derive(Default)]
pub(super) struct Read<'a> {
    pub(super) words: Cow<'a, str>,
    /// The component that the line opens and leaves open.
    pub(super) opener: Option<Opener<'a>>,
    /// The name of a component of an earlier line that this one closes.
    pub(super) closes: Option<&'a str>,
}

pub(super) struct Jsx<'a> {
    source: &'a str,
    /// The offset past the last tag, expression or import, which may lie on a later line.
    code_end: usize,
    /// Set once a tag has had no end, since each search for one reads the rest of the note.
    is_broken: bool,
}

impl<'a> Jsx<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self { source, code_end: 0, is_broken: false }
    }

    /// The words of a line at `offset`, if it starts inside code that an earlier line opened.
    pub(super) fn go_on(&mut self, offset: usize, line: &'a str) -> Option<Cow<'a, str>> {
        let skipped = self.code_end.checked_sub(offset).filter(|&it| it > 0)?;
        let rest = line.get(skipped..).unwrap_or("");
        Some(self.read(self.code_end, rest).words)
    }

    /// `line` has no indent, and stands at `offset`.
    pub(super) fn read(&mut self, offset: usize, line: &'a str) -> Read<'a> {
        if line.is_empty() {
            return Read::default();
        }
        if self.starts_module_code(offset, line) {
            self.code_end = offset + module_code_length(&self.source[offset..]);
            return Read::default();
        }
        let (mut read, mut words, mut copied, mut at) = (Read::default(), String::new(), 0, 0);
        let mut opened = Vec::new();
        while let Some(found) = line.get(at..).and_then(|rest| rest.find(['<', '{', '`'])) {
            at += found;
            let Some(code) = self.code_at(offset + at, &line[..at]) else {
                at += if line[at..].starts_with('`') { code_span_length(&line[at..]) } else { 1 };
                continue;
            };
            match tag_name(code) {
                Some(_) if code.ends_with("/>") => {}
                Some(name) if code.starts_with("</") => match opened.pop() {
                    Some(_) => {}
                    None => read.closes = Some(name),
                },
                Some(name) => opened.push(component(name, code)),
                None => {}
            }
            words.push_str(&line[copied..at]);
            self.code_end = offset + at + code.len();
            at += code.len();
            copied = at.min(line.len());
        }
        read.opener = opened.first().copied();
        read.words = match copied {
            0 => Cow::Borrowed(line),
            _ => Cow::Owned((words + &line[copied..]).trim().to_owned()),
        };
        read
    }

    /// `import` and `export` are code only where they open a paragraph.
    fn starts_module_code(&self, offset: usize, line: &str) -> bool {
        let opens_paragraph = || {
            let above = self.source[..offset].strip_suffix('\n');
            let above = above.map(|it| it.rsplit('\n').next().unwrap_or(it).trim());
            offset == 0 || above.is_some_and(|it| ["", "---", "+++"].contains(&it))
        };
        (line.starts_with("import ") || line.starts_with("export ")) && opens_paragraph()
    }

    /// The tag or expression that starts at `offset`, after `before` on its line.
    fn code_at(&mut self, offset: usize, before: &str) -> Option<&'a str> {
        let rest = &self.source[offset..];
        if self.is_broken || before.ends_with('\\') {
            return None;
        }
        // `Vec<String>` is no component.
        let is_tag = tag_name(rest).is_some()
            && (rest.starts_with("</") || !before.ends_with(char::is_alphanumeric));
        let length = if is_tag {
            length_to(rest, b'>')
        } else if rest.starts_with('{') && before.is_empty() {
            length_to(rest, b'}')
        } else {
            return None;
        };
        self.is_broken = length.is_none();
        Some(&rest[..length?])
    }
}

/// The name in a component's opening or closing tag. It is empty for `<>`.
fn tag_name(text: &str) -> Option<&str> {
    let name = text.strip_prefix('<')?;
    let name = name.strip_prefix('/').unwrap_or(name);
    let (name, after) = name.split_at(name.find(|c: char| !c.is_alphanumeric() && c != '.')?);
    let is_component =
        name.starts_with(|c: char| c.is_ascii_uppercase()) || WRAPPERS.contains(&name);
    let is_tag = is_component && after.starts_with([' ', '\n', '/', '>']);
    (is_tag || (name.is_empty() && after.starts_with('>'))).then_some(name)
}

/// `<Warning>`, `<Callout type="warning">` and whatever has a title are callouts.
fn component<'a>(name: &'a str, tag: &'a str) -> Opener<'a> {
    let title = attribute(tag, "title").or_else(|| attribute(tag, "label"));
    let is_admonition = is_usual_type(name) && !WRAPPERS.contains(&name);
    let kind = attribute(tag, "type").filter(|it| is_admonition && is_usual_type(it));
    if is_admonition || title.is_some() {
        Opener::callout(kind.unwrap_or(name), title.unwrap_or(""), End::Tag(name))
    } else {
        Opener::unseen(End::Tag(name))
    }
}

/// The length of `code` up to and with the first `end` that is outside braces and attribute values.
fn length_to(code: &str, end: u8) -> Option<usize> {
    let (mut depth, mut quote) = (0_usize, None);
    let position = code.bytes().position(|byte| {
        match byte {
            _ if quote.is_some() => {
                quote = quote.filter(|&it| it != byte);
                return false;
            }
            // Inside braces a quote mark may be an apostrophe in nested prose.
            b'"' | b'\'' if depth == 0 => quote = Some(byte),
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        byte == end && depth == 0
    });
    Some(position? + 1)
}

/// Imports and exports run to the first blank line that is outside all brackets.
fn module_code_length(code: &str) -> usize {
    let (mut depth, mut length) = (0_isize, 0);
    for line in code.split_inclusive('\n') {
        // A heading ends it too, so that an unpaired bracket in a string costs little.
        if (depth <= 0 && line.trim().is_empty()) || line.starts_with('#') {
            break;
        }
        depth += line.matches(['{', '(', '[']).count() as isize;
        depth -= line.matches(['}', ')', ']']).count() as isize;
        length += line.len();
    }
    length
}
