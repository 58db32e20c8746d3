//! Reads the documents under `raw/`, handing each PDF to a child process.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use agent_wiki_core::{DocumentError, Note};

use crate::error::cause;

/// How long one PDF may take.
pub(crate) const PDF_TIME_LIMIT: Duration = Duration::from_secs(10);

/// What `convert-pdf` prints: the text of each page that could be read.
pub(crate) type PdfReply = Result<Vec<Option<String>>, DocumentError>;

/// What becomes of the files under `raw/` that are not Markdown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Documents {
    Convert,
    /// They are not opened, and count only as link targets.
    Leave,
}

pub(crate) fn pdf_pages(pdf: &[u8]) -> PdfReply {
    if !cfg!(feature = "pdf") {
        let cause = "this agent-wiki was built without the `pdf` feature";
        return Err(DocumentError::NoPdfReader(cause.to_owned()));
    }
    let mut reader = Command::new(env::current_exe().map_err(no_reader)?);
    shield_from_ctrl_c(&mut reader);
    ask(reader.arg("convert-pdf"), pdf, PDF_TIME_LIMIT)
}

/// `compile --watch` finishes its run on Ctrl-C, and would take a killed reader for a bad PDF.
fn shield_from_ctrl_c(reader: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(reader, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(reader, CREATE_NEW_PROCESS_GROUP);
    }
}

fn ask(reader: &mut Command, pdf: &[u8], time_limit: Duration) -> PdfReply {
    // JSON's escapes make the reply longer than the text.
    const REPLY_LIMIT: usize = 2 * Note::SIZE_LIMIT;
    let reader = reader.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = reader.spawn().map_err(no_reader)?;
    let pipes = child.stdin.take().zip(child.stdout.take());
    let (sender, receiver) = mpsc::channel();
    let reply = thread::scope(|scope| {
        scope.spawn(move || {
            let (mut input, output) = pipes?;
            input.write_all(pdf).ok()?;
            drop(input);
            let mut reply = Vec::new();
            output.take(REPLY_LIMIT as u64).read_to_end(&mut reply).ok()?;
            sender.send(reply).ok()
        });
        let reply = receiver.recv_timeout(time_limit);
        // This also frees the thread, by closing the other ends of its pipes.
        child.kill().and_then(|()| child.wait()).ok();
        reply
    });
    match reply {
        Err(mpsc::RecvTimeoutError::Timeout) => Err(DocumentError::SlowPdf(time_limit.as_secs())),
        Ok(reply) if reply.len() == REPLY_LIMIT => Err(DocumentError::TooMuchText),
        reply => serde_json::from_slice(&reply.unwrap_or_default())
            .unwrap_or(Err(DocumentError::PdfReaderCrashed)),
    }
}

fn no_reader(error: std::io::Error) -> DocumentError {
    DocumentError::NoPdfReader(cause(&error))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn reply_of(script: &str, time_limit: Duration) -> PdfReply {
        // More than a pipe holds, so that a child that does not read blocks the writer.
        ask(Command::new("sh").args(["-c", script]), &vec![0; 1 << 20], time_limit)
    }

    #[test]
    fn a_reader_that_hangs_is_stopped() {
        let reply = reply_of("exec sleep 600", Duration::from_secs(1));
        assert_eq!(reply, Err(DocumentError::SlowPdf(1)));
    }

    #[test]
    fn a_reader_that_dies_or_never_stops_talking_costs_only_its_file() {
        let patient = Duration::from_secs(600);
        assert_eq!(reply_of("exit 1", patient), Err(DocumentError::PdfReaderCrashed));
        assert_eq!(reply_of("cat >/dev/null; exec yes", patient), Err(DocumentError::TooMuchText));
    }
}
