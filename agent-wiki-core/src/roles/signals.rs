//! The signals of a whole note, which tell its role and whether it is about an earlier state.

use super::CASES;
use crate::model::{Style, path};
use crate::note::{Block, BlockKind, Note};
use crate::text::dates::first_date;
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary};
use crate::weights::{Scale, Signal, roughly, share, signals};
use rustc_hash::{FxBuildHasher, FxHashSet};

const NAME: Signal = Signal::new("name", "its name has");
const FOLDER: Signal = Signal::new("folder", "a folder's name has");
const TITLE: Signal = Signal::new("title", "its title has");
const HEADING: Signal = Signal::new("heading", "a heading has");
const PROPERTY: Signal = Signal::new("property", "its properties have");
const TEXT: Signal = Signal::new("text", "its first lines have");

/// The properties by which Cursor and Copilot say when a file of rules applies.
const RULE_KEYS: [&str; 3] = ["alwaysapply", "applyto", "globs"];
/// In bytes: how much of the headings, and of the text, is read.
const SAMPLE: usize = 600;

signals! { fn weigh(it: &Sketch<'_>);
    /// any note
    "always" = "" in "Tides." => true;
    /// how deep its folder lies
    "depth" = "1" in "@a/b.md\nTides." => roughly(it.note.path().matches('/').count());
    /// its length in hundreds of letters
    "length" = "1" in "The tide comes in twice a day, and twice a day it goes out again, as it has done since the harbour was built." => roughly(it.note.all_text().len() / 100);
    /// it is a folder's README
    "folder-readme" in "@a/README.md\nTides." => it.named.has(Class::FRONT_PAGE) && it.note.path().contains('/');
    /// its name holds a date
    "dated-name" in "@2026-06-15.md\nTides." => first_date(it.note.path()).is_some();
    /// its name is little but a number
    "name-is-a-number" in "@16.md\nTides." => it.name.chars().filter(|c| c.is_alphabetic()).count() < 4;
    /// its name or folder opens with a number
    "numbered" in "@0007-files.md\nTides." => [it.name, path::file_name(path::folder(it.note.path()))].iter().any(|it| it.starts_with(char::is_numeric));
    /// the words in its name
    "name-words" = "2-3" in "@tide-tables.md\nTides." => roughly(it.name.split(' ').count());
    /// it addresses agents
    "for-agents" in "@CLAUDE.md\nTides." => it.is_for_agents;
    /// its tasks
    "tasks" = "1" in "- [ ] Paint" => roughly(it.count(|block| task(block).is_some()));
    /// its tasks that are ticked
    "ticked" = "all" in "- [x] Paint" => share(it.count(|block| task(block).is_some_and(|mark| mark != ' ')), it.count(|block| task(block).is_some()));
    /// its blocks that are code
    "code" = "all" in "```\nls\n```" => it.share_of_blocks(|block| block.kind() == BlockKind::Fence);
    /// its shell commands
    "commands" = "1" in "```sh\nls\n```" => roughly(it.count(|block| ["sh", "bash", "shell", "console"].contains(&block.label())));
    /// its blocks that are bullets
    "bullets" = "all" in "- Tides" => it.share_of_blocks(|block| block.is_item());
    /// its blocks that are little but links
    "links" = "all" in "[[Tides]]" => it.share_of_blocks(is_links);
    /// its blocks that are questions
    "questions" = "all" in "Tides?" => it.share_of_blocks(|block| block.text().ends_with('?'));
    /// its check marks
    "check-marks" = "1" in "✅ Tides" => roughly(memchr::memmem::find_iter(it.note.all_text().as_bytes(), "✅").count());
    /// its headings that a plan or a report has
    "plan-headings" = "all" in "## Phase 1" => it.share_of_headings(Class::REPORT | Class::STARTING_POINT | Class::NEXT);
    /// its dated headings
    "dated-headings" = "1" in "## 2026-06-15" => roughly(it.count(|block| block.is_heading() && first_date(block.text()).is_some()));
    /// its headings that name a release
    "release-headings" = "1" in "## v1.2.0" => roughly(it.count(|block| block.is_heading() && block.text().split(' ').any(is_version)));
    /// its placeholders
    "placeholders" = "1" in "{{title}}" => roughly(it.placeholders);
    /// it has a keyword heading or a label for entries
    "declares-entries" in "## Decisions" => it.declares_entries;
}

/// A note, as far as its role is told from it.
pub(super) struct Sketch<'a> {
    pub(super) note: &'a Note,
    name: &'a str,
    /// The classes of the name as one phrase.
    pub(super) whole_name: Class,
    pub(super) named: Class,
    pub(super) titled: Class,
    pub(super) filed: Class,
    pub(super) is_for_agents: bool,
    pub(super) placeholders: usize,
    pub(super) declares_entries: bool,
    /// The classes of the words of its first headings.
    headings: Vec<Class>,
}

