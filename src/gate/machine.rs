//! AGDF's state machine. The readers of all formats reduce a run to [`Facts`]; the gate is computed from those alone.

use super::{Gate, Reason, Status, Step, Verdict};

/// How far one gate has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    #[default]
    Open,
    /// Marked `not_applicable`.
    Skipped,
    /// Approved, but its document is not registered with the matching status.
    NotDurable,
    Approved,
}

/// The way of delivery chosen after the Brownfield Review.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Route {
    #[default]
    Undecided,
    Block,
    QuickTask,
    VerifiedChange(ChangeRecord),
    Structured,
}

impl Route {
    pub fn parse(mode: &str, record: impl FnOnce() -> ChangeRecord) -> Route {
        match mode {
            "undecided" => Route::Undecided,
            "block" => Route::Block,
            "quick_task" => Route::QuickTask,
            "verified_change" => Route::VerifiedChange(record()),
            _ => Route::Structured,
        }
    }
}

/// The status that a Verified Change record states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeRecord {
    Lacking,
    Eligible,
    Executed,
    Escalated,
}

impl ChangeRecord {
    pub fn parse(status: &str) -> ChangeRecord {
        match status {
            "eligible" => ChangeRecord::Eligible,
            "executed" => ChangeRecord::Executed,
            "escalated" => ChangeRecord::Escalated,
            _ => ChangeRecord::Lacking,
        }
    }
}

#[derive(Debug, Default)]
pub struct Facts {
    /// Each gate's standing, in the order of [`Gate::ALL`].
    pub gates: [Standing; 6],
    pub done: Vec<Step>,
    pub route: Route,
    /// The newest source revision wants the Brownfield Review done again.
    pub review_reassessed: bool,
    /// Whether the run is completed and has its delivery report.
    pub closed_out: bool,
    /// The objection. It is set if the QA report says `block`, or says `revise` with no deviations to accept instead.
    pub qa_objection: Option<Reason>,
    /// Version 4 wants two reviews and current evidence before it offers QA.
    pub qa_reviews_pending: bool,
}

impl Facts {
    fn standing(&self, gate: Gate) -> Standing {
        self.gates.get(gate as usize).copied().unwrap_or_default()
    }

    fn satisfied(&self, gate: Gate) -> bool {
        matches!(self.standing(gate), Standing::Skipped | Standing::Approved)
    }

    /// What keeps the run at this gate, if anything does.
    fn stop_at(&self, gate: Gate, not_durable: Reason) -> Option<Verdict> {
        match self.standing(gate) {
            Standing::Open => Some(Verdict::awaiting(gate)),
            Standing::NotDurable => Some(Verdict::at(Step::Gate(gate)).blocked(not_durable)),
            Standing::Skipped | Standing::Approved => None,
        }
    }
}

pub fn evaluate(facts: &Facts) -> Verdict {
    if let Some(verdict) = facts.stop_at(Gate::Ur, Reason::UrNotDurable) {
        return verdict;
    }
    if facts.standing(Gate::Prd) == Standing::Open {
        return before_prd(facts);
    }
    if let Some(verdict) = facts.stop_at(Gate::Prd, Reason::PrdNotDurable) {
        return verdict;
    }
    if let Some(verdict) = reassessment(facts) {
        return verdict;
    }
    for (gate, not_durable) in [
        (Gate::Sd, Reason::SdNotDurable),
        (Gate::Tp, Reason::TpNotDurable),
    ] {
        if let Some(verdict) = facts.stop_at(gate, not_durable) {
            return verdict;
        }
    }
    after_tp(facts)
}

fn before_prd(facts: &Facts) -> Verdict {
    if !facts.done.contains(&Step::BrownfieldReview) {
        return Verdict::at(Step::BrownfieldReview);
    }
    match facts.route {
        Route::Undecided => Verdict::at(Step::ScopeDecision),
        Route::Block => Verdict::at(Step::ScopeDecision).blocked(Reason::ScopeBlocked),
        Route::QuickTask if facts.closed_out => Verdict {
            status: Status::Pass,
            ..Verdict::at(Step::Report)
        },
        Route::QuickTask => Verdict::at(Step::QuickTask),
        Route::VerifiedChange(ChangeRecord::Executed) => Verdict::at(Step::Report),
        Route::VerifiedChange(ChangeRecord::Escalated) => {
            Verdict::awaiting(Gate::Prd).because(Reason::ChangeEscalated)
        }
        Route::VerifiedChange(ChangeRecord::Eligible) => Verdict::at(Step::VerifiedChange),
        Route::VerifiedChange(ChangeRecord::Lacking) => {
            Verdict::at(Step::VerifiedChange).because(Reason::ChangeRecordRequired)
        }
        Route::Structured => Verdict::awaiting(Gate::Prd),
    }
}

