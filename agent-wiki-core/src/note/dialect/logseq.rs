//! What Logseq writes into a page for itself, and how it names a page's file.

use crate::model::path::{file_name, folder, note_name};
use percent_encoding::percent_decode_str;

/// The beginnings of the block properties that Logseq keeps for its own use.
const OWN_PROPERTIES: &[&str] = &[
    "id::",
    "collapsed::",
    "heading::",
    "background-color::",
    "logseq.",
    "card-",
    "query-",
    "hl-",
    "ls-type::",
    "created-at::",
    "updated-at::",
    "template-including-parent::",
];
/// The macros that show something other than their words.
const WIDGETS: &[&str] = &["query", "renderer", "function", "video", "youtube", "tweet", "cards"];

/// Tells Logseq's bookkeeping from the author's lines.
#[derive(Default)]
pub(in crate::note) struct Bookkeeping {
    in_drawer: bool,
}

impl Bookkeeping {
    /// Whether a trimmed line is a drawer's, a task's dates, or a property of Logseq's own.
    pub(in crate::note) fn takes(&mut self, line: &str) -> bool {
        let is = |name: &str| line.eq_ignore_ascii_case(name);
        let starts = |starts: &[&str]| starts.iter().any(|start| line.starts_with(start));
        let in_drawer = std::mem::take(&mut self.in_drawer);
        match line.as_bytes().first() {
            Some(b':') if is(":END:") => true,
            Some(b':' | b'*' | b'-') if in_drawer || line.starts_with(':') => {
                self.in_drawer = is(":LOGBOOK:")
                    || is(":PROPERTIES:")
                    || (in_drawer && starts(&[":", "* State ", "- State "]));
                self.in_drawer
            }
            Some(b'C' | b'D' | b'S') => {
                let is_date = starts(&["CLOCK: [", "CLOSED: [", "DEADLINE: <", "SCHEDULED: <"]);
                self.in_drawer = in_drawer && is_date;
                is_date
            }
            Some(b'a'..=b'z') => {
                starts(OWN_PROPERTIES)
                    && line.split(' ').next().is_some_and(|it| it.ends_with("::"))
            }
            _ => false,
        }
    }
}

/// Obsidian's form of a block that is one macro or block reference. It is empty if that has no words.
pub(in crate::note) fn embed(line: &str) -> Option<String> {
    let is_reference = |text: &str| {
        let id = text.strip_prefix("((").and_then(|it| it.strip_suffix("))"));
        id.is_some_and(|id| {
            id.len() == 36 && id.bytes().all(|it| it == b'-' || it.is_ascii_hexdigit())
        })
    };
    if is_reference(line) {
        return Some(String::new());
    }
    match line.strip_prefix("{{")?.strip_suffix("}}")?.split_once(' ')? {
        ("embed", page) if page.starts_with("[[") => Some(format!("!{page}")),
        ("embed", block) if is_reference(block.trim()) => Some(String::new()),
        (name, rest) => (WIDGETS.contains(&name) && !rest.contains("}}")).then(String::new),
    }
}

/// The name of the page in `pages/a___b%3F.md`, which is `a/b?`. `None` if it is the file's name.
pub(crate) fn page_name(path: &str) -> Option<String> {
    let name = note_name(path);
    let is_encoded =
        file_name(folder(path)) == "pages" && (name.contains("___") || name.contains('%'));
    is_encoded.then(|| {
        let name = name.replace("___", "/");
        percent_decode_str(&name).decode_utf8_lossy().replace(char::is_control, " ")
    })
}
