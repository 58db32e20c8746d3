//! The first line of an inbox note. It shows whether the note was edited, and how much it holds.
//!
//! `<!-- FILED BY agent-wiki v1 start=9f2c41d7 events=58 hash=5c1e09ab (a remark) -->`

use std::fmt::Write;

const OPENING: &str = "<!-- FILED BY agent-wiki ";
const VERSION: &str = "v1";
const REMARK: &str = "(It cannot be rebuilt, and is never overwritten once edited.)";

/// How much of a transcript a note was written from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    /// A hash of the first prompt's time, which tells a whole transcript from the tail of one.
    pub(crate) start: String,
    /// The number of prompts, replies and edits.
    pub(crate) events: u64,
}

/// A file in the inbox, as its marker describes it.
pub(crate) enum Marked<'a> {
    /// Exactly as it was filed, but for line ends and the `properties` that stand above it.
    Intact { properties: &'a str, extent: Option<Extent>, body: String },
    /// Changed since it was filed, or never filed by us.
    Edited,
    /// Filed by a later release.
    UnknownVersion,
}

/// The whole note: the marker line, then `body`.
pub(crate) fn stamp(extent: Option<&Extent>, body: &str) -> String {
    let mut fields = VERSION.to_owned();
    if let Some(Extent { start, events }) = extent {
        let _ = write!(fields, " start={start} events={events}");
    }
    format!("{OPENING}{fields} hash={} {REMARK} -->\n{body}", digest(&fields, body))
}

pub(crate) fn read(bytes: &[u8]) -> Marked<'_> {
    let Some((properties, fields, body)) = str::from_utf8(bytes).ok().and_then(split) else {
        return Marked::Edited;
    };
    if fields.split(' ').next() != Some(VERSION) {
        return Marked::UnknownVersion;
    }
    let body = body.replace("\r\n", "\n");
    match fields.rsplit_once(" hash=") {
        Some((fields, rest)) if rest.starts_with(&digest(fields, &body)) => {
            Marked::Intact { properties, extent: extent(fields), body }
        }
        _ => Marked::Edited,
    }
}

/// The properties above the marker, the marker's fields, and the body.
fn split(text: &str) -> Option<(&str, &str, &str)> {
    let (above, rest) = text.trim_start_matches('\u{feff}').split_once(OPENING)?;
    let (line, body) = rest.split_once('\n')?;
    let is_properties = above.starts_with("---") && above.trim_end().ends_with("\n---");
    (above.is_empty() || is_properties).then_some((
        above,
        line.trim_end().strip_suffix(" -->")?,
        body,
    ))
}

fn extent(fields: &str) -> Option<Extent> {
    let field = |name| fields.split(' ').find_map(|field| field.strip_prefix(name));
    Some(Extent { start: field("start=")?.to_owned(), events: field("events=")?.parse().ok()? })
}

/// Editors add and remove the last line end without being asked, so it does not count.
fn digest(fields: &str, body: &str) -> String {
    short_hash(&format!("{fields}\n{}", body.trim_end_matches('\n')), 8)
}

pub(crate) fn short_hash(text: &str, digits: usize) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..digits].to_owned()
}
