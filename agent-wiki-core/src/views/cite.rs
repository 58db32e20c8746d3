//! Quotes and cites notes from one page of the wiki.

use crate::links::Target;
use crate::links::fragments::without_ignored_marks;
use crate::markdown::{
    Destination, encode_path, encode_url, escape, escape_linked, link_to_heading, link_to_source,
    source_url,
};
use crate::model::{Entry, Inline, NoteId, Place, Standing, Validity, path};
use crate::note::{BOLD_HEADING, Block, BlockKind, Link, LinkForm};
use crate::project::Project;
use crate::text::head;
use crate::text::sentences::shorten;

/// Longer titles and headings are shortened in a citation.
const LONGEST_LABEL: usize = 60;

/// A page that is being written. Its links are relative to `path`, which is relative to the wiki.
#[derive(Clone, Copy)]
pub(crate) struct PageContext<'a> {
    pub(crate) project: &'a Project,
    pub(crate) path: &'a str,
}

impl<'a> PageContext<'a> {
    /// Text of a note as one escaped line, whose links still lead where they did.
    pub(crate) fn quote(self, note: NoteId, text: Inline<'_>) -> String {
        escape_linked(text, &|link| self.destination(note, link as usize))
    }

    /// `[Title](../Note.md)`
    pub(crate) fn cite_note(self, note: NoteId) -> String {
        self.cite(note, None)
    }

    /// [`Self::cite_note`], and why the note is not current, if it is not.
    pub(crate) fn cite_with_caveat(self, note: NoteId) -> String {
        let caveat = self.note_caveat(note).map(|it| format!(" · *{it}*"));
        self.cite_note(note) + &caveat.unwrap_or_default()
    }

    /// [`Self::caveat`] for a whole note.
    pub(crate) fn note_caveat(self, note: NoteId) -> Option<String> {
        let validity = self.project.note_validity(note);
        let date = validity.date.or(self.project.profile(note).last_date);
        self.caveat(&Validity { date, ..validity.clone() })
    }

    /// `[Title › Heading](../Note.md#Heading)`
    pub(crate) fn cite(self, note: NoteId, heading: Option<Block<'_>>) -> String {
        let note = &self.project.notes[note];
        let title = label(note.title());
        let heading = heading.filter(|it| Some(it.id()) != note.title_block);
        match heading.map(|it| (it, label(it.text()))) {
            Some((heading, words)) if !words.is_empty() && words != title => link_to_heading(
                &format!("{title} › {words}"),
                self.path,
                note.path(),
                &fragment(heading),
            ),
            _ => link_to_source(&title, self.path, note.path()),
        }
    }

    /// Such as `Historical (2026-03-02): its plan is finished`, with a link to what tells so.
    pub(crate) fn caveat(self, validity: &Validity) -> Option<String> {
        let reason = escape(validity.reason()?);
        let standing =
            if validity.standing == Standing::Retired { "Retired" } else { "Historical" };
        let date = validity.date.map(|date| format!(" ({date})")).unwrap_or_default();
        let by = validity.by.as_ref().map(|by| format!(", see {}", self.cite_place(by)));
        Some(format!("{standing}{date}: {reason}{}", by.unwrap_or_default()))
    }

    /// The note, and the nearest heading above the place that is not itself an entry.
    pub(crate) fn cite_place(self, place: &Place) -> String {
        let entries = self.project.entries_of(place.note);
        let is_entry =
            |it: &Block<'_>| entries.binary_search_by_key(&it.line(), |e| e.place.line).is_ok();
        self.cite(
            place.note,
            self.block(place).ancestors().find(|it| it.is_heading() && !is_entry(it)),
        )
    }

    /// An entry that is a whole note already says its title, so it is cited by number or name.
    pub(crate) fn cite_entry(self, entry: &Entry) -> String {
        let note = &self.project.notes[entry.place.note];
        if Some(entry.place.block) != note.title_block {
            return self.cite_place(&entry.place);
        }
        let name = entry.label.as_deref().or(serial_number(note.name())).unwrap_or(note.name());
        link_to_source(&label(name), self.path, note.path())
    }

