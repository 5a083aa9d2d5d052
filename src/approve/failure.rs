//! Why an answer had no effect, for programs and for people.

use crate::{
    base::{Phrase, say},
    model::Refusal,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    /// What was shown is no longer what is on disk.
    Stale,
    /// Nobody may write this approval, or AGDF holds the gate back.
    Unavailable,
    /// No question was put.
    NothingToDecide,
    NotRecorded,
    /// The write may or may not have happened.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub kind: FailureKind,
    /// The reason as a code for programs.
    pub reason: String,
    pub cause: Phrase,
    /// What AGDF advises after a refusal, in its words.
    pub recovery: Option<Box<str>>,
    /// Trying again is of no use until the person has removed the cause.
    pub lasts: bool,
}

impl Failure {
    pub fn new(kind: FailureKind, reason: &str, cause: Phrase) -> Failure {
        Failure {
            kind,
            reason: reason.to_owned(),
            cause,
            recovery: None,
            lasts: false,
        }
    }

    pub fn no_writer(cause: Phrase) -> Failure {
        Failure::new(FailureKind::Unavailable, "no_writer", cause)
    }

    pub fn not_recorded(reason: &str, cause: Phrase) -> Failure {
        Failure::new(FailureKind::NotRecorded, reason, cause)
    }

    pub(super) fn lasting(reason: &str, cause: Phrase) -> Failure {
        Failure {
            lasts: true,
            ..Failure::not_recorded(reason, cause)
        }
    }

    pub fn write_failed(cause: Phrase) -> Failure {
        Failure::not_recorded("write_failed", cause)
    }

    pub fn stale(refusal: Refusal, cause: Phrase) -> Failure {
        Failure::new(FailureKind::Stale, refusal.reason(), cause)
    }

    /// Reports an answer as stale because this file has changed.
    pub fn stale_file(refusal: Refusal, path: &str) -> Failure {
        Failure::stale(refusal, say!("stale-file", path = path))
    }

    /// Reports an answer as stale although no file of the run has changed.
    pub(super) fn stale_project(refusal: Refusal) -> Failure {
        Failure::stale(refusal, say!("stale-project"))
    }

    /// Says what happened to the answer, then why.
    pub fn sentence(&self) -> Phrase {
        let cause = self.cause.clone();
        match self.kind {
            FailureKind::Unknown => say!("result-unknown").and(cause),
            FailureKind::NothingToDecide => cause,
            FailureKind::Stale | FailureKind::Unavailable | FailureKind::NotRecorded => {
                say!("result-not-recorded").and(cause)
            }
        }
    }
}
