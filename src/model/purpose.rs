//! Why a run is put to a person, and which gate the question is then about.

use super::Situation;
use crate::gate::{Gate, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The person decides the gate at which the run stands.
    Decide,
    /// The person signs the approval of this gate, which is on record already.
    Sign(Gate),
}

impl Purpose {
    /// Returns the gate that can be asked about, as far as the files tell.
    pub fn gate(self, run: &Situation) -> Option<Gate> {
        let Purpose::Sign(gate) = self else {
            return run.ready();
        };
        // In a clone, only its receipt shows a swarm to be approved.
        let is_approved = run.shows_approval(gate)
            || (!run.id.kind().has_run_file() && run.ready() == Some(gate));
        let has_document = !gate.needs_document() || run.document_for(gate).is_some();
        (is_approved && has_document).then_some(gate)
    }

    /// Returns the step that the review is about.
    pub fn step(self, run: &Situation) -> Option<Step> {
        self.gate(run).map(Step::Gate).or(run.step())
    }

    pub fn binds_code(self, run: &Situation) -> bool {
        self.gate(run).is_some_and(Gate::binds_code)
    }
}
