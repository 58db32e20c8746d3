//! A link as a note writes it. The project resolves it.

use crate::text::fold::nfc;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{LinkType, Tag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LinkForm {
    /// `[[Note]]`
    Wiki,
    /// `[shown](Note.md)`
    Markdown,
    /// A destination with a URL scheme.
    External,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub(crate) form: LinkForm,
    /// Trimmed, and percent-decoded in a Markdown link. Empty for the linking note itself.
    /// For an external link, the whole URL as written.
    pub(crate) target: Box<str>,
    /// What follows the first `#`: a heading, `Heading#Subheading` or `^id`.
    pub(crate) fragment: Option<Box<str>>,
    /// For a wikilink, where a `[target]: path` line of its note says that it leads, as in Foam.
    pub(crate) definition: Option<Box<Link>>,
    /// Written with a leading `!`.
    pub(crate) is_embed: bool,
    pub(crate) line: u32,
}

impl Link {
    /// `None` where the brackets are no link: `[[ -f x ]]`, `[[1,2],[3,4]]`, `[[1]](url)`.
    /// `written` is the link as it stands in the text, and `after` what follows it.
    pub(super) fn new(tag: &Tag<'_>, written: &str, after: &str, line: u32) -> Option<Self> {
        let (Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. }) = tag
        else {
            return None;
        };
        let link = match link_type {
            LinkType::WikiLink { .. } => {
                let is_shell_test = dest_url.starts_with(' ')
                    && dest_url.trim_start().starts_with(['-', '$', '"', '!']);
                let is_link = !dest_url.trim().is_empty()
                    && memchr::memchr2(b'[', b']', dest_url.as_bytes()).is_none()
                    && !written.contains('\n')
                    && !is_shell_test
                    && !after.starts_with("(http");
                is_link.then(|| Self::wiki(dest_url.trim_end_matches('\\')))?
            }
            LinkType::Email => Self::to(&format!("mailto:{dest_url}")),
            _ => Self::to(dest_url),
        };
        Some(Self { is_embed: matches!(tag, Tag::Image { .. }), line, ..link })
    }

    /// What the destination of a Markdown link or definition stands for.
    pub(super) fn to(destination: &str) -> Self {
        if has_scheme(destination) {
            Self::plain(LinkForm::External, destination.into(), None)
        } else if destination.starts_with("[[") {
            // Logseq's `[shown]([[Page]])`.
            Self::wiki(destination.trim_matches(['[', ']']))
        } else {
            Self::internal(LinkForm::Markdown, destination, |it| {
                nfc(percent_decode_str(it).decode_utf8_lossy().trim()).into()
            })
        }
    }

    fn wiki(destination: &str) -> Self {
        Self::internal(LinkForm::Wiki, destination, |it| it.trim().into())
    }

    fn internal(form: LinkForm, destination: &str, decode: fn(&str) -> Box<str>) -> Self {
        let (target, fragment) = split_at_byte(destination, b'#');
        Self::plain(form, decode(target), (!fragment.trim().is_empty()).then(|| decode(fragment)))
    }

    fn plain(form: LinkForm, target: Box<str>, fragment: Option<Box<str>>) -> Self {
        Self { form, target, fragment, definition: None, is_embed: false, line: 0 }
    }
}

/// What stands before and after the first `byte`, which is ASCII. Without one, all is before it.
pub(super) fn split_at_byte(text: &str, byte: u8) -> (&str, &str) {
    memchr::memchr(byte, text.as_bytes()).map_or((text, ""), |at| (&text[..at], &text[at + 1..]))
}

fn has_scheme(destination: &str) -> bool {
    let is_in_scheme = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-');
    let is_scheme = destination.starts_with(|c: char| c.is_ascii_alphabetic())
        && destination.bytes().find(|byte| !is_in_scheme(byte)) == Some(b':');
    is_scheme || destination.starts_with("//") || destination.starts_with("www.")
}
