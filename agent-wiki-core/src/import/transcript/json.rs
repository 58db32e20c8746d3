//! Lenient pieces of a record: the hosts change their formats, and most of a record is never used.

use std::borrow::Cow;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// A message holds a few blocks. The limit keeps a damaged one from filling the memory.
const MOST_BLOCKS: usize = 4096;

/// A field of any type, or a missing one. It is decoded only when asked for.
#[derive(Default, Clone, Copy, Deserialize)]
#[serde(transparent)]
pub(super) struct Field<'a>(#[serde(borrow)] Option<&'a RawValue>);

impl<'a> Field<'a> {
    /// The field's JSON as written; empty if it is missing or null.
    pub(super) fn raw(self) -> &'a str {
        self.0.map_or("", RawValue::get)
    }

    pub(super) fn is_present(self) -> bool {
        self.0.is_some()
    }

    pub(super) fn is_true(self) -> bool {
        self.raw() == "true"
    }

    /// A string that needs no decoding, such as a type or an id; empty if it is no string.
    pub(super) fn word(self) -> &'a str {
        self.raw().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or("")
    }

    /// The decoded string; empty if it is no string.
    pub(super) fn text(self) -> Cow<'a, str> {
        let word = self.word();
        if !word.contains('\\') {
            return Cow::Borrowed(word);
        }
        self.parse::<Content>().map(|content| content.text).unwrap_or_default()
    }

    /// A hash that stands for an id, since a long transcript has very many.
    pub(super) fn hash(self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.raw().hash(&mut hasher);
        hasher.finish()
    }

    pub(super) fn parse<T: Deserialize<'a>>(self) -> Option<T> {
        serde_json::from_str(self.raw()).ok()
    }
}

/// A question that the agent asks through a tool. Every host has the same shape for it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Question {
    pub(super) id: String,
    pub(super) question: String,
}

/// What a message holds: a string, or a list of blocks.
#[derive(Default)]
pub(super) struct Content<'a> {
    text: Cow<'a, str>,
    pub(super) blocks: Vec<Block<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub(super) struct Block<'a> {
    #[serde(rename = "type")]
    pub(super) kind: Field<'a>,
    text: Field<'a>,
    pub(super) id: Field<'a>,
    pub(super) name: Field<'a>,
    pub(super) input: Field<'a>,
    pub(super) tool_use_id: Field<'a>,
    pub(super) is_error: Field<'a>,
    /// The output, in the result of a tool.
    pub(super) content: Field<'a>,
}

impl Content<'_> {
    /// The string, or the text of each text block.
    pub(super) fn texts(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let is_text = |block: &&Block| {
            matches!(block.kind.word(), "text" | "Text" | "input_text" | "output_text")
        };
        let blocks = self.blocks.iter().filter(is_text).map(|block| block.text.text());
        std::iter::once(Cow::Borrowed(&*self.text)).chain(blocks).filter(|text| !text.is_empty())
    }

    pub(super) fn has_image(&self) -> bool {
        self.blocks.iter().any(|block| block.kind.word().ends_with("image"))
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Content<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Asked for bytes, serde_json takes a string or an array, and lets half an emoji pass.
        deserializer.deserialize_bytes(ContentVisitor)
    }
}

struct ContentVisitor;

impl<'de> Visitor<'de> for ContentVisitor {
    type Value = Content<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string or a list of blocks")
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<Self::Value, E> {
        Ok(Content { text: lossy(bytes), blocks: Vec::new() })
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        Ok(Content { text: Cow::Owned(lossy(bytes).into_owned()), blocks: Vec::new() })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut blocks = Vec::new();
        while let Some(block) = list.next_element()? {
            blocks.push(block);
            if blocks.len() == MOST_BLOCKS {
                while list.next_element::<IgnoredAny>()?.is_some() {}
                break;
            }
        }
        Ok(Content { text: Cow::Borrowed(""), blocks })
    }
}

/// Like `String::from_utf8_lossy`, which is several times slower on valid text.
pub(super) fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// At most `limit` bytes of `text`. It never ends inside a run of printable ASCII, because half
/// a key would no longer be recognised and redacted.
pub(super) fn head(text: &str, limit: usize) -> &str {
    if text.len() <= limit {
        return text;
    }
    let start = &text[..text.floor_char_boundary(limit)];
    match start.trim_end_matches(|letter: char| letter.is_ascii_graphic()).trim_end() {
        "" => start,
        words => words,
    }
}