/// What is left to do of a Brownfield Review that is repeated under an approved PRD.
fn reassessment(facts: &Facts) -> Option<Verdict> {
    if !facts.review_reassessed {
        return None;
    }
    if !facts.done.contains(&Step::BrownfieldReview) {
        return Some(Verdict::at(Step::BrownfieldReview));
    }
    match facts.route {
        Route::Structured => None,
        Route::Undecided => Some(Verdict::at(Step::ScopeDecision)),
        // A shorter way would skip the gates that the revision has reopened.
        _ => Some(Verdict::at(Step::ScopeDecision).blocked(Reason::ScopeBlocked)),
    }
}

fn after_tp(facts: &Facts) -> Verdict {
    if facts.standing(Gate::Tp) == Standing::Approved {
        for step in [
            Step::BrownfieldAnalysis,
            Step::Implementation,
            Step::CodeReview,
        ] {
            if !facts.done.contains(&step) {
                return Verdict::at(step);
            }
        }
    }
    let at_qa = Verdict::at(Step::Gate(Gate::Qa));
    match &facts.qa_objection {
        Some(Reason::QaBlocked) => return at_qa.blocked(Reason::QaBlocked),
        Some(reason) => return at_qa.because(reason.clone()),
        None => {}
    }
    if facts.standing(Gate::Qa) == Standing::NotDurable {
        at_qa.blocked(Reason::QaNotDurable)
    } else if facts.satisfied(Gate::Uat) {
        Verdict::at(Step::Report)
    } else if facts.satisfied(Gate::Qa) {
        Verdict::awaiting(Gate::Uat)
    } else if facts.qa_reviews_pending {
        at_qa
    } else {
        Verdict::awaiting(Gate::Qa)
    }
}

#[cfg(test)]
mod tests {
    use super::{Standing::*, *};

    fn with(gates: [Standing; 6]) -> Verdict {
        evaluate(&Facts {
            gates,
            ..Facts::default()
        })
    }

    #[test]
    fn only_an_approved_plan_requires_the_implementation_steps() {
        assert_eq!(
            with([Approved, Approved, Approved, Approved, Open, Open]),
            Verdict::at(Step::BrownfieldAnalysis)
        );
        assert_eq!(
            with([Approved, Skipped, Skipped, Skipped, Open, Open]),
            Verdict::awaiting(Gate::Qa)
        );
    }

    #[test]
    fn an_approval_without_its_document_blocks() {
        let verdict = with([Approved, Approved, NotDurable, Open, Open, Open]);
        assert_eq!(
            verdict,
            Verdict::at(Step::Gate(Gate::Sd)).blocked(Reason::SdNotDurable)
        );
    }

    #[test]
    fn acceptance_ends_the_run_even_without_qa() {
        assert_eq!(
            with([Approved, Skipped, Skipped, Skipped, Open, Approved]),
            Verdict::at(Step::Report)
        );
    }

    #[test]
    fn a_repeated_review_cannot_choose_a_shorter_way() {
        let on = |route| {
            evaluate(&Facts {
                gates: [Approved, Approved, Open, Open, Open, Open],
                done: vec![Step::BrownfieldReview],
                route,
                review_reassessed: true,
                ..Facts::default()
            })
        };
        let at_scope = Verdict::at(Step::ScopeDecision);
        assert_eq!(on(Route::Structured), Verdict::awaiting(Gate::Sd));
        assert_eq!(on(Route::Undecided), at_scope);
        assert_eq!(on(Route::QuickTask), at_scope.blocked(Reason::ScopeBlocked));
    }

    #[test]
    fn an_escalated_change_waits_for_a_prd() {
        let facts = Facts {
            gates: [Approved, Open, Open, Open, Open, Open],
            done: vec![Step::BrownfieldReview],
            route: Route::VerifiedChange(ChangeRecord::Escalated),
            ..Facts::default()
        };
        assert_eq!(evaluate(&facts).awaited(), Some(Gate::Prd));
    }
}
