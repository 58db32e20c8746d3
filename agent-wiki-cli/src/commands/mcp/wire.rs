//! Messages on standard input and output. The SDK's own transport drops a line that it cannot
//! parse, and the host then waits for ever. This one mends what it can and answers the rest.

use std::io::{self, BufRead};

use rmcp::RoleServer;
use rmcp::model::ErrorCode;
use rmcp::service::{RxJsonRpcMessage, TxJsonRpcMessage};
use rmcp::transport::Transport;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::error::{Error, Result};
use crate::print;

pub(super) struct Wire {
    lines: mpsc::Receiver<Vec<u8>>,
}

impl Wire {
    pub(super) fn open() -> Self {
        let (sender, lines) = mpsc::channel(1);
        std::thread::spawn(move || {
            let mut input = io::stdin().lock().split(b'\n').map_while(io::Result::ok);
            input.try_for_each(|line| sender.blocking_send(line))
        });
        Self { lines }
    }
}

impl Transport<RoleServer> for Wire {
    type Error = Error;

    fn send(
        &mut self,
        message: TxJsonRpcMessage<RoleServer>,
    ) -> impl Future<Output = Result<()>> + Send + 'static {
        std::future::ready(print::json(&message))
    }

    async fn receive(&mut self) -> Option<RxJsonRpcMessage<RoleServer>> {
        loop {
            match parse(&self.lines.recv().await?) {
                Ok(message) => return Some(message),
                Err(Some(complaint)) => print::json(&complaint).ok()?,
                Err(None) => {}
            }
        }
    }

    async fn close(&mut self) -> Result<()> {
        Ok(())
    }
}

/// The message, or else the error to send back. What is not a request gets none.
fn parse(line: &[u8]) -> std::result::Result<RxJsonRpcMessage<RoleServer>, Option<Value>> {
    let complaint = |id: &Value, code: ErrorCode, message: String| json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}});
    let line = String::from_utf8_lossy(line);
    let line = without_lone_surrogates(line.trim_start_matches('\u{feff}').trim());
    let mut message: Value = serde_json::from_str(&line).map_err(|error| {
        let text = format!("not JSON: {error}");
        (!line.is_empty()).then(|| complaint(&Value::Null, ErrorCode::PARSE_ERROR, text))
    })?;
    // Clients write `null` for what they leave out.
    if let Some(fields) = message.as_object_mut() {
        fields.retain(|name, value| name != "params" || !value.is_null());
    }
    if let Some(params) = message.get_mut("params").and_then(Value::as_object_mut) {
        params.retain(|_, value| !value.is_null());
    }
    Deserialize::deserialize(&message).map_err(|_| {
        let is_notification = message.get("method").is_some() && message.get("id").is_none();
        let is_answer = message.get("error").or(message.get("result")).is_some();
        let text = "not a valid request".to_owned();
        (!is_notification && !is_answer)
            .then(|| complaint(&message["id"], ErrorCode::INVALID_REQUEST, text))
    })
}

/// JavaScript writes half of a cut emoji as `\ud83d`, which serde_json refuses. It becomes U+FFFD.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::new(), json);
    while let Some(start) = rest.find('\\') {
        let (plain, escape) = rest.split_at(start);
        let (length, is_lone) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => (12, false),
            (Some(0xd800..=0xdfff), _) => (6, true),
            _ => (escape.ceil_char_boundary(2), false),
        };
        mended.extend([plain, if is_lone { "\u{fffd}" } else { &escape[..length] }]);
        rest = &escape[length..];
    }
    mended + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_half_a_surrogate_pair_is_replaced() {
        let whole = r"\ud83d\ude00 \\ud83d \u00e9 \é \";
        assert_eq!(without_lone_surrogates(whole), whole);
        assert_eq!(without_lone_surrogates(r"\ude00\ud83d\n\uD83D"), "\u{fffd}\u{fffd}\\n\u{fffd}");
    }
}
