//! What a question is after, and which passages suit that.

use super::pieces::spaced;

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
const ASKS_HOW: &[&str] = &[" how do ", " how can ", " how to ", " how should ", " command "];
const ASKS_FOR_A_NUMBER: &[&str] = &[
    " how many ",
    " how much ",
    " how long ",
    " how often ",
    " how big ",
    " how large ",
    " how old ",
    " version ",
    " port ",
    " limit ",
    " when ",
    " size ",
    " timeout ",
];
const ASKS_YES_OR_NO: &[&str] =
    &[" is ", " are ", " does ", " do ", " can ", " has ", " should ", " did "];
const DENIES: &[&str] =
    &[" no ", " not ", " never ", " only ", " remove", " drop", " without ", " t "];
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
    yes_or_no: bool,
    pub(super) remains: bool,
    pub(super) trouble: bool,
    pub(super) past: bool,
    pub(super) how: bool,
    pub(super) amount: bool,
    pub(super) place: bool,
}

impl Intent {
    /// `query` is [`spaced`].
    pub(super) fn of(query: &str) -> Self {
        Self {
            why: has_any(query, ASKS_WHY),
            leave: ASKS_LEAVE.iter().any(|opening| query.starts_with(opening)),
            yes_or_no: ASKS_YES_OR_NO.iter().any(|opening| query.starts_with(opening)),
            remains: has_any(query, ASKS_WHAT_REMAINS),
            trouble: has_any(query, ASKS_OF_TROUBLE),
            past: has_any(query, ASKS_OF_THE_PAST),
            how: has_any(query, ASKS_HOW),
            amount: has_any(query, ASKS_FOR_A_NUMBER),
            place: query.starts_with(" where "),
        }
    }

    pub(super) fn wants_reason_in(self, texts: [&str; 2]) -> bool {
        self.why && texts.iter().any(|text| has_any(&spaced(text), GIVES_A_REASON))
    }

    /// Whoever asks whether a thing is so most needs to hear that it is not.
    pub(super) fn wants_denial_in(self, text: &str) -> bool {
        self.yes_or_no && has_any(&spaced(text), DENIES)
    }

    pub(super) fn wants_rule_in(self, texts: [&str; 2]) -> bool {
        self.leave && texts.iter().any(|text| has_any(&spaced(text), GIVES_A_RULE))
    }
}

fn has_any(text: &str, cues: &[&str]) -> bool {
    cues.iter().any(|cue| text.contains(cue))
}
