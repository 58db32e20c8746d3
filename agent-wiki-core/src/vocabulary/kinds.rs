//! The classes that stand for each kind and status.

use super::Class;
use crate::model::{Kind, Status};

impl Class {
    pub(crate) fn keyword(kind: Kind) -> Self {
        match kind {
            Kind::Decision => Self::DECISION,
            Kind::Bug => Self::BUG,
            Kind::Architecture => Self::ARCHITECTURE,
            Kind::Prompt => Self::PROMPT,
            Kind::Question => Self::QUESTION,
        }
    }

    pub(crate) fn weak_keyword(kind: Kind) -> Self {
        match kind {
            Kind::Decision => Self::DECISION_WEAK,
            Kind::Bug => Self::BUG_WEAK | Self::BUG_PERHAPS,
            Kind::Architecture => Self::ARCHITECTURE_WEAK,
            Kind::Prompt => Self::PROMPT_WEAK,
            Kind::Question => Self::QUESTION_WEAK,
        }
    }

    pub(crate) fn label(kind: Kind) -> Self {
        match kind {
            Kind::Decision => Self::DECISION_LABEL,
            Kind::Bug => Self::BUG_LABEL,
            Kind::Architecture => Self::ARCHITECTURE_LABEL,
            Kind::Prompt => Self::PROMPT_LABEL,
            Kind::Question => Self::QUESTION_LABEL,
        }
    }

    pub(crate) fn status(status: Status) -> Self {
        match status {
            Status::Active => Self::ACTIVE,
            Status::Proposed => Self::PROPOSED,
            Status::Rejected => Self::REJECTED,
            Status::Superseded => Self::SUPERSEDED,
            Status::Open => Self::OPEN,
            Status::Resolved => Self::RESOLVED,
        }
    }
}
