//! From an answer to its effect: revalidate, then write the approval or hand it to AGDF's command.

mod command;
mod discover;
mod handover;
mod lock;
mod native;
mod revalidate;

pub use discover::Commands;
pub use handover::{Clearance, check, is_ours, present};

use crate::{
    agdf::{Project, Run, Writer, presentation::Presentation},
    base::{Phrase, say},
    gate::{Answer, Outcome},
};
use revalidate::{Validated, revalidate};

/// An approval that the run now shows.
#[derive(Clone, Debug)]
pub struct Recorded {
    /// What identifies it in the run.
    pub mark: String,
    pub warning: Option<Phrase>,
}

#[derive(Clone, Debug)]
pub enum Accepted {
    Recorded(Recorded),
    /// A valid answer that is no approval. Nothing was touched.
    Untouched(Outcome),
}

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
    /// For programs.
    pub reason: String,
    pub cause: Phrase,
}

impl Failure {
    pub fn new(kind: FailureKind, reason: &str, cause: Phrase) -> Failure {
        Failure {
            kind,
            reason: reason.to_owned(),
            cause,
        }
    }

    /// What happened to the answer, then why.
    pub fn sentence(&self) -> Phrase {
        match self.kind {
            FailureKind::Unknown => say!("result-unknown").and(self.cause.clone()),
            FailureKind::NothingToDecide => self.cause.clone(),
            _ => say!("result-not-recorded").and(self.cause.clone()),
        }
    }
}

/// Takes a person's `answer` to the run as it was `shown`. Only the exact approval of an unchanged run writes.
pub fn submit(
    project: &Project,
    commands: &Commands,
    shown: &Run,
    presented: Option<&Presentation>,
    answer: &Answer,
    operation: uuid::Uuid,
) -> Result<Accepted, Failure> {
    let approval = match revalidate(project, shown, answer)? {
        Validated::Approval(approval) => approval,
        Validated::Other(outcome) => return Ok(Accepted::Untouched(outcome)),
    };
    match (approval.run().writer(), presented) {
        (Writer::Native, _) => native::approve(project, &approval, answer),
        // The caller's entry in the journal is all the record there is.
        (Writer::Journal, _) => Ok(Recorded {
            mark: approval.run().version.clone(),
            warning: None,
        }),
        (Writer::Command(_), Some(presentation)) => {
            handover::approve(project, commands, &approval, presentation, operation)
        }
        _ => Err(Failure::new(
            FailureKind::Unavailable,
            "no_writer",
            say!("write-no-writer"),
        )),
    }
    .map(Accepted::Recorded)
}
