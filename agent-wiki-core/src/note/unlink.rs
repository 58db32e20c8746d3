//! Removes links from a note, so that nothing names what they lead to.

use super::{Link, Note, outline, read};
use crate::model::path::note_name;
use crate::text::fold::fold_case;

const PLACEHOLDER: &str = "(private)";

impl Note {
    /// `indexes` are of its links, in order. The note is parsed again without them.
    pub(crate) fn unlink(&mut self, indexes: &[usize]) {
        let mut doomed = indexes.iter().map(|&index| &self.links[index]).peekable();
        let mut source = String::with_capacity(self.source.len());
        for (line, number) in self.source.split_inclusive('\n').zip(1..) {
            let here: Vec<_> =
                std::iter::from_fn(|| doomed.next_if(|it| it.line <= number)).collect();
            // Indented, the line would parse as code.
            let words = line.trim_start();
            source += &line[..line.len() - words.len()];
            source += &if here.is_empty() { words.into() } else { without(words, &here) };
        }
        let parsed = read::parse(&self.path, source);
        (self.title, self.title_block) = (parsed.title, parsed.title_block);
        (self.source, self.properties) = (parsed.source, parsed.properties);
        (self.links, self.outline) = (parsed.links, parsed.outline);
    }
}

fn without(line: &str, doomed: &[&Link]) -> String {
    let targets: std::collections::BTreeSet<_> = doomed.iter().map(|link| &link.target).collect();
    let (mut out, mut copied) = (String::new(), 0);
    for (link, range) in outline::links_in(line, 0) {
        if range.start >= copied && targets.contains(&link.target) {
            out.extend([&line[copied..range.start], shown(&line[range.clone()], &link)]);
            copied = range.end;
        }
    }
    out + &line[copied..]
}

/// The author's own words for the link stay, unless they are the name.
fn shown<'a>(written: &'a str, link: &Link) -> &'a str {
    let inside = written.trim_start_matches(['!', '[']);
    let words = match inside.split_once("](") {
        Some((label, _)) => label,
        None => inside.trim_end_matches(']').split_once('|').map_or("", |(_, alias)| alias),
    };
    let is_name = fold_case(words).contains(&fold_case(note_name(&link.target)));
    if words.trim().is_empty() || is_name || link.is_embed { PLACEHOLDER } else { words }
}
