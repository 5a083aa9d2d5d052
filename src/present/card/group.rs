//! A run at a glance: whose turn it is, and how far it has come.

use crate::{
    gate::{Gate, Outcome, Reason, Status, Step},
    model::Decision,
    project::Run,
};

/// In the order of the inbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Waiting,
    SentBack,
    Declined,
    Blocked,
    Working,
    Finished,
}

impl Group {
    /// `sent_back` is the revise or decline that the agent has not answered yet.
    pub fn of(run: &Run, sent_back: Option<&Decision>) -> Group {
        if run.is_finished() {
            return Group::Finished;
        }
        let verdict = run.verdict();
        match run.ready() {
            Some(_) if sent_back.is_some_and(|decision| decision.outcome == Outcome::Decline) => {
                Group::Declined
            }
            Some(_) if sent_back.is_some() => Group::SentBack,
            Some(_) => Group::Waiting,
            None if verdict.status == Status::Blocked => Group::Blocked,
            None if verdict.reason == Some(Reason::VersionDecided) => {
                match run.recorded_decisions().last() {
                    Some(recorded) if recorded.declined => Group::Declined,
                    _ => Group::SentBack,
                }
            }
            None => Group::Working,
        }
    }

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
pub enum Mark {
    Passed,
    Skipped,
    Current,
    Ahead,
}

pub fn progress(run: &Run) -> Vec<(Gate, Mark)> {
    if !run.is_valid() || run.is_swarm() {
        return Vec::new();
    }
    Gate::ALL.map(|gate| (gate, mark(run, gate))).to_vec()
}

fn mark(run: &Run, gate: Gate) -> Mark {
    let is_skipped = run
        .agdf()
        .is_some_and(|state| state.remarks.skipped.contains(&gate));
    if run.step() == Some(Step::Gate(gate)) {
        Mark::Current
    } else if run.approvals.contains_key(&gate) {
        Mark::Passed
    } else if is_skipped || run.is_finished() {
        Mark::Skipped
    } else {
        Mark::Ahead
    }
}
