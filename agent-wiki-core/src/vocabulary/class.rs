//! What a word or phrase can mean. Each class is a `[section]` of the language files.

use std::ops::{BitAnd, BitOr};

/// A set of classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Class(pub(super) [u64; 3]);

macro_rules! classes {
    ($($(#[$doc:meta])* $name:ident = $section:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name,)* }

        impl Class {
            $($(#[$doc])* pub(crate) const $name: Self = Self::of_bit(Bit::$name as usize);)*

            /// The sections' names, by [`Self::bits`].
            pub(crate) const NAMES: &[&str] = &[$($section),*];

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
    /// The same words may say how a thing is set, unless they go on to say when it was fixed.
    FIXED_OR_SET = "fixed or set",
    FIXED_WHEN = "fixed when",
    /// Says that a fixed bug is there again.
    CAME_BACK = "came back",
    /// Opens a line that tells of a fix, if it goes on to name a defect.
    REPAIRED = "repaired",
    /// Opens a sentence about the entry itself: "This decision was".
    THIS_ENTRY = "this entry",
    SUPERSEDES = "supersedes",
    REPLACED_BY = "replaced by",
    /// Such a verb that stands after its object, and a word before it that turns it around.
    FOLLOWS_OBJECT = "follows object",
    PASSIVE = "passive",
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
    THIS_NOTE = "this note",
    SEE = "see",
    OVERVIEW = "overview",
    /// Tables of contents and further reading.
    NAVIGATION = "navigation",
    FOCUS = "focus",
    /// Headings over what is to be done next, and over how to build and test.
    NEXT = "next",
    COMMANDS = "commands",
    /// Headings over the state from which a plan sets out.
    STARTING_POINT = "starting point",
    /// The names of notes and folders.
    AGENT_FILE = "agent file",
    HANDOFF = "handoff",
    TO_DO = "to do",
    PLAN = "plan",
    ARCHIVE = "archive",
    CHANGELOG = "changelog",
    FRONT_PAGE = "front page",
    GUIDE = "guide",
    JOURNAL = "journal",
    DESIGN = "design",
    REPORT = "report",
    STATE = "state",
    RESEARCH = "research",
    CONVENTIONS = "conventions",
    BRIEF = "brief",
    STUDY = "study",
    /// Licences, test data and the like.
    STOCK = "stock",
    /// Says that a heading is over several prompts.
    PROMPT_LIST = "prompt list",
    /// The property that says what a note is.
    TYPE = "type",
    /// What stands before the date on which a thing was written, changed, or is due.
    CREATED = "created",
    UPDATED = "updated",
    DUE = "due",
    /// Says that a thing does not exist yet, or is so only for the time being.
    NOT_YET = "not yet",
    AT_PRESENT = "at present",
    /// Opens a line that tells of finished work, or of a thing that was given up.
    DELIVERED = "delivered",
    DROPS = "drops",
    /// Says beyond doubt that a choice was made.
    CHOSE = "chose",
    /// Marks an open question within a sentence.
    CLARIFY = "clarify",
    /// Opens a task that is to mend something.
    TO_FIX = "to fix",
    /// A status that closes a report without a fix.
    DISMISSED = "dismissed",
    IN_PART = "in part",
    /// Joins the ends of a range of numbers.
    THROUGH = "through",
    /// Before a number, names something other than a decision.
    COUNTED = "counted",
    /// The last letters of a verb in the past tense.
    PAST_ENDING = "past ending",
    /// Opens a sentence that leans on the one before.
    BACK_REFERENCE = "back reference",
    /// Announces a list, a table or code.
    POINTS_AHEAD = "points ahead",
    /// Phrases of the text that project generators and changelog templates leave behind.
    BOILERPLATE = "boilerplate",
    /// The wording of licences and agreements.
    LEGAL = "legal",
    /// Ends the name of a translation, as in `README.de.md`.
    LANGUAGE = "language",
    /// Thanks, credits and greetings.
    COURTESY = "courtesy",
    /// Tells that work was carried out or checked.
    WORK_REPORT = "work report",
    /// Words that say nothing about a subject.
    SILENT = "silent",
}

impl Class {
    pub(crate) const NONE: Self = Self([0; 3]);
    pub(crate) const STATUSES: Self = Self::all(&[
        Self::ACTIVE,
        Self::PROPOSED,
        Self::REJECTED,
        Self::SUPERSEDED,
        Self::OPEN,
        Self::RESOLVED,
    ]);
    pub(crate) const LABELS: Self = Self::all(&[
        Self::DECISION_LABEL,
        Self::BUG_LABEL,
        Self::QUESTION_LABEL,
        Self::PROMPT_LABEL,
    ]);

    const fn of_bit(bit: usize) -> Self {
        let mut words = [0; 3];
        words[bit / 64] = 1 << (bit % 64);
        Self(words)
    }

    pub(crate) const fn all(classes: &[Self]) -> Self {
        let [Self([a, b, c]), rest @ ..] = classes else { return Self::NONE };
        let Self([x, y, z]) = Self::all(rest);
        Self([*a | x, *b | y, *c | z])
    }

    /// Whether the two share a class.
    pub(crate) fn has(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Each class of the set, as a number that no other has.
    pub(crate) fn bits(self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).flat_map(move |word| {
            let rest =
                std::iter::successors(Some(self.0[word]), |bits| Some(bits & bits.wrapping_sub(1)));
            rest.take_while(|&bits| bits != 0)
                .map(move |bits| 64 * word + bits.trailing_zeros() as usize)
        })
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] == 0
    }

    pub(crate) const fn without(self, other: Self) -> Self {
        let (Self([a, b, c]), Self([x, y, z])) = (self, other);
        Self([a & !x, b & !y, c & !z])
    }
}

impl BitOr for Class {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl BitAnd for Class {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}
