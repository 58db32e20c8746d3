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
        let is_embed = matches!(tag, Tag::Image { .. });
        let internal = |form, destination: &str, decode: fn(&str) -> Box<str>| {
            let (target, fragment) = destination.split_once('#').unwrap_or((destination, ""));
            let fragment = (!fragment.trim().is_empty()).then(|| decode(fragment));
            Self { form, target: decode(target), fragment, is_embed, line }
        };
        let external = |url: String| Self {
            form: LinkForm::External,
            target: url.into(),
            fragment: None,
            is_embed,
            line,
        };
        match link_type {
            LinkType::WikiLink { .. } => {
                let is_shell_test = dest_url.starts_with(' ')
                    && dest_url.trim_start().starts_with(['-', '$', '"', '!']);
                let is_link = !dest_url.trim().is_empty()
                    && !dest_url.contains(['[', ']'])
                    && !written.contains('\n')
                    && !is_shell_test
                    && !after.starts_with("(http");
                let destination = dest_url.trim_end_matches('\\');
                is_link.then(|| internal(LinkForm::Wiki, destination, |it| it.trim().into()))
            }
            LinkType::Email => Some(external(format!("mailto:{dest_url}"))),
            _ if has_scheme(dest_url) => Some(external(dest_url.to_string())),
            // Logseq's `[shown]([[Page]])`.
            _ if dest_url.starts_with("[[") => {
                Some(internal(LinkForm::Wiki, dest_url.trim_matches(['[', ']']), |it| it.into()))
            }
            _ => Some(internal(LinkForm::Markdown, dest_url, |it| {
                nfc(percent_decode_str(it).decode_utf8_lossy().trim()).into()
            })),
        }
    }
}

fn has_scheme(destination: &str) -> bool {
    let is_scheme = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-".contains(&byte))
    };
    destination.starts_with("//")
        || destination.starts_with("www.")
        || destination.split_once(':').is_some_and(|(name, _)| is_scheme(name))
}
