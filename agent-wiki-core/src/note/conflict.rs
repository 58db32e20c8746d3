//! Leaves out what a merge left in dispute. Neither side is what the note says until its author
//! has chosen.

use super::fence::{Fences, Opening};
use super::line::{Line, lines_from};
use memchr::memmem::Finder;
use std::sync::LazyLock;

const OPENING: &str = "<<<<<<<";
const CLOSING: &str = ">>>>>>>";

/// A note without its conflicts. Every line keeps its number.
pub(super) struct Settled {
    pub(super) text: String,
    /// The line of the first conflict.
    pub(super) line: u32,
}

/// `None` for a note without a conflict. One that is shown in fenced code is an example.
pub(super) fn leave_out(source: &str) -> Option<Settled> {
    static MARKS: LazyLock<[Finder<'_>; 2]> = LazyLock::new(|| [OPENING, CLOSING].map(Finder::new));
    MARKS.iter().find_map(|mark| mark.find(source.as_bytes()))?;

    let last_closing = lines_from(source, 0).filter(closes).last().map_or(0, |line| line.next);
    let (mut text, mut first) = (String::with_capacity(source.len()), None);
    let (mut fences, mut code_end, mut side) = (Fences::new(source), 0, Side::Agreed);
    for (line, number) in lines_from(source, 0).zip(1..) {
        let is_kept = match side {
            Side::Agreed if line.next <= code_end => true,
            Side::Agreed if is_mark(&line, OPENING) || closes(&line) => {
                first.get_or_insert(number);
                // A mark without its partner was overlooked when the conflict was resolved.
                if is_mark(&line, OPENING) && line.next < last_closing {
                    side = Side::Ours;
                }
                false
            }
            Side::Agreed => {
                code_end = Opening::of(&line).and_then(|it| fences.end(it, line.next)).unwrap_or(0);
                true
            }
            _ if closes(&line) => {
                side = Side::Agreed;
                false
            }
            _ if is_mark(&line, "=======") || is_mark(&line, "|||||||") => {
                side = Side::Theirs;
                false
            }
            // Without its heading, the text below a conflict would join the section above it.
            Side::Ours => line.whole.starts_with("##"),
            Side::Theirs => false,
        };
        text.extend([if is_kept { line.whole } else { "" }, "\n"]);
    }
    Some(Settled { text, line: first? })
}

#[derive(Clone, Copy)]
enum Side {
    Agreed,
    Ours,
    Theirs,
}

fn is_mark(line: &Line<'_>, mark: &str) -> bool {
    let label = line.whole.trim_ascii_start().strip_prefix(mark);
    // A banner such as `>>>>>>> Title <<<<<<<` is none.
    label.is_some_and(|it| it.is_empty() || (it.starts_with(' ') && !it.contains(['<', '>'])))
}

/// A formatter that ran on the unresolved file spells the last line as seven quote marks.
fn closes(line: &Line<'_>) -> bool {
    is_mark(line, CLOSING) || is_mark(line, "> > > > > > >")
}
