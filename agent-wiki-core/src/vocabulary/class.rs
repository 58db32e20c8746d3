//! What a word or phrase can mean. Each class is a `[section]` of the language files.

use std::ops::BitOr;

/// A set of classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Class(pub(super) u128);

macro_rules! classes {
    ($($(#[$doc:meta])* $name:ident = $section:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name,)* }

        impl Class {
            $($(#[$doc])* pub(crate) const $name: Self = Self(1 << Bit::$name as u32);)*

            #[allow(dead_code, reason = "the build script reads the language files")]
            pub(crate) fn named(section: &str) -> Option<Self> {
                match section {
                    $($section => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

classes! {
    /// Heading keywords. A weak one counts only in a heading that says little else.
    DECISION = "decision",
    DECISION_WEAK = "decision weak",
    BUG = "bug",
    BUG_WEAK = "bug weak",
    ARCHITECTURE = "architecture",
    ARCHITECTURE_WEAK = "architecture weak",
    PROMPT = "prompt",
    PROMPT_WEAK = "prompt weak",
    QUESTION = "question",
    QUESTION_WEAK = "question weak",
    /// Headings under which some blocks are bugs, and some are not.
    BUG_PERHAPS = "bug perhaps",
    /// Headings that say what a project will not do, which their bullets do not repeat.
    NON_GOALS = "non goals",
    /// Rules for agents. The weak ones count only in a note that addresses agents.
    RULES = "rules",
    RULES_WEAK = "rules weak",
    /// Bug headings under which a solution is advice to the reader.
    ADVICE = "advice",
    /// Bug headings that call what they list current, whatever fix it names.
    KNOWN = "known",
    /// Names a note that looks back on one failure.
    POST_MORTEM = "post mortem",
    PROPOSAL = "proposal",
    RECOMMENDATION = "recommendation",
    /// A heading such as "Why SQLite over files" opens with the one and holds the other.
    WHY = "why",
    VERSUS = "versus",
    MEETING = "meeting",
    TEMPLATE = "template",
    /// Headings under which nothing is an entry.
    ASIDE = "aside",
    /// The same where the heading is that phrase and no more.
    ASIDE_ALONE = "aside alone",
    /// Marks a template whose entries look real.
    EXAMPLE = "example",
    /// Headings of a manual, which are no architecture but may group decisions or bugs.
    HOW_TO = "how to",
    /// Phrases that hold a keyword in another sense, such as "shell prompt".
    NEUTRAL = "neutral",
    /// Words that add nothing to a heading.
    QUALIFIER = "qualifier",
    /// What stands before the colon of a single entry.
    DECISION_LABEL = "decision label",
    BUG_LABEL = "bug label",
    QUESTION_LABEL = "question label",
    PROMPT_LABEL = "prompt label",
    ARCHITECTURE_LABEL = "architecture label",
    /// What stands before the number of a rule or a principle.
    RULE_LABEL = "rule label",
    /// The names of a record's fields.
    CHOICE = "choice",
    REASON = "reason",
    CONTEXT = "context",
    OPTIONS = "options",
    SYMPTOM = "symptom",
    CAUSE = "cause",
    FIX = "fix",
    WORKAROUND = "workaround",
    ANSWER = "answer",
    STATUS = "status",
    DATE = "date",
    DETAIL = "detail",
    SEVERITY = "severity",
    /// Names the first column of a table of fields, settings or routes.
    SCHEMA_COLUMN = "schema column",
    /// Statuses, as a field, a heading or a marker gives them.
    ACTIVE = "active",
    PROPOSED = "proposed",
    REJECTED = "rejected",
    SUPERSEDED = "superseded",
    OPEN = "open",
    RESOLVED = "resolved",
    /// Says in running text that a thing is fixed.
    FIXED = "fixed",
    /// Says that a fixed bug is there again.
    CAME_BACK = "came back",
    /// Opens a line that tells of a fix, if it goes on to name a defect.
    REPAIRED = "repaired",
    /// Opens a sentence about the entry itself: "This decision was".
    THIS_ENTRY = "this entry",
    SUPERSEDES = "supersedes",
    REPLACED_BY = "replaced by",
    /// "Use X for Y" and "Switch from X to Z": the verbs, and the words between their objects.
    ADOPTS = "adopts",
    LEAVES = "leaves",
    IN_EXCHANGE = "in exchange",
    PURPOSE = "purpose",
    NEGATION = "negation",
    /// Makes what follows a plan, a guess or a part.
    CONDITION = "condition",
    /// Says in running text that a thing was decided, or is not yet.
    DECIDED = "decided",
    UNDECIDED = "undecided",
    /// Opens a task that is a question: "Decide whether".
    TO_DECIDE = "to decide",
    /// Opens a sentence that makes a choice, if it goes on to name what lost, or why.
    PREFERENCE = "preference",
    CONTRAST = "contrast",
    DEFECT = "defect",
    /// Says that a thing fails now.
    FAILURE = "failure",
    /// Hints at a defect or a limit, where a heading has suggested one.
    TROUBLE = "trouble",
    /// The names of coding agents.
    AGENT = "agent",
    /// Says in running text that a thing is a trap or a limit.
    CAVEAT = "caveat",
    /// Says what a part of a system does.
    STRUCTURE = "structure",
    /// The same, but as often said of other things.
    ACTION = "action",
    /// What a part of a system is called, and how a sentence says that a thing is one.
    PART = "part",
    DEFINITION = "definition",
    /// Opens a prompt.
    ADDRESS = "address",
    RULE_WORD = "rule word",
    PROHIBITION = "prohibition",
    /// Opens an instruction.
    COMMAND = "command",
    /// Opens a step in looking for a fault.
    STEP = "step",
    /// The words of "none so far".
    NOTHING = "nothing",
    FILLER = "filler",
    /// Opens a sentence about the note itself, or one that points elsewhere.
    ABOUT_THE_NOTE = "about the note",
    /// Points at what comes next.
    FOLLOWING = "following",
    THIS_NOTE = "this note",
    SEE = "see",
    OVERVIEW = "overview",
    /// Tables of contents and further reading.
    NAVIGATION = "navigation",
    FOCUS = "focus",
}

impl Class {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const STATUSES: Self = Self::all(&[
        Self::ACTIVE,
        Self::PROPOSED,
        Self::REJECTED,
        Self::SUPERSEDED,
        Self::OPEN,
        Self::RESOLVED,
    ]);

    pub(crate) const fn all(classes: &[Self]) -> Self {
        match classes {
            [] => Self::NONE,
            [first, rest @ ..] => Self(first.0 | Self::all(rest).0),
        }
    }

    /// Whether the two share a class.
    pub(crate) fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Class {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
