//! Where a version-4 run stands: the facts for the state machine, and what overrules its answer.

use super::{material::Registered, replay::State};
use crate::{
    agdf::{
        RecordedDecision, deviations,
        records::Record,
        statuses::{WORK, is_done, qa_objection},
    },
    gate::{ChangeRecord, Facts, Gate, Reason, Route, Standing, Status, Step, Verdict, evaluate},
    model::Lifecycle,
};

/// All that the verdict depends on.
pub struct Grounds<'a> {
    pub lifecycle: Option<Lifecycle>,
    pub mode: &'a str,
    pub registered: &'a Registered<'a>,
    pub state: &'a State<'a>,
    /// Every evidence binding, also those that a later record has replaced.
    pub evidence: &'a [Record],
    pub review_reassessed: bool,
    pub proposes_deviations: bool,
    pub decisions: &'a [RecordedDecision],
}

impl Grounds<'_> {
    pub fn verdict(&self) -> Verdict {
        self.overrule(evaluate(&self.facts()))
    }

    pub fn route(&self) -> Route {
        let change_status = self.registered.status("Verified Change");
        Route::parse(self.mode, || ChangeRecord::parse(change_status))
    }

    fn facts(&self) -> Facts {
        let mut done = Vec::new();
        for step in WORK {
            if is_done(step, self.registered.status(step.id())) && self.is_backed(step.id()) {
                done.push(step);
            }
        }
        let route = self.route();
        Facts {
            gates: Gate::ALL.map(|gate| self.standing(gate)),
            done,
            route,
            review_reassessed: self.review_reassessed,
            closed_out: self.lifecycle == Some(Lifecycle::Completed) && self.has_report(),
            qa_objection: self.unaccepted_objection(),
            qa_reviews_pending: route == Route::Structured && !self.is_reviewed_for_qa(),
        }
    }

    fn standing(&self, gate: Gate) -> Standing {
        if self.state.approvals.contains_key(&gate) {
            Standing::Approved
        } else {
            Standing::Open
        }
    }

    fn has_report(&self) -> bool {
        self.registered.status("OR") == "done"
    }

    /// Whether the newest evidence for a step, if it has any, is current.
    fn is_backed(&self, step: &str) -> bool {
        let newest = self.evidence.iter().rfind(|it| it.text("/step") == step);
        newest.is_none_or(|binding| self.registered.is_current(binding))
    }

    /// Returns the QA report's objection, unless an approval of QA may accept it once the reviews are in.
    fn unaccepted_objection(&self) -> Option<Reason> {
        let is_decided = match self.state.approvals.get(&Gate::Qa) {
            Some(receipt) => deviations::accepted_by(receipt),
            None => self.proposes_deviations && self.is_reviewed_for_qa(),
        };
        if is_decided {
            return None;
        }
        qa_objection(self.registered.status("QA"))
    }

    fn is_reviewed_for_qa(&self) -> bool {
        for review in ["TP Review", "Clean Implementation Review"] {
            let is_in = match self.registered.status(review) {
                "done" => true,
                // Deviations are usually this review's findings.
                "revise" => review == "TP Review" && self.proposes_deviations,
                _ => false,
            };
            if !is_in || !self.is_backed(review) {
                return false;
            }
        }
        let evidence = self.state.evidence.get("QA");
        evidence.is_none_or(|binding| self.registered.is_current(binding))
    }

    /// Applies the conditions that end a run or withdraw its question, whatever the gate.
    fn overrule(&self, verdict: Verdict) -> Verdict {
        if matches!(
            self.lifecycle,
            Some(Lifecycle::Superseded | Lifecycle::Abandoned)
        ) {
            return ended(verdict, Status::Closed);
        }
        let mut approvals = self.state.approvals.iter();
        if approvals.any(|(&gate, receipt)| self.registered.material_changed(gate, receipt)) {
            return withdrawn(verdict).blocked(Reason::MaterialChanged);
        }
        if self.lifecycle == Some(Lifecycle::Completed) {
            if verdict.step == Some(Step::Report) && self.has_report() {
                return ended(verdict, Status::Pass);
            }
            return withdrawn(verdict).blocked(Reason::ObligationsUnconfirmed);
        }
        for decision in self.decisions {
            if decision.current && verdict.step == Some(Step::Gate(decision.gate)) {
                return withdrawn(verdict).because(Reason::VersionDecided);
            }
        }
        verdict
    }
}

/// Returns the same verdict, but no approval is asked for.
fn withdrawn(verdict: Verdict) -> Verdict {
    Verdict {
        missing: None,
        ..verdict
    }
}

fn ended(verdict: Verdict, status: Status) -> Verdict {
    Verdict {
        status,
        reason: None,
        ..withdrawn(verdict)
    }
}
