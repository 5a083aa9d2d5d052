//! A run at a glance: whose turn it is, and how far it has come.

use crate::{
    gate::{Gate, Step},
    project::Run,
    review::inbox::Group,
};

impl Group {
    pub fn title_id(self) -> &'static str {
        match self {
            Group::Waiting => "group-waiting",
            Group::SentBack => "group-sent-back",
            Group::Declined => "group-declined",
            Group::Blocked => "group-blocked",
            Group::Working => "group-working",
            Group::Finished => "group-finished",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Passed,
    Skipped,
    Current,
    Ahead,
}

pub fn progress(run: &Run, step: Option<Step>) -> Vec<(Gate, Progress)> {
    if !run.situation.is_valid() || !run.id().kind().has_gate_documents() {
        return Vec::new();
    }
    Gate::ALL.map(|gate| (gate, mark(run, gate, step))).to_vec()
}

fn mark(run: &Run, gate: Gate, step: Option<Step>) -> Progress {
    let is_skipped = run
        .agdf()
        .is_some_and(|state| state.remarks.skipped.contains(&gate));
    if step == Some(Step::Gate(gate)) {
        Progress::Current
    } else if run.situation.approvals.contains_key(&gate) {
        Progress::Passed
    } else if is_skipped || run.situation.is_finished() {
        Progress::Skipped
    } else {
        Progress::Ahead
    }
}
