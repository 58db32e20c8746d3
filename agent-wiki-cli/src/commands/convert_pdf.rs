//! `agent-wiki convert-pdf`: the child that reads one PDF, so that a bad one stops nothing else.

use std::io::{self, Read};
use std::panic::{self, AssertUnwindSafe};
use std::{process, thread};

use agent_wiki_core::{DocumentError, Note};
use pdf_extract::{Document, PlainTextOutput, output_doc_page};

use crate::error::{Error, Outcome, Result};
use crate::print;
use crate::read::documents::{PDF_TIME_LIMIT, PdfReply};

/// Read a PDF on standard input and print its pages, for agent-wiki's own use
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: &Args) -> Result<Outcome> {
    limit_memory();
    // The parent stops this process sooner, unless the parent itself was killed.
    thread::spawn(|| {
        thread::sleep(2 * PDF_TIME_LIMIT);
        process::exit(1);
    });
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).map_err(|it| Error::io("read", "standard input", &it))?;
    let reply = panic::catch_unwind(|| pages(&bytes)).unwrap_or(Err(DocumentError::BrokenPdf));
    print::json(&reply).map(|()| Outcome::Done)
}

fn pages(bytes: &[u8]) -> PdfReply {
    let document = Document::load_mem(bytes).map_err(|error| match error {
        pdf_extract::Error::Decryption(_) => DocumentError::EncryptedPdf,
        _ => DocumentError::BrokenPdf,
    })?;
    // Loading has already decrypted a file that opens without a password.
    if document.is_encrypted() {
        return Err(DocumentError::EncryptedPdf);
    }
    let mut size = 0;
    let texts = document.get_pages().into_keys().map(|number| {
        let text = page(&document, number);
        size += text.as_ref().map_or(0, String::len);
        if size > Note::SIZE_LIMIT { Err(DocumentError::TooMuchText) } else { Ok(text) }
    });
    texts.collect()
}

/// `None` for a page that cannot be read. The library panics on fonts that it does not know.
fn page(document: &Document, number: u32) -> Option<String> {
    let mut text = String::new();
    let read = || output_doc_page(document, &mut PlainTextOutput::new(&mut text), number);
    panic::catch_unwind(AssertUnwindSafe(read)).ok()?.ok()?;
    Some(text)
}

/// A few kilobytes of PDF can unpack to gigabytes.
#[cfg(unix)]
fn limit_memory() {
    use rustix::process::{Resource, Rlimit, setrlimit};

    const MEMORY_LIMIT: u64 = 1 << 30;
    // A core dump would be a file written without `--yes`.
    for (resource, limit) in [(Resource::Data, MEMORY_LIMIT), (Resource::Core, 0)] {
        // This fails where a lower limit is already in force.
        setrlimit(resource, Rlimit { current: Some(limit), maximum: Some(limit) }).ok();
    }
}

#[cfg(not(unix))]
fn limit_memory() {}
