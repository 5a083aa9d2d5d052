//! Reads the run again and judges the answer against it. Nothing else can make a [`Revalidated`].

use super::{Failure, handover::is_ours};
use crate::{
    base::{Phrase, say},
    code::{KnownDigests, Repository},
    gate::{Answer, Gate, Outcome},
    model::{BoundCode, ProjectPath, Purpose, Refusal, Situation},
    project::{Catalog, OpenedRun, Project},
    store::Handover,
};

/// The exact approval of a run whose bytes on disk were, a moment ago, the bytes shown.
pub struct Revalidated {
    run: Box<OpenedRun>,
    gate: Gate,
    code: Option<BoundCode>,
    answer: Answer,
}

impl Revalidated {
    pub fn run(&self) -> &OpenedRun {
        &self.run
    }

    pub fn gate(&self) -> Gate {
        self.gate
    }

    /// Judges the same answer once more, for a writer that has had to wait for its lock.
    pub(super) fn again(&self, project: &Project) -> Result<Revalidated, Failure> {
        let code = self.code.as_ref();
        match revalidate(project, &self.run, Purpose::Decide, code, &self.answer)? {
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

pub fn revalidate(
    project: &Project,
    shown: &OpenedRun,
    purpose: Purpose,
    code: Option<&BoundCode>,
    answer: &Answer,
) -> Result<Validated, Failure> {
    let current = read_again(project, shown.situation())?;
    let (then, now) = (shown.situation(), current.situation());
    let Some(binding) = then.binding(purpose) else {
        return Err(stale(Refusal::NotReady, then, now));
    };
    if let Err(refusal) = binding.validate(now, purpose) {
        return Err(stale(refusal, then, now));
    }
    let outcome = answer.outcome(binding.gate);
    if let (Some(code), Outcome::Approve | Outcome::Revise | Outcome::Decline) = (code, outcome) {
        check_code(project, code)?;
    }
    match outcome {
        Outcome::Approve => match purpose.gate(now) {
            Some(gate)
                if current.listed.writer_for(purpose) == shown.listed.writer_for(purpose) =>
            {
                Ok(Validated::Approval(Revalidated {
                    run: Box::new(current),
                    gate,
                    code: code.cloned(),
                    answer: answer.clone(),
                }))
            }
            _ => Err(stale(Refusal::NotReady, then, now)),
        },
        Outcome::Revise | Outcome::Decline => Ok(Validated::SendBack),
        other => Ok(Validated::Undecided(other)),
    }
}

/// Judges the answer to the question whether to repeat an interrupted hand-over. It can approve only
/// the bytes that were revalidated for the first attempt.
pub fn revalidate_handover(
    project: &Project,
    handover: &Handover,
    answer: &Answer,
) -> Result<Validated, Failure> {
    let decision = &handover.decision;
    let outcome = answer.outcome(decision.gate);
    match outcome {
        Outcome::Approve => {}
        Outcome::Revise | Outcome::Decline => return Ok(Validated::SendBack),
        _ => return Ok(Validated::Undecided(outcome)),
    }
    let run = project.open(&decision.run_id, &project.surroundings());
    let found = run.situation().approvals.get(&decision.gate);
    let is_written = found.is_some_and(|found| is_ours(&found.mark, handover));
    if !is_written && run.situation().version != decision.content {
        let cause = say!("repeat-changed");
        return Err(Failure::stale(Refusal::ContentChanged, cause));
    }
    if !is_written && let Some(code) = &decision.code {
        check_code(project, code)?;
    }
    Ok(Validated::Approval(Revalidated {
        run: Box::new(run),
        gate: decision.gate,
        code: decision.code.clone(),
        answer: answer.clone(),
    }))
}

/// Reads every file of the working tree again, with no digest taken on trust.
fn check_code(project: &Project, shown: &BoundCode) -> Result<(), Failure> {
    match first_change(project, shown) {
        Ok(None) => Ok(()),
        Ok(Some(path)) => Err(Failure::stale_file(Refusal::ContentChanged, &path)),
        Err(cause) => Err(Failure::stale(
            Refusal::ContentChanged,
            say!("code-lost").and(cause),
        )),
    }
}

fn first_change(project: &Project, shown: &BoundCode) -> Result<Option<ProjectPath>, Phrase> {
    let repository = Repository::discover(project.root())?;
    let now = repository.changes_since(&shown.base, &KnownDigests::default())?;
    let changed = repository.changed_since(shown, &now)?;
    let mut paths = changed.into_iter().chain(shown.new_versions(&now.bound));
    if let Some(path) = paths.next() {
        return Ok(Some(path.clone()));
    }
    // With the same files against the same base, only a change to Git's own objects is left.
    let has_other_digest = shown.version == now.bound.version && shown.digest != now.bound.digest;
    Ok(has_other_digest.then(|| ".git".into()))
}

/// Reads the run again, and the other runs too: one with a seal or a pending journal forbids this write.
fn read_again(project: &Project, shown: &Situation) -> Result<OpenedRun, Failure> {
    match Catalog::read(project) {
        Ok(catalog) if catalog.get(&shown.id).is_some() => {
            Ok(project.open(&shown.id, &catalog.surroundings))
        }
        // Whether the run has gone or the whole project, what was shown is not there.
        _ => Err(Failure::stale_file(Refusal::WrongRun, &shown.file)),
    }
}

fn stale(refusal: Refusal, shown: &Situation, current: &Situation) -> Failure {
    match shown.sources.differing(&current.sources).next() {
        Some(path) => Failure::stale_file(refusal, path),
        None => Failure::stale_project(refusal),
    }
}
