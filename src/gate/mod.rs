//! The rules of a gated run: gates, steps, the state machine and answers. No I/O.

mod answer;
mod machine;
mod verdict;

pub use answer::{Answer, Outcome};
pub use machine::{ChangeRecord, Facts, Route, Standing, evaluate};
pub use verdict::{Reason, Status, Verdict};

use crate::base::PhraseValue;
use serde::{Deserialize, Serialize};

/// A point at which a run waits for a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
#[non_exhaustive]
pub enum Gate {
    /// User requirements.
    Ur,
    /// Product requirements.
    Prd,
    /// Solution design.
    Sd,
    /// Task and test plan.
    Tp,
    /// Quality assurance.
    Qa,
    /// User acceptance.
    Uat,
    /// The Human Gate of a swarm of workers. It is no gate of an AGDF run.
    #[serde(rename = "Swarm")]
    Swarm,
}

impl Gate {
    /// The gates of an AGDF run, in the order in which it passes them.
    pub(crate) const ALL: [Gate; 6] =
        [Gate::Ur, Gate::Prd, Gate::Sd, Gate::Tp, Gate::Qa, Gate::Uat];
    /// The gates whose own document is marked `approved`, and which the card links to.
    pub(crate) const DRAFTED: [Gate; 4] = [Gate::Ur, Gate::Prd, Gate::Sd, Gate::Tp];

    /// The gate's id, such as `SD`. It is never translated.
    pub fn id(self) -> &'static str {
        match self {
            Gate::Ur => "UR",
            Gate::Prd => "PRD",
            Gate::Sd => "SD",
            Gate::Tp => "TP",
            Gate::Qa => "QA",
            Gate::Uat => "UAT",
            Gate::Swarm => "Swarm",
        }
    }

    pub(crate) fn parse(id: &str) -> Option<Gate> {
        Gate::ALL.into_iter().find(|gate| gate.id() == id)
    }

    /// Any gate, in any letter case, as people name it outside a run file.
    pub(crate) fn named(name: &str) -> Option<Gate> {
        let mut gates = Gate::ALL.into_iter().chain([Gate::Swarm]);
        gates.find(|gate| gate.id().eq_ignore_ascii_case(name.trim()))
    }

    /// The only text that approves this gate.
    pub(crate) fn approval(self) -> String {
        format!("{APPROVAL_PREFIX}{}", self.id())
    }
}

impl From<Gate> for PhraseValue {
    fn from(gate: Gate) -> PhraseValue {
        gate.id().into()
    }
}

impl std::fmt::Display for Gate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.id())
    }
}

/// What every approval starts with.
pub const APPROVAL_PREFIX: &str = "Approval: ";

/// Where a run stands: at a gate, or at one of the agent's own steps between gates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Gate(Gate),
    BrownfieldReview,
    ScopeDecision,
    QuickTask,
    VerifiedChange,
    BrownfieldAnalysis,
    Implementation,
    CodeReview,
    Report,
}

impl Step {
    const INTERNAL: [Step; 8] = [
        Step::BrownfieldReview,
        Step::ScopeDecision,
        Step::QuickTask,
        Step::VerifiedChange,
        Step::BrownfieldAnalysis,
        Step::Implementation,
        Step::CodeReview,
        Step::Report,
    ];

    /// AGDF's name for the step, which is also the type of its row among the artefacts.
    pub fn id(self) -> &'static str {
        match self {
            Step::Gate(gate) => gate.id(),
            Step::BrownfieldReview => "Brownfield Review",
            Step::ScopeDecision => "Mode/Slice Decision",
            Step::QuickTask => "Quick Task Execution",
            Step::VerifiedChange => "Verified Change Execution",
            Step::BrownfieldAnalysis => "Brownfield Analysis",
            Step::Implementation => "CD+Tests",
            Step::CodeReview => "CR",
            Step::Report => "OR",
        }
    }

    pub fn parse(id: &str) -> Option<Step> {
        Gate::parse(id)
            .map(Step::Gate)
            .or_else(|| Step::INTERNAL.into_iter().find(|step| step.id() == id))
    }

    pub fn gate(self) -> Option<Gate> {
        match self {
            Step::Gate(gate) => Some(gate),
            _ => None,
        }
    }
}
