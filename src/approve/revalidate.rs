//! Reads the run again and judges the answer against it. Nothing else can make a [`Revalidated`].

use super::Failure;
use crate::{
    agdf::{Catalog, Depth, Project, Run},
    gate::{Answer, Gate, Outcome, Refusal, validate},
};

/// The exact approval of a run whose bytes on disk were, a moment ago, the bytes shown.
pub struct Revalidated {
    run: Box<Run>,
    gate: Gate,
    answer: Answer,
}

impl Revalidated {
    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn gate(&self) -> Gate {
        self.gate
    }

    /// Judges the same answer once more, for a writer that has had to wait for its lock.
    pub(super) fn again(&self, project: &Project) -> Result<Revalidated, Failure> {
        match revalidate(project, &self.run, &self.answer)? {
            Validated::Approval(approval) => Ok(approval),
            _ => Err(Failure::stale_project(Refusal::NotReady)),
        }
    }
}

/// An answer to a run that is still as it was shown.
pub enum Validated {
    Approval(Revalidated),
    /// Revise or decline.
    SendBack,
    Undecided(Outcome),
}

pub fn revalidate(project: &Project, shown: &Run, answer: &Answer) -> Result<Validated, Failure> {
    let current = read_again(project, shown)?;
    let outcome = match validate(shown.subject(), current.subject(), answer) {
        Ok(outcome) => outcome,
        Err(refusal) => return Err(stale(refusal, shown, &current)),
    };
    match outcome {
        Outcome::Approve => match current.ready() {
            Some(gate) if current.writer() == shown.writer() => {
                Ok(Validated::Approval(Revalidated {
                    run: Box::new(current),
                    gate,
                    answer: answer.clone(),
                }))
            }
            _ => Err(stale(Refusal::NotReady, shown, &current)),
        },
        Outcome::Revise | Outcome::Decline => Ok(Validated::SendBack),
        other => Ok(Validated::Undecided(other)),
    }
}

/// The other runs are read too: one with a seal or a pending journal forbids this write.
fn read_again(project: &Project, shown: &Run) -> Result<Run, Failure> {
    match Catalog::read(project) {
        Ok(catalog) if catalog.get(&shown.id).is_some() => {
            Ok(project.read(&shown.id, &catalog.surroundings, Depth::Opened))
        }
        // Whether the run has gone or the whole project, what was shown is not there.
        _ => Err(Failure::stale_file(Refusal::WrongRun, &shown.file)),
    }
}

fn stale(refusal: Refusal, shown: &Run, current: &Run) -> Failure {
    match shown.sources.differing(&current.sources).next() {
        Some(path) => Failure::stale_file(refusal, path),
        None => Failure::stale_project(refusal),
    }
}
