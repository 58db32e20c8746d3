//! The names that `list` and `explain` give for why a block is an entry, or is none.

macro_rules! described {
    ($(#[$doc:meta])* $set:ident { $($value:ident = $name:literal: $description:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $set { $($value,)* }

        impl $set {
            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$value => $name,)* }
            }

            pub(crate) fn description(self) -> &'static str {
                match self { $(Self::$value => $description,)* }
            }
        }
    };
}

described! {
    /// Where an entry's kind comes from.
    Rule {
        Heading = "heading": "it stands under a keyword heading",
        LeadIn = "lead-in": "a line or bullet with a keyword leads into it",
        NoteTitle = "note-title": "the note's title is a keyword",
        FileName = "file-name": "the file's name is a keyword",
        Folder = "folder": "a folder's name is a keyword",
        Property = "property": "the note's type or tags name the kind",
        Record = "record": "its name or its fields make it one record",
        Label = "label": "a label opens it",
        Callout = "callout": "its callout's type names the kind",
        Tag = "tag": "a tag or a marker names the kind",
        Phrase = "phrase": "its words tell the kind",
        Repair = "repair": "it tells of a fix, or asks for one",
        Columns = "columns": "its table's column names give the kind",
        Description = "description": "it says what a part or a file does",
        Series = "series": "its items mean little apart, so they are one entry",
        Answer = "answer": "the answer to a question is a decision",
        Diagram = "diagram": "it draws the system or its folders",
        PastedPrompt = "pasted-prompt": "it addresses a model",
        ForAgents = "agent-rule": "it tells agents what to do or avoid",
        Directive = "directive": "an agent-wiki comment or property says so",
    }
}

described! {
    /// Why a block is no entry.
    NoEntry {
        Groups = "groups": "it gives its kind to what follows",
        NoKind = "no-kind": "no heading or label gives it a kind, and its signals weigh too little",
        NoEvidence = "no-evidence": "its heading only hints at a kind, and its signals weigh too little",
        Navigation = "navigation": "it only points elsewhere",
        Background = "background": "it is context, an option or a detail",
        PartOfEntry = "part-of-entry": "it belongs to the entry above it",
        Detail = "part-of-entry": "it is a detail of the record around it",
        Filler = "filler": "it is a placeholder, or says that there is none",
        Template = "template": "it is part of a template or an example",
        Retired = "retired": "it no longer holds, and its kind has no status to say so",
        Code = "code": "it is code, and neither a diagram nor a prompt",
        Forbidden = "forbidden": "an agent-wiki comment or property rules it out",
        SetAside = "set-aside": "its note's role gives no entries",
        Sourced = "sourced": "clippings and documents under raw/ are searched, but never listed",
        Filed = "filed": "it was filed as a record, and not as an entry",
        TooMany = "too-many": "its note has given 50,000 entries already",
    }
}

impl NoEntry {
    /// Whether other weights would have made the block an entry.
    pub(crate) fn is_weighed(self) -> bool {
        matches!(
            self,
            Self::NoKind | Self::NoEvidence | Self::Background | Self::Detail | Self::Code
        )
    }
}