impl<'a> Sketch<'a> {
    /// Puts all of the note's clues on `scale`.
    pub(super) fn of(
        note: &'a Note,
        name: &'a str,
        folders: &str,
        vocabulary: &Vocabulary,
        scale: &mut Scale,
    ) -> Self {
        let mut words = Vec::with_capacity(SAMPLE / 4);
        let mut seen = FxHashSet::with_capacity_and_hasher(SAMPLE / 4, FxBuildHasher);
        let mut read = |place, text: &str| {
            let classes = vocabulary.scan(text, &mut words).mentioned;
            seen.clear();
            for (word, _) in words.iter().filter(|(word, _)| seen.insert(word.hash)) {
                scale.word(place, *word, text);
            }
            // Other classes of a note's prose tell more of its project than of its role.
            let stock = Class::BOILERPLATE | Class::LEGAL;
            scale.classes(place, if place == TEXT { classes & stock } else { classes });
            classes
        };
        let (named, filed) = (read(NAME, name), read(FOLDER, folders));
        let titled = if note.title() == note.name() { named } else { read(TITLE, note.title()) };
        let is_subheading = |it: &Block<'_>| it.is_heading() && Some(it.id()) != note.title_block;
        read(HEADING, &sample(note.blocks().filter(is_subheading).map(|it| head(it.text(), 40))));
        let properties = note.properties.iter().flat_map(|it| {
            let is_telling =
                vocabulary.whole(&it.key).has(Class::TYPE | Class::STATUS) || it.key == "tags";
            std::iter::once(&it.key).chain(it.values.iter().filter(move |_| is_telling))
        });
        read(PROPERTY, &sample(properties.map(String::as_str)));
        let prose = || note.blocks().filter(|it| !it.is_heading() && it.kind() != BlockKind::Fence);
        let opening = read(TEXT, &sample(prose().map(Block::text)));

        let declares = |block: Block<'_>| {
            let text = head(block.text(), 48);
            let label =
                if block.is_heading() { Some(text) } else { text.split_once(':').map(|it| it.0) };
            label.is_some_and(|it| vocabulary.whole(it).has(CASES | Class::LABELS) && it.len() > 2)
        };
        let whole_name = vocabulary.whole(name);
        let is_shouted =
            !name.contains(char::is_lowercase) || whole_name.has(Class::AGENT | Class::RULES);
        let sketch = Self {
            note,
            name,
            whole_name,
            named,
            titled,
            filed,
            is_for_agents: (whole_name.has(Class::AGENT_FILE)
                && (is_shouted || folders.is_empty()))
                || named.has(Class::RULES)
                || (named.has(Class::RULES_WEAK) && (named | filed | opening).has(Class::AGENT))
                || RULE_KEYS.iter().any(|key| !note.property(key).is_empty()),
            headings: note
                .blocks()
                .filter(is_subheading)
                .take(16)
                .map(|it| vocabulary.scan(head(it.text(), 40), &mut words).mentioned)
                .collect(),
            placeholders: note.blocks().filter(|it| is_placeholder(*it)).count(),
            declares_entries: opening.has(Class::CHOSE) || note.blocks().any(declares),
        };
        weigh(&sketch, scale);
        sketch
    }

    /// A few lines of the author's own are too little to be told from filler by their words.
    pub(super) fn is_jotting(&self) -> bool {
        let prose = self.count(|block| !block.is_heading() && !block.text().is_empty());
        self.note.all_text().len() < SAMPLE
            && 2 * (self.count(is_links) + self.placeholders) < prose
    }

    fn share_of_headings(&self, class: Class) -> Option<&'static str> {
        share(self.headings.iter().filter(|it| it.has(class)).count(), self.headings.len())
    }

    fn count(&self, is_one: impl Fn(Block<'_>) -> bool) -> usize {
        self.note.blocks().filter(|block| is_one(*block)).count()
    }

    fn share_of_blocks(&self, is_one: impl Fn(Block<'_>) -> bool) -> Option<&'static str> {
        share(self.count(is_one), self.note.blocks().len())
    }
}

/// The first texts as one, parted so that no phrase spans two.
fn sample<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let mut all = String::with_capacity(SAMPLE + 2);
    for text in texts {
        if all.len() >= SAMPLE {
            break;
        }
        all.extend([head(text, SAMPLE - all.len()), ". "]);
    }
    all
}

/// The mark in a block's checkbox.
pub(crate) fn task(block: Block<'_>) -> Option<char> {
    if let BlockKind::Item { task, .. } = block.kind() { task } else { None }
}

pub(crate) fn is_links(block: Block<'_>) -> bool {
    let links = block.inline().marks().filter(|(style, _)| matches!(style, Style::Link(_)));
    10 * links.map(|(_, range)| range.len()).sum::<usize>() > 7 * block.text().len()
}

/// `v1.2` or `[1.2.3]`, but not the `1.2` of a numbered heading.
pub(crate) fn is_version(word: &str) -> bool {
    let word = word.trim_matches(['[', ']', '(', ')', ':']);
    let number = word.trim_start_matches(['v', 'V']);
    let parts = number.split('.').take_while(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    parts.count() >= if number == word { 3 } else { 2 }
}

/// Whether it ends in a gap to fill in: `[name]`, `{{name}}` or `<name>`.
fn is_placeholder(block: Block<'_>) -> bool {
    let text = block.text().trim_end_matches('.');
    let is_gap = |open| text.rsplit_once(open).is_some_and(|(before, _)| before.len() < 24);
    block.kind() != BlockKind::Fence
        && match text.as_bytes().last() {
            Some(b']') => is_gap('[') && !text.contains("::"),
            Some(b'}') => is_gap('{'),
            Some(b'>') => is_gap('<'),
            _ => false,
        }
}
