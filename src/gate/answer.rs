//! A person's answer and what it comes to, whichever front end took it.

use super::Gate;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Approve,
    Revise,
    Decline,
    Cancel,
    NoResponse,
    Timeout,
    Empty,
    Invalid,
    Stale,
}

impl Outcome {
    /// The reason that AGDF's validator gives for this outcome.
    pub fn reason(self) -> &'static str {
        match self {
            Outcome::Approve => "accepted",
            Outcome::Revise => "revision_requested",
            Outcome::Decline => "declined",
            Outcome::Cancel => "cancelled",
            Outcome::NoResponse => "no_response",
            Outcome::Timeout => "timed_out",
            Outcome::Empty => "empty_response",
            Outcome::Invalid => "wrong_or_non_approval_response",
            Outcome::Stale => "stale_response",
        }
    }
}

/// What a person gave. No variant stands for approval: only the exact text can become one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Typed(String),
    Revise,
    Decline,
    Cancel,
    /// The input ended.
    None,
}

impl Answer {
    pub fn outcome(&self, gate: Gate) -> Outcome {
        match self {
            Answer::Typed(text) if text.trim() == gate.approval() => Outcome::Approve,
            Answer::Typed(text) if text.trim().is_empty() => Outcome::Empty,
            Answer::Typed(_) => Outcome::Invalid,
            Answer::Revise => Outcome::Revise,
            Answer::Decline => Outcome::Decline,
            Answer::Cancel => Outcome::Cancel,
            Answer::None => Outcome::NoResponse,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_exact_value_approves() {
        let judge = |text: &str| Answer::Typed(text.into()).outcome(Gate::Sd);
        assert_eq!(judge(" Approval: SD\r\n"), Outcome::Approve);
        assert_eq!(judge(" \t"), Outcome::Empty);
        for text in [
            "approve",
            "yes",
            "1",
            "stale",
            "SD",
            "approval: sd",
            "Approval:SD",
            "Approval: TP",
            "Approval: SD.",
        ] {
            assert_eq!(judge(text), Outcome::Invalid, "{text}");
        }
    }
}
