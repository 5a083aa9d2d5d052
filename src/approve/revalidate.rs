//! Reads the run again and judges the answer against it. Nothing else can make a [`Revalidated`].

use super::{Failure, FailureKind};
use crate::{
    agdf::{Catalog, Depth, Project, Run},
    base::say,
    gate::{Answer, Gate, Outcome, Refusal, validate},
};

/// The exact approval of a run whose bytes on disk were, a moment ago, the bytes shown.
pub struct Revalidated {
    run: Box<Run>,
    gate: Gate,
}

impl Revalidated {
    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn gate(&self) -> Gate {
        self.gate
    }
}

pub enum Validated {
    Approval(Revalidated),
    Other(Outcome),
}

pub fn stale(refusal: Refusal, changed: Option<&String>) -> Failure {
    let cause = changed.map_or_else(
        || say!("stale-project"),
        |path| say!("stale-file", path = path),
    );
    Failure::new(FailureKind::Stale, refusal.reason(), cause)
}

pub fn revalidate(project: &Project, shown: &Run, answer: &Answer) -> Result<Validated, Failure> {
    // The other runs count too: one with a seal or a pending journal forbids this write.
    let catalog = Catalog::read(project)
        .ok()
        .filter(|catalog| catalog.get(&shown.id).is_some());
    let catalog = catalog.ok_or_else(|| stale(Refusal::WrongRun, Some(&shown.file)))?;
    let run = project.read(&shown.id, &catalog.surroundings, Depth::Opened);
    let refuse = |refusal| stale(refusal, shown.sources.differing(&run.sources).next());
    match (
        validate(shown.subject(), run.subject(), answer).map_err(refuse)?,
        run.ready(),
    ) {
        (Outcome::Approve, Some(gate)) if run.writer() == shown.writer() => {
            Ok(Validated::Approval(Revalidated {
                run: Box::new(run),
                gate,
            }))
        }
        (Outcome::Approve, _) => Err(refuse(Refusal::NotReady)),
        (outcome, _) => Ok(Validated::Other(outcome)),
    }
}
