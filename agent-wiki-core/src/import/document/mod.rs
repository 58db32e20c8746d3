//! Turns the documents under `raw/` into notes, whose lines are those of the file where it has any.

mod html;
mod json;
mod layout;
mod pages;
mod table;

use serde::{Deserialize, Serialize};

use crate::model::{Origin, path};
use crate::note::decode::decode;
use crate::note::{NOTE_SIZE_LIMIT, Note, Skip};
use crate::safety::SkipReason;

/// Pictures make up most of a PDF, so it may be larger than a note.
const PDF_SIZE_LIMIT: usize = 64 << 20;

/// The kinds of file, besides Markdown, that are read under `raw/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DocumentFormat {
    /// Read as a Markdown note is.
    Text,
    /// A web page.
    Html,
    /// Rows with commas, semicolons, tabs or bars between the cells.
    Table,
    /// One JSON value, or several in a row.
    Json,
    /// The one format that the core cannot read by itself.
    Pdf,
}

impl DocumentFormat {
    /// The format of the file at `path`, if it is a document.
    pub fn of(path: &str) -> Option<Self> {
        if path::origin(path) != Origin::Sourced {
            return None;
        }
        match path::extension(path)?.to_ascii_lowercase().as_str() {
            "txt" => Some(Self::Text),
            "html" | "htm" => Some(Self::Html),
            "csv" | "tsv" => Some(Self::Table),
            "json" => Some(Self::Json),
            "pdf" => Some(Self::Pdf),
            _ => None,
        }
    }

    /// The size in bytes past which a file is skipped.
    fn size_limit(self) -> usize {
        if self == Self::Pdf { PDF_SIZE_LIMIT } else { NOTE_SIZE_LIMIT }
    }
}

/// Why [`Note::read_document`] gives no note.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
#[non_exhaustive]
pub enum DocumentError {
    #[error(transparent)]
    #[serde(skip)]
    Note(#[from] Skip),
    #[error("larger than {0} MiB")]
    TooLarge(usize),
    #[error("holds more than 16 MiB of text")]
    TooMuchText,
    #[error("holds no text")]
    NoText,
    #[error("not valid JSON: {0}")]
    InvalidJson(String),
    #[error("damaged, or not a PDF")]
    BrokenPdf,
    #[error("encrypted PDF that needs a password")]
    EncryptedPdf,
    #[error("PDF with no text, such as a scan; run OCR on it first")]
    ScannedPdf,
    #[error("PDF that takes more than {0} seconds to read")]
    SlowPdf(u64),
    #[error("PDF that is damaged or needs more than 1 GiB of memory")]
    PdfReaderCrashed,
    #[error("the PDF reader did not start: {0}")]
    NoPdfReader(String),
}

impl From<DocumentError> for SkipReason {
    fn from(error: DocumentError) -> Self {
        match error {
            DocumentError::Note(skip) => skip.into(),
            // The file may be sound, so its page must not be removed (rule 11).
            DocumentError::NoPdfReader(_) => Self::Unreadable(error.to_string()),
            _ => Self::Unusable(error.to_string()),
        }
    }
}

impl Note {
    /// The size in bytes past which the note or document at `path` is skipped.
    pub fn size_limit(path: &str) -> u64 {
        DocumentFormat::of(path).map_or(NOTE_SIZE_LIMIT, DocumentFormat::size_limit) as u64
    }

    /// Reads a text, HTML, CSV, JSON or PDF file under `raw/`. Any other file is read as Markdown.
    ///
    /// The library has no PDF reader of its own. `pdf_pages` gives the text of each page of a PDF, or
    /// `None` for a page that it cannot read.
    pub fn read_document(
        path: &str,
        bytes: &[u8],
        pdf_pages: impl FnOnce(&[u8]) -> Result<Vec<Option<String>>, DocumentError>,
    ) -> Result<Self, DocumentError> {
        let format = DocumentFormat::of(path).unwrap_or(DocumentFormat::Text);
        if bytes.len() > format.size_limit() {
            return Err(DocumentError::TooLarge(format.size_limit() >> 20));
        }
        match format {
            DocumentFormat::Text => Ok(Note::read(path, bytes)?),
            DocumentFormat::Pdf => pages::read(path, &pdf_pages(bytes)?),
            DocumentFormat::Html => {
                convert(path, &html::in_declared_encoding(bytes), |text| Ok(html::lay_out(text)))
            }
            DocumentFormat::Table => convert(path, bytes, |text| Ok(table::lay_out(text))),
            DocumentFormat::Json => convert(path, bytes, json::lay_out),
        }
    }
}

fn convert(
    path: &str,
    bytes: &[u8],
    lay_out: impl FnOnce(&str) -> Result<layout::Layout, DocumentError>,
) -> Result<Note, DocumentError> {
    let decoded = decode(bytes).ok_or(Skip::Binary)?;
    let mut note = Note::read(path, lay_out(without_fence(&decoded.text))?.finish()?.as_bytes())?;
    note.warnings.extend(decoded.warning(&note.path));
    Ok(note)
}

/// What was saved from a chat may still stand in its code fence. The lines keep their numbers.
fn without_fence(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("\n```"));
    inside.and_then(|inside| Some(&inside[inside.find('\n')?..])).unwrap_or(text)
}
