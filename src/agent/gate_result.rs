//! What the agent is told about a gate.

use crate::{
    gate::{Gate, Outcome, Step},
    model::{Anchor, Decision, History, Note},
    project::Run,
    review::{About, Delivery, Observer},
};
use uuid::Uuid;

pub struct GateResult {
    /// The run as it was last read, since the message names its revision.
    pub run: Run,
    pub gate: Gate,
    pub outcome: Outcome,
    pub notes: Vec<Note>,
    /// The last decision in the journal that it covers; `None` for what was recorded elsewhere or not at all.
    pub decision_id: Option<Uuid>,
}

impl GateResult {
    /// A result with no decision in the journal behind it.
    pub(super) fn bare(run: &Run, gate: Gate, outcome: Outcome) -> GateResult {
        GateResult {
            run: run.clone(),
            gate,
            outcome,
            notes: Vec::new(),
            decision_id: None,
        }
    }

    /// The last of these decisions, with the notes of all.
    pub(super) fn of(run: &Run, decisions: &[&Decision]) -> Option<GateResult> {
        let last = decisions.last()?;
        let mut notes = Vec::new();
        for decision in decisions {
            notes.extend_from_slice(&decision.notes);
        }
        Some(GateResult {
            run: run.clone(),
            gate: last.gate,
            outcome: last.outcome,
            notes,
            decision_id: Some(last.id),
        })
    }

    /// A revise or decline of the run's present documents that AGDF itself has recorded.
    pub(super) fn recorded_in(run: &Run) -> Option<GateResult> {
        let recorded = run.recorded_decisions().iter().rfind(|decision| {
            decision.current && run.situation.step() == Some(Step::Gate(decision.gate))
        })?;
        let outcome = if recorded.declined {
            Outcome::Decline
        } else {
            Outcome::Revise
        };
        let mut result = GateResult::bare(run, recorded.gate, outcome);
        if !recorded.comment.trim().is_empty() {
            result.notes = vec![Note::new(Anchor::Review, &recorded.comment)];
        }
        Some(result)
    }

    /// The answer that the run's present gate has had already, so that there is no need to wait.
    pub fn already_given(run: &Run, history: &History) -> Option<GateResult> {
        let mut standing = history.standing(&run.situation);
        // A swarm has one gate, so its approval is the answer however early it came.
        if run.id().kind().gates().len() > 1 {
            standing.retain(|decision| decision.sends_back());
        }
        GateResult::of(run, &standing).or_else(|| GateResult::recorded_in(run))
    }

    pub fn delivery(&self, observer: &Observer) -> Delivery {
        let about = About::Answer(self.gate, self.outcome);
        observer.delivery(&self.run, about, &self.notes)
    }
}

/// What the agent has yet to hear about one run.
pub enum Unheard {
    Result(Box<GateResult>),
    /// Notes whose decision no longer stands, or that had none.
    Notes(Box<Run>, About),
}

impl Unheard {
    pub fn notes(history: &History, run: &Run) -> Option<Unheard> {
        history.due_notes(&run.situation).next()?;
        let about = About::notes_of(&run.situation, history);
        Some(Unheard::Notes(Box::new(run.clone()), about))
    }

    pub fn delivery(&self, observer: &Observer) -> Delivery {
        match self {
            Unheard::Result(result) => result.delivery(observer),
            Unheard::Notes(run, about) => observer.delivery(run, *about, &[]),
        }
    }
}

impl From<GateResult> for Unheard {
    fn from(result: GateResult) -> Unheard {
        Unheard::Result(Box::new(result))
    }
}
