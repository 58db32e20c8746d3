//! The names of the rules, and the reasons for leaving a block out.

use crate::model::{BlockId, Kind};

/// What made a block an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Heading,
    LeadIn,
    NoteTitle,
    FileName,
    Folder,
    Property,
    Record,
    Label,
    Callout,
    Tag,
    Phrase,
    Repair,
    Columns,
    Description,
    Series,
    Answer,
    Diagram,
    PastedPrompt,
    ForAgents,
    Directive,
}

/// Why a block is no entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// It is a heading or lead-in, which gives its kind to what follows.
    Groups(Kind),
    NoKind,
    Aside,
    Navigation,
    Background,
    PartOfEntry,
    Introduction,
    Elaboration,
    Filler,
    Template,
    Struck,
    Retired,
    NoRule,
    NoEvidence,
    Code,
    Forbidden,
    Sourced,
    Filed,
}

/// What became of a block and, unless they have a verdict of their own, of those below it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict {
    pub(crate) block: BlockId,
    pub(crate) reason: Reason,
}

impl Rule {
    const ALL: [Self; 20] = [
        Self::Heading,
        Self::LeadIn,
        Self::NoteTitle,
        Self::FileName,
        Self::Folder,
        Self::Property,
        Self::Record,
        Self::Label,
        Self::Callout,
        Self::Tag,
        Self::Phrase,
        Self::Repair,
        Self::Columns,
        Self::Description,
        Self::Series,
        Self::Answer,
        Self::Diagram,
        Self::PastedPrompt,
        Self::ForAgents,
        Self::Directive,
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.name() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        self.words().0
    }

    pub(crate) fn description(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Heading => ("heading", "it stands under a keyword heading"),
            Self::LeadIn => ("lead-in", "a line or bullet with a keyword leads into it"),
            Self::NoteTitle => ("note-title", "the note's title is a keyword"),
            Self::FileName => ("file-name", "the file's name is a keyword"),
            Self::Folder => ("folder", "a folder's name is a keyword"),
            Self::Property => ("property", "the note's type or tags name the kind"),
            Self::Record => ("record", "its name or its fields make it one record"),
            Self::Label => ("label", "a label opens it"),
            Self::Callout => ("callout", "its callout's type names the kind"),
            Self::Tag => ("tag", "a tag or an inline field names the kind"),
            Self::Phrase => ("phrase", "a phrase in it leaves no doubt"),
            Self::Repair => ("repair", "it tells of a fix, or asks for one"),
            Self::Columns => ("columns", "its table's column names give the kind"),
            Self::Description => ("description", "it says what a file or a piece of code does"),
            Self::Series => ("series", "its items mean little apart, so they are one entry"),
            Self::Answer => ("answer", "the answer to a question is a decision"),
            Self::Diagram => ("diagram", "it draws the system or its folders"),
            Self::PastedPrompt => ("pasted-prompt", "it addresses a model"),
            Self::ForAgents => ("agent-rule", "it tells agents what to do or avoid"),
            Self::Directive => ("directive", "an agent-wiki comment or property says so"),
        }
    }
}

impl Reason {
    pub(crate) fn name(self) -> &'static str {
        self.words().0
    }

    pub(crate) fn description(self) -> &'static str {
        self.words().1
    }

    /// What the author can do to have the block listed.
    pub(crate) fn hint(self) -> Option<&'static str> {
        Some(self.words().2).filter(|hint| !hint.is_empty())
    }

    fn words(self) -> (&'static str, &'static str, &'static str) {
        const FORCE: &str = "put `<!-- agent-wiki: KIND -->` on the line above it";
        const LABEL: &str = "move it under a heading such as `## Decisions`, or open it with a \
                             label such as `Decision:`, `Bug:` or `Open question:`";
        match self {
            Self::Groups(_) => ("groups", "it gives its kind to what follows", ""),
            Self::NoKind => ("no-kind", "no heading, label or phrase gives it a kind", LABEL),
            Self::Aside => ("aside", "its heading names a plan, a manual or the like", LABEL),
            Self::Navigation => ("navigation", "it only points elsewhere", FORCE),
            Self::Background => ("background", "it is context, an option or a detail", LABEL),
            Self::PartOfEntry => ("part-of-entry", "it belongs to the entry above it", FORCE),
            Self::Introduction => ("introduction", "it introduces what follows", FORCE),
            Self::Elaboration => ("elaboration", "it elaborates on what came before", FORCE),
            Self::Filler => ("filler", "it is a placeholder, or says that there is none", FORCE),
            Self::Template => ("template", "it is part of a template or an example", FORCE),
            Self::Struck => ("struck", "it is struck through, so it no longer holds", FORCE),
            Self::Retired => ("retired", "its note or heading is marked as superseded", FORCE),
            Self::NoRule => ("no-rule", "it describes, and tells agents nothing to do", FORCE),
            Self::NoEvidence => ("no-evidence", "its heading only hints at a kind", LABEL),
            Self::Code => ("code", "it is code, and neither a diagram nor a prompt", FORCE),
            Self::Forbidden => (
                "forbidden",
                "an agent-wiki comment or property rules it out",
                "remove that comment or property",
            ),
            Self::Filed => (
                "filed",
                "it was filed as a record, and not as an entry",
                "write what matters in a note of your own",
            ),
            Self::Sourced => (
                "sourced",
                "clippings and documents under raw/ are searched, but never listed",
                "write what matters in a note outside raw/",
            ),
        }
    }
}
