//! Where something stands.

use super::{BlockId, NoteId};
use serde::ser::{Serialize, SerializeStruct, Serializer};
use std::sync::Arc;

/// The lines of a note on which something stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub(crate) path: Arc<str>,
    pub(crate) line: u32,
    pub(crate) end_line: u32,
    pub(crate) note: NoteId,
    /// The block on which it starts.
    pub(crate) block: BlockId,
}

impl Place {
    /// The note, relative to the source, with `/`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The first line, 1-based.
    pub fn line(&self) -> usize {
        self.line as usize
    }

    /// The last line, inclusive.
    pub fn end_line(&self) -> usize {
        self.end_line as usize
    }
}

impl Serialize for Place {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Place", 3)?;
        object.serialize_field("path", self.path())?;
        object.serialize_field("line", &self.line)?;
        object.serialize_field("end_line", &self.end_line)?;
        object.end()
    }
}
