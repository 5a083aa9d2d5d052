//! How a question ended, and the sentence that says so.

use crate::{
    approve::{Failure, FailureKind},
    base::{Phrase, say},
    gate::{Gate, Outcome},
    model::{Checkout, Decision, ProjectPath, RunId},
    project::Run,
};

#[derive(Clone, Debug)]
pub enum Ending {
    /// Approve, revise or decline. The warnings concern what went wrong around it.
    Decided(Box<Decision>, Vec<Phrase>),
    /// An approval that was on record has got this receipt.
    Signed(ProjectPath),
    Undecided(Outcome),
    Failed(Failure),
}

impl Ending {
    pub fn nothing_to_decide(reason: &str, cause: Phrase) -> Ending {
        Ending::Failed(Failure::new(FailureKind::NothingToDecide, reason, cause))
    }

    /// What happened, for the person.
    pub fn sentence(&self) -> Phrase {
        match self {
            Ending::Decided(decision, warnings) => {
                let mut sentence = decided(decision);
                for warning in warnings {
                    sentence = sentence.and(warning.clone());
                }
                sentence
            }
            Ending::Signed(receipt) => say!("sign-done", path = receipt),
            Ending::Undecided(Outcome::Empty) => say!("result-empty"),
            Ending::Undecided(Outcome::Invalid) => say!("result-invalid"),
            Ending::Undecided(Outcome::NoResponse) => say!("result-no-response"),
            Ending::Undecided(_) => say!("result-cancel"),
            Ending::Failed(failure) => failure.sentence(),
        }
    }
}

fn decided(decision: &Decision) -> Phrase {
    let gate = decision.gate;
    match decision.outcome {
        Outcome::Approve => {
            let recorded = say!("result-approve", value = gate.approval());
            decision
                .signed_as
                .iter()
                .map(|name| say!("sign-signed-as", name = name))
                .fold(recorded, Phrase::and)
        }
        Outcome::Decline => say!(decision.run_id.kind().wording().declined, gate = gate),
        _ => say!("result-revise", gate = gate, count = decision.notes.len()),
    }
}

/// An ending, with the run and the gate that the question was about.
#[derive(Clone, Debug)]
pub struct Asked {
    pub checkout: Option<Checkout>,
    pub run_id: Option<RunId>,
    pub gate: Option<Gate>,
    pub ending: Ending,
}

impl Asked {
    pub fn about(run: Option<&Run>, ending: Ending) -> Asked {
        Asked {
            checkout: run.map(|run| run.situation.checkout.clone()),
            run_id: run.map(|run| run.id().clone()),
            gate: run.and_then(|run| run.situation.gate()),
            ending,
        }
    }
}
