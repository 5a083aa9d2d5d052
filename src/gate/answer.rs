//! A person's answer, and the validator that every answer passes, whichever front end took it.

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
    pub fn exit_code(self) -> u8 {
        match self {
            Outcome::Approve => 0,
            Outcome::Revise => 10,
            Outcome::Decline => 11,
            Outcome::Cancel => 12,
            Outcome::NoResponse => 13,
            Outcome::Timeout => 14,
            Outcome::Empty => 15,
            Outcome::Invalid => 16,
            Outcome::Stale => 17,
        }
    }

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

/// What a decision is about.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    pub run_id: &'a str,
    pub gate: Option<Gate>,
    /// Empty for the formats that have none.
    pub revision_id: &'a str,
    /// A digest of the bytes of the run file and all its documents.
    pub content: &'a str,
    pub ready: bool,
}

/// Why an answer no longer applies. Each gives the outcome `stale`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    WrongRun,
    WrongGate,
    StaleRevision,
    NotReady,
    ContentChanged,
}

impl Refusal {
    pub fn reason(self) -> &'static str {
        match self {
            Refusal::WrongRun => "changed_or_wrong_run",
            Refusal::WrongGate => "changed_or_wrong_gate",
            Refusal::StaleRevision => "stale_revision",
            Refusal::NotReady => "durable_artefact_not_ready",
            Refusal::ContentChanged => Outcome::Stale.reason(),
        }
    }
}

/// Judges an answer to what was `shown` against what is `current`, in the order of AGDF's validator.
pub fn validate(shown: Subject, current: Subject, answer: &Answer) -> Result<Outcome, Refusal> {
    if shown.run_id.is_empty() || shown.run_id != current.run_id {
        return Err(Refusal::WrongRun);
    }
    let gate = shown
        .gate
        .filter(|_| shown.gate == current.gate)
        .ok_or(Refusal::WrongGate)?;
    if shown.revision_id != current.revision_id {
        Err(Refusal::StaleRevision)
    } else if !shown.ready || !current.ready {
        Err(Refusal::NotReady)
    } else if shown.content != current.content {
        Err(Refusal::ContentChanged)
    } else {
        Ok(answer.outcome(gate))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHOWN: Subject = Subject {
        run_id: "a",
        gate: Some(Gate::Sd),
        revision_id: "1",
        content: "x",
        ready: true,
    };

    #[test]
    fn only_the_exact_value_approves() {
        let judge = |text: &str| validate(SHOWN, SHOWN, &Answer::Typed(text.into())).unwrap();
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

    #[test]
    fn the_first_difference_gives_the_reason() {
        let refusal =
            |current| validate(SHOWN, current, &Answer::Typed("Approval: SD".into())).unwrap_err();
        let mut current = Subject {
            content: "y",
            ..SHOWN
        };
        assert_eq!(refusal(current), Refusal::ContentChanged);
        current.ready = false;
        assert_eq!(refusal(current), Refusal::NotReady);
        current.revision_id = "2";
        assert_eq!(refusal(current), Refusal::StaleRevision);
        current.gate = Some(Gate::Tp);
        assert_eq!(refusal(current), Refusal::WrongGate);
        current.run_id = "b";
        assert_eq!(refusal(current), Refusal::WrongRun);
    }
}
