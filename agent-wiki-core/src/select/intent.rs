//! What a question is after, and which passages suit that.

use crate::model::{Entry, Kind, Status};

const ASKS_WHY: &[&str] = &[
    " why ",
    " reason ",
    " rationale ",
    " decide ",
    " decided ",
    " pourquoi ",
    " por que ",
    " warum ",
    " perche ",
    " почему ",
    " 为 什 么 ",
    " 原 因 ",
    " な ぜ ",
    " 왜 ",
];
const ASKS_LEAVE: &[&str] =
    &[" can ", " may ", " should ", " am i ", " must ", " do i ", " is it ok"];
const ASKS_WHAT_REMAINS: &[&str] = &[
    " unfixed ",
    " unresolved ",
    " undecided ",
    " unsolved ",
    " outstanding ",
    " still ",
    " yet ",
    " known ",
    " settled ",
    " open question",
    " open bug",
    " open issue",
    " remain",
];
const ASKS_OF_TROUBLE: &[&str] = &[
    " bug", " error", " fail", " crash", " broke", " problem", " wrong ", " fix", " hang",
    " stuck ",
];
const ASKS_OF_THE_PAST: &[&str] = &[
    " did ",
    " was ",
    " were ",
    " why not ",
    " don t we ",
    " previous",
    " before ",
    " rejected ",
    " already ",
    " fixed ",
    " solved ",
    " considered ",
];
const GIVES_A_REASON: &[&str] = &[
    " because ",
    " since ",
    " so that ",
    " rationale ",
    " reason",
    " why ",
    " avoid",
    " due to ",
    " cause",
    " otherwise ",
    " porque ",
    " parce ",
    " car ",
    " weil ",
    " 因 ",
];
const GIVES_A_RULE: &[&str] = &[
    " never ",
    " must ",
    " always ",
    " not ",
    " don t ",
    " only ",
    " cannot ",
    " should ",
    " no longer ",
];

#[derive(Clone, Copy)]
pub(super) struct Intent {
    pub(super) why: bool,
    leave: bool,
    remains: bool,
    trouble: bool,
    past: bool,
}

impl Intent {
    /// `query` is [`spaced`](super::pieces::spaced).
    pub(super) fn of(query: &str) -> Self {
        Self {
            why: has_any(query, ASKS_WHY),
            leave: ASKS_LEAVE.iter().any(|opening| query.starts_with(opening)),
            remains: has_any(query, ASKS_WHAT_REMAINS),
            trouble: has_any(query, ASKS_OF_TROUBLE),
            past: has_any(query, ASKS_OF_THE_PAST),
        }
    }

    /// What the score of a passage of this entry is multiplied by.
    pub(super) fn favour_entry(self, entry: &Entry) -> f32 {
        let kind = match entry.kind {
            Kind::Decision if self.why => 1.2,
            Kind::Bug if self.trouble => 1.2,
            _ => 1.08,
        };
        let status = match entry.status {
            Some(Status::Open | Status::Proposed) if self.remains => 1.25,
            Some(Status::Superseded) if self.past => 0.75,
            Some(Status::Superseded) => 0.65,
            // A fixed bug still holds its lesson, and a rejected idea its reason.
            Some(Status::Rejected | Status::Resolved) if self.past => 0.92,
            Some(Status::Rejected | Status::Resolved) => 0.85,
            _ => 1.0,
        };
        kind * status
    }

    /// The same for a passage's words, which `spaced` gives only when they are needed.
    pub(super) fn favour_words(self, spaced: impl FnOnce() -> String) -> f32 {
        let (cues, factor) = match self {
            Self { why: true, .. } => (GIVES_A_REASON, 1.25),
            Self { leave: true, .. } => (GIVES_A_RULE, 1.12),
            _ => return 1.0,
        };
        if has_any(&spaced(), cues) { factor } else { 1.0 }
    }
}

fn has_any(text: &str, cues: &[&str]) -> bool {
    cues.iter().any(|cue| text.contains(cue))
}
