//! A link as a note writes it. The project resolves it.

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