    /// The shortest reference to an entry: its number, else its place.
    pub(crate) fn refer_to(self, entry: &Entry) -> String {
        match &entry.label {
            Some(label) => link_to_source(label, self.path, entry.path()),
            None => self.cite_entry(entry),
        }
    }

    pub(crate) fn block(self, place: &Place) -> Block<'a> {
        self.project.notes[place.note].block(place.block)
    }

    fn destination(self, note: NoteId, index: usize) -> Option<Destination> {
        let link = self.project.notes[note].links.get(index)?;
        let fragment = |encode: fn(&str) -> String| {
            link.fragment.as_deref().map_or(String::new(), |it| format!("#{}", encode(it)))
        };
        let url = match self.project.links().target(note, index) {
            Target::Withheld => return None,
            Target::External => {
                return is_harmless(link).then(|| Destination::Url(encode_url(&link.target)));
            }
            target => match self.project.path_of(target) {
                Some(file) => source_url(self.path, file),
                None if link.form == LinkForm::Wiki && !link.target.starts_with('.') => {
                    return Some(Destination::Wiki(format!(
                        "{}{}",
                        link.target,
                        fragment(str::to_owned)
                    )));
                }
                None if link.target.starts_with('/') => encode_path(&link.target),
                None => {
                    source_url(self.path, &beside(self.project.notes[note].path(), &link.target))
                }
            },
        };
        Some(Destination::Url(url + &fragment(encode_path)))
    }
}

/// The headings by which a link reaches this one. They are spelt for Obsidian, which ignores case.
/// GitHub wants a lower-case slug, so it follows those of one word, and else opens the note's top.
fn fragment(heading: Block<'_>) -> Vec<String> {
    /// In a note of more blocks, a heading is taken to be repeated without a look.
    const MOST_COMPARED: usize = 2000;
    let note = heading.note();
    let is_real =
        |it: &Block<'_>| matches!(it.kind(), BlockKind::Heading { level } if level < BOLD_HEADING);
    let is_repeated = |it: &Block<'_>| {
        let mut earlier = note.blocks().take(it.id() as usize);
        it.id() as usize > MOST_COMPARED
            || earlier.any(|other| other.is_heading() && other.text() == it.text())
    };
    let mut parts = Vec::new();
    for above in [heading].into_iter().chain(heading.ancestors()).filter(is_real) {
        if Some(above.id()) == note.title_block {
            break;
        }
        let words = without_ignored_marks(above.text());
        parts.insert(0, if words.contains(' ') { words } else { words.to_lowercase() });
        if !is_repeated(&above) {
            break;
        }
    }
    parts.retain(|it| !it.is_empty());
    parts
}

fn label(text: &str) -> String {
    let plain = text.replace('`', "");
    let plain = plain.trim_end_matches([':', '：', ' ']);
    match shorten(Inline::plain(plain), LONGEST_LABEL).as_str() {
        "" => head(plain, LONGEST_LABEL).to_owned(),
        short => short.to_owned(),
    }
}

/// The `0015` of `0015-dns`.
fn serial_number(name: &str) -> Option<&str> {
    let number = name.split(['-', '_', ' ']).next()?;
    (number.starts_with('0') && number.bytes().all(|byte| byte.is_ascii_digit())).then_some(number)
}

fn is_harmless(link: &Link) -> bool {
    let scheme = link.target.split(':').next().unwrap_or("");
    !["javascript", "vbscript", "data"].iter().any(|it| it.eq_ignore_ascii_case(scheme))
}

/// The path that `target` means in the folder of `note`. It may lead out of the source.
fn beside(note: &str, target: &str) -> String {
    let mut parts: Vec<&str> = path::folder(note).split_terminator('/').collect();
    for part in target.split('/') {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
