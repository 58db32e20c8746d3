//! All that reaches standard output and standard error. Control characters do not (rule 13).

mod progress;

use std::borrow::Cow;
use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::error::{Error, Result};

pub(crate) use progress::Progress;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const GREEN: Style = AnsiColor::Green.on_default();
pub(crate) const YELLOW: Style = AnsiColor::Yellow.on_default();
pub(crate) const RED: Style = AnsiColor::Red.on_default();
pub(crate) const CYAN: Style = AnsiColor::Cyan.on_default();

/// Whether a terminal would act on this character, or reorder the text around it.
fn is_unsafe(c: char) -> bool {
    (c.is_control() && c != '\n' && c != '\t')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether `text` may hold such a character, judged quickly by the bytes that they start with.
fn may_be_unsafe(text: &str) -> bool {
    let suspect = |byte: u8| matches!(byte, 0..=8 | 11..=31 | 0x7f | 0xc2 | 0xe2);
    text.bytes().any(suspect) && text.contains(is_unsafe)
}

/// The text without control characters. Line feeds and tabs stay, and it never grows.
pub(crate) fn clean(text: &str) -> Cow<'_, str> {
    if may_be_unsafe(text) { text.replace(is_unsafe, "").into() } else { text.into() }
}

/// Cleaned text in a style, for [`styled`].
pub(crate) fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", clean(text))
}

/// `1 note`, `2 notes`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Writes text to standard output, cleaned. It adds no line end.
pub(crate) fn out(text: &str) -> Result<()> {
    write_out(io::stdout().lock(), &clean(text))
}

/// Writes text whose foreign parts have been through [`clean`] or [`paint`]. Colours reach only
/// a terminal that wants them.
pub(crate) fn styled(text: &str) -> Result<()> {
    if anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never {
        out(&anstream::adapter::strip_str(text).to_string())
    } else {
        write_out(anstream::stdout().lock(), text)
    }
}

/// Writes one JSON value to standard output, on one line.
pub(crate) fn json(value: &impl Serialize) -> Result<()> {
    let mut text = serde_json::to_string(value)
        .map_err(|error| Error::failed(format!("cannot write JSON: {error}")))?;
    // JSON itself escapes only the first 32 control characters.
    if may_be_unsafe(&text) {
        text = text.chars().fold(String::new(), |mut escaped, c| {
            let _ = if is_unsafe(c) {
                write!(escaped, "\\u{:04x}", u32::from(c))
            } else {
                escaped.write_char(c)
            };
            escaped
        });
    }
    text.push('\n');
    write_out(io::stdout().lock(), &text)
}

fn write_out(mut stream: impl Write, text: &str) -> Result<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        // The reader has seen enough, as `head` has.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::io("write to", "standard output", &error))
        }
        _ => Ok(()),
    }
}

/// Writes one line to standard error.
pub(crate) fn note(message: impl Display) {
    write_err(&clean(&message.to_string()));
}

/// Writes `warning: <message>` to standard error.
pub(crate) fn warning(message: impl Display) {
    write_err(&format!("{} {}", paint(YELLOW.bold(), "warning:"), clean(&message.to_string())));
}

/// Writes an error and its hint to standard error.
pub(crate) fn error(error: &Error) {
    write_err(&format!("{} {}", paint(RED.bold(), "error:"), clean(&error.message)));
    if let Some(advice) = &error.hint {
        hint(advice);
    }
}

/// Writes `hint: <advice>` to standard error.
pub(crate) fn hint(advice: &str) {
    let advice = clean(advice).replace('\n', "\n      ");
    write_err(&format!("{} {advice}", paint(CYAN.bold(), "hint:")));
}

/// Writes an error to standard output, as the JSON object that `--json` promises.
pub(crate) fn json_error(Error { message, hint, .. }: &Error) {
    // A failure to report a failure has nowhere to go.
    let _ = json(&serde_json::json!({ "error": { "message": message, "hint": hint } }));
}

fn write_err(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}
